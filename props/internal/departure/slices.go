package departure

import (
	"context"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// Slices are much smaller programs that may well depart in the same way, the smallest
// first. They are found by the model alone, which saves most builds of a shrinking.
func (d Departure) Slices(ctx context.Context) []model.Program {
	p := d.withoutIdleStatements(ctx)
	used := map[string]bool{model.Load.Name: true, model.Initialize.Name: true}
	for _, s := range d.log.Steps[:min(len(d.log.Steps), len(d.earlierSteps())+1)] {
		used[s.Sought.Sel.Name] = true
	}
	for _, e := range []*model.Event{d.want, d.got} {
		if e != nil {
			used[e.Cmd], used[e.Impl.Sel.Name] = true, true
		}
	}
	fewerMethods := p.Clone()
	for def := range fewerMethods.Defs() {
		def.Methods = slices.DeleteFunc(def.Methods, func(m model.Method) bool { return !used[m.Sel.Name] })
	}
	fewerCategories := fewerMethods.Clone()
	for file := range fewerCategories.Files() {
		file.Defs = slices.DeleteFunc(file.Defs, func(def model.Def) bool { return def.IsCategory() && len(def.Methods) == 0 })
	}
	return slices.DeleteFunc([]model.Program{fewerCategories, fewerMethods, p}, func(p model.Program) bool { return p.Validate() != nil })
}

// withoutIdleStatements leaves out those that, by the model, do nothing before the departure.
func (d Departure) withoutIdleStatements(ctx context.Context) model.Program {
	p := d.program.Clone()
	isIdle := func() bool {
		process, err := objc4.Launch(ctx, p, objc4.Options{Follow: d.trace})
		if err != nil {
			return false
		}
		other := d
		other.log = process.Log()
		at := d.log.Trace.FirstDifference(other.log.Trace)
		return (at < 0 || at > d.line) && other.work() == d.work()
	}
	for body := range p.Bodies() {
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
