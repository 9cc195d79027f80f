package printing

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
)

// Release 2 saved these counterexamples, in versions 1 and 2 of the format. It freed nothing.
func TestFilesThatEarlierReleasesSavedKeepTheirTraces(t *testing.T) {
	names, err := filepath.Glob("testdata/release2/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		stored, err := source.ReadFile(name)
		require.NoError(t, err)
		twin, err := source.ReadFile(strings.TrimSuffix(name, ".json") + ".m")
		require.NoError(t, err)
		for _, p := range []model.Program{stored[0].Program, twin[0].Program} {
			assert.Equal(t, stored[0].Trace.String(), outcome(t, p), name)
			readsBack(t, p)
			staysAsJSON(t, p)
		}
	}
}

func TestPrintedTextIsKnownUnderAnotherName(t *testing.T) {
	text, err := os.ReadFile("testdata/release2/lives-10608fef.m")
	require.NoError(t, err)
	for _, lineEnd := range []string{"\n", " \r\n"} {
		assert.Equal(t, model.NeverFreed, read(t, strings.ReplaceAll(string(text), "\n", lineEnd)).Images[0].Files[0].Memory)
	}
	assert.Equal(t, model.ARC, read(t, "#pragma objcspec memory arc\n"+string(text)).Images[0].Files[0].Memory)
}

func TestOnlyAProgramThatCountsReferencesNeedsVersion3(t *testing.T) {
	const text = `@implementation A : NSObject - (void)dealloc {} @end int main(void) { [A new]; }`
	written := func(p model.Program) string {
		var file strings.Builder
		require.NoError(t, model.Recording{Program: p}.WriteLine(&file))
		return file.String()
	}
	assert.Contains(t, written(read(t, text)), `"version":3`)
	assert.Contains(t, written(read(t, "#pragma objcspec memory never-freed\n"+text)), `"version":2`)

	for keys, dies := range map[string]bool{
		`"version": 2, "images": [{"files": [{`:                         false,
		`"version": 3, "images": [{"files": [{`:                         true,
		`"version": 3, "images": [{"files": [{"memory": "manual",`:      false,
		`"version": 3, "images": [{"files": [{"memory": "never-freed",`: false,
	} {
		p := read(t, `{`+keys+`"source": "`+text+`"}]}]}`)
		assert.Equal(t, dies, strings.Contains(outcome(t, p), "dealloc"), keys)
	}
}
