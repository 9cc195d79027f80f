package search_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

// quirky loads classes in the reverse of compile order, which Apple does not rule out.
// With the bug, it also sends no +initialize to a class that inherits it.
type quirky struct{ bug bool }

func (quirky) Unsupported() gen.Features { return gen.Threads | gen.Libraries | gen.Swizzles }

func (q quirky) Run(ctx context.Context, p model.Program) (model.Trace, error) {
	p = p.Clone()
	files := p.Images[0].Files
	slices.Reverse(files)
	// The categories go back into their order.
	var others []int
	for i, file := range files {
		if slices.ContainsFunc(file.Defs, func(d model.Def) bool { return !d.IsClass() }) {
			others = append(others, i)
		}
	}
	for i := range len(others) / 2 {
		a, b := others[i], others[len(others)-1-i]
		files[a], files[b] = files[b], files[a]
	}
	for d := range p.Defs() {
		if q.bug && d.IsClass() && !d.Implements(model.Initialize) {
			d.Methods = append(d.Methods, model.Initialize.Does())
		}
	}
	trace, err := props.Reference().Run(ctx, p)
	return slices.DeleteFunc(trace, func(e model.Event) bool {
		return q.bug && e.Impl.Sel == model.Initialize && e.Impl.Category == "" && len(bodyOf(p, e.Impl)) == 0 && e.Impl.Class != "A"
	}), err
}

func bodyOf(p model.Program, impl model.Impl) []model.Stmt {
	for d := range p.Defs() {
		for _, m := range d.Methods {
			if d.Impl(m) == impl {
				return m.Body
			}
		}
	}
	return nil
}

func (q quirky) RunBatch(ctx context.Context, programs []model.Program) []props.Outcome {
	return props.RunAll(ctx, props.RuntimeFunc(q.Run), programs)
}

const (
	otherOrder   = "a class's +load comes before another's that should be first"
	notInherited = "+initialize by inheritance does not come"
)

func survey(t *testing.T, s props.Search, known ...props.Known) (found map[string]props.Difference) {
	s.Cases, s.Seed, found = 60, 1, map[string]props.Difference{}
	var told []bool
	result, err := s.Differences(t.Context(), known, func(d props.Difference) { told = append(told, d.Shrunk) })
	require.NoError(t, err)
	require.Equal(t, 60, result.Cases)
	for _, d := range result.New() {
		found[d.Name] = d
	}
	assert.Equal(t, slices.Concat(slices.Repeat([]bool{false}, len(found)), slices.Repeat([]bool{true}, len(found))), told)
	return found
}

func TestASearchGoesPastAKnownDifferenceToANewOne(t *testing.T) {
	found := survey(t, props.Search{Runtime: quirky{}})
	require.Contains(t, found, otherOrder)
	assert.Len(t, slices.Collect(found[otherOrder].Example.Program.Defs()), 2)
	assert.Contains(t, found[otherOrder].Breaks, "classes-load-in-compile-order")

	var known []props.Known
	for name, d := range found {
		known = append(known, props.Known{Name: name, Program: &d.Example.Program})
	}
	assert.Empty(t, survey(t, props.Search{Runtime: quirky{}}, known...))
	deeper := survey(t, props.Search{Runtime: quirky{bug: true}}, known...)
	require.Contains(t, deeper, notInherited)
	assert.Len(t, slices.Collect(deeper[notInherited].Example.Program.Defs()), 2)
}

func TestAHarmlessDepartureIsNotBlamedForAFaultBehindIt(t *testing.T) {
	only := []string{"initialize-is-inherited"}
	assert.Empty(t, survey(t, props.Search{Runtime: quirky{}, Only: only}))
	found := survey(t, props.Search{Runtime: quirky{bug: true}, Only: only})
	assert.Contains(t, found, notInherited)
	assert.NotContains(t, found, otherOrder)
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := props.Search{Runtime: quirky{}, Seed: 1}.Differences(ctx, nil, func(props.Difference) { cancel() })
	assert.True(t, errors.Is(err, context.Canceled))
	require.Len(t, result.New(), 1)
	assert.NotEmpty(t, result.New()[0].Example.Trace)
}

func TestTheModelHasNoDifferencesAndItsLawsAreExercised(t *testing.T) {
	result, err := props.Search{Options: gen.Options{With: gen.Optional &^ gen.Queues}, Cases: 200, Seed: 1}.Differences(t.Context(), nil, nil)
	require.NoError(t, err)
	assert.Empty(t, result.Differences)
	for _, name := range []string{"add-method-keeps-own-method", "pool-drains-newest-first", "weak-is-nil-once-dying", "disposed-class-is-gone"} {
		i := slices.IndexFunc(result.Results, func(r props.Tally) bool { return r.Name == name })
		assert.Positive(t, result.Results[i].Exercised, name)
	}
}
