package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// meetRivals adds what goes wrong with each rival of each hooked method, and with neither alone.
func (a *auditor) meetRivals(s *study) error {
	byMethod, methods := map[model.Entry][]judge.Hook{}, []model.Entry(nil)
	for _, h := range s.judge.Hooks(s.survey) {
		if s.outline.Classes[h.Target.Class] == nil || h.Target.Sel == model.Load || h.Target.Sel == model.Initialize || h.Original == "" {
			continue
		}
		if byMethod[h.Target] == nil {
			methods = append(methods, h.Target)
		}
		byMethod[h.Target] = append(byMethod[h.Target], h)
	}
	if methods == nil {
		a.notes = append(a.notes, "no rivals were tried, as no method of a known class is hooked")
	}
	for _, method := range methods {
		p, err := s.explorer.Around(s.survey, byMethod[method][0].Step)
		if err != nil {
			return err
		}
		var hooks []gen.Hooked
		for _, h := range byMethod[method] {
			hooks = append(hooks, gen.Hooked{Class: method.Class, Sel: method.Sel, Image: h.Site.Image, File: h.Site.File})
		}
		for i, rival := range gen.RivalsOf(p, hooks) {
			without := func() model.Program { return gen.RivalsOf(judge.Unhooked(p), hooks)[i].Program }
			if err := a.meet(rival, byMethod[method], without); err != nil {
				return err
			}
		}
	}
	s.meetRivalInitializes()
	return firstOf(s.meetRivalLoad(), s.meetSuperLoads())
}

// meet takes in the findings with one rival. One whose hook fails even without ours is unsound, and tells nothing about ours.
func (a *auditor) meet(rival gen.Rival, ours []judge.Hook, withoutOurs func() model.Program) error {
	together, err := a.findingsWith(rival.Program, rival)
	together = slices.DeleteFunc(together, func(f judge.Finding) bool { return a.hasOwn(f.ID) })
	if err != nil || len(together) == 0 {
		return err
	}
	var alone []judge.Finding
	if rival.Place != gen.SecondCopy {
		if alone, err = a.findingsWith(withoutOurs(), rival); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(alone, func(f judge.Finding) bool { return isAbout(rival, f.Cause) }) {
		return nil
	}
	common := slices.IndexFunc(ours, func(h judge.Hook) bool { return h.Code.Category != "" && judge.HasCommonPrefix(h.Code.Sel.Name) })
	for _, finding := range together {
		if rival.Place == gen.SecondCopy && common >= 0 && strings.Contains(finding.ID, ours[common].Code.String()) {
			finding.Fix = fmt.Sprintf("%s; any other SDK with a hook named %s does what this copy does", judge.PrefixFix, ours[common].Code.Sel.Name)
			finding.Cause = "the name " + ours[common].Code.Sel.Name
			a.blame(finding, rival, true)
		} else if !slices.ContainsFunc(alone, func(f judge.Finding) bool { return f.ID == finding.ID }) {
			a.blame(finding, rival, isAvoidable(finding, together, rival))
		}
	}
	return nil
}

func (a *auditor) hasOwn(id string) bool {
	own := a.find(id)
	return own != nil && own.Severity == report.SeverityFinding
}

// rivalShare is the part of the limit that one rival gets, of the dozens that each method has.
const rivalShare = 2000

func (a *auditor) findingsWith(p model.Program, rival gen.Rival) ([]judge.Finding, error) {
	sc := newScenario(p)
	sc.hypothetical = true
	if rival.Place != gen.SecondCopy && !rival.Late {
		sc.focus = func(r *outline.Routine, _ *explore.Task) bool { return r != nil && r.Name.Class == rival.Name }
	}
	s, err := a.prepare(sc, max(a.Limit/rivalShare, 1))
	if err != nil {
		return nil, err
	}
	found := newFindingSet()
	err = s.run(&found)
	return slices.DeleteFunc(found.findings, func(f judge.Finding) bool { return f.Severity != report.SeverityFinding }), err
}

func isAbout(rival gen.Rival, text string) bool {
	return strings.Contains(text, rival.Name) || rival.Style == gen.ByForwarding && strings.Contains(text, "_objc_msgForward")
}

// isAvoidable reports whether our hook is to blame, or relies on a _cmd that the rival changes.
func isAvoidable(finding judge.Finding, all []judge.Finding, rival gen.Rival) bool {
	return rival.Place != gen.SecondCopy && (!isAbout(rival, finding.Cause) || slices.ContainsFunc(all, func(f judge.Finding) bool {
		return f.Cause == finding.Cause && f.Kind == report.ChangedCmd && !isAbout(rival, f.ID)
	}))
}

func (a *auditor) blame(finding judge.Finding, rival gen.Rival, avoidable bool) {
	method, when := model.Entry{Class: rival.Class, Sel: rival.Sel}.String(), "early"
	if rival.Late {
		when = "late"
	}
	finding.Rival = &report.Rival{Method: method, Place: rival.Place, Late: rival.Late, BreaksRival: rival.Place != gen.SecondCopy && isAbout(rival, finding.ID)}
	finding.ID = fmt.Sprintf("%s (rival of %s: %s, %s)", finding.ID, method, rival.Place, when)
	if isAbout(rival, finding.Cause) {
		finding.Cause = method
	}
	finding.Cause, finding.Present, finding.PresentLinker = "rival of "+finding.Cause, false, ""
	// The place of a finding must be in the user's files.
	slices.SortStableFunc(finding.Definitions, func(x, y report.Definition) int {
		return strings.Count(x.File, rival.Name) - strings.Count(y.File, rival.Name)
	})
	if !avoidable {
		finding.Severity = report.SeverityNote
	}
	if a.find(finding.ID) == nil {
		a.add(finding)
	}
	known := a.find(finding.ID).Rival
	if way := rival.Way(); !slices.Contains(known.Idioms, way) {
		known.Idioms = append(known.Idioms, way)
	}
}

// unavoidableNote sums up what rivals do whatever our idioms are.
func unavoidableNote(findings []Finding) string {
	var methods, dangers []string
	for _, f := range findings {
		danger := fmt.Sprintf("a careless hook on the %s", f.Rival.Place)
		if f.Rival.Place == gen.SecondCopy {
			danger = "a second copy of the hook's own file"
		}
		methods, dangers = append(methods, f.Rival.Method), append(dangers, danger)
	}
	return fmt.Sprintf("no idiom protects the hooks on %s from %s", report.List(report.SortedSet(methods)), strings.Join(report.SortedSet(dangers), ", or from "))
}
