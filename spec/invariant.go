// Package spec states how the Objective-C runtime behaves, as named invariants.
//
// An invariant is a predicate over a program's text and its trace, whoever
// produced that, or a law between two runs. Nothing here executes a program.
//
// To state one of your own, fill in an [Invariant] and read the [Launch].
package spec

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model/feature"
)

// Rule describes an invariant, whatever its subject.
type Rule struct {
	// Name can be quoted, and is the name of the invariant's subtest.
	Name     string
	Sentence string
	// Precondition says when the invariant has something to check.
	Precondition string
	Standing     Standing
	// Source says where the rule can be read, in Markdown.
	Source string
	// Needs has the features without which the precondition is hardly ever met.
	Needs feature.Set
	// Law means that the check runs further programs, by [Launch.Rerun].
	Law bool
	// Probe is the file in this package that a law runs at the end of the program, if one file states it.
	Probe string
	// CorollaryOf names the invariants of which this one is a special case. It
	// never fails unless one of them does.
	CorollaryOf []string
	// BrokenByLD64 means that the rule can be false of a program's source once
	// Apple's ld64 has linked it. It still holds of the linked program.
	BrokenByLD64 bool
	// BrokenByXcode means the same of the linker of Xcode 15 and later.
	BrokenByXcode bool
}

// Standing keeps what is promised apart from what merely happens.
type Standing uint8

// The standings of a rule.
const (
	Unstated   Standing = iota // the rule does not say
	Observed                   // only what objc4 and dyld do
	Documented                 // promised by Apple
	Schematic                  // the usual picture, not taken from any real system
	StandIn                    // rests on the recordings' stand-in for Foundation
)

// String is empty for [Unstated].
func (s Standing) String() string {
	switch s {
	case Documented:
		return "documented by Apple"
	case Schematic:
		return "only a schematic model"
	case StandIn:
		return "rests on a stand-in for Foundation"
	case Observed:
		return "only what objc4 does"
	}
	return ""
}

// Invariant is a rule with its check of a subject, such as a [*Launch].
type Invariant[Subject any] struct {
	Rule
	// Predicate calls [Verdict.Expect] wherever the precondition holds.
	Predicate func(Subject, *Verdict)
}

// Check judges one subject.
func (inv Invariant[Subject]) Check(s Subject) Verdict {
	l, isLaunch := any(s).(*Launch)
	if !isLaunch {
		var v Verdict
		inv.addTo(&v, s)
		return v
	}
	// A new verdict would be allocated, which costs more than most checks. One check may call another.
	outer := l.verdict
	l.verdict = Verdict{}
	inv.addTo(&l.verdict, s)
	v := l.verdict
	l.verdict = outer
	return v
}

func (inv *Invariant[Subject]) addTo(v *Verdict, s Subject) {
	earlier := len(v.Violations)
	inv.Predicate(s, v)
	if l, isLaunch := any(s).(*Launch); isLaunch && l.rerunFailure != nil {
		v.Reject(nil, "%v", l.takeFailure())
	}
	for i := earlier; i < len(v.Violations); i++ {
		v.Violations[i].Invariant = inv.Name
	}
}

// Verdict is what one invariant makes of one subject.
type Verdict struct {
	// Exercised reports whether the precondition held. If not, nothing was checked.
	Exercised  bool
	Violations []Violation
}

// Violation is one place where a subject breaks an invariant.
type Violation struct {
	Invariant string
	Why       string
	// Lines are the positions in the trace of the offending lines. Where a line
	// is missing, they have the call that should have caused it.
	Lines []int
	// Other is set by a law: the run whose trace the Lines are in.
	Other *Launch
}

func (v Violation) Error() string { return v.Invariant + ": " + v.Why }

// Expect notes that the precondition held, and records a violation unless ok.
// Each [*Call] among the arguments marks its line, and each [*Send] its sender's.
func (v *Verdict) Expect(ok bool, format string, args ...any) {
	v.Exercised = true
	if !ok {
		v.add(format, args...)
	}
}

func (v *Verdict) add(format string, args ...any) {
	violation := Violation{Why: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		violation.mark(arg)
	}
	v.Violations = append(v.Violations, violation)
}

func (v *Violation) mark(arg any) {
	switch arg := arg.(type) {
	case *Send:
		v.mark(arg.Sender)
	case *Call:
		if arg != nil && !slices.Contains(v.Lines, arg.Line) {
			v.Lines = append(v.Lines, arg.Line)
			v.mark(arg.launch)
		}
	case *Launch:
		if arg.rerun {
			v.Other = arg
		}
	}
}

// Reject records a violation at some lines of a trace, or at none.
func (v *Verdict) Reject(lines []int, format string, args ...any) {
	v.Exercised = true
	v.Violations = append(v.Violations, Violation{Why: fmt.Sprintf(format, args...), Lines: lines})
}

func lines(positions ...int) []int { return positions }
