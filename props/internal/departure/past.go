package departure

import (
	"context"
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// Past is the program without what departed, so that a run of it can show what lay behind.
func (d Departure) Past(ctx context.Context) (_ model.Program, ok bool) {
	p := d.program.Clone()
	switch {
	case d.starts(d.want) || d.starts(d.got):
		ok = d.postpone(&p, d.misplaced())
	case (d.got == nil || d.got.Kind == model.Crash) && d.removeSilentStatements(ctx, &p):
		ok = true
	case d.want != nil && sentByRuntime(d.want) && removeMethod(p, d.want), d.got != nil && sentByRuntime(d.got) && removeMethod(p, d.got):
		ok = true
	case d.got == nil && d.line > 0 && d.phase() != "main":
		ok = d.postpone(&p, d.trace[:d.line])
	default:
		ok = d.removeStatement(ctx, &p)
	}
	return p, ok && p.Validate() == nil
}

// misplaced are the +loads and constructors from the departure on, but for a chain of them that both runs have in one order.
func (d Departure) misplaced() (lines model.Trace) {
	rest := d.trace[d.line:]
	for i := d.line; i < len(d.log.Trace); i++ {
		e := &d.log.Trace[i]
		if !d.starts(e) || e.Kind == model.MainCall {
			continue
		}
		if at := slices.IndexFunc(rest, e.Same); at >= 0 && i > d.line {
			rest = rest[at+1:]
		} else {
			lines = append(lines, *e)
		}
	}
	if len(lines) == 0 && d.got != nil {
		return model.Trace{*d.got}
	}
	return lines
}

// postpone lets main begin with what some +loads and constructors did, since most hooks are installed there.
func (d Departure) postpone(p *model.Program, lines model.Trace) (changed bool) {
	var first []model.Stmt
	for _, e := range lines {
		def, _ := definition(*p, &e)
		switch {
		case def == nil:
			continue
		case def.IsConstructor():
			removeConstructor(*p, def)
		case e.Impl.Sel == model.Load:
			m := &def.Methods[slices.IndexFunc(def.Methods, func(m model.Method) bool { return m.Sel == model.Load })]
			m.Sel = model.Plus(fmt.Sprintf("setUp%s%s", def.Class, def.Category))
			first = append(first, model.Send{To: def.Class, Sel: m.Sel})
		default:
			continue
		}
		changed = true
	}
	if !hasMainFunction(*p) {
		p.Main = append(first, p.Main...)
	}
	return changed
}

func hasMainFunction(p model.Program) bool {
	for file := range p.Files() {
		if slices.ContainsFunc(file.Functions, func(f model.Function) bool { return f.Name == "main" }) {
			return true
		}
	}
	return false
}

func removeConstructor(p model.Program, doomed *model.Def) {
	for file := range p.Files() {
		for i := range file.Defs {
			if &file.Defs[i] == doomed {
				file.Defs = slices.Delete(file.Defs, i, i+1)
				return
			}
		}
	}
}

func removeMethod(p model.Program, e *model.Event) bool {
	def, _ := definition(p, e)
	if def != nil {
		def.Methods = slices.DeleteFunc(def.Methods, func(m model.Method) bool { return m.Sel == e.Impl.Sel })
	}
	return def != nil
}

// removeSilentStatements is for a run that ended early. It removes the statements that the model runs
// between the last line of that run and the next, and that change nothing of its trace.
func (d Departure) removeSilentStatements(ctx context.Context, p *model.Program) (removed bool) {
	differsAt := func(line int) bool {
		trace, err := objc4.RunValid(ctx, *p)
		return err == nil && d.log.Trace.FirstDifference(trace) == line
	}
	marker := []model.Stmt{model.Do{Expr: model.CallOf("NSLog", model.String("here"))}}
	for _, body := range d.openBodies(p) {
		for i := len(*body) - 1; i >= 0; i-- {
			whole := *body
			if *body = slices.Concat(whole[:i], marker, whole[i:]); !declares(whole[i]) && differsAt(d.line) {
				if *body = slices.Concat(whole[:i], whole[i+1:]); differsAt(-1) {
					removed = true
					continue
				}
			}
			*body = whole
		}
	}
	return removed
}

// removeStatement removes the one without which the model's trace stays the same for longest, but not beyond the departure.
func (d Departure) removeStatement(ctx context.Context, p *model.Program) bool {
	var best *[]model.Stmt
	var without []model.Stmt
	bestLine := -1
	for _, body := range d.openBodies(p) {
		whole := *body
		for n := 0; n < len(whole) && bestLine < d.line; n++ {
			i := n
			if d.want != nil && d.want.Kind == model.Logged {
				// The last that changes a logged line is the one that logs it. Later lines may need the others.
				i = len(whole) - 1 - n
			}
			if declares(whole[i]) {
				continue
			}
			*body = slices.Concat(whole[:i], whole[i+1:])
			trace, err := objc4.RunValid(ctx, *p)
			if line := d.log.Trace.FirstDifference(trace); err == nil && line > bestLine && line <= d.line {
				best, without, bestLine = body, *body, line
			}
		}
		*body = whole
	}
	if best != nil {
		*best = without
	}
	return best != nil
}

// openBodies are those of the calls that the model was in, the innermost first.
func (d Departure) openBodies(p *model.Program) (bodies []*[]model.Stmt) {
	line := min(d.line, len(d.log.Trace)-1)
	if d.got != nil && d.want != nil && d.got.Depth > d.want.Depth {
		line = max(0, line-1)
	}
	for s := d.step(line); s != nil; s = d.stepAt(s.Parent) {
		if s.Kind != model.StepEnter || s.Line == d.line || s.Imp == nil {
			continue
		}
		if body := bodyOf(p, s.Imp.Name); body != nil && !slices.Contains(bodies, body) {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

func bodyOf(p *model.Program, name model.Impl) *[]model.Stmt {
	name.Block = 0
	for file := range p.Files() {
		for i, f := range file.Functions {
			if f.Name == name.Function {
				return &file.Functions[i].Body
			}
		}
	}
	for def := range p.Defs() {
		if def.IsConstructor() && def.Constructor == name.Function {
			return &def.Body
		}
		for i, m := range def.Methods {
			if def.Impl(m) == name {
				return &def.Methods[i].Body
			}
		}
	}
	if name.Function == "main" {
		return &p.Main
	}
	return nil
}

// declares is true of a statement that others may need in order to compile.
func declares(s model.Stmt) bool {
	switch s.(type) {
	case model.Declare, model.ReturnStmt:
		return true
	default:
		return false
	}
}
