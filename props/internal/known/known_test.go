package known_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/known"
)

func difference(name string) props.Difference {
	p := model.App(model.Class("A", model.Root, model.Load.Does())).WithMain(model.Do{Expr: model.CallOf("objc_getClass", model.CString("\n```\n## no"))})
	return props.Difference{Name: name, Breaks: []string{"same-as-model"}, Example: &props.Counterexample{Program: p}, Expected: model.Trace{{Kind: model.MainCall}}}
}

func TestNotesAndProgramsSurviveHoweverTheFileIsSaved(t *testing.T) {
	written := known.New(7)
	written.Set(difference("first"))
	written.Set(difference("second"))
	text := written.String() + "\nOur choice.\n\n```sh\n## no heading\n```\n"
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.TrimSpace(text)} {
		f, err := known.Parse("known.md", saved)
		require.NoError(t, err)
		assert.Equal(t, text, f.String())
		assert.Equal(t, uint64(7), f.Seed)
		require.Len(t, f.Known(), 2)
		assert.Equal(t, "second", f.Known()[1].Name)
		assert.Contains(t, f.Known()[1].Program.Source(), "+ (void)load")

		assert.True(t, f.Delete("first"))
		assert.False(t, f.Delete("second"), "a person has written in it")
		assert.Len(t, f.Known(), 1)
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"{}": "known.md:1: a file of known differences begins",
		"# Known differences\n## a\n```objc\nint main() {\n```\n": "known.md:3: this program cannot be read",
		"# Known differences\n\n```\n## a\n":                      "known.md:3: this block of code is never closed",
		"# Known differences\nSeed: x\n":                          `the seed "x" is no number`,
	} {
		_, err := known.Parse("known.md", text)
		assert.ErrorContains(t, err, want)
	}
}

func TestADifferenceHasSpreadOnlyFarPastItsRecordedRuns(t *testing.T) {
	f, err := known.Parse("known.md", "# Known differences\n\n## rare\n\n## uncounted\n")
	require.NoError(t, err)
	f.SetRuns("rare", 9, 100)
	f.SetRuns("rare", 2, 200)
	f, err = known.Parse("known.md", strings.ReplaceAll(f.String(), "\n", "\r\n"))
	require.NoError(t, err)
	for _, c := range []struct {
		name           string
		runs, programs int
		spread         bool
	}{{"rare", 26, 200, false}, {"rare", 27, 200, true}, {"rare", 200, 2000, false}, {"rare", 47, 25, true}, {"uncounted", 1000, 200, false}} {
		_, spread := f.HasSpread(c.name, c.runs, c.programs)
		assert.Equal(t, c.spread, spread, c)
	}
	assert.True(t, f.Delete("rare"), "the count is no note")
}
