package judge

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// isInForce reports whether the hook should be met at a step: it has been installed, and not been taken out on purpose.
func (l *launch) isInForce(in *install, step int) bool {
	return in.step < step && (in.undone == model.None || in.undone > step || !l.isUndoneOnPurpose(in))
}

// isUndoneOnPurpose tells a +stop, or a swizzle that lasts only for a few lines, from code that ran twice or has a twin.
func (l *launch) isUndoneOnPurpose(in *install) bool {
	installer, installRoot := l.pathTo(in.step)
	undoer, undoRoot := l.pathTo(in.undone)
	return !slices.Equal(installer, undoer) && (undoRoot == model.None || undoRoot == installRoot)
}

type waypoint struct {
	code model.Impl
	pos  model.Pos
}

// pathTo lists the places that led to a step, up to its +load, +initialize or constructor, which is the root.
// It leaves out main, unless that took the step itself.
func (l *launch) pathTo(step int) (path []waypoint, root int) {
	at := &l.steps[step]
	for i, s := range l.above(step) {
		if s.Kind != model.StepEnter || s.Imp.Kind != model.WrittenImp || at.In == nil {
			continue
		}
		if s.Parent == model.None && s.Imp.Name.Function == "main" && path != nil {
			break
		}
		path, at = append(path, waypoint{at.In.Name, at.Pos}), s
		if sel := s.Imp.Name.Sel; s.Imp.Name.Block == 0 && (sel == model.Load || sel == model.Initialize) || l.isConstructor(i) {
			return path, i
		}
	}
	return path, model.None
}

func (l *launch) isConstructor(call int) bool {
	line := l.steps[call].Line
	return line != model.None && l.Log.Trace[line].Kind == model.ConstructorCall
}
