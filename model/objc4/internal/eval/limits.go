package eval

import (
	"errors"
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// ErrLimit is wrapped by the error of every run that stops at a limit.
var ErrLimit = errors.New("past the limit")

// ErrTooManyEvents stops a run that would print more than [model.MaxEvents] lines.
var ErrTooManyEvents = fmt.Errorf("the trace is %w of %d lines; make the program send fewer messages", ErrLimit, model.MaxEvents)

// work is what the limits count beside steps.
type work struct {
	// rounds are those of loops among the steps, and logged is the length that the log had before the first step.
	rounds, logged int
	// bytes is what the program has built and printed, and printed the number of lines that it has been charged for.
	bytes, printed int
}

// step counts a call or a round of a loop, and now and then looks at the other limits and for an interrupt.
func (rt *Machine) step() {
	const interval = 64
	if rt.steps%interval == 0 {
		rt.checkLimits()
	}
	rt.steps++
}

func (rt *Machine) round() {
	rt.step()
	rt.rounds++
}

func (rt *Machine) checkLimits() {
	if err := rt.ctx.Err(); err != nil {
		rt.Fail(err)
	}
	logged := 0
	if rt.log != nil {
		logged = len(rt.log.steps)
	}
	if rt.steps == 0 {
		rt.rounds, rt.logged = 0, logged
	}
	if rt.steps >= model.MaxSteps {
		rt.failAtLimit("the calls and rounds of loops are", model.MaxSteps, "look for a loop that never ends")
	}
	// What counts for a lower limit is the cost: a round is much cheaper than a call, and each step of the log takes memory.
	const roundsOfACall, stepsOfACall = 16, 3
	cost := max(rt.steps-rt.rounds+rt.rounds/roundsOfACall, (logged-rt.logged)/stepsOfACall)
	if limit := rt.Options.MaxSteps; limit > 0 && cost >= limit {
		rt.failAtLimit("the calls and rounds of loops are", limit, "look for a loop that never ends")
	}
	for ; rt.printed < len(rt.trace); rt.printed++ {
		rt.Spend(len(rt.trace[rt.printed].Name))
	}
	open := 0
	for _, t := range rt.threads {
		open += t.nesting
	}
	if open > 2*model.MaxStack {
		rt.failAtLimit("the nesting of calls in all threads is", 2*model.MaxStack, "look for a function that calls itself")
	}
}

// Spend counts the bytes of a string or a collection that the program builds.
func (rt *Machine) Spend(bytes int) {
	if rt.bytes += bytes; rt.bytes > model.MaxBytes {
		rt.failAtLimit("the bytes that the program builds and prints are", model.MaxBytes, "look for a loop that never ends")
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
		err.File, err.Line = at.Pos.FileOr(at.Code.file.Name), int(at.Pos.Line)
		err.Err = fmt.Errorf("in %s: %w", at.Code.Name, err.Err)
	}
	rt.Fail(err)
}
