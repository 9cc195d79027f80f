package macho

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// twoExports is a trie with _a at 16 and _b at 32.
const twoExports = "\x00\x01_\x00\x05" + "\x00\x02a\x00\x0db\x00\x11" + "\x02\x00\x10\x00" + "\x02\x00\x20\x00"

func TestTheTrieOfExportsIsRead(t *testing.T) {
	want := []symbol{{Address: 0x1010, Name: "_a", Exported: true}, {Address: 0x1020, Name: "_b", Exported: true}}
	assert.Equal(t, want, readTrie([]byte(twoExports), 0x1000, &budget{left: 100}))

	cyclic := &budget{left: 1000}
	readTrie([]byte("\x00\x02a\x00\x00b\x00\x00"), 0, cyclic)
	assert.Error(t, cyclic.err)
}

func FuzzTrie(f *testing.F) {
	f.Add([]byte(twoExports))
	f.Fuzz(func(t *testing.T, trie []byte) {
		limit := readsPerByte * len(trie)
		assert.LessOrEqual(t, len(readTrie(trie, 0, &budget{left: int64(limit)})), 1+limit)
	})
}

func TestSwiftClassesHaveReadableNames(t *testing.T) {
	for mangled, want := range map[string]string{
		"_TtC4Shop4Cart":       "Shop.Cart",
		"_TtCC4Shop4Cart4Item": "Shop.Cart.Item",
		"_TtC4ShopP33_4F2A91BC0123456789ABCDEF012345674Cart": "Shop.Cart$4F2A91BC",
		"_TtGC4Shop3BoxSi_": "_TtGC4Shop3BoxSi_",
	} {
		assert.Equal(t, want, ClassName(mangled))
	}
}
