package arm64

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// context says where control goes without a goto.
type context struct {
	// next comes after the last statement.
	next *block
	// header and exit are those of the innermost loop.
	header, exit *block
	depth        int
}

// Past flatDepth, the larger side of a branch is no longer nested. Past maxDepth,
// code is opaque. With blocks inside blocks this stays within [model.MaxSyntaxDepth].
const (
	flatDepth = 12
	maxDepth  = 24
)

// structure writes the blocks as nested statements.
func (f *function) structure() []model.Stmt {
	f.lay()
	body := f.tree(f.blocks[0], context{})
	if last := len(body) - 1; last >= 0 && body[last] == (model.ReturnStmt{}) {
		return body[:last]
	}
	return body
}

// tree writes a block with all that it dominates.
func (f *function) tree(b *block, c context) []model.Stmt {
	if c.depth > maxDepth {
		return giveUp("code that is nested too deeply", b)
	}
	if b.loop != b {
		return f.withFollowers(b, c)
	}
	body := f.withFollowers(b, context{next: b, header: b, exit: firstOr(b.afterLoop, c.next), depth: c.depth + 1})
	if b.nextRound != "" {
		body = append(body, model.Label{Name: b.nextRound})
	}
	return f.chain([]model.Stmt{model.While{Cond: model.Number(1), Body: body, Pos: model.Pos{Address: b.start}}}, b.afterLoop, c)
}

func giveUp(why string, b *block) []model.Stmt {
	return append(opaqueBody(why, b.start), model.ReturnStmt{})
}

func firstOr(blocks []*block, otherwise *block) *block {
	if len(blocks) == 0 {
		return otherwise
	}
	return blocks[0]
}

func (f *function) withFollowers(b *block, c context) []model.Stmt {
	inner := c
	inner.next = firstOr(b.followers, c.next)
	return f.chain(f.basicBlock(b, inner), b.followers, c)
}

func (f *function) chain(body []model.Stmt, blocks []*block, c context) []model.Stmt {
	for i, b := range blocks {
		if b.label != "" {
			body = append(body, model.Label{Name: b.label})
		}
		inner := c
		inner.next = firstOr(blocks[i+1:], c.next)
		if b.label != "" || !endsInJump(body) || !b.onlyReturns() {
			body = append(body, f.tree(b, inner)...)
		}
	}
	return body
}

func (f *function) basicBlock(b *block, c context) []model.Stmt {
	f.block = b
	w := writer{function: f, inLoop: b.loop != nil}
	for _, e := range b.effects {
		w.write(e)
	}
	isChoice := b.exits[0] != nil && b.exits[1] != nil
	var outcome model.Expr
	if isChoice || b.returns() && b.outcome.kind != undefined {
		outcome = w.expr(b.outcome, true)
	}
	w.flush()
	switch {
	case isChoice:
		return append(w.statements, f.choice(b, outcome, c)...)
	case b.returns():
		return append(w.statements, model.ReturnStmt{Value: outcome})
	case b.exits[0] != nil:
		return append(w.statements, f.jump(b, 0, c)...)
	}
	return append(w.statements, f.jump(b, 1, c)...)
}

func (b *block) returns() bool { return b.exits == [2]*state{} }

// onlyReturns is true of a block that is cheaper to repeat than to jump to.
func (b *block) onlyReturns() bool { return b.returns() && len(b.effects) == 0 }

func (f *function) jump(from *block, successor int, c context) []model.Stmt {
	w, to := writer{function: f}, from.successors[successor]
	w.writeCopies(from.copies[successor])
	isBack := to.order <= from.order
	switch {
	case isBack && !to.dominates(from):
		return giveUp("a jump into a loop", to)
	case to.inPlace && !isBack:
		return append(w.statements, f.tree(to, c)...)
	case to == c.next:
		return w.statements
	case to == c.header:
		return append(w.statements, model.Continue{})
	case to == c.exit:
		return append(w.statements, model.Break{})
	case to.onlyReturns():
		return append(w.statements, f.basicBlock(to, c)...)
	case isBack:
		to.nextRound = fmt.Sprintf("next_%d", to.order)
		return append(w.statements, model.Goto{Label: to.nextRound})
	}
	to.label = fmt.Sprintf("label_%d", to.order)
	return append(w.statements, model.Goto{Label: to.label})
}
