package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// This is how the stand-ins wait for what need never happen, so that polling ends.

// awaitSignal is for what unknown code may bring about. It reports whether the wait did not time out.
func (p *process) awaitSignal(why model.Kind, signalled func() bool, deadline eval.Time) bool {
	rt, state := p.rt, p.thread()
	if signalled() {
		return true
	}
	if deadline <= rt.Now && state.timeouts < maxRounds {
		state.timeouts++
		return false
	}
	if deadline <= rt.Now || deadline == eval.Never && rt.MayBeCalledBack {
		deadline = eval.Eventually
	}
	if p.await(why, signalled, deadline) {
		return true
	}
	if rt.MayBeCalledBack {
		rt.LogGuess(guess.UnknownSignals, "a wait")
	}
	return rt.MayBeCalledBack
}

// await lets a worker that has often waited in vain go on only if the main thread needs that, as a watchdog's loop never ends.
func (p *process) await(why model.Kind, until func() bool, deadline eval.Time) bool {
	rt, state := p.rt, p.thread()
	if state.timeouts >= maxRounds && deadline != eval.Never && rt.Current != rt.MainThread() {
		if !state.pollsForEver {
			rt.LogGuess(guess.RepeatsForEver, "a thread that sleeps")
		}
		if deadline, state.pollsForEver = eval.WhenStuck, true; state.timeouts >= maxRounds*maxRounds {
			deadline = eval.Never
		}
	}
	happened := rt.Await(model.Event{Kind: why}, until, deadline)
	if !happened {
		state.timeouts++
	}
	return happened
}

func (p *process) sleep(duration value, unit float64) {
	p.await(noLine, func() bool { return false }, p.deadlineAfter(duration, unit))
}

// noLine is the reason for a wait that the trace does not show.
const noLine = model.Call
