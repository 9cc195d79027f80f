package departure

import (
	"context"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// Slices are much smaller programs that may well depart in the same way, the smallest
// first. They are found by the model alone, which saves most builds of a shrinking. Not all need be valid.
func (d Departure) Slices(ctx context.Context) []model.Program {
	selectors, classes, begun := map[string]bool{}, map[string]bool{}, map[model.Impl]bool{}
	for _, s := range d.log.Steps[:min(len(d.log.Steps), len(d.earlierSteps())+1)] {
		selectors[s.Sought.Sel.Name], classes[s.Sought.Class], classes[s.Receiver.Text], classes[s.Result.Text] = true, true, true, true
	}
	for _, trace := range []model.Trace{d.trace, d.log.Trace} {
		for _, e := range trace[:min(len(trace), d.line+1)] {
			selectors[e.Cmd], selectors[e.Impl.Sel.Name], classes[e.Class] = true, true, true
			begun[e.Impl], begun[model.Impl{Function: e.Name}] = true, true
		}
	}
	isUsed := func(class string) bool {
		for used := range classes {
			if used == class || inherits(d.program, used, class) {
				return true
			}
		}
		return class == model.Root
	}
	idle := d.withoutIdleStatements(ctx)
	lean := without(idle, func(*model.Def) bool { return false }, func(_ *model.Def, m model.Method) bool { return !selectors[m.Sel.Name] && m.Sel != model.Load })
	leaner := without(lean, func(def *model.Def) bool {
		if def.IsConstructor() {
			return !begun[model.Impl{Function: def.Constructor}]
		}
		return !isUsed(def.Class)
	}, func(def *model.Def, m model.Method) bool { return m.Sel == model.Load && !begun[def.Impl(m)] })
	leanest := without(leaner, func(*model.Def) bool { return false }, func(def *model.Def, m model.Method) bool {
		return m.Sel == model.Initialize && (d.want == nil || m.Sel.Name != d.want.Cmd) && (d.got == nil || m.Sel.Name != d.got.Cmd)
	})
	return []model.Program{leanest, leaner, lean, idle}
}

// without also drops the categories that are left empty.
func without(p model.Program, dropsDef func(*model.Def) bool, dropsMethod func(*model.Def, model.Method) bool) model.Program {
	p = p.Clone()
	for def := range p.Defs() {
		def.Methods = slices.DeleteFunc(def.Methods, func(m model.Method) bool { return dropsMethod(def, m) })
	}
	for file := range p.Files() {
		file.Defs = slices.DeleteFunc(file.Defs, func(def model.Def) bool { return dropsDef(&def) || def.IsCategory() && len(def.Methods) == 0 })
	}
	for i := range p.Images {
		p.Images[i].Files = slices.DeleteFunc(p.Images[i].Files, func(f model.File) bool { return len(f.Defs)+len(f.Functions)+len(f.Variables)+len(f.Protocols) == 0 })
	}
	return p
}

// withoutIdleStatements leaves out those that, by the model, do nothing before the departure.
func (d Departure) withoutIdleStatements(ctx context.Context) model.Program {
	p := d.program.Clone()
	isIdle := func() bool {
		process, err := objc4.Launch(ctx, p, objc4.Options{Valid: true, Follow: d.trace})
		if err != nil {
			return false
		}
		other := d
		other.log = process.Log()
		at := d.log.Trace.FirstDifference(other.log.Trace)
		return (at < 0 || at > d.line) && other.work() == d.work()
	}
	for body := range p.Bodies() {
		if ctx.Err() != nil {
			break
		}
		whole := *body
		if *body = nil; len(whole) == 0 || !declares(whole) && isIdle() {
			continue
		}
		for i := len(whole) - 1; i >= 0; i-- {
			if *body = slices.Concat(whole[:i], whole[i+1:]); !declares(whole[i:i+1]) && isIdle() {
				whole = *body
			}
		}
		*body = whole
	}
	return p
}

// declares is true of statements that others may need in order to compile.
func declares(body []model.Stmt) bool {
	return slices.ContainsFunc(body, func(s model.Stmt) bool {
		switch s.(type) {
		case model.Declare, model.ReturnStmt:
			return true
		default:
			return false
		}
	})
}

// work counts the steps before the departure that ask something of the runtime.
func (d Departure) work() (steps int) {
	for _, s := range d.earlierSteps() {
		if s.Kind == model.StepMessage || s.Kind == model.StepLookup || s.Kind == model.StepChange || s.Kind == model.StepWrite {
			steps++
		}
	}
	return steps
}
