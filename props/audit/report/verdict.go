package report

import (
	"fmt"
	"strings"
)

// Verdict says what was found, what is unchecked, and how far the audit went.
func (r Report) Verdict() string {
	sentences := []string{r.tally() + r.reach()}
	say := func(holds bool, format string, args ...any) {
		if holds {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	say(len(r.Checked) > 0, "It checked %s.", places(len(r.Checked)))
	say(r.LeftOut != nil, "Left out: %s.", strings.Join(r.LeftOut, "; "))
	say(r.Opaque.Statements > 0, "Not understood: %s, of which the audit ran into %d.", Count(r.Opaque.Statements, "opaque statement"), r.Opaque.Reached)
	say(len(r.NotChecked) > 0, "Not checked: %s.", joinKinds(r.NotChecked))
	say(r.Unseen != nil, "Not seen: %s.", strings.Join(r.Unseen, "; "))
	say(r.Input != "", "It read %s.", r.Input)
	return strings.Join(sentences, " ")
}

func places(n int) string {
	if n == 1 {
		return "1 place that swizzles"
	}
	return fmt.Sprintf("%d places that swizzle", n)
}

func (r Report) tally() string {
	tally := Count(len(r.Findings), "finding")
	if len(r.Findings) == 0 {
		tally = "No findings"
	}
	if accepted := len(r.Accepted) + len(r.AcceptedUnchecked); accepted > 0 {
		tally += fmt.Sprintf(", beside %d that the baseline accepts", accepted)
	}
	if len(r.Ignored) > 0 {
		tally += fmt.Sprintf(", %d ignored by a comment", len(r.Ignored))
	}
	if len(r.Warnings) > 0 {
		tally += ", " + Count(len(r.Warnings), "warning")
	}
	switch {
	case len(r.Unchecked) == 0:
	case r.Unchecked[0].Reason == NoCode:
		tally += ", but there was no code to check"
	case len(r.Findings) == 0:
		tally += fmt.Sprintf(", but %s unchecked, so this is no pass", Count(len(r.Unchecked), "place"))
	default:
		tally += fmt.Sprintf(", and %s unchecked", Count(len(r.Unchecked), "place"))
	}
	return tally
}

func (r Report) reach() string {
	runs, linkers := Count(r.Runs, "run"), "every linker"
	if r.Linked {
		linkers = "no other linker"
	}
	switch r.Coverage {
	case Complete:
		return fmt.Sprintf(". The search was complete: every order that can differ, %s (%s).", linkers, runs)
	case Partial:
		return fmt.Sprintf(". The search was partial: of what ran, every order that can differ, %s (%s).", linkers, runs)
	case Bounded:
		return fmt.Sprintf(". The search was bounded: at least every order of any three files, %s (%s).", linkers, runs)
	case Sampled:
		return fmt.Sprintf(". The search was sampled (%s): a schedule, condition or order that was not tried may still fail.", runs)
	case Interrupted:
		return fmt.Sprintf(" so far. The search was interrupted (%s), and proves nothing of the rest.", runs)
	}
	return " in the order as linked."
}
