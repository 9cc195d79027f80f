package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// opening makes a program in which what stands between the app and the awaited places is unknown.
type opening struct {
	*auditor
	outline *outline.Outline
	force   force
	// isOnWay has the routines with an awaited place, and their callers.
	isOnWay map[*outline.Routine]bool

	program model.Program
	// files are those in which a condition was opened.
	files map[string]bool
}

// longestWay bounds the routines that are opened beside those with a place.
const longestWay = 300

func (a *auditor) open(o *outline.Outline, f force) *opening {
	op := &opening{auditor: a, outline: o, force: f, isOnWay: map[*outline.Routine]bool{}, program: o.Program.Clone(), files: map[string]bool{}}
	way := a.awaited(o)
	for _, r := range way {
		op.isOnWay[r] = true
	}
	for i, most := 0, len(way)+longestWay; i < len(way); i++ {
		for _, caller := range o.Callers(way[i]) {
			if len(way) < most && !op.isOnWay[caller] {
				way, op.isOnWay[caller] = append(way, caller), true
			}
		}
	}
	for _, r := range way {
		op.rewrite(r)
	}
	return op
}

// rewrite also lets the app call a static function.
func (op *opening) rewrite(r *outline.Routine) {
	body := model.Rewriter{
		Stmt: func(s model.Stmt) model.Stmt { return op.statement(s, r) },
		Expr: func(e model.Expr) model.Expr { return op.expression(e, r) },
	}.Body(r.Body)
	files := op.program.Images[r.File.Image.Index].Files
	switch r.Kind {
	case outline.Function:
		f := &files[r.File.Index].Functions[r.Index]
		f.Body, f.Static = body, f.Static && op.outline.HasNamesake(r)
	case outline.Method:
		files[r.Def.File.Index].Defs[r.Def.Index].Methods[r.Index].Body = body
	case outline.Constructor:
		files[r.File.Index].Defs[r.Def.Index].Body = body
	case outline.Variable:
	}
}

func (op *opening) statement(stmt model.Stmt, r *outline.Routine) model.Stmt {
	open := func(e model.Expr) model.Expr {
		op.files[r.File.Name] = true
		return model.Unknown{Operands: []model.Expr{e}}
	}
	switch s := stmt.(type) {
	case model.If:
		sides := op.outline.SidesIn(r)[s.Pos]
		_, isConstant := s.Cond.(model.Number)
		if slices.ContainsFunc(slices.Concat(sides.Then, sides.Else), op.isAwaited) && (op.force == openAll && !isConstant || testsState(s.Cond, r)) {
			s.Cond = open(s.Cond)
		}
		return s
	case model.While:
		if op.force == openAll && op.holdsAwaited(s.Body, r) {
			s.Cond = open(s.Cond)
		}
		return s
	case model.ForIn:
		if op.force == openAll && op.holdsAwaited(s.Body, r) {
			s.Collection = open(s.Collection)
		}
		return s
	default:
		return stmt
	}
}

func (op *opening) isAwaited(g *outline.Goal) bool {
	if g.Place != nil {
		return op.awaitsPlace(op.whole.PlaceAt(g.Place.Site()))
	}
	return slices.ContainsFunc(g.Callees, func(callee *outline.Routine) bool { return op.isOnWay[callee] })
}

func (op *opening) isAwaitedAt(pos model.Pos, r *outline.Routine) bool {
	site := r.Site()
	site.Pos = pos
	return op.awaitsPlace(op.whole.PlaceAt(site))
}

func (op *opening) holdsAwaited(body []model.Stmt, r *outline.Routine) bool {
	for node := range model.Nodes(body) {
		if call, ok := node.(model.FunctionCall); ok && op.isAwaitedAt(call.Pos, r) {
			return true
		}
		if message, ok := node.(model.Message); ok && op.isAwaitedAt(message.Pos, r) {
			return true
		}
	}
	return false
}

// expression calls a block with an awaited place where it is made. It takes an argument of an awaited place for unknown where it is state that nobody has set.
func (op *opening) expression(expr model.Expr, r *outline.Routine) model.Expr {
	switch e := expr.(type) {
	case model.Message:
		if op.isAwaitedAt(e.Pos, r) {
			e.Args = orUnknown(e.Args)
		}
		return e
	case model.FunctionCall:
		name, _ := e.Function.(model.FunctionRef)
		if findsMethod := name == "class_getInstanceMethod" || name == "class_getClassMethod"; op.isAwaitedAt(e.Pos, r) || findsMethod && op.awaitsRun(r) {
			e.Args = orUnknown(e.Args)
		}
		return e
	case model.Block:
		// Whoever gets the block may keep it for a time that never comes.
		if op.force == openAll && op.holdsAwaited(e.Body, r) {
			op.files[r.File.Name] = true
			return model.Binary{Op: model.Comma, Left: model.FunctionCall{Function: e, Args: judge.Unknowns(len(e.Params))}, Right: model.Block{Number: e.Number}}
		}
		return e
	default:
		return expr
	}
}

// orUnknown goes by names, as an implementation that nobody has saved must stay null: an unknown one would pass for a hook.
func orUnknown(args []model.Expr) []model.Expr {
	args = slices.Clone(args)
	for i, arg := range args {
		if namesTarget.MatchString(stateName(arg)) {
			args[i] = model.Conditional{Cond: arg, Else: model.Unknown{}}
		}
	}
	return args
}

var namesTarget = regexp.MustCompile(`(class|cls|clazz|klass|target|object|delegate)$`)

// testsState is true of a condition on what the app may have set. It is false of one
// that asks the runtime, and of a flag by which the routine makes sure that it runs once.
func testsState(cond model.Expr, r *outline.Routine) bool {
	locals, raised := map[model.Var]model.Expr{}, map[string]bool{}
	for node := range model.Nodes(r.Body) {
		switch n := node.(type) {
		case model.Declare:
			locals[model.Var(n.Name)] = n.Value
		case model.Assign:
			raised[stateName(n.To)] = raised[stateName(n.To)] || isYes(n.Value)
		case model.Message:
			if property, isSetter := strings.CutPrefix(strings.TrimSuffix(n.Sel, ":"), "set"); isSetter && len(n.Args) == 1 && isYes(n.Args[0]) {
				raised[stateName(model.Var(property))] = true
			}
		default:
		}
	}
	readsState, isClosed := false, false
	var read func(model.Expr)
	read = func(e model.Expr) {
		name, _ := e.(model.Var)
		switch value := locals[name]; {
		case value != nil:
			locals[name] = model.Nil{}
			read(value)
		case asksRuntime(e) || stateName(e) != "" && raised[stateName(e)]:
			isClosed = true
		case stateName(e) != "":
			readsState = readsState || name != model.SelfVar
		default:
			model.EachChild(e, func([]model.Stmt) {}, read)
		}
	}
	read(cond)
	return readsState && !isClosed
}

func isYes(e model.Expr) bool {
	n, _ := e.(model.Number)
	return n == 1
}

// stateName is the same for a variable, an instance variable and a property of one name. It is empty for what holds no state.
func stateName(e model.Expr) string {
	name := ""
	switch e := e.(type) {
	case model.Var:
		name = string(e)
	case model.Member:
		name = e.Name
	case model.Message:
		name = e.Sel
	case model.FunctionCall:
		function, _ := e.Function.(model.FunctionRef)
		name = string(function)
	default:
	}
	return strings.TrimPrefix(strings.ToLower(strings.TrimLeft(name, "_")), "is")
}

func asksRuntime(e model.Expr) bool {
	switch e := e.(type) {
	case model.FunctionCall:
		name, _ := e.Function.(model.FunctionRef)
		_, isRuntimes := model.RuntimeFunctionNamed(string(name))
		return isRuntimes && name != "objc_getAssociatedObject" || name == "NSClassFromString" || name == "__isPlatformVersionAtLeast"
	case model.Message:
		return model.RootImplements(model.Minus(e.Sel)) || model.RootImplements(model.Plus(e.Sel))
	default:
		return false
	}
}
