package audit

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// firstUses message each class whose +initialize does something, and a subclass that inherits it.
func firstUses(o *outline.Outline) (uses []*explore.Task) {
	var classes []*outline.Class
	swizzlesAgain := map[*outline.Class]bool{}
	for _, r := range o.Methods(model.Initialize.Name) {
		c := o.Classes[r.Name.Class]
		if r.Body == nil || r.Name.Sel != model.Initialize || c.Absent || c.Name == model.Root || isUnused(o, r) {
			continue
		}
		classes = append(classes, c)
		inherits := func(sub *outline.Class) bool { return !sub.Absent && sub.Methods(model.Initialize) == nil }
		heirs := []*outline.Class{overriderOf(o, r)}
		if i := slices.IndexFunc(c.Subclasses, inherits); i >= 0 {
			heirs = append(heirs, c.Subclasses[i])
		}
		for _, heir := range heirs {
			if heir != nil && inherits(heir) {
				classes, swizzlesAgain[heir] = append(classes, heir), r.Mentions().Swizzles != nil
			}
		}
	}
	slices.SortFunc(classes, (*outline.Class).Compare)
	for _, c := range slices.Compact(classes) {
		use := useOf(c)
		use.AfterProbes = swizzlesAgain[c]
		uses = append(uses, use)
	}
	return uses
}

// overriderOf is a subclass with a method of its own for a selector that a +initialize names, or nil. A swizzle on self may treat it otherwise.
func overriderOf(o *outline.Outline, initialize *outline.Routine) *outline.Class {
	c := o.Classes[initialize.Name.Class]
	for _, sel := range initialize.Mentions().Selectors {
		for _, r := range o.MethodsBelow(c, sel) {
			if sub := o.Classes[r.Name.Class]; sub != c && sub.Inherits(c) && !sub.IsSystem() && sub.Methods(model.Initialize) == nil {
				return sub
			}
		}
	}
	return nil
}

func useOf(c *outline.Class) *explore.Task {
	return &explore.Task{Supposed: true, Body: []model.Stmt{model.Send{To: c.Name, Sel: model.Plus("class")}}}
}

// isUnused reports whether a +initialize may swizzle, in a class that no other code names, and for which an app has no use.
func isUnused(o *outline.Outline, initialize *outline.Routine) bool {
	c := o.Classes[initialize.Name.Class]
	if c.IsSystem() || c.Subclasses != nil || !o.LeadsToSwizzle(initialize) || o.IsNamedElsewhere(c) {
		return false
	}
	own := map[string]bool{model.Initialize.Name: true, model.Load.Name: true}
	for _, methods := range c.All() {
		for _, sel := range slices.Concat(methods[0].Mentions().Selectors, methods[0].Mentions().Sent) {
			own[sel] = true
		}
	}
	for sel := range c.All() {
		if !own[sel] && !o.HasWholeMain() {
			return false
		}
	}
	return true
}

// reportIfUnused makes a finding of a trigger that hooks other classes from the +initialize of an unused one.
func (s *study) reportIfUnused(t trigger) bool {
	r := t.routine
	if r.Name.Sel != model.Initialize || !isUnused(s.outline, r) || slices.ContainsFunc(t.hooks, func(h judge.Hook) bool { return h.Target.Class == r.Name.Class }) {
		return false
	}
	fault := judge.Unreached(r, fmt.Sprintf("nothing sends a message to %s, so %s is never installed", r.Name.Class, t.hooks[0].Code))
	fault.Cause = fault.ID()
	s.add(findingOf(fault))
	return true
}
