package search

import (
	"context"
	"errors"
	"time"
)

type loop[In, Out any] struct {
	Search[In, Out]
	ctx    context.Context
	report Report[In, Out]
	// open counts the properties that have not failed.
	open  int
	draws int
	seen  map[uint64]bool
	// hung is set once a run has been abandoned. Each further one would cost the whole timeout.
	hung bool
	// slowest is the longest time that a single run has taken to finish.
	slowest time.Duration
	// finished is the last input that ran to its end, if any has.
	finished *In
}

func (l *loop[In, Out]) found() bool { return l.open < len(l.Properties) || l.report.Failure != nil }

func (l *loop[In, Out]) over() bool {
	mostlyFails := l.report.Failed > 20+2*l.report.Cases
	return l.open == 0 || l.StopAtFirst && l.found() || mostlyFails || l.hung || l.ctx.Err() != nil
}

// wanted is the number of cases still to run. A rare precondition may be missed by
// bad luck, so for that the search goes on, until it runs out of draws.
func (l *loop[In, Out]) wanted() int {
	if l.report.Cases < l.Cases {
		return l.Cases - l.report.Cases
	}
	for i, result := range l.report.Results {
		if l.Properties[i].MustBeExercised && result.Exercised == 0 && !l.found() {
			return l.Cases
		}
	}
	return 0
}

// drawsPerCase bounds the search for distinct cases, as in rapid.
const drawsPerCase = 10

// draw gives up to n new cases; fewer if the generator seems to have no more.
func (l *loop[In, Out]) draw(n int) ([]Case[In], error) {
	batch := make([]Case[In], 0, n)
	for ; len(batch) < n && l.draws/drawsPerCase < l.Cases && l.ctx.Err() == nil; l.draws++ {
		// Multiplying keeps the cases of neighbouring seeds apart.
		seed := l.Seed*0x9E3779B97F4A7C15 + uint64(l.draws)
		input, err := l.Draw(seed)
		if errors.Is(err, errors.ErrUnsupported) {
			l.report.Discarded++
			continue
		}
		if err != nil {
			return nil, err
		}
		key := l.Key(input)
		if l.seen[key] {
			l.report.Repeated++
			continue
		}
		l.seen[key] = true
		batch = append(batch, Case[In]{Input: input, Seed: seed})
	}
	return batch, nil
}

// try runs and judges some cases.
func (l *loop[In, Out]) try(cases []Case[In]) {
	inputs := make([]In, len(cases))
	for i, c := range cases {
		inputs[i] = c.Input
	}
	outcomes := l.runAll(inputs)
	if l.Cheap {
		outcomes = allAtOnce(outcomes, len(inputs))
	}
	for i, outcome := range outcomes {
		switch {
		case l.ctx.Err() != nil:
		case errors.Is(outcome.Err, errors.ErrUnsupported):
			l.report.Discarded++
		case outcome.Err != nil:
			l.noteFailure(cases[i], outcome)
		default:
			l.finished = &cases[i].Input
			l.judge(cases[i], outcome.Output)
		}
		if l.over() {
			return
		}
	}
}

func (l *loop[In, Out]) noteFailure(c Case[In], outcome Outcome[Out]) {
	l.report.Failed++
	_, l.hung = outcome.Err.(*hang)
	if l.report.Failure == nil {
		first := Failure[In, Out]{Case: c, Output: outcome.Output, After: l.report.Cases + 1, Err: outcome.Err}
		l.report.Failure = l.shrink(first, nil)
	}
}

func (l *loop[In, Out]) judge(c Case[In], output Out) {
	drawn := c.File == ""
	if drawn {
		l.report.Cases++
	} else {
		l.report.Replayed++
	}
	openBefore := l.open
	for i := range l.Properties {
		property, result := &l.Properties[i], &l.report.Results[i]
		if result.Failure != nil || l.StopAtFirst && l.over() {
			continue
		}
		verdict, err := property.check(output)
		if verdict.Exercised && drawn {
			result.Exercised++
		}
		// An interrupt fails the further runs of a law, which is no fault of the implementation.
		if (verdict.Violations != nil || err != nil) && l.ctx.Err() == nil {
			result.Failure = l.shrink(Failure[In, Out]{Case: c, Output: output, After: l.report.Cases, Violations: verdict.Violations, Err: err}, property)
			l.open--
			l.joinGroup(i)
		}
	}
	if l.OnCase != nil && drawn {
		l.OnCase(output)
	}
	if l.Release != nil && l.open == openBefore {
		l.Release(output)
	}
}

// joinGroup puts a property that has just failed with one that failed for the same cause.
// That one input breaks both would say little, as a large one can meet many faults.
func (l *loop[In, Out]) joinGroup(failed int) {
	results := l.report.Results
	own := results[failed].Failure
	for i, other := range results {
		if i == failed || other.Group != i || other.Failure == nil || other.Failure.Err != nil || own.Err != nil {
			continue
		}
		if l.haveOneCause(own, other.Failure) || l.Properties[i].brokenBy(own.Output) && l.Properties[failed].brokenBy(other.Failure.Output) {
			results[failed].Group = i
			return
		}
	}
}

func (l *loop[In, Out]) haveOneCause(a, b *Failure[In, Out]) bool {
	if l.Cause == nil {
		return false
	}
	cause := l.Cause(a.Input, Outcome[Out]{Output: a.Output})
	return cause != "" && cause == l.Cause(b.Input, Outcome[Out]{Output: b.Output})
}
