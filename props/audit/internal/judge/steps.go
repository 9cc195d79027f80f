package judge

import (
	"cmp"
	"iter"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
)

// These functions ask a log where a step stands.

// above yields the steps during which a step happened, the innermost first.
func (l *launch) above(step int) iter.Seq2[int, *model.Step] {
	return func(yield func(int, *model.Step) bool) {
		for i := l.steps[step].Parent; i != model.None && yield(i, &l.steps[i]); {
			i = l.steps[i].Parent
		}
	}
}

// below yields the steps that happened during a step. Those of other threads are passed over.
func (l *launch) below(step int) iter.Seq2[int, *model.Step] {
	return func(yield func(int, *model.Step) bool) {
		for i := step + 1; i < len(l.steps); i++ {
			s := &l.steps[i]
			if s.Thread == l.steps[step].Thread && (s.Parent < step || !yield(i, s)) {
				return
			}
		}
	}
}

// endOf is the last step that happened during a step, or that step itself.
func (l *launch) endOf(step int) int {
	end := step
	for i := range l.below(step) {
		end = i
	}
	return end
}

// stack lists the calls that printed a line and are open at a step, the innermost first.
func (l *launch) stack(step int) (calls []int) {
	for i, s := range l.above(step) {
		if s.Kind == model.StepEnter && s.Line != model.None {
			calls = append(calls, i)
		}
	}
	return calls
}

// caller is the first of the stack, or [model.None] in a task or a probe.
func (l *launch) caller(step int) int {
	for i, s := range l.above(step) {
		if s.Kind == model.StepEnter && s.Line != model.None {
			return i
		}
	}
	return model.None
}

// nameOf names a call as a report does.
func (l *launch) nameOf(call int) string {
	if call == model.None {
		return model.MainThread
	}
	if line := l.steps[call].Line; line != model.None {
		switch e := l.Log.Trace[line]; e.Kind {
		case model.MainCall:
			return model.MainThread
		case model.ThreadCall:
			return "thread " + e.Thread
		default:
		}
	}
	return l.steps[call].Imp.Name.String()
}

func (l *launch) definitionOf(call int) report.Definition {
	if call == model.None {
		return report.Definition{Name: model.MainThread}
	}
	return report.Definition{Name: l.nameOf(call), Place: placeOf(l.steps[call].Imp, l.steps[call].Imp.Pos)}
}

// placeOfStep is the code in which a step was taken, at that line.
func (l *launch) placeOfStep(step int) report.Definition {
	s := &l.steps[step]
	for _, outer := range l.above(step) {
		if l.isStandIn(s.In) {
			s = outer
		}
	}
	if s.In == nil || s.In.File == "" {
		return l.definitionOf(l.caller(step))
	}
	name := s.In.Name
	name.Block = 0
	return report.Definition{Name: name.String(), Place: placeOf(s.In, s.Pos)}
}

// isStandIn reports whether code stands for the system, for a library that is absent, or for a block of the app.
func (j *Judge) isStandIn(code *model.Imp) bool {
	if code == nil || code.Kind != model.WrittenImp {
		return false
	}
	isAppsBlock := len(j.Delegates) > 0 && code.File == "" && code.Name.Block > 0
	return isAppsBlock || j.outline.Images[code.Image] != nil && j.outline.Images[code.Image].System
}

func define(code *model.Imp) report.Definition {
	return report.Definition{Name: code.Name.String(), Place: placeOf(code, code.Pos)}
}

func placeOf(code *model.Imp, pos model.Pos) report.Place {
	if code.Kind != model.WrittenImp || code.File == "" {
		return report.Place{}
	}
	return report.Place{File: pos.FileOr(code.File), Line: int(pos.Line), Image: cmp.Or(code.Library, code.Image)}
}

// isSupposed reports whether the audit, and not the program, set off a step.
func (l *launch) isSupposed(step int) bool {
	turn := l.TurnAt(step)
	return turn != model.None && (l.Turns[turn].Task == nil || l.Turns[turn].Task.Supposed) || l.assumedAt(step) != ""
}

// assumedAt says what the app must do for a step to be taken, or is empty.
func (l *launch) assumedAt(step int) string {
	if turn := l.TurnAt(step); turn != model.None && l.Turns[turn].Task != nil {
		return l.Turns[turn].Task.Assumes
	}
	if len(l.Supposed) == 0 {
		return ""
	}
	for _, s := range l.above(step) {
		if s.Kind == model.StepLoad && s.Old != nil {
			return cmp.Or(l.Supposed[s.Old.Name.Category], l.Supposed[s.Old.Name.Class])
		}
	}
	return ""
}

func (l *launch) superOf(class string) string {
	if c := l.outline.Classes[class]; c != nil && c.Super != nil {
		return c.Super.Name
	}
	if class == model.Root {
		return ""
	}
	return cmp.Or(l.made[class], model.Root)
}

// reaches reports whether a search that starts at one entry passes the other, if it finds nothing before.
func (l *launch) reaches(from, to model.Entry) bool {
	if from.Sel.Side != to.Sel.Side {
		return to.Class == model.Root && to.Sel.Side == model.InstanceSide
	}
	for from.Class != "" && from.Class != to.Class && l.outline.Classes[from.Class] == nil {
		from.Class = l.superOf(from.Class)
	}
	return from.Class == to.Class || l.outline.Classes[from.Class].Inherits(l.outline.Classes[to.Class])
}

// receiving is where the search for a message would start if it did not go to super.
func receiving(message *model.Step) model.Entry {
	at := model.Entry{Class: message.Receiver.Text, Sel: model.Minus(message.Name)}
	if message.Receiver.Kind == model.ClassValue {
		at.Sel.Side = model.ClassSide
	}
	return at
}

// IsUnknownClass reports whether a name stands for a class that is chosen at run time.
func IsUnknownClass(class string) bool { return strings.HasPrefix(class, "?") }

// spoken is an entry as a report has it.
func spoken(at model.Entry) string {
	if IsUnknownClass(at.Class) {
		at.Class = "?"
	}
	return at.String()
}
