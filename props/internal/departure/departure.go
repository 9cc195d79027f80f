// Package departure tells apart the ways in which a runtime differs from the
// model, by the first line of a trace that is not the model's. What follows that
// line may only be a consequence of it.
package departure

import (
	"slices"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Departure is the place where a run leaves the model's.
type Departure struct {
	program model.Program
	log     model.Log
	trace   model.Trace
	failure Failure
	// line is the first that differs. Past the end of its trace, want or got is nil.
	line      int
	want, got *model.Event
	name      string
}

// Failure is how a runtime failed to end a run. It is zero if the run ended.
type Failure struct {
	// Kind is such as "the program crashed", and Complaint is what the runtime said of it, if anything.
	Kind, Complaint string
}

// Find compares a run of p with the model's log of it.
func Find(p model.Program, log model.Log, trace model.Trace, failure Failure) (d Departure, departs bool) {
	if failure.Kind != "" && trace.EndsIn(model.Crash) {
		trace = trace[:len(trace)-1]
	}
	d = Departure{program: p, log: log, trace: trace, failure: failure, line: log.Trace.FirstDifference(trace)}
	if d.line < 0 {
		d.line = len(trace)
	}
	if d.line < len(log.Trace) {
		d.want = &log.Trace[d.line]
	}
	if d.line < len(trace) {
		d.got = &trace[d.line]
	}
	if departs = d.want != nil || d.got != nil || failure.Kind != ""; departs {
		d.name = d.chooseName()
	}
	return d, departs
}

// HasTheLine reports whether the model's trace of a smaller program still has the line that the runtime
// did not print. Most programs that depart in the same way do, and it takes no build to ask.
func (d Departure) HasTheLine(expected model.Trace) bool {
	return d.want == nil || holds(expected, d.want)
}

// HasALineLikeIt is false only of a program that cannot have the same name, since that tells of a line which the model no longer prints.
func (d Departure) HasALineLikeIt(expected model.Trace) bool {
	switch {
	case d.want == nil:
	case d.want.Kind == model.Logged && strings.Contains(d.Name(), strconv.Quote(label(d.want))):
		return slices.ContainsFunc(expected, func(e model.Event) bool { return e.Kind == model.Logged && label(&e) == label(d.want) })
	case sentByRuntime(d.want) && d.Name() == d.missing():
		return slices.ContainsFunc(expected, func(e model.Event) bool { return sentByRuntime(&e) && roles[e.Cmd] == roles[d.want.Cmd] })
	}
	return true
}

// step is the model's step that printed a line, or nil.
func (d Departure) step(line int) *model.Step {
	i := slices.IndexFunc(d.log.Steps, func(s model.Step) bool { return s.Line == line })
	return d.stepAt(i)
}

func (d Departure) stepAt(i int) *model.Step {
	if i < 0 {
		return nil
	}
	return &d.log.Steps[i]
}

// earlierSteps are the model's steps before the line that differs.
func (d Departure) earlierSteps() []model.Step {
	if i := slices.IndexFunc(d.log.Steps, func(s model.Step) bool { return s.Line >= d.line }); i >= 0 {
		return d.log.Steps[:i]
	}
	return d.log.Steps
}

// starts reports whether the line is one that the loader causes: a +load, a constructor or main.
func (d Departure) starts(e *model.Event) bool {
	switch {
	case e == nil:
		return false
	case e.Kind != model.Call:
		return e.Kind == model.ConstructorCall || e.Kind == model.MainCall
	case e.Cmd != model.Load.Name || e.Depth == 0:
		return e.Cmd == model.Load.Name
	}
	// Deeper down, it is a plugin's +load if the model has yet to call it so.
	return slices.ContainsFunc(d.log.Steps[len(d.earlierSteps()):], func(s model.Step) bool {
		return s.Kind == model.StepLoad && s.Imp != nil && s.Imp.Name == e.Impl
	}) || e == d.want && d.step(d.line) != nil && d.kindAt(d.step(d.line).Parent) == model.StepLoad
}

func (d Departure) kindAt(i int) model.StepKind {
	if i == model.None {
		return model.StepPrint
	}
	return d.log.Steps[i].Kind
}

// definition finds the code that printed a line, and its image. It is nil for a function.
func definition(p model.Program, e *model.Event) (_ *model.Def, image string) {
	for _, img := range p.Images {
		for def := range img.Defs() {
			if e.Kind == model.ConstructorCall && def.Constructor == e.Name ||
				e.Kind == model.Call && !def.IsConstructor() && def.Class == e.Impl.Class && def.Category == e.Impl.Category && def.Implements(e.Impl.Sel) {
				return def, img.Name
			}
		}
	}
	return nil, ""
}

// holds reports whether the trace has the line, at any depth.
func holds(trace model.Trace, e *model.Event) bool {
	return slices.ContainsFunc(trace, func(other model.Event) bool { other.Depth = e.Depth; return other.Same(*e) })
}
