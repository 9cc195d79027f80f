package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// DispatchOnce is dispatch_once, which the shorthand for it shares.
func (rt *Machine) DispatchOnce(token, callee Value, args Arguments) {
	t, known := token.(*Variable)
	if !known {
		t = &Variable{}
	}
	if rt.beginOnce(t) {
		step := rt.logOnce(t, true)
		rt.NoThrow(func() { rt.CallPointer(callee, args) })
		rt.endOnce(t, step)
	}
}

// beginOnce lets the first to come run the body, and makes the rest wait for it.
func (rt *Machine) beginOnce(token *Variable) (first bool) {
	switch runner := rt.runners[token]; {
	case runner == rt.Current:
		rt.dieInsideOnce()
	case runner != nil:
		rt.Wait(model.Event{Kind: model.WaitForOnce, Name: runner.Name()}, func() bool { return rt.runners[token] == nil })
	case IsNull(token.Value) || IsUnknown(token.Value):
		rt.runners[token] = rt.Current
		return true
	}
	rt.LogEnd(rt.logOnce(token, false), nil)
	return false
}

func (rt *Machine) endOnce(token *Variable, step rules.Step) {
	token.Value = Number(-1)
	delete(rt.runners, token)
	rt.LogEnd(step, nil)
	rt.Preempt(Silently)
}

// dieInsideOnce follows libdispatch, which traps. Programs that count no references
// are recorded with a dispatch_once of their own, which hangs, as libdispatch once did.
func (rt *Machine) dieInsideOnce() {
	if rt.runningMemory() == model.NeverFreed {
		rt.DieOf(model.Deadlock)
	}
	rt.Die(model.Event{Kind: model.Crash, Name: model.ReenteredOnce})
}
