package search

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/objcspec/objcspec/spec"
)

// batchSize is for a subject with batches; others get one input at a time.
func (l *loop[In, Out]) batchSize(size int) int {
	if l.RunBatch == nil {
		return 1
	}
	return size
}

// runAll yields the outcome of each input. A batch that panics or hangs says
// nothing of any one input, so they then run one by one.
func (l *loop[In, Out]) runAll(inputs []In) iter.Seq2[int, Outcome[Out]] {
	return func(yield func(int, Outcome[Out]) bool) {
		var outcomes []Outcome[Out]
		if l.RunBatch != nil && len(inputs) > 0 {
			const batchTimeouts = 3
			outcomes, _ = Guard(l.ctx, batchTimeouts*l.Timeout, func(ctx context.Context) ([]Outcome[Out], error) { return l.RunBatch(ctx, inputs), nil })
		}
		for i, input := range inputs {
			var outcome Outcome[Out]
			if len(outcomes) == len(inputs) {
				outcome = outcomes[i]
			} else {
				outcome = l.runOne(input, l.Timeout)
			}
			if !yield(i, outcome) {
				return
			}
		}
	}
}

// allAtOnce finishes every run before it yields the first.
func allAtOnce[Out any](outcomes iter.Seq2[int, Outcome[Out]], count int) iter.Seq2[int, Outcome[Out]] {
	all := make([]Outcome[Out], count)
	for i, outcome := range outcomes {
		all[i] = outcome
	}
	return slices.All(all)
}

func (l *loop[In, Out]) runOne(input In, timeout time.Duration) Outcome[Out] {
	start := time.Now()
	output, err := Guard(l.ctx, timeout, func(ctx context.Context) (Out, error) { return l.Subject.Run(ctx, input) })
	if err == nil {
		l.slowest = max(l.slowest, time.Since(start))
	}
	return Outcome[Out]{output, err}
}

// Guard calls run, and turns a panic into an error. So it does a run that takes
// longer than timeout, unless that is zero: Go cannot stop such a run, so its
// context is cancelled and it is left behind.
func Guard[T any](ctx context.Context, timeout time.Duration, run func(context.Context) (T, error)) (output T, err error) {
	if timeout == 0 {
		defer catchPanic(&err)
		return run(ctx)
	}
	runCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan Outcome[T], 1)
	go func() {
		outcome := Outcome[T]{Err: errors.New("it ended its goroutine, as t.Fatal does")}
		defer func() { done <- outcome }()
		defer catchPanic(&outcome.Err)
		outcome.Output, outcome.Err = run(runCtx)
	}()
	select {
	case outcome := <-done:
		return outcome.Output, outcome.Err
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(timeout):
		err = &hang{timeout, stackOfNewestChild()}
	}
	// A run that heeds its context gets a moment to clean up.
	cancel()
	select {
	case <-done:
	case <-time.After(timeout / 10):
	}
	return output, err
}

// check gives a panic of the judge as an error.
func (p *Property[Out]) check(output Out) (verdict spec.Verdict, err error) {
	defer catchPanic(&err)
	return p.Judge(output), nil
}

func (p *Property[Out]) brokenBy(output Out) bool {
	verdict, _ := p.check(output)
	return verdict.Violations != nil
}
