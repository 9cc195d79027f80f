package search

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/objcspec/objcspec/spec"
)

// Failure is a shrunk input that breaks a property or the implementation. Its
// Seed and File are those of the input from which it was shrunk.
type Failure[In, Out any] struct {
	Case[In]
	Output Out
	// After is the number of cases that it took to find.
	After      int
	Violations []spec.Violation
	// Err is the implementation's error, or the panic of the property's judge.
	Err error
}

// Shrinker is what a subject needs to shrink a failure.
type Shrinker[In any] struct {
	Case[In]
	// Property is the name of what failed, or [Finishes].
	Property string
	// FirstFailing gives the index of the first candidate that fails in the same
	// way, or -1. BatchSize candidates cost little more than one.
	FirstFailing func(candidates []In) int
	BatchSize    int
}

// Finishes stands for the property that the implementation itself does not fail.
const Finishes = "runtime-finishes"

// shrink shrinks a failure of the property, or of the implementation if that is
// nil. It reports an outcome that it saw, so the report is true even of an
// implementation that is not repeatable.
func (l *loop[In, Out]) shrink(first Failure[In, Out], property *Property[Out]) *Failure[In, Out] {
	s := shrinking[In, Out]{loop: l, property: property, name: Finishes, kind: KindOf(first.Err), steps: []Failure[In, Out]{first}}
	shrinker := Shrinker[In]{Case: first.Case, FirstFailing: s.firstFailing, BatchSize: 1}
	if property != nil {
		s.name, shrinker.BatchSize = property.Name, l.batchSize(24)
	}
	shrinker.Property, s.cause = s.name, s.causeOf(first.Input, Outcome[Out]{first.Output, first.Err})
	s.tell(first.Input)
	if l.Shrink != nil && !s.stuck() {
		l.Shrink(l.ctx, shrinker)
	}
	if s.kind == Hung {
		return s.confirmHang()
	}
	return &s.steps[len(s.steps)-1]
}

type shrinking[In, Out any] struct {
	*loop[In, Out]
	property          *Property[Out]
	name, kind, cause string
	// steps are the failures so far, the smallest last.
	steps []Failure[In, Out]
}

func (s *shrinking[In, Out]) firstFailing(candidates []In) int {
	if s.ctx.Err() != nil {
		return -1
	}
	if s.property == nil {
		// A crash may come of the batch, so each candidate runs alone.
		return slices.IndexFunc(candidates, func(input In) bool { return s.failsAlike(input, s.runOne(input, s.patience())) })
	}
	for i, outcome := range s.runAll(candidates) {
		if s.failsAlike(candidates[i], outcome) {
			return i
		}
	}
	return -1
}

// stuck reports whether a hang has left the implementation unable to run what it
// ran before, as by holding a lock. Every candidate would then seem to hang.
func (s *shrinking[In, Out]) stuck() bool {
	return s.kind == Hung && s.finished != nil && s.runOne(*s.finished, s.Timeout).Err != nil
}

// patience is short while a hang shrinks, or each step would wait for the whole timeout.
func (s *shrinking[In, Out]) patience() time.Duration {
	if s.kind != Hung || s.slowest == 0 {
		return s.Timeout
	}
	const least = 50 * time.Millisecond
	short := max(least, 4*s.slowest)
	return min(short, cmp.Or(s.Timeout, short))
}

// failsAlike records a step if the outcome fails in the same way as the first did.
func (s *shrinking[In, Out]) failsAlike(input In, outcome Outcome[Out]) bool {
	step := s.steps[0]
	step.Input, step.Output, step.Err, step.Violations = input, outcome.Output, outcome.Err, nil
	if errors.Is(outcome.Err, errors.ErrUnsupported) || s.property != nil && outcome.Err != nil {
		return false
	}
	if s.property != nil {
		var verdict spec.Verdict
		verdict, step.Err = s.property.check(outcome.Output)
		step.Violations = verdict.Violations
	}
	if s.ctx.Err() != nil || KindOf(step.Err) != s.kind || step.Err == nil && step.Violations == nil {
		return false
	}
	if s.causeOf(input, outcome) != s.cause {
		return false
	}
	s.steps = append(s.steps, step)
	s.tell(input)
	return true
}

func (s *shrinking[In, Out]) causeOf(input In, outcome Outcome[Out]) string {
	if s.Cause == nil || s.property != nil && !s.property.Broad {
		return ""
	}
	return s.Cause(input, outcome)
}

// confirmHang gives the smallest step that hangs for the whole timeout too.
func (s *shrinking[In, Out]) confirmHang() *Failure[In, Out] {
	for _, step := range slices.Backward(s.steps[1:]) {
		if s.failsAlike(step.Input, s.runOne(step.Input, s.Timeout)) {
			return &s.steps[len(s.steps)-1]
		}
	}
	return &s.steps[0]
}

func (s *shrinking[In, Out]) tell(smaller In) {
	if s.OnShrink != nil {
		s.OnShrink(s.report.Cases, s.name, smaller)
	}
}
