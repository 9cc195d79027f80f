package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// findingSet has one finding for each ID.
type findingSet struct {
	findings []judge.Finding
	position map[string]int
	// cmdNote stands for every changed _cmd that nobody is known to read.
	cmdNote string
}

func newFindingSet() findingSet { return findingSet{position: map[string]int{}} }

func (f *findingSet) find(id string) *judge.Finding {
	if i, known := f.position[id]; known {
		return &f.findings[i]
	}
	return nil
}

// add keeps the simpler of two ways to one finding.
func (f *findingSet) add(finding judge.Finding) {
	known := f.find(finding.ID)
	if known == nil {
		f.position[finding.ID], f.findings = len(f.findings), append(f.findings, finding)
		return
	}
	if isSimpler(finding, *known) {
		finding, *known = *known, finding
	}
	if finding.Severity != known.Severity {
		return
	}
	known.Receivers = report.SortedSet(slices.Concat(known.Receivers, finding.Receivers))
	switch {
	case len(finding.Assumes) > len(known.Assumes):
	case !known.Present:
		known.Present, known.PresentLinker = finding.Present, finding.PresentLinker
	case finding.Present && finding.PresentLinker != known.PresentLinker:
		known.PresentLinker = report.AnyLinker
	}
}

func isSimpler(a, b judge.Finding) bool {
	if a.Severity != b.Severity {
		return a.Severity == report.SeverityFinding
	}
	conditions := func(f judge.Finding) []int { return []int{len(f.Assumes), len(f.Constraints) + min(len(f.Linkers), 1)} }
	return slices.Compare(conditions(a), conditions(b)) < 0
}

func findingOf(s judge.Fault) judge.Finding {
	f := report.InEveryOrder(s.Kind, s.Subject, s.Message, s.Fix, s.Definitions)
	f.ID, f.Severity, f.Receivers, f.Assumes = s.ID(), s.Severity, report.SortedSet(s.Receivers), s.Assumes
	return judge.Finding{Finding: f, Cause: s.Cause}
}

// faultInOutcomes is a fault with the outcomes that show it.
type faultInOutcomes struct {
	judge.Fault
	outcomes map[explore.Outcome]bool
	// isAboutHook is set for a difference in which hooks are installed.
	isAboutHook bool
}

// takeFindings works out when each fault of an exploration shows, and finds its witness.
func (s *study) takeFindings(x *explore.Exploration, into *findingSet) {
	outcomes := x.Outcomes()
	faults := s.faultsAmong(outcomes)
	if !s.hypothetical {
		faults = append(faults, s.differencesAmong(outcomes)...)
	}
	// The gravest come first, as the effort for explaining them is limited.
	slices.SortStableFunc(faults, func(a, b faultInOutcomes) int { return a.Kind.Compare(b.Kind) })
	replays := map[*explore.Launch]judge.Verdict{}
	for _, fault := range faults {
		finding := findingOf(fault.Fault)
		if fault.Ifs != nil {
			finding.Demote(slices.Concat(s.assumes, fault.Clauses())...)
			into.add(finding)
			continue
		}
		example := x.Explain(&finding.Finding, func(o explore.Outcome) bool {
			return fault.outcomes[o] || slices.ContainsFunc(s.outcomes[o].Faults, fault.IsSame)
		})
		finding.Assumes = slices.Concat(s.assumes, finding.Assumes, flipsOf(x, fault.Fault))
		if known := into.find(finding.ID); known == nil || isSimpler(finding, *known) {
			s.addWitness(&finding, x, example, replays)
		}
		if finding.Kind == report.OrderDependent && x.Flipped != nil {
			finding.Demote(flipsOf(x, fault.Fault)...)
		}
		if finding.Kind == report.OrderDependent && finding.Scheduled && len(s.outline.Program.Threads) == 0 && !fault.isAboutHook {
			// The queues of a library or an app race by design. Only a whole program shows that the race matters.
			if s.outline.Main == nil || !s.outline.HasWholeMain() && len(s.conditions) > 0 {
				continue
			}
			finding.Cause = judge.CauseInSchedule
		}
		into.add(finding)
	}
}

// flipsOf is for a difference between launches. A fault says itself which unknown conditions it needs.
func flipsOf(x *explore.Exploration, fault judge.Fault) (assumptions []string) {
	for _, site := range x.Flipped {
		if fault.Step == model.None {
			assumptions = append(assumptions, judge.FlipClause(site))
		}
	}
	return assumptions
}

func (s *study) faultsAmong(outcomes []explore.Outcome) (faults []faultInOutcomes) {
	position := map[string]int{}
	for _, o := range outcomes {
		for _, fault := range s.outcomes[o].Faults {
			if _, known := position[fault.ID()]; !known {
				position[fault.ID()], faults = len(faults), append(faults, faultInOutcomes{Fault: fault, outcomes: map[explore.Outcome]bool{}})
			}
			found := &faults[position[fault.ID()]]
			if found.Ifs != nil && fault.Ifs == nil {
				found.Fault = fault
			}
			found.outcomes[o], found.Receivers = true, report.SortedSet(slices.Concat(found.Receivers, fault.Receivers))
		}
	}
	return faults
}
