package search_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func runtimeFailure(t *testing.T, s props.Search) *props.Counterexample {
	s.Seed, s.Cases = 7, 50
	report, err := s.Claim(t.Context(), printsSomething)
	require.NoError(t, err)
	require.NotNil(t, report.Failure)
	return report.Failure
}

func TestAPanicOfARuntimeIsShrunkAndStaysTheSamePanic(t *testing.T) {
	c := runtimeFailure(t, props.Search{Runtime: troubled(func(_ context.Context, p model.Program) error {
		first := slices.Collect(p.Defs())[0] // This panics too, but only on a program with no definition.
		if count(p, model.Def.IsCategory) > 1 {
			panic(fmt.Sprintf("too many categories after [%s]", first))
		}
		return nil
	})})
	assert.Regexp(t, `(?s)\(seed 7\).*the runtime panicked: too many categories.*failures_test.go:\d+`, c.String())
	assert.LessOrEqual(t, count(c.Program, anyKind), 3)
}

func TestAnErrorStaysTheSameError(t *testing.T) {
	c := runtimeFailure(t, props.Search{Runtime: troubled(func(_ context.Context, p model.Program) error {
		switch classes := count(p, model.Def.IsClass); {
		case classes == 0:
			return errors.New("no class")
		case classes > 2:
			return fmt.Errorf("%d classes are too many", classes)
		}
		return nil
	})})
	assert.Equal(t, "3 classes are too many", c.Violations[0].Why)
}

func TestAPanicOfAClaimIsShrunk(t *testing.T) {
	report, err := props.Search{Seed: 7}.Claim(t.Context(), props.Claim{Check: func(c *props.Case) {
		c.Expect([]bool{true, true}[count(c.Program, model.Def.IsClass)])
	}})
	require.NoError(t, err)
	c := report.Results[0].Counterexample
	assert.Regexp(t, `(?s)\(seed 7\).*the check panicked: runtime error: index out of range.*failures_test.go:\d+`, c.String())
	assert.Equal(t, 2, count(c.Program, anyKind))
}

func TestAHangIsShrunk(t *testing.T) {
	never := make(chan struct{})
	defer close(never)
	c := runtimeFailure(t, props.Search{Timeout: 300 * time.Millisecond, Options: gen.Options{Classes: 3}, Runtime: troubled(func(_ context.Context, p model.Program) error {
		if len(p.Threads) > 0 {
			<-never
		}
		return nil
	})})
	assert.Regexp(t, `(?s)\(seed 7\).*it hung.*chan receive.*failures_test.go:\d+`, c.String())
	assert.Len(t, c.Program.Threads, 1)
	assert.Zero(t, count(c.Program, anyKind))
}

func TestAHangThatHoldsALockKeepsItsCase(t *testing.T) {
	lock, runs := make(chan struct{}, 1), 0
	c := runtimeFailure(t, props.Search{Timeout: 300 * time.Millisecond, Runtime: troubled(func(ctx context.Context, p model.Program) error {
		select {
		case lock <- struct{}{}:
		case <-t.Context().Done():
			return ctx.Err()
		}
		runs++
		if runs > 1 && len(p.Threads) > 0 {
			<-t.Context().Done()
		}
		<-lock
		return nil
	})})
	assert.NotEmpty(t, c.Program.Threads)
}

// brittleBatches panics on a batch that holds any program which its runtime refuses.
type brittleBatches struct{ props.Runtime }

func (r brittleBatches) RunBatch(ctx context.Context, programs []model.Program) []props.Outcome {
	outcomes := props.RunAll(ctx, r.Runtime, programs)
	if slices.ContainsFunc(outcomes, func(o props.Outcome) bool { return o.Err != nil }) {
		panic("a bad batch")
	}
	return outcomes
}

func TestASearchGoesOnPastFailuresAndBadBatches(t *testing.T) {
	rt := brittleBatches{troubled(func(_ context.Context, p model.Program) error {
		if len(p.Threads) > 0 {
			return errors.New("no threads")
		}
		return nil
	})}
	report, err := props.Search{Runtime: rt, Cases: 100, Seed: 1}.Claim(t.Context(), printsSomething)
	require.NoError(t, err)
	assert.Equal(t, 100, report.Cases)
	assert.Greater(t, report.Failed, 1)
	assert.Len(t, report.Failure.Program.Threads, 1)
}

var noCategory = props.Claim{Check: func(c *props.Case) { c.Expect(count(c.Program, model.Def.IsCategory) == 0) }}

func TestShrinkingStaysWithinTheOptions(t *testing.T) {
	c := props.Search{Options: gen.Options{Always: gen.Threads | gen.Libraries}, Seed: 1}.Refute(t, noCategory)
	assert.Len(t, c.Program.Threads, 1)
	assert.Len(t, c.Program.Images, 2)
}

// understandsAll cannot run a message that nothing answers.
type understandsAll struct{ props.Runtime }

func (understandsAll) Unsupported() gen.Features { return gen.UnknownSelectors }

func TestShrinkingStaysWithinWhatTheRuntimeSupports(t *testing.T) {
	rt := understandsAll{troubled(func(_ context.Context, p model.Program) error {
		assert.Zero(t, gen.FeaturesOf(p)&(gen.UnknownSelectors|gen.FreeForm), "%#v", p)
		return nil
	})}
	props.Search{Runtime: rt, Seed: 1}.Refute(t, props.Claim{Check: func(c *props.Case) { c.Expect(c.Trace.Count(model.Receives("A", "run")) == 0) }})
}

func TestAFilteredGeneratorShrinksWithinItsFilter(t *testing.T) {
	large := gen.Programs(gen.Options{}).Filter(func(p model.Program) bool { return count(p, model.Def.IsClass) >= 3 && len(p.Threads) > 0 })
	for seed := range suite.Size[uint64](1, 2) {
		c := props.Search{Programs: large, Seed: 1 + seed}.Refute(t, noCategory)
		assert.Equal(t, 3, count(c.Program, model.Def.IsClass))
		assert.Equal(t, 1, count(c.Program, model.Def.IsCategory))
		assert.Len(t, c.Program.Threads, 1)
	}
}

func TestDiscardsAreCounted(t *testing.T) {
	rare := gen.Programs(gen.Options{}).Filter(func(p model.Program) bool { return len(p.Threads) > 1 })
	report, err := props.Search{Programs: rare, Cases: 20, Seed: 1}.Claim(t.Context(), printsSomething)
	require.NoError(t, err)
	assert.Regexp(t, `^20 distinct programs of 20 asked for, [1-9]\d* discarded`, report.Summary())

	none := gen.Programs(gen.Options{}).Filter(func(model.Program) bool { return false })
	assert.ErrorContains(t, props.Search{Programs: none, Cases: 5}.Verify(t.Context()), "nothing was checked: all 50 programs")
}

func TestTheCallersGeneratorShrinksProgramAndSchedule(t *testing.T) {
	neverWaits := props.Claim{Check: func(c *props.Case) { c.Expect(c.Trace.Count(model.Is(model.WaitForInitialize)) == 0) }}
	c := props.Search{Programs: gen.Programs(gen.Options{Always: gen.Threads}), Seed: 1}.Refute(t, neverWaits)
	assert.LessOrEqual(t, count(c.Program, anyKind), 3)
	assert.LessOrEqual(t, len(c.Program.Schedule), 8)
}
