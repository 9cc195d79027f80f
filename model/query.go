package model

import (
	"cmp"
	"slices"
)

// Match selects events of a trace.
type Match func(Event) bool

// Runs matches the calls of one implementation. The category is empty for the
// class's own.
func Runs(class, category string, sel Selector) Match {
	impl := Impl{Class: class, Category: category, Sel: sel}
	return func(e Event) bool { return e.Kind == Call && e.Impl == impl }
}

// Receives matches the calls in which class, or an instance of it, answers the
// selector, whichever implementation runs.
func Receives(class, selector string) Match {
	return func(e Event) bool { return e.Kind == Call && e.Class == class && e.Cmd == selector }
}

// Is matches the events of one kind.
func Is(kind Kind) Match { return func(e Event) bool { return e.Kind == kind } }

// Index is the position of the first event that matches, or -1.
func (t Trace) Index(m Match) int { return slices.IndexFunc(t, m) }

// Find lists the positions of the events that match.
func (t Trace) Find(m Match) []int {
	var found []int
	for i, e := range t {
		if m(e) {
			found = append(found, i)
		}
	}
	return found
}

// Count is the number of events that match.
func (t Trace) Count(m Match) int { return len(t.Find(m)) }

// Before reports whether both occur, and the first match of a comes before the
// first match of b.
func (t Trace) Before(a, b Match) bool {
	first := t.Index(a)
	return first >= 0 && first < t.Index(b)
}

// Answerer is the implementation that first answered the selector for class or
// an instance of it.
func (t Trace) Answerer(class, selector string) (impl Impl, answered bool) {
	if i := t.Index(Receives(class, selector)); i >= 0 {
		return t[i].Impl, true
	}
	return Impl{}, false
}

// Logs lists what NSLog printed.
func (t Trace) Logs() []string {
	var texts []string
	for _, e := range t {
		if e.Kind == Logged {
			texts = append(texts, e.Name)
		}
	}
	return texts
}

// Died reports whether the trace ends in a fatal event.
func (t Trace) Died() bool { return len(t) > 0 && t[len(t)-1].Kind.Fatal() }

// EndsIn reports whether the last event is of that kind.
func (t Trace) EndsIn(kind Kind) bool { return len(t) > 0 && t[len(t)-1].Kind == kind }

// WhoWaits says, after a deadlock, who waits for whom: one sentence for each
// blocked thread.
func (t Trace) WhoWaits() []string {
	if !t.EndsIn(Deadlock) {
		return nil
	}
	var sentences []string
	seen := map[string]bool{}
	for _, e := range slices.Backward(t[:len(t)-1]) {
		if e.Kind.Waits() && !seen[e.Thread] {
			sentences = append(sentences, e.whoWaits())
		}
		seen[e.Thread] = true
	}
	slices.Reverse(sentences)
	return sentences
}

func (e Event) whoWaits() string {
	waiter := "thread " + cmp.Or(e.Thread, MainThread)
	if e.Name == "" {
		return waiter + " waits for a " + kindWords[e.Kind]
	}
	return waiter + " waits for thread " + e.Name + " to " + awaited[e.Kind] + e.Class
}

// blockedAt reports whether the thread of a line was last seen to wait.
func (t Trace) blockedAt(line int) bool {
	for _, e := range slices.Backward(t[:line]) {
		if e.Thread == t[line].Thread {
			return e.Kind.Waits()
		}
	}
	return false
}

var awaited = map[Kind]string{
	WaitForInitialize: "finish the +initialize of ", WaitForOnce: "leave a dispatch_once", WaitForExit: "end",
	WaitForLoad: "finish calling +loads", WaitForDlopen: "return from dlopen", WaitForLock: "give up a lock", WaitForQueue: "get to its block on a queue",
}

// FirstDifference is the position of the first line at which two traces differ,
// or -1 if they are equal. It is the length of the shorter if that one stops early.
func (t Trace) FirstDifference(other Trace) int {
	for i := range max(len(t), len(other)) {
		if i >= len(t) || i >= len(other) || !t[i].Same(other[i]) {
			return i
		}
	}
	return -1
}
