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

type timeline struct {
	frame
	Lanes []string
	Rows  []row
	// Death says who waits for whom, after a deadlock.
	Death []string
}

// row is one line of the trace, in the lane of its thread.
type row struct {
	Number int
	// Before and After are the states of the other lanes: "", "open" or "blocked".
	Before, After []string
	Indent        int
	Style         string
	Text, Reason  string
}

// Timeline draws a launch from top to bottom, with a lane for each thread and
// the reason for each line.
func Timeline(w io.Writer, title string, log model.Log, notes []string) error {
	const deepest, tail = 24, 200
	trace, reasons := log.Trace, log.Why()
	view := timeline{frame: frame{title, summarize(trace), slices.Clone(notes)}, Death: trace.WhoWaits()}
	lanes := map[string]int{}
	for _, e := range trace {
		if _, known := lanes[e.Thread]; !known {
			lanes[e.Thread] = len(view.Lanes)
			view.Lanes = append(view.Lanes, cmp.Or(e.Thread, model.MainThread))
		}
	}
	// A thread's lane shows its state only where there is room for that.
	states := make([]string, len(view.Lanes))
	shown := min(MaxLines, 20*MaxLines/max(len(lanes), 1))
	for i, e := range trace {
		lane := lanes[e.Thread]
		if i < shown-tail || i >= len(trace)-tail {
			view.Rows = append(view.Rows, row{
				i + 1, slices.Clone(states[:lane]), slices.Clone(states[lane+1:]), min(e.Depth, deepest), styleOf(e), e.String(), reasons[i].Text,
			})
		}
		states[lane] = stateAfter(e)
	}
	if left := len(trace) - len(view.Rows); left > 0 {
		view.Notes = append(view.Notes, fmt.Sprintf("the %d lines after line %d are not drawn; the text of the trace has them", left, shown-tail))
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
