package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// findings has one flaw for each ID.
type findings struct {
	flaws    []judge.Flaw
	position map[string]int
	// cmdNote stands for every changed _cmd that nobody is known to read.
	cmdNote string
}

func newFindings() findings { return findings{position: map[string]int{}} }

func (f *findings) find(id string) *judge.Flaw {
	if i, known := f.position[id]; known {
		return &f.flaws[i]
	}
	return nil
}

// add keeps the simpler of two ways to one finding.
func (f *findings) add(flaw judge.Flaw) {
	known := f.find(flaw.ID)
	if known == nil {
		f.position[flaw.ID], f.flaws = len(f.flaws), append(f.flaws, flaw)
		return
	}
	if isSimpler(flaw, *known) {
		flaw, *known = *known, flaw
	}
	if flaw.Severity != known.Severity {
		return
	}
	known.Receivers = report.SortedSet(slices.Concat(known.Receivers, flaw.Receivers))
	switch {
	case len(flaw.Assumes) > len(known.Assumes):
	case !known.Present:
		known.Present, known.PresentLinker = flaw.Present, flaw.PresentLinker
	case flaw.Present && flaw.PresentLinker != known.PresentLinker:
		known.PresentLinker = report.AnyLinker
	}
}

func isSimpler(a, b judge.Flaw) bool {
	if a.Severity != b.Severity {
		return a.Severity == report.SeverityFinding
	}
	conditions := func(f judge.Flaw) []int { return []int{len(f.Assumes), len(f.Constraints) + min(len(f.Linkers), 1)} }
	return slices.Compare(conditions(a), conditions(b)) < 0
}

func flawOf(s judge.Symptom) judge.Flaw {
	f := report.InEveryOrder(s.Kind, s.Subject, s.Message, s.Fix, s.Definitions)
	f.ID, f.Severity, f.Receivers, f.Assumes = s.ID(), s.Severity, report.SortedSet(s.Receivers), s.Assumes
	return judge.Flaw{Finding: f, Cause: s.Cause}
}

// suspect is a symptom with the outcomes that show it.
type suspect struct {
	judge.Symptom
	outcomes map[explore.Outcome]bool
	// isAboutHook is set for a difference in which hooks are installed.
	isAboutHook bool
}

// takeFindings works out when each symptom of an exploration shows, and finds its witness.
func (s *study) takeFindings(x *explore.Exploration, into *findings) {
	outcomes := x.Outcomes()
	suspects := s.suspectsAmong(outcomes)
	if !s.hypothetical {
		suspects = append(suspects, s.differencesAmong(outcomes)...)
	}
	// The gravest come first, as the effort for explaining them is limited.
	slices.SortStableFunc(suspects, func(a, b suspect) int { return a.Kind.Compare(b.Kind) })
	replays := map[*explore.Launch]judge.Verdict{}
	for _, suspect := range suspects {
		flaw := flawOf(suspect.Symptom)
		if suspect.Ifs != nil {
			flaw.Demote(slices.Concat(s.assumes, suspect.Clauses())...)
			into.add(flaw)
			continue
		}
		example := x.Explain(&flaw.Finding, func(o explore.Outcome) bool {
			return suspect.outcomes[o] || slices.ContainsFunc(s.outcomes[o].Symptoms, suspect.IsSame)
		})
		flaw.Assumes = slices.Concat(s.assumes, flaw.Assumes, flipsOf(x, suspect.Symptom))
		if known := into.find(flaw.ID); known == nil || isSimpler(flaw, *known) {
			s.addWitness(&flaw, x, example, replays)
		}
		if flaw.Kind == report.OrderDependent && flaw.Scheduled && len(s.outline.Program.Threads) == 0 && !suspect.isAboutHook {
			// A library's queues race by design. Only a whole program shows that the race matters.
			if s.outline.Main == nil {
				continue
			}
			flaw.Cause = judge.CauseInSchedule
		}
		into.add(flaw)
	}
}

// flipsOf is for a difference between launches. A symptom says itself which unknown conditions it needs.
func flipsOf(x *explore.Exploration, symptom judge.Symptom) (assumptions []string) {
	for _, site := range x.Flipped {
		if symptom.Step == model.None {
			assumptions = append(assumptions, judge.FlipClause(site))
		}
	}
	return assumptions
}

func (s *study) suspectsAmong(outcomes []explore.Outcome) (suspects []suspect) {
	position := map[string]int{}
	for _, o := range outcomes {
		for _, symptom := range s.outcomes[o].Symptoms {
			if _, known := position[symptom.ID()]; !known {
				position[symptom.ID()], suspects = len(suspects), append(suspects, suspect{Symptom: symptom, outcomes: map[explore.Outcome]bool{}})
			}
			found := &suspects[position[symptom.ID()]]
			if found.Ifs != nil && symptom.Ifs == nil {
				found.Symptom = symptom
			}
			found.outcomes[o], found.Receivers = true, report.SortedSet(slices.Concat(found.Receivers, symptom.Receivers))
		}
	}
	return suspects
}
