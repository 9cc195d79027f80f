package report

import (
	"cmp"
	"fmt"
	"slices"
)

// Swizzle is a place that swizzles, or may.
type Swizzle struct {
	// ID names the place in a baseline, by its code and not by its line.
	ID string `json:"id"`
	Place
}

// Unchecked is a place for which an audit cannot vouch.
type Unchecked struct {
	Swizzle
	Reason  Reason `json:"reason"`
	Message string `json:"message"`
	// Fix says what would get the place checked.
	Fix string `json:"fix"`
}

// UncheckedKind stands for an [Unchecked] where a finding has its kind: in an ID, a comment and a format for CI.
const UncheckedKind Kind = "unchecked"

// Reason is why a place is unchecked.
type Reason string

// The reasons.
const (
	NotReached       Reason = "not-reached"       // no run got there
	UnknownArguments Reason = "unknown-arguments" // a run got there without knowing the method
	ChangedNothing   Reason = "changed-nothing"   // a run got there, and no method changed
	AbsentClass      Reason = "absent-class"      // its class was not found
	AbsentCode       Reason = "absent-code"       // it hands a hook to code that is not in the input
	NotRead          Reason = "not-read"          // the reader skipped it, or did not understand it
	OverBudget       Reason = "over-budget"       // a limit ended the runs that would have checked it
	NoCode           Reason = "no-code"           // the input has nothing to run
)

// String is the entry as a paragraph of the text report.
func (u Unchecked) String() string {
	text := fmt.Sprintf("%s: %s\n", UncheckedKind, Printable(u.Message))
	if place := u.Place.String(); place != "" {
		text += fmt.Sprintf("  where: %s\n", Printable(place))
	}
	return text + fmt.Sprintf("  fix:   %s\n", Printable(u.Fix))
}

// Note is the entry as one sentence.
func (u Unchecked) Note() string {
	if place := u.Place.String(); place != "" {
		return fmt.Sprintf("%s: %s (%s)", UncheckedKind, u.Message, place)
	}
	return fmt.Sprintf("%s: %s", UncheckedKind, u.Message)
}

// AddUnchecked keeps the list sorted by place, and numbers the entries that would share an ID.
func (r *Report) AddUnchecked(entries ...Unchecked) {
	uses := map[string]int{}
	for _, u := range r.Unchecked {
		uses[u.ID]++
	}
	for _, u := range entries {
		for id := u.ID; uses[u.ID] > 0; {
			uses[id]++
			u.ID = fmt.Sprintf("%s (%d)", id, uses[id])
		}
		uses[u.ID]++
		r.Unchecked = append(r.Unchecked, u)
	}
	slices.SortStableFunc(r.Unchecked, func(a, b Unchecked) int {
		return cmp.Or(cmp.Compare(a.Image, b.Image), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	if len(entries) > 0 {
		r.Coverage = r.Coverage.Worse(Partial)
	}
}

// LeaveOut records what kept the search from being complete.
func (r *Report) LeaveOut(clauses ...string) {
	if len(clauses) > 0 {
		r.LeftOut, r.Coverage = append(r.LeftOut, lacking(r.LeftOut, clauses)...), r.Coverage.Worse(Partial)
	}
}
