package search_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
)

// endsWhenAsked ends as it is asked for its error for the last of some times, which can be at any point of a search.
type endsWhenAsked struct {
	context.Context
	cancel func()
	left   atomic.Int64
}

func (c *endsWhenAsked) Err() error {
	err := c.Context.Err()
	if c.left.Add(-1) == 0 {
		c.cancel()
	}
	return err
}

func TestTheEndOfTheTimeMakesNoDifferenceOfItsOwn(t *testing.T) {
	search := props.Search{Runtime: quirky{}, Cases: 4, Seed: 1}
	whole, err := search.Differences(t.Context(), nil, nil)
	require.NoError(t, err)
	require.NotEmpty(t, whole.Differences)
	var known []props.Known
	for _, d := range whole.Differences {
		known = append(known, props.Known{Name: d.Name})
	}
	for asked := int64(1); ; asked++ {
		ctx := &endsWhenAsked{}
		ctx.Context, ctx.cancel = context.WithCancel(t.Context())
		ctx.left.Store(asked)
		cut, err := search.Differences(ctx, known, nil)
		require.Empty(t, cut.New())
		if ctx.cancel(); err == nil {
			break
		}
	}
}

// addsTwice is the model, but says that class_addMethod succeeds where a law's probe expects it to fail.
type addsTwice struct{}

func (addsTwice) Run(ctx context.Context, p model.Program) (model.Trace, error) {
	trace, err := props.Reference().Run(ctx, p)
	for i, e := range trace {
		if e.Kind == model.Logged && strings.Contains(e.Name, "class_addMethod") {
			trace[i].Name = strings.Replace(e.Name, "objcspec: true", "objcspec: false", 1)
		}
	}
	return trace, err
}

func TestTheSavedSourceOfABrokenLawHasItsProbe(t *testing.T) {
	const law = "add-method-keeps-own-method"
	search := props.Search{Runtime: addsTwice{}, Options: gen.Options{With: gen.FreeForm, Classes: 2}, Only: []string{law}, Cases: 3, Seed: 1}
	survey, err := search.Differences(t.Context(), nil, nil)
	require.NoError(t, err)
	require.NotEmpty(t, survey.New())
	report, err := search.Invariants(t.Context())
	require.NoError(t, err)
	for _, c := range []*props.Counterexample{survey.New()[0].Example, report.Counterexamples()[0]} {
		path, err := c.Save(t.TempDir())
		require.NoError(t, err)
		saved, err := source.ReadFile(strings.TrimSuffix(path, ".json") + ".m")
		require.NoError(t, err)
		trace, err := addsTwice{}.Run(t.Context(), saved[len(saved)-1].Program)
		require.NoError(t, err)
		assert.Contains(t, trace.String(), "objcspec: false: ")
	}
}

func TestAKnownCrashThatOnceEndsAnotherWayIsNotNew(t *testing.T) {
	var runs, odd int
	crashing := props.RuntimeFunc(func(context.Context, model.Program) (model.Trace, error) {
		if runs++; runs == odd {
			return nil, errors.New("garbage")
		}
		return nil, errors.New("crash")
	})
	search := props.Search{Runtime: crashing, Cases: 3, Seed: 1}
	first, err := search.Differences(t.Context(), nil, nil)
	require.NoError(t, err)
	require.Len(t, first.New(), 1)

	runs, odd = 0, 2
	second, err := search.Differences(t.Context(), []props.Known{{Name: first.New()[0].Name}}, nil)
	require.NoError(t, err)
	assert.Greater(t, runs, odd)
	assert.Empty(t, second.New())
}
