package arm64

import (
	"slices"
	"strconv"

	"github.com/objcspec/objcspec/model"
)

// writer turns the effects of a basic block into statements. A result that is
// read once, by what comes next, is written in place of its variable.
type writer struct {
	*function
	inLoop     bool
	statements []model.Stmt
	// waiting are results that may yet be written in place, the latest last.
	waiting []waiting
	// depth is how many results are nested in the expression being written.
	depth int
}

type waiting struct {
	variable *variable
	expr     model.Expr
	depth    int
}

// maxNestedResults keeps a statement readable.
const maxNestedResults = 3

// noResult is never read, and so never changed.
var noResult variable

func (w *writer) write(e *effect) {
	result := &noResult
	if e.result.kind == local {
		result = w.variable(e.result)
	}
	w.depth = 0
	expr := w.expr(e.of, e.statement == nil)
	if result.uses == 1 && !result.pinned && w.depth < maxNestedResults {
		w.waiting = append(w.waiting, waiting{result, expr, w.depth + 1})
		return
	}
	w.flush()
	switch {
	case e.statement != nil:
		w.statements = append(w.statements, e.statement(expr))
	case result.uses == 0:
		w.statements = append(w.statements, model.Do{Expr: expr})
	case e.begins && w.inLoop:
		// Each round has a variable of its own, which its blocks keep.
		w.statements = append(w.statements, model.Declare{Name: w.nameOf(result), Shared: true})
	case !e.begins:
		w.assign(result, expr)
	}
}

func (w *writer) flush() {
	for _, r := range w.waiting {
		w.assign(r.variable, r.expr)
	}
	w.waiting = nil
}

// assign declares the variable too, unless code outside the statement's scope may read it.
func (w *writer) assign(v *variable, expr model.Expr) {
	v.hoisted = v.hoisted || w.inLoop
	if v.hoisted || v.shared {
		w.statements = append(w.statements, model.Do{Expr: model.Assign{To: model.Var(w.nameOf(v)), Value: expr}})
	} else {
		w.statements = append(w.statements, model.Declare{Name: w.nameOf(v), Value: expr})
	}
}

// writeCopies assigns phis as if all at once.
func (w *writer) writeCopies(copies []*effect) {
	const maxCopiesCompared = 256
	var later []waiting
	for i, c := range copies {
		expr := w.expr(c.of, false)
		if len(copies) <= maxCopiesCompared && !slices.ContainsFunc(copies[i+1:], func(next *effect) bool { return w.mayRead(next.of, c.result) }) {
			w.assign(w.variable(c.result), expr)
			continue
		}
		held := &variable{hoisted: true}
		w.used = append(w.used, held)
		w.assign(held, expr)
		later = append(later, waiting{variable: w.variable(c.result), expr: model.Var(held.name)})
	}
	w.waiting = later
	w.flush()
}

func (w *writer) mayRead(v, variable value) bool {
	if v.kind == operation {
		return w.mayRead(w.operations[v.index].left, variable) || w.mayRead(w.operations[v.index].right, variable)
	}
	return v == variable || v.kind == compound
}

func (vs *values) nameOf(v *variable) string {
	if v.name == "" {
		vs.nameCount++
		v.name = "v" + strconv.Itoa(vs.nameCount)
	}
	return v.name
}

// expr writes operands from right to left, so that the waiting results that it
// takes, if it may, are still evaluated in their order.
func (w *writer) expr(v value, mayTake bool) model.Expr {
	switch v.kind {
	case local:
		last := len(w.waiting) - 1
		if !mayTake || last < 0 || w.waiting[last].variable != w.variable(v) {
			return model.Var(w.nameOf(w.variable(v)))
		}
		taken := w.waiting[last]
		w.waiting, w.depth = w.waiting[:last], max(w.depth, taken.depth)
		return taken.expr
	case operation:
		return w.operation(w.operations[v.index], mayTake)
	case compound:
		return w.term(w.terms[v.index], mayTake)
	case byref:
		if shared := w.sharedVariable(v); shared.known() && w.variable(shared).uses > 0 {
			return model.AddressOf{Of: w.expr(shared, false)}
		}
	}
	return w.constantExpr(v)
}

func (w *writer) operation(o binaryOperation, mayTake bool) model.Expr {
	if o.op == converts {
		return model.Convert{To: o.in, Of: w.expr(o.left, mayTake)}
	}
	if o.op == model.Add && o.left.kind == local && w.variable(o.left).dereferenced {
		w.assume(alignedPointerGuess)
		at := w.expr(w.inWords(o.right), mayTake)
		if o.right.kind == number && o.right.n%wordSize != 0 {
			at = withinWord
		}
		return model.AddressOf{Of: model.Index{Of: w.expr(o.left, mayTake), At: at}}
	}
	isLazy := o.op == model.And || o.op == model.Or
	right := asNumber(w.expr(o.right, mayTake && !isLazy))
	left := asNumber(w.expr(o.left, mayTake))
	switch {
	case o.op == model.Equal && o.right == constant(0):
		return model.Not{Of: left}
	case isLazy:
		return model.Binary{Op: o.op, Left: left, Right: right, Pos: model.Pos{Address: w.block.start}}
	}
	return model.Binary{Op: o.op, Left: left, Right: right, In: o.in}
}

func asNumber(e model.Expr) model.Expr {
	if _, isNil := e.(model.Nil); isNil {
		return model.Number(0)
	}
	return e
}

func (w *writer) term(t term, mayTake bool) model.Expr {
	if t.literal != nil {
		if t.literal.written == nil {
			t.literal.written = t.literal.function.writeBlock()
		}
		return t.literal.written
	}
	operands := make([]model.Expr, len(t.operands))
	for i, operand := range slices.Backward(t.operands) {
		operands[i] = w.expr(operand, mayTake && !t.lazy)
	}
	return t.build(operands)
}

// writeParameters leaves out so many at the start, and those at the end that are not read.
func (f *function) writeParameters(skipped int) []model.Param {
	var params []model.Param
	for i := skipped; i < f.parametersUsed(); i++ {
		params = append(params, model.Param{Name: f.nameOf(f.variable(f.parameters[i]))})
	}
	return params
}

func (f *function) writeBody(start uint64) []model.Stmt {
	if f.blocks == nil {
		return opaqueBody("code past the limits of size", start)
	}
	body := f.structure()
	var declarations []model.Stmt
	for _, v := range f.used {
		if v.hoisted || v.shared {
			declarations = append(declarations, model.Declare{Name: f.nameOf(v), Shared: v.shared})
		}
	}
	return append(declarations, body...)
}

func opaqueBody(why string, at uint64) []model.Stmt {
	return []model.Stmt{model.Opaque{Text: why, Pos: model.Pos{Address: at}}}
}
