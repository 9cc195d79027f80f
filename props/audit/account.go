package audit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// account has what became of each place that swizzles, in all the launches that were judged.
type account struct {
	whole *outline.Outline
	fates map[*outline.Place]placeFate
	// progress counts the places that have run.
	progress int
	// entered has the routines that the program ran, without a place in them.
	entered map[model.Site]bool
	// isClosed means that the program has a whole main, and that its runs have met nothing unknown.
	isClosed bool
}

// isChecked is also true of a place that only does in another way what a checked one beside it does.
func (a *account) isChecked(p *outline.Place) bool { return a.has(p, checked) }

func (a *account) has(p *outline.Place, wanted placeFate) bool {
	switch {
	case a.fates[p]&wanted != 0 || p.Routine.File.Image.System || outline.IsResolver(p.Routine.Name.Sel.Name):
		return true
	case p.Kind == outline.CallsAbsentCode || a.fates[p]&lackedHook != 0:
		return false
	case a.fates[p] == 0 && a.isClosed && a.entered[p.Routine.Site()]:
		return true // The program has all its callers, and none of them takes this branch.
	}
	return p.Repeats(slices.DeleteFunc(slices.Clone(a.whole.PlacesIn(p.Routine)), func(other *outline.Place) bool { return a.fates[other]&wanted == 0 }))
}

// awaitsRun reports whether a routine has a place that some further launch might run.
func (a *account) awaitsRun(r *outline.Routine) bool {
	return slices.ContainsFunc(a.whole.PlacesIn(a.whole.At(r.Site())), a.awaitsPlace)
}

func (a *account) awaitsPlace(p *outline.Place) bool {
	return p != nil && p.Kind != outline.CallsAbsentCode && !a.has(p, ran)
}

func (a *account) mayBeChecked(p *outline.Place) bool {
	return p.Kind != outline.CallsAbsentCode && !a.isChecked(p)
}

// settle sorts the places into the checked and the unchecked, and adds those that the reader skipped.
func (a *auditor) settle() (done []report.Swizzle, open []report.Unchecked) {
	isUnread := map[report.Place]bool{}
	for _, u := range a.Source.Unread {
		open, isUnread[report.Place{File: u.File, Line: u.Line}] = append(open, unread(u)), true
	}
	// A function from a header stands in each file that imports it.
	isListed := map[report.Swizzle]bool{}
	for _, wantsChecked := range []bool{true, false} {
		for _, p := range a.whole.Places() {
			s := swizzleAt(p)
			if a.isChecked(p) != wantsChecked || p.Routine.File.Image.System || isUnread[report.Place{File: s.File, Line: s.Line}] || p.Pos.Header != nil && isListed[s] {
				continue
			}
			if isListed[s] = true; wantsChecked {
				done = append(done, s)
			} else {
				open = append(open, a.explain(p))
			}
		}
	}
	if open == nil && !hasCode(a.whole) {
		open = append(open, report.Unchecked{
			Swizzle: report.Swizzle{ID: report.UncheckedKind.ID("no code")}, Reason: report.NoCode,
			Message: "the input defines no class, category or function", Fix: "name the folder, the project or the .m files that hold the code",
		})
	}
	return done, open
}

func hasCode(o *outline.Outline) bool {
	return len(o.Program.Main) > 0 || slices.ContainsFunc(o.Program.Images, func(img model.Image) bool {
		return !img.System && slices.ContainsFunc(img.Files, func(f model.File) bool { return len(f.Defs)+len(f.Functions) > 0 })
	})
}

func unread(u source.Unread) report.Unchecked {
	message, fix, _ := strings.Cut(u.Text, "; ")
	return report.Unchecked{
		Swizzle: report.Swizzle{ID: report.UncheckedKind.ID(fmt.Sprint(u.Cause, " in ", filepath.Base(u.File))), Place: report.Place{File: u.File, Line: u.Line}},
		Reason:  report.NotRead, Message: message, Fix: cmp.Or(fix, "audit the built binary, or accept the place in a baseline"),
	}
}

func swizzleAt(p *outline.Place) report.Swizzle {
	file := p.Routine.File
	s := report.Swizzle{
		ID:    strings.Join(append([]string{p.Callee, "in", p.Routine.Name.String()}, p.Selectors...), " "),
		Place: report.Place{File: p.Pos.FileOr(file.Name), Line: int(p.Pos.Line), Image: cmp.Or(file.Library, file.Image.Name)},
	}
	if p.Pos.Address > 0 {
		s.File = ""
	}
	return s
}

// explain says why a place is unchecked, and what would get it checked.
func (a *auditor) explain(p *outline.Place) report.Unchecked {
	u, call := report.Unchecked{Swizzle: swizzleAt(p)}, fmt.Sprintf("the call of %s in %s", p.Callee, p.Routine.Name)
	u.ID = report.UncheckedKind.ID(u.ID)
	if p.Kind == outline.PointsToRuntime {
		call = fmt.Sprintf("the call through the pointer to %s that %s takes", p.Callee, p.Routine.Name)
	}
	if p.Pos.Address > 0 {
		call += fmt.Sprintf(" at %#x", p.Pos.Address)
	}
	if p.Selectors != nil {
		call += ", for " + report.List(p.Selectors) + ","
	}
	opaque, isOpaque := p.Routine.Body[0].(model.Opaque)
	switch f := a.fates[p]; {
	case p.Kind == outline.CallsAbsentCode:
		u.Reason, u.Message, u.Fix = report.AbsentCode, call+" hands a selector to code that is not in the input, and may swizzle", "add the source or the binary that defines "+p.Callee
	case isOpaque && p.Pos.Address > 0:
		u.Reason, u.Message, u.Fix = report.NotRead, call+" stands in code that was not understood: "+opaque.Text, "audit the source, or join the binary with a description of its hooks"
	case f&cutShort != 0:
		u.Reason, u.Message, u.Fix = report.OverBudget, call+" was made, but the run that would judge its hook met the limit of steps", "look for a loop or a recursion that never ends, or raise -limit"
	case f&unprobed != 0:
		u.Reason, u.Message, u.Fix = report.OverBudget, call+" was made, but its hook was not run within the budget", "raise -limit"
	case f&ran != 0:
		u.Reason, u.Message, u.Fix = report.OverBudget, call+" was made, but in a run with a fault that was not followed up", "raise -limit, or add a file whose main leads there"
	case f&lackedArguments != 0:
		u.Reason, u.Message, u.Fix = report.UnknownArguments, call+" was made, but its method, selector or object is not known", "add a file whose main calls it as an app would"
	case f&lackedHook != 0:
		u.Reason, u.Message, u.Fix = report.AbsentCode, call+" was made, but the input has no code for either method", "check the hook's selector, or add the source or the binary that defines it"
	case f&lackedClass != 0:
		u.Reason, u.Message, u.Fix = report.AbsentClass, call+" was made, but its class was not found", "add the source or the binary that defines the class"
	case p.Kind == outline.FeedsSwizzler:
		u.Reason, u.Message, u.Fix = report.ChangedNothing, call+" hands a selector to a class that swizzles, and no run hooked it", "add a file whose main sets up what it needs, as an app would"
	case f&(changedNothing|lackedMethod) != 0:
		u.Reason, u.Message, u.Fix = report.ChangedNothing, call+" was made, but changed no method in any run", "add a file whose main sets up what it needs, as an app would"
	case a.budget.IsSpent() || a.skippedTriggers || a.starved[p.Routine.Site()]:
		u.Reason, u.Message, u.Fix = report.OverBudget, call+" was not reached within the budget", "raise -limit, or add a file whose main leads there"
	default:
		u.Reason, u.Message, u.Fix = report.NotReached, call+" was not reached"+a.blockedBy(p), "add a file whose main leads there as an app would"
	}
	return u
}

// blockedBy names what ended a run inside the routine of a place, if something did.
func (a *auditor) blockedBy(p *outline.Place) string {
	if line := a.deaths[p.Routine.Site()]; line != "" {
		return "; the run ended before it with " + line
	}
	return ""
}
