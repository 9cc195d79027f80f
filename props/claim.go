package props

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/spec"
)

// Claim is a statement of your own about programs and their traces. It is the
// quick form of an [Invariant].
type Claim struct {
	// Name names the saved counterexample. If it is left out, the sentence does.
	Name     string
	Sentence string
	// Check calls [Case.Expect] wherever the claim has something to say. A case in
	// which it never does has not met the claim's precondition.
	Check func(*Case)
}

func (claim Claim) property() property {
	judge := func(c *Case) spec.Verdict {
		c.verdict = spec.Verdict{}
		claim.Check(c)
		return c.verdict
	}
	return property{Rule: spec.Rule{Name: claim.Name, Sentence: claim.Sentence}, judge: judge, own: true}
}

// Case is one program with its trace.
type Case struct {
	Program model.Program
	Trace   model.Trace

	verdict spec.Verdict
	labels  []Label
	linker  model.Linker
	launch  *spec.Launch
	// changes count only if they were reported.
	changes  []model.Change
	reported bool
	// rerun runs a law's further program.
	rerun func(model.Program) (model.Trace, error)
}

// Expect makes the case a counterexample unless ok is true. The report then
// marks the lines that any of the matches select.
func (c *Case) Expect(ok bool, offending ...model.Match) {
	c.verdict.Exercised = true
	if ok {
		return
	}
	marked := c.Trace.Find(func(e model.Event) bool {
		return slices.ContainsFunc(offending, func(m model.Match) bool { return m(e) })
	})
	c.verdict.Violations = append(c.verdict.Violations, spec.Violation{Lines: marked})
}

// Classify gives the case a label if is is true. The report has each label's share of the cases.
func (c *Case) Classify(label string, is bool) { c.Cover(0, label, is) }

// Cover is [Case.Classify], and fails the search unless at least this percentage
// of its cases have the label.
func (c *Case) Cover(percent float64, label string, is bool) {
	l := labelNamed(&c.labels, label)
	l.Required = max(l.Required, percent)
	if is {
		l.Cases = 1
	}
}

// Launch is the case as the invariants see it, with their helpers. Its program
// is linked by [Search.Linker]. It is valid only until the check returns.
func (c *Case) Launch() *spec.Launch {
	if c.launch == nil {
		if linked := ld64.Linked(c.Program, ld64.StageOf(c.linker)); c.reported {
			c.launch = spec.IndexWithChanges(linked, c.Trace, c.changes)
		} else {
			c.launch = spec.IndexValid(linked, c.Trace)
		}
		c.launch.Runtime = c.rerun
	}
	return c.launch
}

// release lets the next case reuse the launch's memory.
func (c *Case) release() {
	if c.launch != nil {
		c.launch.Release()
		c.launch = nil
	}
}
