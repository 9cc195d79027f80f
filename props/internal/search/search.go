// Package search is the one loop that draws inputs, runs an implementation on
// them, judges its outputs and shrinks what fails. Launches, objects and
// toolchains are its subjects.
package search

import (
	"context"
	"sync"
	"time"

	"github.com/objcspec/objcspec/spec"
)

// Subject is an implementation, with the inputs to try it on.
type Subject[In, Out any] struct {
	// Draw gives the input of a seed, or an error that wraps [errors.ErrUnsupported] to discard it.
	Draw func(seed uint64) (In, error)
	// Key tells inputs apart.
	Key func(In) uint64
	// Run discards an input in the same way. Any other error is a failure.
	Run func(context.Context, In) (Out, error)
	// RunBatch, if set, does what Run would for each input, but faster.
	RunBatch func(context.Context, []In) []Outcome[Out]
	// Cheap says that a draw and a run cost little and have no effects. Several inputs are then
	// drawn, and run, before the first is judged, so that each stage finds its code in the processor's cache.
	Cheap bool
	// Release, if set, is given each output that has passed, after which the search does not use it.
	Release func(Out)
	// Timeout is the time after which a run has hung. Zero means never.
	Timeout time.Duration
	// Cause, if set, tells wrong outcomes apart. It is empty where it cannot.
	Cause func(In, Outcome[Out]) string
	// Shrink hands ever smaller inputs to the shrinker's FirstFailing.
	Shrink func(context.Context, Shrinker[In])
}

// Outcome is what Run returned.
type Outcome[Out any] struct {
	Output Out
	Err    error
}

// Case is an input, with where it came from: a seed or a file.
type Case[In any] struct {
	Input In
	Seed  uint64
	File  string
}

// Property is an invariant or a claim about an output.
type Property[Out any] struct {
	Name  string
	Judge func(Out) spec.Verdict
	// MustBeExercised lets the search go on past its Cases while no case has met the precondition.
	MustBeExercised bool
	// Broad marks a property that nearly any fault breaks. Its shrinking keeps the Cause, as that of a crash does.
	Broad bool
}

// Search is one run of the loop.
type Search[In, Out any] struct {
	Subject[In, Out]
	Properties []Property[Out]
	// Saved are tried before anything is drawn, and do not count as Cases.
	Saved []Case[In]
	// Cases is the number of distinct inputs that the implementation is to finish.
	Cases       int
	Seed        uint64
	StopAtFirst bool

	// OnCase is told of each drawn case once it is judged, OnBatch of each batch,
	// and OnShrink of each step of shrinking. Any may be nil.
	OnCase   func(Out)
	OnBatch  func(cases int)
	OnShrink func(cases int, property string, smaller In)
}

// Counts says what became of the inputs.
type Counts struct {
	// Asked is the number of cases wanted, and Cases the number that ran to their end.
	Asked, Cases int
	// Discarded were rejected by a filter or not supported, Repeated had been
	// drawn before, and on Failed the implementation itself failed.
	Discarded, Repeated, Failed int
	// Replayed is the number of saved inputs that ran first.
	Replayed int
}

// Report is the result of a search.
type Report[In, Out any] struct {
	Counts
	// Results has one entry for each property.
	Results []Result[In, Out]
	// Failure is the first input on which the implementation itself failed.
	Failure *Failure[In, Out]
}

// Result is what was found for one property.
type Result[In, Out any] struct {
	// Exercised counts the cases that met the precondition, up to the first failure.
	Exercised int
	Failure   *Failure[In, Out]
	// Group is the index of a property that failed earlier and together with this one, or
	// its own. Two properties fail together if their shrunk inputs have one Cause, or if each breaks the other.
	Group int
}

// The collector runs whenever the heap has doubled, which in a search would be every 200 cases. To hold
// one of these, untouched, makes that seven times as rare, and changes no setting of the caller's process.
var ballasts = sync.Pool{New: func() any { return new([24 << 20]byte) }}

// Run searches until it has enough cases, or every property has failed. The
// report holds what was found even if there is an error.
func (s Search[In, Out]) Run(ctx context.Context) (Report[In, Out], error) {
	defer ballasts.Put(ballasts.Get())
	l := &loop[In, Out]{Search: s, ctx: ctx, open: len(s.Properties), seen: map[uint64]bool{}}
	l.report.Asked = s.Cases
	for i := range s.Properties {
		l.report.Results = append(l.report.Results, Result[In, Out]{Group: i})
	}
	l.try(s.Saved)
	for !l.over() && l.wanted() > 0 {
		size := l.batchSize(100)
		if s.Cheap {
			size = 32
		}
		batch, err := l.draw(min(size, l.wanted()))
		if err != nil {
			return l.report, err
		}
		if len(batch) == 0 {
			break
		}
		l.try(batch)
		if s.OnBatch != nil {
			s.OnBatch(l.report.Cases)
		}
	}
	return l.report, ctx.Err()
}

// Properties makes a property of each invariant.
func Properties[Out any](invariants ...spec.Invariant[Out]) []Property[Out] {
	properties := make([]Property[Out], len(invariants))
	for i, inv := range invariants {
		properties[i] = Property[Out]{Name: inv.Name, Judge: inv.Check}
	}
	return properties
}
