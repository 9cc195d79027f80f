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
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// exercised counts, for each invariant, the launches that meet its precondition.
type exercised map[string]int

func (counts exercised) add(t *testing.T, launch *spec.Launch) {
	for _, inv := range spec.Invariants() {
		verdict := inv.Check(launch)
		if verdict.Violations != nil {
			require.FailNow(t, verdict.Violations[0].Error(), "%s, changes reported: %v\n%s\n%s", launch.Program.Name, launch.Reported, launch, launch.Program.Source())
		}
		if verdict.Exercised {
			counts[inv.Name]++
		}
	}
	launch.Release()
}

func launchOf(t *testing.T, p model.Program) *spec.Launch {
	trace, changes, err := objc4.RunWithChanges(t.Context(), p)
	require.NoError(t, err)
	return spec.IndexWithChanges(p, trace, changes)
}

func TestLonghandIsJudgedAsOftenAsShorthand(t *testing.T) {
	shorthand, longhand, traceOnly := exercised{}, exercised{}, exercised{}
	programs := gen.Programs(gen.Options{})
	for seed := range props.DefaultCases {
		p := programs.Example(seed)
		launch := launchOf(t, p)
		traceOnly.add(t, spec.IndexValid(p, launch.Trace))
		shorthand.add(t, launch)
		longhand.add(t, launchOf(t, p.Longhand()))
	}
	rows := [][]string{{"predicate", "in shorthand", "in Objective-C", "in shorthand, by the trace alone"}}
	for _, inv := range slices.DeleteFunc(spec.Invariants(), isLaw) {
		name := inv.Name
		if inv.Needs&gen.Optional == 0 {
			t.Logf("%s: %d in shorthand, %d in Objective-C, %d by the trace alone", name, shorthand[name], longhand[name], traceOnly[name])
			assert.GreaterOrEqual(t, shorthand[name], 10, name)
			assert.InEpsilon(t, shorthand[name], longhand[name], 0.1, name)
		}
	}
	for _, inv := range spec.Headlines() {
		name := inv.Name
		rows = append(rows, []string{manual.Link(name), strconv.Itoa(shorthand[name]), strconv.Itoa(longhand[name]), strconv.Itoa(traceOnly[name])})
	}
	suite.Section(t, "docs/invariants.md", "longhand", manual.Table(rows...))
}
