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
		rt.CallPointer(callee, args)
		rt.endOnce(t, step)
	}
}

// beginOnce lets the first to come run the body, and makes the rest wait for it.
func (rt *Machine) beginOnce(token *Variable) (first bool) {
	switch runner := rt.runners[token]; {
	case runner == rt.Current:
		rt.Die(model.Event{Kind: model.Deadlock})
	case runner != nil:
		rt.Wait(model.Event{Kind: model.WaitForOnce, Name: runner.name}, func() bool { return rt.runners[token] == nil })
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
