package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/arena"
)

// record appends a line for the current thread.
func (rt *Machine) record(e model.Event) {
	if len(rt.trace) == model.MaxEvents {
		rt.Fail(ErrTooManyEvents)
	}
	e.Thread, e.Depth = rt.Current.name, rt.Current.depth
	switch n, expected := len(rt.trace), rt.Options.Expected; {
	case !rt.asExpected:
		rt.trace = arena.Append(rt.trace, e)
	// Logged text is never shared, as the next printf may add to it.
	case n < len(expected) && e.Kind != model.Logged && e.Same(expected[n]):
		rt.trace = expected[: n+1 : n+1]
	default:
		rt.trace, rt.asExpected = append(slices.Grow(rt.trace, len(expected)-n+1), e), false
	}
	rt.logLine(e.Kind)
}

// Print appends a line, after which another thread may go on.
func (rt *Machine) Print(e model.Event) {
	rt.record(e)
	rt.Preempt(AfterLine)
}

// Die ends the process with a last line.
func (rt *Machine) Die(e model.Event) {
	rt.record(e)
	rt.Exit()
}

// DieOf is Die for a line of one word. It stays out of line to keep the large
// event off the stack of every call.
//
//go:noinline
func (rt *Machine) DieOf(kind model.Kind) { rt.Die(model.Event{Kind: kind}) }

// Crash ends the process as a bad pointer does.
func (rt *Machine) Crash() { rt.DieOf(model.Crash) }

// DieUnrecognized raises as doesNotRecognizeSelector: does, which ends the process unless it is caught.
func (rt *Machine) DieUnrecognized(self Value, sel string) {
	line := model.Event{Kind: model.Unrecognized, Class: rt.ReceiverName(self), Cmd: sel}
	if _, isClass := self.(*Class); isClass {
		line.Side = model.ClassSide
	}
	if len(rt.Current.handlers) == 0 {
		rt.Die(line)
	}
	rt.Raise(rt.System.Unrecognized(self, sel), line)
}

// Fail ends the run with an error.
func (rt *Machine) Fail(err error) {
	rt.err = err
	rt.Exit()
}

// Exit ends the process without another line.
func (rt *Machine) Exit() { panic(exit{}) }

// exit unwinds the stacks of a process that has ended, so that no rule has to
// handle errors.
type exit struct{}

func catchExit(exited *bool) {
	r := recover()
	if r == (exit{}) {
		*exited = true
	} else if r != nil {
		panic(r)
	}
}
