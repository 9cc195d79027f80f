package props

import (
	"errors"
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/spec"
)

// Invariant is an invariant on a launch: one of the specification's, or your own.
type Invariant = spec.Invariant[*spec.Launch]

// Invariants lists all that [Check] checks: those of package spec, then [SameAsModel].
func Invariants() []Invariant { return append(spec.Invariants(), SameAsModel()) }

// property is an invariant or a claim, as the search sees it.
type property struct {
	spec.Rule
	judge func(*Case) spec.Verdict
	// own is false for the project's invariants.
	own bool
	// skipped says why the property is not checked at all, if it is not.
	skipped string
}

// choose applies Only, OnlyDocumented and Waive to the given invariants, or else to all.
func (s Search) choose(invariants []Invariant) ([]property, error) {
	ours := Invariants()
	switch {
	case len(invariants) > 0:
	case s.Runtime == nil && !slices.Contains(s.Only, sameAsModel):
		// That the model is the same as itself would be no evidence.
		invariants = spec.Invariants()
	default:
		invariants = ours
	}
	if err := s.checkNames(invariants); err != nil {
		return nil, err
	}
	var chosen []property
	for _, inv := range invariants {
		asked := slices.Contains(s.Only, inv.Name)
		if len(s.Only) > 0 && !asked || s.OnlyDocumented && inv.Standing != spec.Documented && !asked {
			continue
		}
		p := property{Rule: inv.Rule, judge: judgeBy(inv), own: !slices.ContainsFunc(ours, named(inv.Name)), skipped: s.whySkipped(inv.Rule)}
		if lacking := s.lacks(inv.Needs); asked && lacking != 0 {
			return nil, fmt.Errorf("%s cannot be checked: it needs %s, which this search leaves out", inv.Name, lacking)
		}
		chosen = append(chosen, p)
	}
	if !slices.ContainsFunc(chosen, func(p property) bool { return p.skipped == "" }) {
		return nil, errors.New("nothing to check: no invariant is left by Only, OnlyDocumented, Waive and the features")
	}
	return chosen, nil
}

func named(name string) func(Invariant) bool {
	return func(inv Invariant) bool { return inv.Name == name }
}

func (s Search) checkNames(invariants []Invariant) error {
	for i, inv := range invariants {
		switch {
		case inv.Name == "" || inv.Predicate == nil:
			return fmt.Errorf("the invariant %q needs both a Name and a Predicate", inv.Name)
		case slices.ContainsFunc(invariants[:i], named(inv.Name)):
			return fmt.Errorf("two invariants are named %q", inv.Name)
		}
	}
	for _, name := range slices.Concat(s.Only, s.Waive) {
		if !slices.ContainsFunc(invariants, named(name)) {
			return fmt.Errorf("no invariant of this search is named %q; spec/README.md lists the names", name)
		}
	}
	return nil
}

func (s Search) whySkipped(rule spec.Rule) string {
	switch {
	case slices.Contains(s.Waive, rule.Name):
		return "it is waived"
	case rule.Name == sameAsModel && len(s.Waive) > 0 && !slices.Contains(s.Only, sameAsModel):
		return "a runtime that breaks a waived invariant cannot be the same as the model"
	case rule.Law && s.lacks(rule.Needs) != 0:
		// A law writes programs of its own, which the runtime may not be able to run.
		return leavesOut(s.lacks(rule.Needs))
	}
	return ""
}

// lacks is those of the features that no program of this search may have.
func (s Search) lacks(needs gen.Features) gen.Features {
	o := s.options()
	optedIn := o.With | o.Always
	if optedIn&gen.Optional != 0 {
		optedIn |= gen.RuntimeCalls
	}
	return needs & (o.Without | gen.Optional&^optedIn)
}

func leavesOut(features gen.Features) string {
	return fmt.Sprintf("it needs %s, which this search leaves out", features)
}

func judgeBy(inv Invariant) func(*Case) spec.Verdict {
	return func(c *Case) spec.Verdict { return inv.Check(c.Launch()) }
}
