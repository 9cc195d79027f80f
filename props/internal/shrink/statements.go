package shrink

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// replacer says what could stand in the place of a body, a statement or an
// expression. Any of the three may be left out.
type replacer struct {
	body func([]model.Stmt) [][]model.Stmt
	stmt func(model.Stmt) [][]model.Stmt
	expr func(model.Expr) []model.Expr
}

// edits makes one edit for each replacement, however deep it lies.
func (r replacer) edits(p model.Program) []edit {
	var edits []edit
	for n, body := range slices.Collect(p.Bodies()) {
		for _, variant := range r.ofBody(*body) {
			edits = append(edits, func(p *model.Program) { *slices.Collect(p.Bodies())[n] = variant })
		}
	}
	return edits
}

func (r replacer) ofBody(body []model.Stmt) [][]model.Stmt {
	var all [][]model.Stmt
	if r.body != nil {
		all = r.body(body)
	}
	// The last comes first, since a statement may need the declarations before it.
	for i, s := range slices.Backward(body) {
		var options [][]model.Stmt
		if r.stmt != nil {
			options = r.stmt(s)
		}
		for _, changed := range ofChildren(r, s) {
			options = append(options, []model.Stmt{changed})
		}
		for _, option := range options {
			all = append(all, slices.Concat(body[:i], option, body[i+1:]))
		}
	}
	return all
}

func (r replacer) ofExpr(e model.Expr) []model.Expr {
	if r.expr == nil {
		return ofChildren(r, e)
	}
	return append(r.expr(e), ofChildren(r, e)...)
}

// ofChildren gives copies of node, each with one replacement in one child.
func ofChildren[N model.Node](r replacer, node N) []N {
	var all []N
	bodies, exprs := 0, 0
	model.EachChild(node, func(body []model.Stmt) {
		for _, variant := range r.ofBody(body) {
			all = append(all, model.WithChildren(node, replaceNth(bodies, variant), unchanged))
		}
		bodies++
	}, func(e model.Expr) {
		for _, variant := range r.ofExpr(e) {
			all = append(all, model.WithChildren(node, unchanged, replaceNth(exprs, variant)))
		}
		exprs++
	})
	return all
}

func unchanged[T any](child T) T { return child }

// replaceNth returns a function that gives the replacement on its nth call, counting from 0.
func replaceNth[T any](n int, replacement T) func(T) T {
	calls := 0
	return func(child T) T {
		calls++
		if calls == n+1 {
			return replacement
		}
		return child
	}
}

func emptyBodies(p model.Program) []edit {
	return replacer{body: func(body []model.Stmt) [][]model.Stmt {
		if len(body) < 2 {
			return nil
		}
		return [][]model.Stmt{nil}
	}}.edits(p)
}

func removeStatements(p model.Program) []edit {
	return replacer{stmt: func(model.Stmt) [][]model.Stmt { return [][]model.Stmt{nil} }}.edits(p)
}

// removePairs removes neighbours that undo each other, as two exchanges do.
func removePairs(p model.Program) []edit {
	return replacer{body: func(body []model.Stmt) (shorter [][]model.Stmt) {
		for i := range len(body) - 1 {
			shorter = append(shorter, slices.Concat(body[:i], body[i+2:]))
		}
		return shorter
	}}.edits(p)
}

// simplifyStatements drops a guard or a loop, keeps only the calls of a statement,
// or sends a message that needs no method.
func simplifyStatements(p model.Program) []edit {
	return replacer{stmt: simplerStatements, expr: simplerExpressions}.edits(p)
}

func simplerStatements(s model.Stmt) [][]model.Stmt {
	var simpler [][]model.Stmt
	model.EachChild(s, func(body []model.Stmt) { simpler = append(simpler, body) }, func(model.Expr) {})
	switch s := s.(type) {
	case model.IfSelf:
		return append(simpler, append([]model.Stmt{touch(s.Class)}, s.Body...))
	case model.Send:
		if s != touch(s.To) {
			return [][]model.Stmt{{touch(s.To)}}
		}
	case model.Try:
		for i := range s.Catches {
			simpler = append(simpler, []model.Stmt{model.Try{Body: s.Body, Catches: without(s.Catches, i), Finally: s.Finally}})
		}
	case model.Do:
		return callsInside(s.Expr)
	default:
	}
	return append(simpler, callsInside(s)...)
}

// callsInside has a statement for each outermost call or message below node, and the body of each such block.
func callsInside(node model.Node) (bodies [][]model.Stmt) {
	model.EachChild(node, func([]model.Stmt) {}, func(e model.Expr) {
		switch e := e.(type) {
		case model.Message, model.FunctionCall:
			bodies = append(bodies, []model.Stmt{model.Do{Expr: e}})
		case model.Block:
			bodies = append(bodies, e.Body)
		default:
			bodies = append(bodies, callsInside(e)...)
		}
	})
	return bodies
}

// simplerExpressions keeps to operands of the expression's own type, so that the code still compiles.
func simplerExpressions(e model.Expr) []model.Expr {
	switch e := e.(type) {
	case model.Conditional:
		if e.Then == nil {
			return []model.Expr{e.Cond, e.Else}
		}
		return []model.Expr{e.Then, e.Else}
	case model.Binary:
		if e.Op == model.And || e.Op == model.Or {
			return []model.Expr{e.Left, e.Right}
		}
	default:
	}
	return nil
}

func touch(class string) model.Send { return model.Send{To: class, Sel: model.Plus("class")} }

// deleteStatements removes every statement that equals one of those given,
// which have no bodies.
func deleteStatements(p *model.Program, doomed ...model.Stmt) {
	*p = p.Without(func(s model.Stmt) bool { return slices.Contains(doomed, s) })
}
