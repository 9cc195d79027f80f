package binaries

import (
	"bytes"
	stdmacho "debug/macho"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/audit"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// stripSwift blanks Swift's names in the symbol table, as Xcode's strip takes them out. The trie of exports keeps its own.
func (w workshop) stripSwift(name string) {
	content, err := os.ReadFile(w.path(name))
	require.NoError(w, err)
	file, err := stdmacho.NewFile(bytes.NewReader(content))
	require.NoError(w, err)
	const stringsOffset = 16
	table := content[file.ByteOrder.Uint32(file.Symtab.Raw()[stringsOffset:]):]
	require.Contains(w, string(table), "_$s3Kit")
	copy(table, bytes.ReplaceAll(table, []byte("_$s"), []byte("\x00$s")))
	w.write(name, string(content))
}

func TestSwizzlesInSwiftAreFound(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(suite.Read(t, "props/internal/binaries/testdata/swift.m"), "-Os")
	w.link("chained", "-dylib -fixup_chains code.o")
	w.link("stripped", "-dylib -no_fixup_chains code.o")
	w.stripSwift("stripped")
	want := []string{
		"-[UIView didMoveToWindow] by Tracker_recover()",
		"-[UIView layoutSubviews] by Tracker_open()",
		"-[UIView removeFromSuperview] by Tap_start()",
		"-[UIView willMoveToSuperview:] by Tracker_startTracker()",
	}
	for _, name := range []string{"chained", "stripped"} {
		hooks, err := audit.AppHooks(t.Context(), read(t, w.path(name), macho.Options{}), audit.Options{})
		require.NoError(t, err)
		var got []string
		for _, chain := range hooks.Chains {
			got = append(got, chain.Method()+" by "+chain.Hooks[0].Trigger)
		}
		assert.Equal(t, want, got, "%s: %s", name, strings.Join(hooks.Notes, "\n"))
	}
}
