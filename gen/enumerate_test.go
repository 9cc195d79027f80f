package gen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
)

// Without statements the count is known: 8 sets of methods for each definition,
// times the shapes. Classes form one of (k+1)^(k-1) forests, and each other
// definition extends one of the k.
func TestEnumerateGivesEveryShapeOnce(t *testing.T) {
	const one, two, three = 1, 2*1*1 + 3, 3*1*1 + 3*3*2 + 16
	seen := map[string]bool{}
	for p := range gen.Enumerate(gen.Bound{Definitions: 3}) {
		require.NoError(t, p.Validate())
		text, err := p.MarshalJSON()
		require.NoError(t, err)
		require.False(t, seen[string(text)], "%#v", p)
		seen[string(text)] = true
	}
	assert.Len(t, seen, one*8+two*8*8+three*8*8*8)
}

// One class has 4 statements to choose from in main, and 5 in each of its methods.
func TestEnumerateGivesEveryStatementInEveryPlace(t *testing.T) {
	seen := map[string]bool{}
	for p := range gen.Enumerate(gen.Bound{Definitions: 1, Statements: 1}) {
		seen[p.GoString()] = true
	}
	assert.Len(t, seen, 8*(1+4)+12*5)
}
