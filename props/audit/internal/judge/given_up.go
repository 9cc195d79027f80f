package judge

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/report"
)

// Most helpers return quietly if a lookup fails. That is right for a method which only some
// systems have, but it also hides a hook that is misspelt, in another class or on the other side.

// judgeGivenUp is for a call of a helper that looked in vain for a method, and changed nothing.
func (l *launch) judgeGivenUp(call int) {
	var asked []string
	for _, arg := range l.steps[call].Args {
		if arg.Kind == model.SelectorValue {
			asked = append(asked, arg.Text)
		}
	}
	// A caller may try several classes, or both sides, until one has the method.
	if asked == nil || slices.ContainsFunc(asked, l.isHookedSomewhere) || !l.isHelper(l.steps[call].Imp) || l.isHelper(l.steps[call].In) {
		return
	}
	slip := model.None
	for i, s := range l.below(call) {
		if s.Kind == model.StepCall && isIdle(s) {
			return // judgeIdleCall tells of that.
		}
		hasFailed := s.Kind == model.StepLookup && s.Name == "" && l.givesMethod(s) && l.gaveNull(s) && slices.Contains(asked, s.Sought.Sel.Name)
		if slip == model.None && hasFailed && l.isSurelyMissing(s.Sought) && (l.isOnOtherSide(s.Sought) || isHookAmong(s.Sought, asked)) {
			slip = i
		}
	}
	if slip != model.None {
		l.tellGivenUp(call, slip, asked)
	}
}

func (l *launch) isHelper(code *model.Imp) bool {
	r := l.outline.Of(code)
	return r != nil && code.Name.Block == 0 && l.outline.IsHelper(r)
}

func (l *launch) isHookedSomewhere(sel string) bool {
	return l.bySelector[sel] != nil || l.aliases[sel]
}

// isHookAmong reports whether a missing method is the hook, as the other selector is the system's or is part of its name.
func isHookAmong(missing model.Entry, asked []string) bool {
	return !objc4.System.KnowsSelector(missing.Sel.Name) && slices.ContainsFunc(asked, func(other string) bool {
		return other != missing.Sel.Name && (objc4.System.KnowsSelector(other) || isNamedAfter(missing.Sel.Name, other))
	})
}

func (l *launch) tellGivenUp(call, lookup int, asked []string) {
	missing, installer := l.steps[lookup].Sought, l.placeOfStep(call)
	s := Fault{Kind: report.HookNeverRuns, Step: lookup, Cause: "missing " + missing.String(), Definitions: []report.Definition{installer}}
	s.Subject = swizzleSubject(model.Selector{Side: missing.Sel.Side, Name: asked[0]}, asked[len(asked)-1], installer.Name)
	var why string
	why, s.Fix = l.whyMissing(missing)
	s.Message = fmt.Sprintf("the swizzle in %s does nothing: %s", installer.Name, why)
	if s.Fix == sideFix {
		s.Cause = CauseInSide(installer.Name)
	} else {
		l.weighLeftOut(&s, missing)
	}
	l.weighScan(&s, lookup)
	l.tell(s)
}
