package arm64

import "github.com/objcspec/objcspec/model"

// choice writes a branch. On an unknown condition the interpreter enters what an
// if guards, and passes an early exit by. So the side that matters less becomes
// the exit: a failure, another round of a loop, or else the smaller side.
func (f *function) choice(b *block, condition model.Expr, c context) []model.Stmt {
	minor, major := 1, 0
	condition = asCondition(condition)
	if b.mattersLess(0) {
		minor, major, condition = 0, 1, negation(condition)
	}
	pos, inner := model.Pos{Address: b.branchPlace}, c
	inner.depth++
	guard := func(condition model.Expr, body, rest []model.Stmt) []model.Stmt {
		return append([]model.Stmt{model.If{Cond: condition, Then: body, Pos: pos}}, rest...)
	}
	if c.depth >= flatDepth || b.successors[minor].activity == failure || b.repeatsLoop(minor) {
		// With nothing to come next, the minor side ends in a jump.
		inner.next = nil
		return guard(negation(condition), f.jump(b, minor, inner), f.jump(b, major, c))
	}
	then, otherwise := f.jump(b, major, inner), f.jump(b, minor, inner)
	switch {
	case len(then)+len(otherwise) == 0:
		return effectsOf(condition)
	case endsInJump(then) && b.leavesLoop(major) && !b.leavesLoop(minor):
		// The interpreter ends a loop on unknown values by such an exit.
		return guard(condition, then, otherwise)
	case endsInJump(otherwise) || len(then) == 0:
		return guard(negation(condition), otherwise, then)
	}
	return []model.Stmt{model.If{Cond: condition, Then: then, Else: otherwise, Pos: pos}}
}

func (b *block) mattersLess(successor int) bool {
	other := 1 - successor
	switch {
	case b.repeatsLoop(successor) != b.repeatsLoop(other):
		return b.repeatsLoop(successor)
	case b.fails(successor) != b.fails(other):
		return b.fails(successor)
	}
	return b.weightOf(successor) < b.weightOf(other)
}

// repeatsLoop is true of the test at the end of a loop.
func (b *block) repeatsLoop(successor int) bool {
	return b.successors[successor] == b.loop && b.leavesLoop(1-successor)
}

func (b *block) leavesLoop(successor int) bool {
	return b.loop != nil && !b.successors[successor].isIn(b.loop)
}

func (b *block) weightOf(successor int) int {
	if to := b.successors[successor]; to.inPlace && to.order > b.order {
		return to.weight
	}
	return 0
}

func endsInJump(body []model.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	switch body[len(body)-1].(type) {
	case model.ReturnStmt, model.Goto, model.Break, model.Continue:
		return true
	default:
		return false
	}
}

// effectsOf keeps the calls in a condition that chooses nothing.
func effectsOf(e model.Expr) []model.Stmt {
	switch e := e.(type) {
	case model.Var, model.Number, model.Unknown:
		return nil
	case model.Not:
		return effectsOf(e.Of)
	case model.Convert:
		return effectsOf(e.Of)
	default:
		return []model.Stmt{model.Do{Expr: e}}
	}
}

func asCondition(e model.Expr) model.Expr {
	if test, ok := e.(model.Binary); ok && test.Op == model.NotEqual && test.Right == model.Number(0) {
		return test.Left
	}
	return e
}

func negation(e model.Expr) model.Expr {
	switch e := e.(type) {
	case model.Not:
		return e.Of
	case model.Binary:
		if opposite, has := opposites[e.Op]; has && e.Op != model.And && e.Op != model.Or {
			e.Op = opposite
			return e
		}
	default:
	}
	return model.Not{Of: e}
}
