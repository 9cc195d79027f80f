package eval

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// ErrLimit is wrapped by the error of every run that stops at a limit.
var ErrLimit = errors.New("past the limit")

// ErrTooManyEvents stops a run that would print more than [model.MaxEvents] lines.
var ErrTooManyEvents = fmt.Errorf("the trace is %w of %d lines; make the program send fewer messages", ErrLimit, model.MaxEvents)

// step counts a call or a round of a loop, and now and then looks for an interrupt.
func (rt *Machine) step() {
	const interval = 1024
	if rt.steps%interval == 0 && rt.ctx.Err() != nil {
		rt.Fail(rt.ctx.Err())
	}
	rt.steps++
	if limit := cmp.Or(rt.Options.MaxSteps, model.MaxSteps); rt.steps > limit {
		rt.failAtLimit("the calls and rounds of loops are", limit, "look for a loop that never ends")
	}
}

// descend and ascend count the calls, bodies and expressions that are open.
// Calls that print nothing escape the program's own limit on depth, but not this.
func (rt *Machine) descend() {
	rt.Current.nesting++
	if rt.Current.nesting > model.MaxStack {
		rt.failAtLimit("the nesting of calls is", model.MaxStack, "look for forwarding that goes round, or a function that calls itself")
	}
}

func (rt *Machine) ascend() { rt.Current.nesting-- }

func (rt *Machine) failAtLimit(what string, limit int, advice string) {
	err := &model.Error{Err: fmt.Errorf("%s %w of %d; %s", what, ErrLimit, limit, advice)}
	if at := rt.Current.Site; at.Code != nil {
		err.File, err.Line = at.Code.file.Name, int(at.Pos.Line)
		err.Err = fmt.Errorf("in %s: %w", at.Code.Name, err.Err)
	}
	rt.Fail(err)
}
