package judge

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
)

// judgePassedOver finds a call that hooks the class of the app's object, and then does nothing for an object of its superclass.
// A flag or a table took the one class for both.
func (l *launch) judgePassedOver() {
	if len(l.Delegates) == 0 {
		return
	}
	for _, in := range l.all {
		first := l.entryOf(in.step)
		if !l.Delegates[in.entry.Class] || in.original == nil || in.undone != model.None || first == model.None || l.onceForReceiver(in) != model.None {
			continue
		}
		above := model.Entry{Class: l.superOf(in.entry.Class), Sel: in.entry.Sel}
		isHooked := slices.ContainsFunc(l.bySelector[above.Sel.Name], func(other *install) bool { return l.reaches(above, other.entry) })
		if later := l.sameCallFor(first, in.entry.Class, above.Class); later != model.None && !isHooked && l.hasMethod(above) {
			l.tellPassedOver(in, first, later, above)
		}
	}
}

// entryOf is the outermost call of the program's code that is open at a step, or [model.None].
func (l *launch) entryOf(step int) int {
	entry := model.None
	for i, s := range l.above(step) {
		if s.Kind == model.StepEnter && l.outline.Of(s.Imp) != nil && !l.isAuditsOwn(s.Imp) {
			entry = i
		}
	}
	return entry
}

// sameCallFor is a later call of the audit's that has an object of another class where a first had one of a class, or [model.None].
func (l *launch) sameCallFor(first int, class, other string) int {
	isOf := func(class string) func(model.Value) bool {
		return func(v model.Value) bool { return v.Kind == model.ObjectValue && v.Text == class }
	}
	objects := func(call int) []model.Value {
		return append([]model.Value{l.steps[call].Receiver}, l.steps[call].Args...)
	}
	place := slices.IndexFunc(objects(first), isOf(class))
	for i := first + 1; place >= 0 && i < len(l.steps); i++ {
		if l.steps[i].Kind == model.StepEnter && l.steps[i].Imp == l.steps[first].Imp && l.entryOf(i) == model.None &&
			l.TurnAt(i) != model.None && l.Turns[l.TurnAt(i)].Task != nil && !l.Turns[l.TurnAt(i)].Died && slices.IndexFunc(objects(i), isOf(other)) == place {
			return i
		}
	}
	return model.None
}

func (l *launch) hasMethod(at model.Entry) bool {
	for c := range l.outline.Classes[at.Class].Lineage {
		if c.Methods(at.Sel) != nil {
			return true
		}
	}
	return false
}

func (l *launch) tellPassedOver(in *install, first, call int, at model.Entry) {
	s := l.about(report.HookNeverRuns, in, call)
	s.Subject += afterFirstClass
	s.Message = fmt.Sprintf("%s does not run for %s: once %s has hooked a subclass, it hooks no more", l.nameOfHook(in), spoken(at), l.nameOf(call))
	s.Fix = fixForFirstClass
	// A guess that both calls took is not what tells them apart.
	taken := map[model.Site]bool{}
	for _, below := range l.below(first) {
		if isBranch(below) {
			taken[below.Site()] = below.Taken
		}
	}
	for i, below := range l.below(call) {
		if way, both := taken[below.Site()]; isBranch(below) && (!both || way != below.Taken) || isOpaque(below) {
			s.restsOn(conditionCanHold, "the unknown condition in %s can go that way", l.whereIs(i))
			break
		}
	}
	l.tell(s)
}
