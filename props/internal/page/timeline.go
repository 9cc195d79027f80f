package page

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// MaxLines is how many lines of a trace a timeline draws. Of a longer one it
// draws the beginning and the end.
const MaxLines = 20_000

// maxLanes is how many threads fit side by side. More share one column, and each line names its own.
const maxLanes = 4

type timeline struct {
	frame
	// Columns are the headings between the number and the reason.
	Columns  []string
	HasLanes bool
	Rows     []row
	// Death says who waits for whom, after a deadlock.
	Death []string
}

// Width is the number of all columns.
func (t timeline) Width() int { return len(t.Columns) + 2 }

// row is one line of the trace, in the lane of its thread.
type row struct {
	Number int
	// LeftOut counts the lines before this one that are not drawn.
	LeftOut int
	// Before and After are the states of the other lanes: "", "open" or "blocked".
	Before, After []string
	Indent        int
	Thread, Style string
	Text, Reason  string
}

// Timeline draws a launch from top to bottom, with a lane for each thread and
// the reason for each line.
func Timeline(w io.Writer, title string, log model.Log, notes []string) error {
	const deepest, tail = 24, 200
	trace, reasons := log.Trace, log.Why()
	view := timeline{frame: frame{title, summarize(trace), notes}, Death: log.WhyDeadlock()}
	lanes := map[string]int{}
	for _, e := range trace {
		if _, known := lanes[e.Thread]; !known {
			lanes[e.Thread] = len(view.Columns)
			view.Columns = append(view.Columns, "thread "+cmp.Or(e.Thread, model.MainThread))
		}
	}
	if view.HasLanes = len(lanes) <= maxLanes; !view.HasLanes {
		view.Columns, lanes = []string{"all threads"}, nil
	}
	states, leftOut := make([]string, len(view.Columns)), 0
	for i, e := range trace {
		lane := lanes[e.Thread]
		if i < MaxLines-tail || i >= len(trace)-tail {
			view.Rows = append(view.Rows, row{
				Number: i + 1, LeftOut: leftOut, Before: slices.Clone(states[:lane]), After: slices.Clone(states[lane+1:]),
				Indent: min(e.Depth, deepest), Thread: e.Thread, Style: styleOf(e), Text: e.String(), Reason: reasons[i].Text,
			})
			leftOut = 0
		} else {
			leftOut++
		}
		states[lane] = stateAfter(e)
	}
	return write(w, "timeline.html", view)
}

func summarize(trace model.Trace) string {
	loads := trace.Count(func(e model.Event) bool { return styleOf(e) == "load" })
	initializes := trace.Count(func(e model.Event) bool { return styleOf(e) == "initialize" })
	summary := fmt.Sprintf("Lines: %d. Calls of +load: %d. Calls of +initialize: %d.", len(trace), loads, initializes)
	if trace.Died() {
		summary += " It ends in: " + trace[len(trace)-1].String() + "."
	}
	return summary
}

func styleOf(e model.Event) string {
	switch {
	case e.Kind.Fatal():
		return "fatal"
	case e.Kind.Waits():
		return "wait"
	case e.Kind == model.Call && e.Cmd == model.Load.Name:
		return "load"
	case e.Kind == model.Call && e.Cmd == model.Initialize.Name:
		return "initialize"
	case e.Kind == model.Call:
		return "call"
	case e.Kind.Opens():
		return "entry"
	case e.Kind == model.Return:
		return "return"
	}
	return "plain"
}

func stateAfter(e model.Event) string {
	switch {
	case e.Kind.Waits():
		return "blocked"
	case e.Kind == model.Return && e.Depth == 0:
		return ""
	}
	return "open"
}
