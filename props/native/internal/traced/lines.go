package traced

import (
	"slices"
	"strconv"

	"github.com/objcspec/objcspec/model"
)

// Code that prints a line keeps its level of indentation in this variable.
const level model.Var = "trace_level"

// tracer adds the calls that print lines to the code of one file.
type tracer struct {
	// cleanup, if set, closes a level when its variable's scope ends. Else a call does, before each return.
	cleanup model.Expr
}

// tracerFor uses a cleanup where code can still run after a return: a -dealloc, a @finally or a pool's end.
func tracerFor(file model.File) tracer {
	nodes := programOf(file).Nodes()
	if file.Memory != model.NeverFreed || has[model.Try](nodes) || has[model.Pool](nodes) {
		return tracer{model.FunctionRef("trace_leave")}
	}
	return tracer{}
}

// addLines makes the methods, constructors and blocks of a file print their lines, and main too.
func addLines(file *model.File, inExecutable bool) {
	t := tracerFor(*file)
	for i := range file.Defs {
		d := &file.Defs[i]
		if d.IsConstructor() {
			d.Body = t.openLevel(model.CallOf("trace_function", model.CString("constructor "+d.Constructor)), t.inBlocks(model.Impl{Function: d.Constructor}, d.Body))
		}
		for j, m := range d.Methods {
			own := t
			if file.Memory == model.ARC && m.Sel == model.Minus("dealloc") {
				own.cleanup = model.FunctionRef("trace_leave_after_super")
			}
			d.Methods[j].Body = own.asImplementation(d.Impl(m), model.SelfVar, model.CmdVar, t.inBlocks(d.Impl(m), m.Body))
		}
	}
	for i, f := range file.Functions {
		body := t.inBlocks(model.Impl{Function: f.Name}, f.Body)
		if f.Name == "main" && inExecutable {
			// The trace's last line tells how the program ended, so its exit status is 0.
			body = t.openLevel(model.CallOf("trace_function", model.CString("main")), eachReturn(body, returnZero))
			body = append(body, model.ReturnStmt{Value: model.Number(0)})
		}
		file.Functions[i].Body = body
	}
}

func (t tracer) asImplementation(name model.Impl, self, cmd model.Expr, body []model.Stmt) []model.Stmt {
	return unlessAsked(t.openLevel(model.CallOf("trace_method", model.CString(name.String()), self, cmd), body))
}

// unlessAsked ends an implementation after its first statement if it was only asked for its name.
func unlessAsked(body []model.Stmt) []model.Stmt {
	return slices.Insert(body, 1, model.Stmt(model.If{Cond: model.Not{Of: level}, Then: []model.Stmt{model.ReturnStmt{}}}))
}

// openLevel begins a body with the call that prints its line, and closes the level on each way out.
func (t tracer) openLevel(line model.Expr, body []model.Stmt) []model.Stmt {
	if t.cleanup != nil {
		return append([]model.Stmt{model.Declare{Name: string(level), Value: line, Cleanup: t.cleanup}}, body...)
	}
	const result = "trace_result"
	leave := call("trace_return", level)
	body = eachReturn(body, func(r model.ReturnStmt) []model.Stmt {
		switch r.Value.(type) {
		case nil, model.Nil, model.Number, model.Var:
			return []model.Stmt{leave, r}
		default:
			return []model.Stmt{model.Group{Body: []model.Stmt{
				model.Declare{Name: result, Value: r.Value}, leave, model.ReturnStmt{Value: model.Var(result)},
			}}}
		}
	})
	return slices.Concat([]model.Stmt{model.Declare{Name: string(level), Value: line}}, body, []model.Stmt{leave})
}

func returnZero(r model.ReturnStmt) []model.Stmt {
	zero := model.ReturnStmt{Value: model.Number(0)}
	if _, isNumber := r.Value.(model.Number); isNumber || r.Value == nil {
		return []model.Stmt{zero}
	}
	return []model.Stmt{model.Do{Expr: r.Value}, zero}
}

// eachReturn replaces the returns of a body, but not those of its blocks.
func eachReturn(body []model.Stmt, replace func(model.ReturnStmt) []model.Stmt) (changed []model.Stmt) {
	inner := func(body []model.Stmt) []model.Stmt { return eachReturn(body, replace) }
	for _, s := range body {
		if r, returns := s.(model.ReturnStmt); returns {
			changed = append(changed, replace(r)...)
		} else {
			changed = append(changed, model.WithChildren(s, inner, func(e model.Expr) model.Expr { return e }))
		}
	}
	return changed
}

// inBlocks lets each block of a method or function print its line, should it become an implementation.
func (t tracer) inBlocks(owner model.Impl, body []model.Stmt) []model.Stmt {
	var inBody func([]model.Stmt) []model.Stmt
	var inExpr func(model.Expr) model.Expr
	inBody = func(body []model.Stmt) (changed []model.Stmt) {
		for _, s := range body {
			changed = append(changed, model.WithChildren(s, inBody, inExpr))
		}
		return changed
	}
	inExpr = func(e model.Expr) model.Expr {
		if once, ok := e.(model.FunctionCall); ok && isOnce(once) {
			once.Args = []model.Expr{once.Args[0], model.WithChildren(once.Args[1], inBody, inExpr)}
			return once
		}
		e = model.WithChildren(e, inBody, inExpr)
		if block, ok := e.(model.Block); ok {
			owner.Block = block.Number
			block.Body = unlessAsked(t.openLevel(model.CallOf("trace_block", model.CString(owner.String())), block.Body))
			return block
		}
		return e
	}
	return inBody(body)
}

// resumeInHandlers brings each @catch and @finally back to the depth of its @try.
func resumeInHandlers(stmt model.Stmt) model.Stmt {
	try, ok := stmt.(model.Try)
	if !ok {
		return stmt
	}
	const depth model.Var = "trace_depth_of_try"
	resume := []model.Stmt{call("trace_resume", depth)}
	try.Catches = slices.Clone(try.Catches)
	for i, c := range try.Catches {
		try.Catches[i].Body = slices.Concat(resume, c.Body)
	}
	if try.Finally != nil {
		try.Finally = slices.Concat(resume, try.Finally)
	}
	return model.Group{Body: []model.Stmt{model.Declare{Name: string(depth), Value: model.CallOf("trace_depth")}, try}}
}

// withEntryPoints gives a second entry to each function whose address is taken,
// since a function prints a line only when it begins as an implementation.
func withEntryPoints(p model.Program) model.Program {
	// A reference that is not the subject of a call is an address.
	addresses := map[string]int{}
	for node := range p.Nodes() {
		if c, isCall := node.(model.FunctionCall); isCall {
			name, _ := c.Function.(model.FunctionRef)
			addresses[string(name)]--
		} else if name, ok := node.(model.FunctionRef); ok {
			addresses[string(name)]++
		}
	}
	entered := map[model.Expr]model.Expr{}
	calledByName := map[model.Expr]model.Expr{}
	for file := range p.Files() {
		for _, f := range file.Functions {
			if addresses[f.Name] > 0 && mayBeImplementation(f) {
				name, entry := model.FunctionRef(f.Name), model.FunctionRef(entryName(f))
				entered[name], calledByName[entry] = entry, name
			}
		}
	}
	p = model.Rewriter{Expr: func(e model.Expr) model.Expr {
		if name, ok := e.(model.FunctionRef); ok && entered[name] != nil {
			return entered[name]
		}
		c, _ := e.(model.FunctionCall)
		if entry, ok := c.Function.(model.FunctionRef); ok && calledByName[entry] != nil {
			c.Function = calledByName[entry]
			return c
		}
		return e
	}}.Program(p)
	for file := range p.Files() {
		for _, f := range file.Functions {
			if entered[model.FunctionRef(f.Name)] != nil {
				file.Functions = append(file.Functions, tracerFor(*file).entryOf(f))
			}
		}
	}
	return p
}

// mayBeImplementation is false of a function that cannot take a receiver and a selector.
func mayBeImplementation(f model.Function) bool {
	takes := func(i int, types ...model.Type) bool {
		return i >= len(f.Params) || f.Params[i].Type == model.Untyped || slices.Contains(types, f.Params[i].Type)
	}
	return takes(0, model.ObjectType, model.ClassType) && takes(1, model.SelectorType)
}

const entrySuffix = "_as_implementation"

func entryName(f model.Function) string { return f.Name + entrySuffix }

func (t tracer) entryOf(f model.Function) model.Function {
	params := []model.Param{{Name: "receiver", Type: model.ObjectType}, {Name: "selector", Type: model.SelectorType}}
	var args []model.Expr
	for i, param := range f.Params {
		if i >= len(params) {
			params = append(params, model.Param{Name: "argument" + strconv.Itoa(i-1), Type: param.Type})
		}
		args = append(args, model.Var(params[i].Name))
	}
	body := []model.Stmt{call(f.Name, args...)}
	if f.Result != model.VoidType {
		body[0] = model.ReturnStmt{Value: model.CallOf(f.Name, args...)}
	}
	body = t.asImplementation(model.Impl{Function: f.Name}, model.Var("receiver"), model.Var("selector"), body)
	return model.Function{Name: entryName(f), Static: f.Static, Params: params, Result: f.Result, Body: body}
}
