package model

import "strings"

// Trace is what a program printed, in order.
type Trace []Event

// Event is one line of a trace. Its Kind says which other fields are set.
type Event struct {
	Kind Kind
	// Side is the sign in a Listing or an Unrecognized. A Call does not show
	// whether its receiver is a class or an instance.
	Side Side
	// Depth is the number of calls open on the event's thread.
	Depth int
	// Thread is empty for the main thread of a program that has no [Program.Threads].
	Thread string
	// Impl is the implementation that a Call began.
	Impl Impl
	// Class is the receiver's class in a Call or an Unrecognized, and the class
	// concerned in a Listing or a WaitForInitialize.
	Class string
	// Cmd is the selector that was sent or listed. A block is not told it.
	Cmd string
	// Name is the constructor, the text that was logged, the thread that is
	// started or waited for, or the reason for a Crash or an Abort, if one is known.
	Name string
	// Entries are the implementations in a Listing.
	Entries []Impl
}

// Kind is the kind of an [Event].
type Kind uint8

// The kinds of event, each with its line. Those from ThreadStart on occur only
// where there are threads or queues, and Return only with [Program.Threads].
const (
	Call              Kind = iota // +[A(One) load] B
	ConstructorCall               // constructor setup
	MainCall                      // main
	Listing                       // list A +load: +[A load]
	Unrecognized                  // unrecognized -[B run]
	Deadlock                      // deadlock
	Crash                         // crash
	Runaway                       // runaway
	Abort                         // abort: NSRangeException
	Logged                        // log some text
	ThreadStart                   // start worker
	ThreadCall                    // thread
	Return                        // return
	WaitForInitialize             // wait for worker: +initialize A
	WaitForOnce                   // wait for worker: once
	WaitForExit                   // wait for worker: exit
	WaitForLoad                   // wait for worker: +load
	WaitForDlopen                 // wait for worker: dlopen
	WaitForLock                   // wait for worker: lock
	WaitForQueue                  // wait for worker: queue
	WaitForSemaphore              // wait: semaphore
	WaitForGroup                  // wait: group
)

// Opens reports whether the lines after such an event are one level deeper.
func (k Kind) Opens() bool { return k <= MainCall || k == ThreadCall }

// Fatal reports whether such an event ends the program.
func (k Kind) Fatal() bool { return k >= Unrecognized && k <= Abort }

// Waits reports whether such an event blocks its thread.
func (k Kind) Waits() bool { return k >= WaitForInitialize }

// Lines is the trace as it is printed.
func (t Trace) Lines() []string {
	lines := make([]string, len(t))
	for i, e := range t {
		lines[i] = e.Line()
	}
	return lines
}

// String is the trace with a newline after each line.
func (t Trace) String() string {
	var text []byte
	for i := range t {
		text = append(t[i].appendLine(text), '\n')
	}
	return string(text)
}

// Line is the event with its thread and indentation.
func (e Event) Line() string {
	var room [128]byte
	return string(e.appendLine(room[:0]))
}

func (e *Event) appendLine(line []byte) []byte {
	if e.Thread != "" {
		line = appendAll(line, "[", e.Thread, "] ")
	}
	for range e.Depth {
		line = append(line, "  "...)
	}
	if e.Kind == Call {
		return e.appendCall(line)
	}
	return append(line, e.String()...)
}

func (e *Event) appendCall(line []byte) []byte {
	line = appendAll(e.Impl.appendTo(line), " ", e.Class)
	if e.Cmd != e.Impl.Sel.Name && e.Impl.Block == 0 {
		return appendAll(line, " as ", e.Cmd)
	}
	return line
}

// Same reports whether two events print the same line.
func (e Event) Same(other Event) bool {
	if e.Kind != other.Kind || e.Depth != other.Depth || e.Thread != other.Thread {
		return false
	}
	if e.Kind == Call && e.Impl == other.Impl && e.Class == other.Class && e.Cmd == other.Cmd {
		return true
	}
	return e.String() == other.String()
}

var kindWords = []string{
	ConstructorCall: "constructor", MainCall: "main", Listing: "list", Unrecognized: "unrecognized",
	Deadlock: "deadlock", Crash: "crash", Runaway: "runaway", Logged: "log", ThreadStart: "start", ThreadCall: "thread",
	Return: "return", WaitForInitialize: "+initialize", WaitForOnce: "once", WaitForExit: "exit",
	WaitForLoad: "+load", WaitForDlopen: "dlopen", Abort: "abort",
	WaitForLock: "lock", WaitForQueue: "queue", WaitForSemaphore: "semaphore", WaitForGroup: "group",
}

// oneLine keeps logged text on its line, and out of a terminal's control.
var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\x1b", `\e`)

// String is the event without its thread and indentation.
func (e Event) String() string {
	word := enumName(kindWords, e.Kind)
	switch e.Kind {
	case Call:
		var room [128]byte
		return string(e.appendCall(room[:0]))
	case ConstructorCall, ThreadStart:
		return word + " " + e.Name
	case Logged:
		return strings.TrimRight(word+" "+oneLine.Replace(e.Name), " \t")
	case Listing:
		words := []string{word, e.Class, e.Side.String() + e.Cmd + ":"}
		for _, impl := range e.Entries {
			words = append(words, impl.String())
		}
		return strings.Join(words, " ")
	case Unrecognized:
		return word + " " + Impl{Class: e.Class, Sel: Selector{e.Side, e.Cmd}}.String()
	case Crash, Abort:
		if e.Name != "" {
			return word + ": " + strings.Join(strings.Fields(oneLine.Replace(e.Name)), " ")
		}
	case WaitForSemaphore, WaitForGroup:
		return "wait: " + word
	case WaitForInitialize:
		word += " " + e.Class
	}
	if e.Kind.Waits() {
		return "wait for " + e.Name + ": " + word
	}
	return word
}
