package audit

import (
	"slices"

	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// doubts holds back the findings about hooks that did not call on after an
// unknown condition, until all ways through one slice have been tried.
type doubts struct {
	flaws []doubtful
	// excused has the hooks that called on in some way, or may.
	excused map[string]bool
	untried bool
}

type doubtful struct {
	judge.Flaw
	hook string
}

func (d *doubts) count(x *explore.Exploration, suspects []suspect, verdicts []judge.Verdict, outcomes []explore.Outcome) {
	if !x.HasForks() {
		return
	}
	d.untried = d.untried || x.Coverage == report.Sampled
	if d.excused == nil {
		d.excused = map[string]bool{}
	}
	for _, o := range outcomes {
		for _, h := range verdicts[o].Hooks {
			if !slices.ContainsFunc(suspects, func(s suspect) bool { return s.Guessed == h.Subject() }) {
				d.excused[h.Subject()] = true
			}
		}
	}
}

// settle makes a finding only of a hook that skips the original whichever way its conditions go.
func (d *doubts) settle(into *findings) {
	for _, flaw := range d.flaws {
		if !d.untried && !d.excused[flaw.hook] {
			into.add(flaw.Flaw)
		} else if flaw.Kind == report.HookSkipsOriginal {
			flaw.Message = "on one side of an unknown condition, " + flaw.Message
			flaw.Severity, flaw.Fix = report.SeverityWarning, "if that is not meant, call on in every case"
			into.add(flaw.Flaw)
		}
	}
	*d = doubts{}
}
