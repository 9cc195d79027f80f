package faults

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/beliefs"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// quarry is a fault or a belief: how to find it, and whether a program shows it.
type quarry struct {
	find  func(seed uint64) *props.Counterexample
	shows func(model.Program) bool
}

func quarries(t *testing.T) (all []quarry) {
	for _, f := range faults {
		all = append(all, quarry{
			func(seed uint64) *props.Counterexample { return catch(t, f, f.caughtBy[0], seed) },
			func(p model.Program) bool {
				// A fault may make the runtime hang, which ends in a panic.
				run := func(p model.Program) (model.Trace, error) {
					outcome := props.RunAll(t.Context(), f.runtime(), []model.Program{p})[0]
					return outcome.Trace, outcome.Err
				}
				trace, err := run(p)
				if err != nil {
					return false
				}
				launch := spec.IndexValid(p, trace)
				if reporter, ok := f.runtime().(props.Reporter); ok {
					_, changes, _ := reporter.RunWithChanges(t.Context(), p)
					launch = spec.IndexWithChanges(p, trace, changes)
				}
				launch.Runtime = run
				return invariantNamed(t, f.caughtBy[0]).Check(launch).Violations != nil
			},
		})
	}
	for _, b := range beliefs.All() {
		refute := func(search props.Search) *props.Counterexample {
			report, err := search.Claim(t.Context(), b.Claim)
			require.NoError(t, err)
			return report.Results[0].Counterexample
		}
		all = append(all, quarry{
			func(seed uint64) *props.Counterexample { return refute(b.Search(seed)) },
			func(p model.Program) bool { return refute(props.Search{Programs: rapid.Just(p), Cases: 1}) != nil },
		})
	}
	return all
}

// oneLess gives p without each definition, method and statement in turn. It is
// written apart from the shrinker, which it judges.
func oneLess(p model.Program) (smaller []model.Program) {
	edited := func(edit func(model.Program)) {
		clone := p.Clone()
		edit(clone)
		smaller = append(smaller, clone)
	}
	for i, img := range p.Images {
		for f, file := range img.Files {
			for d, def := range file.Defs {
				edited(func(p model.Program) { p.Images[i].Files[f].Defs = slices.Concat(file.Defs[:d], file.Defs[d+1:]) })
				for m := range def.Methods {
					edited(func(p model.Program) {
						p.Images[i].Files[f].Defs[d].Methods = slices.Concat(def.Methods[:m], def.Methods[m+1:])
					})
				}
			}
		}
	}
	for doomed := range slices.Collect(p.Statements()) {
		clone, seen := p.Clone(), -1
		for body := range clone.Bodies() {
			*body = model.Rewrite(*body, func(s model.Stmt) model.Stmt {
				if seen++; seen == doomed {
					return nil
				}
				return s
			})
		}
		smaller = append(smaller, clone)
	}
	return slices.DeleteFunc(smaller, func(p model.Program) bool { return p.Validate() != nil })
}

func namedInOrder(p model.Program) bool {
	classes := 0
	for d := range p.Defs() {
		if d.IsClass() {
			if d.Class != gen.ClassName(classes) {
				return false
			}
			classes++
		}
	}
	return true
}

// counterexamplesAreSmallest goes round the faults and beliefs, each search with a seed of its own.
func counterexamplesAreSmallest(t *testing.T) {
	const searches = 100
	var minimal, tidy int
	var sizes []int
	all := quarries(t)
	for i := range searches {
		q := all[i%len(all)]
		c := q.find(uint64(101 + i))
		for seed := uint64(1001); c == nil && seed <= 1010; seed++ {
			c = q.find(seed)
		}
		require.NotNil(t, c)
		require.True(t, q.shows(c.Program), "%s", c)
		if !slices.ContainsFunc(oneLess(c.Program), q.shows) {
			minimal++
		}
		if namedInOrder(c.Program) {
			tidy++
		}
		sizes = append(sizes, len(slices.Collect(c.Program.Defs())))
	}
	slices.Sort(sizes)
	assert.GreaterOrEqual(t, minimal, 95)
	assert.GreaterOrEqual(t, tidy, 95)
	suite.Section(t, "docs/figures.md", "smallest", manual.Table(
		[]string{"searches", "nothing can be removed", "classes named A, B, … in compile order", "definitions, median", "definitions, most"},
		[]string{fmt.Sprint(searches), fmt.Sprint(minimal), fmt.Sprint(tidy), fmt.Sprint(sizes[searches/2]), fmt.Sprint(sizes[searches-1])}))
}
