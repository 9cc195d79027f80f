package audit

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// In machine code the text does not show where a selector comes from: it may lie in a field,
// in a table of witnesses or in a closure. So one call of the runtime that has run says nothing
// of its other callers, and each way back from it is followed until it installs a hook.

// This part of the limit goes to those ways, on each of which so many routines are tried.
const (
	waysBackShare = 25
	triesOnWay    = 6
)

// tryWaysBack returns the triggers that were tried, with more of them.
func (s *study) tryWaysBack(tried []trigger) ([]trigger, error) {
	type way struct {
		routine *outline.Routine
		tries   int
	}
	var pending []way
	var needy []*outline.Routine
	met, triggersOf := map[*outline.Routine]bool{}, map[*outline.Routine][]trigger{}
	for _, t := range tried {
		triggersOf[t.routine] = append(triggersOf[t.routine], t)
	}
	for _, r := range s.outline.Swizzlers() {
		if r.Pos.Address != 0 && !met[r] {
			met[r], pending = true, append(pending, way{routine: r})
		}
	}
	for start := s.budget.Spent(); len(pending) > 0; pending = pending[1:] {
		r, tries := pending[0].routine, pending[0].tries
		if s.budget.IsExhausted() || s.budget.Spent()-start > s.Limit/waysBackShare {
			s.skippedTriggers = true
			break
		}
		hasRun := s.entered[r.Site()]
		if triggersOf[r] == nil && !hasRun && s.isEntry(r) {
			triggers, err := s.tryCalls(r, tries)
			if err != nil {
				return tried, err
			}
			triggersOf[r], tried = triggers, append(tried, triggers...)
		}
		if triggersOf[r] != nil {
			tries++
		}
		if tries >= triesOnWay || hasRun && r.Params == nil || slices.ContainsFunc(triggersOf[r], s.needsNoCaller) {
			continue
		}
		needy = append(needy, r)
		for _, caller := range s.outline.Callers(r) {
			if !met[caller] {
				met[caller], pending = true, append(pending, way{caller, tries})
			}
		}
	}
	return s.tryCallSites(tried, needy)
}

func (s *study) needsNoCaller(t trigger) bool {
	hasClass := !slices.ContainsFunc(t.hooks, func(h judge.Hook) bool { return h.Target.Class == "" })
	return t.hooks != nil && hasClass && !t.crashes && !s.outline.IsHelper(t.routine)
}

// tryCallSites calls each routine with the constants that its callers pass, as a caller may be
// too long to get through, or send to an object that is not known. It keeps what installs a further hook.
func (s *study) tryCallSites(tried []trigger, routines []*outline.Routine) ([]trigger, error) {
	isHooked, isTried := map[model.Impl]bool{}, map[string]bool{}
	see := func(t trigger) (isNew bool) {
		for _, h := range t.hooks {
			target, anywhere := model.Impl{Class: h.Target.Class, Sel: h.Target.Sel}, model.Impl{Sel: h.Target.Sel}
			isNew = isNew || !isHooked[target]
			isHooked[target], isHooked[anywhere] = true, true
		}
		return isNew
	}
	for _, t := range tried {
		see(t)
	}
	start := s.budget.Spent()
	for _, r := range routines {
		if r.Params == nil || s.callsOf(r) == nil || r.RunsAtStart() {
			continue
		}
		for _, caller := range s.outline.Callers(r) {
			for _, arguments := range constantsPassed(caller, r) {
				key := fmt.Sprint(r.Number, arguments)
				if isTried[key] || s.entered[caller.Site()] {
					continue
				}
				if isTried[key] = true; s.budget.IsExhausted() || s.budget.Spent()-start > s.Limit/waysBackShare {
					s.skippedTriggers = true
					return tried, nil
				}
				t := trigger{routine: caller, task: callOf(r, s.outline.Classes[r.Name.Class], arguments), distance: triesOnWay}
				t.task.Assumes = caller.Name.String() + " comes to call " + r.Name.String()
				if err := s.try(&t); err != nil {
					return tried, err
				}
				if !t.crashes && see(t) {
					tried = append(tried, t)
				}
			}
		}
	}
	return tried, nil
}

// constantsPassed has the arguments of each call of r in which some are constants. The others are unknown.
func constantsPassed(caller, r *outline.Routine) (calls [][]model.Expr) {
	declared := map[model.Var]model.Expr{}
	for node := range model.Nodes(caller.Body) {
		var passed []model.Expr
		switch n := node.(type) {
		case model.Declare:
			declared[model.Var(n.Name)] = n.Value
		case model.Message:
			if r.Kind == outline.Method && n.Sel == r.Name.Sel.Name {
				passed = n.Args
			}
		case model.FunctionCall:
			if r.Kind == outline.Function && n.Function == model.Expr(model.FunctionRef(r.Name.Function)) {
				passed = n.Args
			}
		default:
		}
		arguments, some := judge.Unknowns(len(passed)), false
		for i, argument := range passed {
			if name, isVariable := argument.(model.Var); isVariable && isName(declared[name]) {
				argument = declared[name]
			}
			_, isNumber := argument.(model.Number)
			if isNumber || isName(argument) || argument == model.Expr(model.Nil{}) && r.Kind == outline.Method {
				arguments[i], some = argument, true
			}
		}
		if some {
			calls = append(calls, arguments)
		}
	}
	return calls
}

// isName is true of what names a selector, a class or a function.
func isName(e model.Expr) bool {
	switch e := e.(type) {
	case model.SelectorRef, model.ClassRef, model.FunctionRef, model.String, model.CString:
		return true
	case model.Message:
		return (e.Sel == "class" || e.Sel == "self") && isName(e.Receiver)
	case model.FunctionCall:
		name, _ := e.Function.(model.FunctionRef)
		return slices.Contains([]model.FunctionRef{"NSClassFromString", "NSSelectorFromString", "objc_getClass", "sel_registerName"}, name) && len(e.Args) == 1 && isName(e.Args[0])
	default:
		return false
	}
}
