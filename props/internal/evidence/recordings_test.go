package evidence

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// recorded gives the changes that the model reports beside the recorded trace, which it reproduces.
func recorded(t *testing.T, r model.Recording) *spec.Launch {
	launch := launchOf(t, r.Program)
	require.Equal(t, -1, r.Trace.FirstDifference(launch.Trace), r.Program.Name)
	return launch
}

// beyondSource are the predicates that no recording of source can exercise. docs/invariants.md says why.
var beyondSource = []string{
	"dealloc-runs-subclass-first", "method-list-keeps-every-version", "threads-wait-for-initialize", "waits-last-until-done", "threads-wait-only-for-cause",
}

func TestRecordingsExerciseEveryPredicate(t *testing.T) {
	// These were written and recorded for the predicates that the others do not reach.
	rare, err := source.ReadFile("testdata/rare.jsonl")
	require.NoError(t, err)
	shorthand, written := slices.Concat(recordings.All(), recordings.Races()), slices.Concat(recordings.Source(), rare)
	inShorthand, inSource := exercised{}, exercised{}
	for _, r := range shorthand {
		inShorthand.add(t, spec.IndexValid(r.Program, r.Trace))
	}
	for _, r := range recordings.All() {
		exercised{}.add(t, recorded(t, r))
	}
	for _, r := range written {
		exercised{}.add(t, spec.IndexValid(r.Program, r.Trace))
		inSource.add(t, recorded(t, r))
	}
	rows := [][]string{{"predicate", "of " + strconv.Itoa(len(shorthand)) + " in shorthand", "of " + strconv.Itoa(len(written)) + " in Objective-C"}}
	for _, inv := range slices.DeleteFunc(spec.Invariants(), isLaw) {
		assert.Equal(t, slices.Contains(beyondSource, inv.Name), inSource[inv.Name] == 0, inv.Name)
		rows = append(rows, []string{manual.Link(inv.Name), strconv.Itoa(inShorthand[inv.Name]), strconv.Itoa(inSource[inv.Name])})
	}
	suite.Section(t, "docs/invariants.md", "recordings", manual.Table(rows...))
}

// Of these only the logs were recorded, so the rest of each trace is the model's.
func TestNoPredicateRejectsALoggedProgram(t *testing.T) {
	counts := exercised{}
	for _, programs := range recordings.AllLogged() {
		for _, logged := range programs[:suite.Size(10, len(programs))] {
			launch := launchOf(t, logged.Parse())
			exercised{}.add(t, spec.IndexValid(launch.Program, launch.Trace))
			counts.add(t, launch)
		}
	}
	assert.Positive(t, counts["dealloc-runs-subclass-first"])
}

func TestNoLawRejectsARecordedProgram(t *testing.T) {
	counts := exercised{}
	for _, r := range recordings.Source()[:suite.Size(30, 300)] {
		launch := recorded(t, r)
		launch.Runtime = func(p model.Program) (model.Trace, error) { return objc4.Run(t.Context(), p) }
		counts.add(t, launch)
	}
	for _, inv := range spec.Invariants() {
		if inv.Law && inv.Needs&gen.Optional&^gen.FreeForm == 0 {
			assert.Positive(t, counts[inv.Name], inv.Name)
		}
	}
}
