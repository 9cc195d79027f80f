package eval

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// cState is what a process has for C's strings and its standard output.
type cState struct {
	characters map[Text]*Variable
	addresses  map[Value]int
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
