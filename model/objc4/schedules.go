package objc4

import (
	"cmp"
	"context"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/shims"
)

// FindSchedule returns p with a schedule under which it prints trace, if there
// is one. Otherwise it returns p with the schedule that follows trace the farthest.
//
// It runs the thread of the next line wherever it can, and searches the detours
// from that: another thread may have to take a step that prints nothing. It
// gives up after [model.MaxSchedules] runs that get no farther.
func FindSchedule(ctx context.Context, p model.Program, trace model.Trace) (scheduled model.Program, found bool, err error) {
	own, err := Run(ctx, p)
	if err != nil || own.FirstDifference(trace) < 0 || !hasThreads(p, own) && !hasThreads(p, trace) {
		return p, err == nil && own.FirstDifference(trace) < 0, err
	}
	best, farthest := p, own.FirstDifference(trace)
	queue, reached := [][]detour{nil}, -1
	for runs := 0; len(queue) > 0 && runs < model.MaxSchedules; runs++ {
		try := &follower{trace: trace, detours: queue[0]}
		queue = queue[1:]
		difference, err := try.run(ctx, p)
		if err != nil || difference < 0 {
			return try.scheduled(p), err == nil, err
		}
		if difference > farthest {
			best, farthest = try.scheduled(p), difference
		}
		if difference > reached {
			// A detour that helped is most likely right, so go on from it first.
			queue, reached, runs = append(try.further(), queue...), difference, 0
		} else {
			queue = append(queue, try.further()...)
		}
	}
	return best, false, nil
}

// detour takes another thread than the next line's at one choice of a run.
type detour struct{ choice, thread int }

// follower steers one run along a trace.
type follower struct {
	trace   model.Trace
	detours []detour
	choices []choice
	matched int
}

type choice struct {
	at           eval.Moment
	taken, among int
}

// run gives the position of the first line that differs, or -1.
func (f *follower) run(ctx context.Context, p model.Program) (int, error) {
	rt := eval.New(ctx, p, eval.Options{}, shims.New)
	rt.Options.Remembers = remembersAsIn(f.trace, rt)
	rt.Choose = func(at eval.Moment, ready []*eval.Thread) int {
		if !f.follows(rt.Trace()) {
			rt.Exit()
		}
		taken := max(0, slices.IndexFunc(ready, func(t *eval.Thread) bool {
			return f.matched < len(f.trace) && t.Name() == cmp.Or(f.trace[f.matched].Thread, model.MainThread)
		}))
		if i := slices.IndexFunc(f.detours, func(d detour) bool { return d.choice == len(f.choices) }); i >= 0 {
			taken = f.detours[i].thread
		}
		f.choices = append(f.choices, choice{at, taken, len(ready)})
		return taken
	}
	err := rt.Run()
	if f.follows(rt.Trace()) && f.matched == len(f.trace) {
		return -1, err
	}
	return f.matched, err
}

func (f *follower) follows(printed model.Trace) bool {
	for f.matched < min(len(printed), len(f.trace)) && printed[f.matched].Same(f.trace[f.matched]) {
		f.matched++
	}
	return f.matched == len(printed)
}

// further lists the ways to add one detour after the last, the latest first.
func (f *follower) further() (tries [][]detour) {
	first := 0
	if len(f.detours) > 0 {
		first = f.detours[len(f.detours)-1].choice + 1
	}
	for i := len(f.choices) - 1; i >= first; i-- {
		for thread := range f.choices[i].among {
			if thread != f.choices[i].taken {
				tries = append(tries, append(slices.Clone(f.detours), detour{i, thread}))
			}
		}
	}
	return tries
}

func (f *follower) scheduled(p model.Program) model.Program {
	var numbers [2][]int
	for _, c := range f.choices {
		numbers[c.at] = append(numbers[c.at], c.taken)
	}
	p.Schedule, p.Switches = numbers[eval.AfterLine], numbers[eval.Silently]
	return p
}

// hasThreads is also true of a program for which the system starts some.
func hasThreads(p model.Program, trace model.Trace) bool {
	return len(p.Threads) > 0 || trace.Index(model.Is(model.ThreadCall)) >= 0
}
