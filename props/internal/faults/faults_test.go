package faults

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

func invariantNamed(t *testing.T, name string) spec.Invariant[*spec.Launch] {
	i := slices.IndexFunc(spec.Invariants(), func(inv spec.Invariant[*spec.Launch]) bool { return inv.Name == name })
	require.GreaterOrEqual(t, i, 0, "no invariant is named %s", name)
	return spec.Invariants()[i]
}

// catch searches as many programs as props.Check does. It gives nil if the
// invariant misses the fault.
func catch(t *testing.T, f fault, invariant string, seed uint64) *props.Counterexample {
	search := props.Search{Runtime: f.runtime(), Options: f.options, Cases: props.DefaultCases, Seed: seed, StopAtFirst: true}
	report, err := search.Invariants(t.Context(), invariantNamed(t, invariant))
	require.NoError(t, err)
	require.Nil(t, report.Failure, "the planted runtime itself failed")
	return report.Results[0].Counterexample
}

const seeds = 10

func TestPlantedFaults(t *testing.T) {
	if runPatched == nil {
		rerunWithPatches(t)
		return
	}
	rows := [][]string{{"fault", "caught by", "median"}}
	var sometimesMissed []string
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			own, always := tableRows(t, f)
			rows = append(rows, own...)
			if !always {
				sometimesMissed = append(sometimesMissed, f.name)
			}
		})
	}
	t.Run("super with NSObject as self", noFaultPanicsAboveTheRoot)
	if !suite.Campaign() || t.Failed() {
		return
	}
	t.Run("table", func(t *testing.T) {
		require.LessOrEqual(t, len(sometimesMissed), 2, "%v", sometimesMissed)
		summary := fmt.Sprintf("Of these %d faults, %d are caught by one named invariant on all %d seeds.", len(faults), len(faults)-len(sometimesMissed), seeds)
		if sometimesMissed != nil {
			summary += " Missed on some seed: " + strings.Join(sometimesMissed, ", ") + "."
		}
		suite.Section(t, "docs/faults.md", "launch", summary+"\n\n"+manual.Table(rows...))
	})
	t.Run("smallest", counterexamplesAreSmallest)
}

// noFaultPanicsAboveTheRoot has an exchange put a subclass's method into NSObject,
// where it sends to super for a receiver that has no superclass.
func noFaultPanicsAboveTheRoot(t *testing.T) {
	for _, side := range []model.Side{model.InstanceSide, model.ClassSide} {
		run, hook := model.Selector{Side: side, Name: "run"}, model.Selector{Side: side, Name: "hook"}
		p := model.App(model.Category(model.Root, "Base", run.Does()), model.Class("A", model.Root, hook.Does(model.SendSuper{Sel: "hash"}))).
			WithMain(model.Swizzle{Idiom: model.Exchange, Class: "A", Sel: run, With: hook.Name}, model.Send{To: model.Root, Sel: run})
		for _, f := range faults {
			trace, err := f.runtime().Run(t.Context(), p)
			require.NoError(t, err, f.name)
			if f.name == "super-is-dynamic" {
				assert.Contains(t, trace.String(), "[A hook] NSObject")
			}
		}
	}
}

// casesUntilCaught has a count for each seed on which the fault is caught. Outside
// a campaign, it stops at the first.
func casesUntilCaught(t *testing.T, f fault, invariant string) (cases []int) {
	for seed := uint64(1); seed <= seeds && (suite.Campaign() || cases == nil); seed++ {
		if c := catch(t, f, invariant, seed); c != nil {
			cases = append(cases, c.After)
		}
	}
	require.NotEmpty(t, cases, "%s missed %s on every seed", invariant, f.name)
	slices.Sort(cases)
	return cases
}

// tableRows also reports whether some invariant caught the fault on every seed.
func tableRows(t *testing.T, f fault) (rows [][]string, always bool) {
	t.Log(f.what)
	name := f.name
	if f.seenIn != "" {
		name += fmt.Sprintf(" (**seen in %s**)", f.seenIn)
	}
	for _, invariant := range f.caughtBy {
		cases := casesUntilCaught(t, f, invariant)
		median, worst := (cases[(len(cases)-1)/2]+cases[len(cases)/2]+1)/2, slices.Max(cases)
		t.Logf("%s catches %s on %d seeds, after a median of %d programs and at most %d", invariant, f.name, len(cases), median, worst)
		rows = append(rows, []string{name, manual.Link(invariant), strconv.Itoa(median)})
		name, always = "", always || len(cases) == seeds
	}
	return rows, always
}

func TestEachInvariantCatchesAFault(t *testing.T) {
	assert.GreaterOrEqual(t, len(faults), 30)
	for _, inv := range spec.Invariants() {
		assert.True(t, slices.ContainsFunc(faults, func(f fault) bool { return slices.Contains(f.caughtBy, inv.Name) }), inv.Name)
	}
}
