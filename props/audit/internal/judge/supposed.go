package judge

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// spoiledFrom is the step after which a launch shows the audit's own mistake, or its length if there is none.
// The mistake is to call a routine that swizzles, in a library that goes on to make the same call itself.
func (l *launch) spoiledFrom() int {
	byAudit, byProgram := map[*model.Imp]int{}, map[*model.Imp]int{}
	for _, change := range l.changes {
		var calls []int
		for i, s := range l.above(change) {
			if s.Kind == model.StepEnter && l.outline.Of(s.Imp) != nil {
				calls = append(calls, i)
			}
		}
		turn := l.TurnAt(change)
		for n, call := range calls {
			code, these, others := l.steps[call].Imp, byProgram, byAudit
			if n == len(calls)-1 && turn != model.None && l.Turns[turn].Task != nil && l.Turns[turn].Task.Supposed {
				these, others = byAudit, byProgram
			}
			if other, both := others[code]; both && !slices.Contains(calls, other) && len(l.steps[call].Args) == 0 && code.Name.Sel != model.Initialize && l.isSameReceiver(call, other) {
				return call
			}
			these[code] = call
		}
	}
	return len(l.steps)
}

// isSameReceiver takes two instances of a class for one, unless the method is a category's, which works on each.
func (l *launch) isSameReceiver(a, b int) bool {
	x, y := l.steps[a].Receiver, l.steps[b].Receiver
	return x == y || x.Text == y.Text && l.steps[a].Imp.Name.Category == ""
}

// weighSkippedCallers is for a hook whose installer the audit called, although the program has callers of it too.
// A global that the fault finds unset may be one that they set.
func (l *launch) weighSkippedCallers(s *Fault, in *install) {
	if !l.isSupposed(in.step) || s.Step <= in.step {
		return
	}
	var entry *outline.Routine
	for _, above := range l.above(in.step) {
		if above.Kind == model.StepEnter && l.Supposed[above.Imp.Name.Class]+l.Supposed[above.Imp.Name.Category] == "" {
			entry = cmp.Or(l.outline.Of(above.Imp), entry)
		}
	}
	if entry == nil {
		return
	}
	callers := slices.DeleteFunc(slices.Clone(l.outline.Callers(entry)), func(r *outline.Routine) bool { return r == entry })
	if len(callers) == 0 {
		return
	}
	unset := l.lastBefore(s.Step, func(read *model.Step) bool {
		isZero := read.Result.Kind == model.NilValue || read.Result.Kind == model.NumberValue && read.Result.ID == 0
		return read.Kind == model.StepRead && read.Storage.Kind == model.GlobalStorage && isZero &&
			slices.ContainsFunc(callers, func(r *outline.Routine) bool { return slices.Contains(r.Mentions().Written, read.Storage.Name) })
	})
	if unset != model.None {
		s.restsOn(callersAreSkipped, "%s runs before its callers have set %s", entry.Name, l.steps[unset].Storage.Name)
	}
}
