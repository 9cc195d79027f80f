package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// An SDK often swizzles only once it has been configured, which no single call does. This
// file gets to such places all the same, by guesses that grow bolder from step to step.

// force is how much a scenario assumes in order to get to the places that nothing has run.
type force uint8

const (
	unforced force = iota
	// openState takes the SDK's own state for unknown, where it guards such a place.
	openState
	// openAll takes every guard for unknown, and calls private routines by themselves.
	openAll
	// bare also leaves out the other calls in the routine of such a place.
	bare
)

// unreachedShare is the part of the limit that each force gets once, however much the orders and conditions have taken.
const unreachedShare = 12

func (a *auditor) studyUnreached() error {
	for _, f := range []force{openState, openAll, bare} {
		if len(a.awaited(a.widest)) == 0 {
			return nil
		}
		if f > a.greatestForce {
			a.greatestForce, a.ranOut = f, a.ranOut || a.budget.IsExhausted()
			a.budget.Ensure(a.Limit / unreachedShare)
		}
		if a.budget.IsExhausted() {
			return nil
		}
		if err := a.studyForced(a.widest, f); err != nil {
			return err
		}
	}
	// A class that was supplied may lead the code away, as another SDK that is asked to swizzle in its place does.
	if a.widest != a.whole && len(a.awaited(a.whole)) > 0 && !a.budget.IsExhausted() {
		return a.studyForced(a.whole, bare)
	}
	return nil
}

func (a *auditor) studyForced(o *outline.Outline, f force) error {
	opened := a.open(o, f)
	sc := newScenario(withStandInClass(opened.program))
	sc.force, sc.delegates = f, map[string]bool{anyClass: true, heirClass: true, emptyClass: true}
	// In a large program the app's calls take long, and would leave no room to get anywhere else.
	if !a.isLarge || a.budget.Spent() < a.Limit/2 {
		sc.triggers = a.chosen
	}
	// A hook that has been opened is mostly installed from its own file.
	sc.focus = func(r *outline.Routine, task *explore.Task) bool {
		return r != nil && (opened.files[r.File.Name] || f == openAll && a.awaitsRun(r)) || slices.ContainsFunc(a.chosen, func(t trigger) bool {
			return t.task == task && slices.ContainsFunc(t.hooks, func(h judge.Hook) bool { return opened.files[h.File] })
		})
	}
	s, err := a.study(sc)
	if err == nil && f == openState {
		err = s.tryStandIns()
	}
	if err == nil {
		var called *study
		called, err = s.studyTriggers(a.awaited(s.outline), func(r *outline.Routine) bool {
			written := o.At(r.Site())
			return f >= openAll || written != nil && a.isEntryIn(o, written)
		})
		if err == nil && f == openState {
			err = called.studyOpenCalls()
		}
	}
	if err == nil && f >= openAll {
		err = s.tryStandIns()
	}
	if err == nil && f == bare {
		err = s.tryAfterNeighbours()
	}
	return err
}

// awaited are the routines with a place that no launch has run.
func (a *auditor) awaited(o *outline.Outline) []*outline.Routine {
	return slices.DeleteFunc(o.Swizzlers(), func(r *outline.Routine) bool { return !a.awaitsRun(r) })
}

// weighForce adds the guesses of a forced scenario that a fault rests on.
func (s *study) weighForce(l *explore.Launch, fault *judge.Fault) {
	isInProbe := false
	if fault.Step != model.None {
		turn := l.TurnAt(fault.Step)
		isInProbe = turn != model.None && l.Turns[turn].Task == nil
	}
	switch {
	case fault.IsInText:
	case s.force >= openAll:
		fault.Ifs = append(fault.Ifs, judge.If{Guess: privateRunsAlone, Clause: "the swizzle can run without what its callers set up"})
	case s.force == openState && isAboutState(fault.Kind) && !(isInProbe && fault.Kind == report.Crash):
		fault.Ifs = append(fault.Ifs, judge.If{Guess: stateIsOpen, Clause: "the conditions before the swizzle can all hold"})
	}
}

// isAboutState is true of the kinds that a state which cannot occur may bring about, whatever the hook is like.
func isAboutState(kind report.Kind) bool {
	return kind == report.Crash || kind == report.HookRunsTwice || kind == report.OrderDependent || kind == report.HookNeverRuns
}
