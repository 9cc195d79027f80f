package eval

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// cState is what a process has for C's strings and its standard output.
type cState struct {
	characters map[Text]*Variable
	addresses  map[Value]int
	// built has the strings that were made at run time.
	built map[Text]bool
	// openLine is the position, from 1, of a line of the trace that printf has not ended. It is 0 if there is none.
	openLine int
}

// Address is a number that stands for a pointer's: the same each time, and no other's.
func (rt *Machine) Address(v Value) int {
	const heap, apart = 0x600000000000, 0x10
	if rt.addresses[v] == 0 {
		put(&rt.addresses, v, heap+apart*(len(rt.addresses)+1))
	}
	return rt.addresses[v]
}

// Built notes that a string was made at run time. Equal strings are one value in
// the model, so it can no longer tell whether two of this text are one object.
func (rt *Machine) Built(v Value) Value {
	if text, isText := v.(Text); isText && rt.runningMemory() != model.NeverFreed {
		put(&rt.built, text, true)
	}
	return v
}

func (rt *Machine) wasBuilt(v Value) bool {
	text, isText := v.(Text)
	return isText && rt.built[text]
}

// PrintText writes to the standard output. A line stands in the trace where it was begun.
func (rt *Machine) PrintText(text string) {
	for piece := range strings.Lines(text) {
		line, ends := strings.CutSuffix(piece, "\n")
		if rt.openLine == 0 || len(rt.trace[rt.openLine-1].Name) > model.MaxText {
			rt.record(model.Event{Kind: model.Logged})
			rt.openLine = len(rt.trace)
		}
		rt.trace[rt.openLine-1].Name += line
		if ends {
			rt.openLine = 0
		}
	}
	rt.Preempt(AfterLine)
}
