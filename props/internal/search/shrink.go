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
	if l.Shrink == nil || s.stuck() {
		return &first
	}
	if s.kind == Hung && l.slowest > 0 {
		const least = 50 * time.Millisecond
		s.patience = max(least, 4*l.slowest)
	}
	l.Shrink(l.ctx, shrinker)
	if smallest := s.steps[len(s.steps)-1].Input; s.patience > 0 && len(s.steps) > 1 && !s.failsAlike(smallest, l.runOne(smallest, l.Timeout)) {
		// A run that was only slow, as on a busy machine, has led the shrinking astray.
		s.patience, s.steps = 0, s.steps[:1]
		l.Shrink(l.ctx, shrinker)
	}
	return &s.steps[len(s.steps)-1]
}

type shrinking[In, Out any] struct {
	*loop[In, Out]
	property          *Property[Out]
	name, kind, cause string
	// patience, if set, is the time after which a candidate is taken to hang. Without it, each step would wait for the whole timeout.
	patience time.Duration
	// steps are the failures so far, the smallest last.
	steps []Failure[In, Out]
}

func (s *shrinking[In, Out]) firstFailing(candidates []In) int {
	if s.ctx.Err() != nil {
		return -1
	}
	if s.property == nil {
		// A crash may come of the batch, so each candidate runs alone.
		return slices.IndexFunc(candidates, s.failsAlone)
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

func (s *shrinking[In, Out]) failsAlone(input In) bool {
	if s.patience == 0 {
		return s.failsAlike(input, s.runOne(input, s.Timeout))
	}
	// A run that is stopped from outside has no output, and so no cause. Where that counts, the subject must stop it.
	timeout := s.Timeout
	if s.cause == "" {
		timeout = min(s.patience, cmp.Or(timeout, s.patience))
	}
	outcome := s.withPatience(s.patience).runOne(input, timeout)
	if KindOf(outcome.Err) == Hung && s.causeOf(input, outcome) != s.cause {
		// It may have been stopped on its way to the place where it hangs.
		outcome = s.runOne(input, s.Timeout)
	}
	return s.failsAlike(input, outcome)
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

func (s *shrinking[In, Out]) tell(smaller In) {
	if s.OnShrink != nil {
		s.OnShrink(s.report.Cases, s.name, smaller)
	}
}
