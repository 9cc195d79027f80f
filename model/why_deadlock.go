package model

import (
	"cmp"
	"fmt"
	"slices"
)

// WhyDeadlock says, after a deadlock, who waits for whom, and which
// dispatch_once each of those threads is inside. A log without all its steps gives only the first.
func (l Log) WhyDeadlock() []string {
	if !l.Trace.EndsIn(Deadlock) {
		return nil
	}
	sentences := l.Trace.WhoWaits()
	last := len(l.Trace) - 1
	seen := map[string]bool{}
	for _, s := range slices.Backward(l.Steps) {
		if s.Line == None || seen[s.Thread] {
			continue
		}
		reenters := s.Line == last && !l.Trace.blockedAt(last)
		if !reenters && !l.Trace[s.Line].Kind.Waits() {
			seen[s.Thread] = s.Line != last
			continue
		}
		seen[s.Thread] = true
		thread := "thread " + cmp.Or(s.Thread, MainThread)
		if reenters {
			sentences = append(sentences, fmt.Sprintf("%s waits for itself in %s", thread, placeOf(s)))
		}
		for ; s.Parent != None; s = l.Steps[s.Parent] {
			if once := l.Steps[s.Parent]; once.Kind == StepOnce {
				sentences = append(sentences, fmt.Sprintf("%s has not left the dispatch_once that it entered in %s", thread, placeOf(once)))
			}
		}
	}
	return sentences
}

func placeOf(s Step) string {
	if s.In != nil && s.Pos.Line > 0 {
		return fmt.Sprintf("%s (%s:%d)", codeName(s.In), s.Pos.FileOr(s.In.File), s.Pos.Line)
	}
	return codeName(s.In)
}
