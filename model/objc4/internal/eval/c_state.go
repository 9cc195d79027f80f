package eval

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// cState is what a process has for C's strings and its standard output.
type cState struct {
	characters map[Text]*Variable
	// openLine is the position, from 1, of a line of the trace that printf has not ended. It is 0 if there is none.
	openLine int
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
