package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// studyScans runs each routine that lists all classes, among classes that are none of its business.
// It may be a private one: whoever calls it, the scan is the same.
func (s *study) studyScans() error {
	var bystanders []model.Def
	super := model.Root
	for _, name := range judge.Bystanders {
		if s.outline.Classes[name] != nil {
			return nil
		}
		// One below the other, so that a test of the superclass cannot pick both.
		bystanders, super = append(bystanders, model.Class(name, super)), name
	}
	for _, r := range s.outline.Routines {
		if !slices.ContainsFunc(r.Mentions().Called, judge.IsScan) || r.File.Image.Missing || s.budget.IsExhausted() {
			continue
		}
		p := withAppClasses(s.outline, bystanders).Clone()
		call := callAlone(p, r)
		sc := s.withProgram(p)
		sc.uses, sc.triggers = nil, []trigger{{task: &explore.Task{Supposed: true, Body: call}}}
		alone, err := s.prepare(sc, 1)
		if err != nil {
			return err
		}
		for _, fault := range alone.judge.Scans(alone.survey) {
			s.add(findingOf(fault))
		}
	}
	return nil
}

// callAlone gives the statements that run a routine of p, which it makes public if need be. What runs at launch needs none.
func callAlone(p model.Program, r *outline.Routine) []model.Stmt {
	arguments := judge.Unknowns(len(r.Params))
	switch {
	case r.RunsAtStart() || r.Kind == outline.Variable:
		return nil
	case r.Kind == outline.Method:
		return []model.Stmt{judge.Send(r.Name.Class, r.Name.Sel, arguments)}
	}
	p.Images[r.File.Image.Index].Files[r.File.Index].Functions[r.Index].Static = false
	return []model.Stmt{model.Do{Expr: model.CallOf(r.Name.Function, arguments...)}}
}
