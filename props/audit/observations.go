package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// observations are what the launches have shown beside findings.
type observations struct {
	hookList
	account
	gaps
	// deaths has, for each routine that was open when a run died, the last line of that run.
	deaths             map[model.Site]string
	opaque, conditions map[model.Site]bool
	assumed            map[string]bool
}

func newObservations() observations {
	return observations{
		hookList: newHookList(), account: account{fates: map[*outline.Place]placeFate{}, entered: map[model.Site]bool{}}, gaps: newGaps(),
		deaths: map[model.Site]string{}, opaque: map[model.Site]bool{}, conditions: map[model.Site]bool{}, assumed: map[string]bool{},
	}
}

func (s *observations) see(o *outline.Outline, l *explore.Launch, hooks []judge.Hook) {
	s.placeHooks(hooks)
	s.seeSteps(o, l, true)
}

// seeSteps reads a log. What a trigger enters when it is only tried does not count as run.
func (s *observations) seeSteps(o *outline.Outline, l *explore.Launch, ran bool) {
	s.seeGaps(o, l)
	steps := l.Log.Steps
	for i := range steps {
		switch step := &steps[i]; step.Kind {
		case model.StepEnter:
			if ran && step.Imp.Kind == model.WrittenImp && step.Imp.Name.Block == 0 {
				s.entered[siteOf(step.Imp)] = true
			}
		case model.StepPrint:
			if line := l.Log.Trace[step.Line]; line.Kind.Fatal() {
				s.seeDeath(steps, step, line)
			}
		case model.StepOpaque:
			s.opaque[step.Site()] = true
		case model.StepBranch:
			s.conditions[step.Site()] = true
		case model.StepAssume:
			s.assumed[step.Found.String()] = true
		default:
		}
	}
}

// siteOf is the routine in which some code was written.
func siteOf(code *model.Imp) model.Site {
	site := model.Site{Image: code.Image, File: code.File, In: code.Name}
	site.In.Block = 0
	return site
}

func (s *observations) seeDeath(steps []model.Step, death *model.Step, line model.Event) {
	line.Depth = 0
	text := fmt.Sprintf("%q", line.String())
	for step := death; step.Parent != model.None; step = &steps[step.Parent] {
		if step.In != nil {
			s.deaths[siteOf(step.In)] = text
		}
	}
}

func (s *observations) opacity() report.Opacity {
	opacity := report.Opacity{Conditions: len(s.conditions)}
	for _, r := range s.whole.Routines {
		if r.Body != nil {
			opacity.Statements += r.Mentions().Opaque
		}
	}
	opacity.Statements += outline.MentionsOf(s.whole.Program.Main).Opaque
	opacity.Reached = min(len(s.opaque), opacity.Statements)
	return opacity
}

func (a *auditor) omit(clause string) {
	if !slices.Contains(a.omissions, clause) {
		a.omissions = append(a.omissions, clause)
	}
}

// leftOut says what else keeps the search from being complete, though each place may have been checked.
func (a *auditor) leftOut() []string {
	var open, idle, unknown []string
	for _, h := range a.inOrder {
		if h.IsUnknown {
			unknown = append(unknown, h.Target.Sel.String())
		}
		if h.Target.Class == "" {
			open = append(open, h.Target.Sel.String())
		} else if !h.IsUnknown && h.Calls == 0 && h.Original != "" && !slices.Contains(model.ImplicitSelectors, h.Target.Sel.Name) && h.Target.Sel != model.Load {
			idle = append(idle, h.Code.String())
		}
	}
	clauses := report.SortedSet(a.omissions)
	if open != nil {
		clauses = append(clauses, "the real class of the hooks on "+report.List(report.SortedSet(open))+", which is chosen at run time")
	}
	if unknown != nil {
		clauses = append(clauses, "the code of the hooks on "+report.List(report.SortedSet(unknown))+", which is not there")
	}
	if idle != nil && len(a.findings) == 0 {
		clauses = append(clauses, "the code of "+report.List(report.SortedSet(idle))+", which no message reached")
	}
	if len(a.opaque) > 0 {
		clauses = append(clauses, "what the opaque statements do")
	}
	return clauses
}

func (a *auditor) allNotes() []string {
	notes := report.SortedSet(a.notes)
	if a.listsOnly {
		return notes
	}
	if a.cmdNote != "" {
		notes = append(notes, a.cmdNote)
	}
	hooked := func(method string) bool {
		return slices.ContainsFunc(a.inOrder, func(h *judge.Hook) bool { return h.Original == method })
	}
	if assumed := slices.DeleteFunc(slices.Sorted(maps.Keys(a.assumed)), func(method string) bool { return !hooked(method) }); len(assumed) > 0 {
		notes = append(notes, "no header is known to declare "+report.List(assumed)+"; the class is taken to have the method itself")
	}
	return notes
}

// isAccountedFor is true of a selector that has a hook, is that of a hook, or is named by a finding.
func (a *auditor) isAccountedFor(sel string) bool {
	return slices.ContainsFunc(a.inOrder, func(h *judge.Hook) bool { return h.Target.Sel.Name == sel || h.Code.Sel.Name == sel }) ||
		slices.ContainsFunc(a.findings, func(f judge.Finding) bool {
			return f.Severity == report.SeverityFinding && strings.Contains(f.Message, sel)
		})
}
