package faults

import (
	"go/ast"
	"go/token"
	"strconv"
)

// These are the sixteen mutation operators that go-mutesting documents
// (github.com/avito-tech/go-mutesting), all of them and no others. That tool builds
// and tests each mutant apart; here they all go into one build.

// edit puts text in place of the source between two positions.
type edit struct {
	from, to token.Pos
	text     string
}

// mutation is what one operator does to one node.
type mutation struct {
	// change says what becomes of the node, for people.
	change string
	node   ast.Node
	edits  []edit
}

// swaps has, for each token, all that the operators arithmetic/base, bitwise,
// assign_invert and assignment, conditional/negated, expression/comparison and loop/break make of it.
var swaps = map[token.Token][]string{
	token.ADD: {"-"}, token.SUB: {"+"}, token.MUL: {"/"}, token.QUO: {"*"}, token.REM: {"*"},
	token.AND: {"|"}, token.OR: {"&"}, token.XOR: {"&"}, token.AND_NOT: {"&"}, token.SHR: {"<<"}, token.SHL: {">>"},
	token.ADD_ASSIGN: {"-=", "="}, token.SUB_ASSIGN: {"+=", "="}, token.MUL_ASSIGN: {"/=", "="}, token.QUO_ASSIGN: {"*=", "="}, token.REM_ASSIGN: {"*=", "="},
	token.AND_ASSIGN: {"="}, token.OR_ASSIGN: {"="}, token.XOR_ASSIGN: {"="}, token.SHL_ASSIGN: {"="}, token.SHR_ASSIGN: {"="}, token.AND_NOT_ASSIGN: {"="},
	token.GTR: {"<=", ">="}, token.LSS: {">=", "<="}, token.GEQ: {"<", ">"}, token.LEQ: {">", "<"}, token.EQL: {"!="}, token.NEQ: {"=="},
	token.BREAK: {"continue"}, token.CONTINUE: {"break"},
}

func mutationsOf(node ast.Node) (all []mutation) {
	add := func(change string, of ast.Node, edits ...edit) { all = append(all, mutation{change, of, edits}) }
	swap := func(at token.Pos, old token.Token) {
		for _, text := range swaps[old] {
			add("with "+text, node, edit{at, at + token.Pos(len(old.String())), text})
		}
	}
	// What is taken out stays in the text, so that its variables are still used.
	around := func(first, last ast.Node, before, after string) []edit {
		return []edit{{first.Pos(), first.Pos(), before}, {last.End(), last.End(), after}}
	}
	empty := func(change string, head ast.Node, body []ast.Stmt) {
		if len(body) > 0 {
			add(change, head, around(body[0], body[len(body)-1], "if false {", "}")...)
		}
	}
	remove := func(body []ast.Stmt) {
		for _, s := range body {
			if isRemovable(s) {
				add("removed", s, around(s, s, "if false {", "}")...)
			}
		}
	}
	switch n := node.(type) {
	case *ast.BinaryExpr:
		swap(n.OpPos, n.Op)
		for _, term := range []ast.Expr{n.X, n.Y} { // expression/remove
			if n.Op == token.LAND {
				add("taken as true", term, around(term, term, "(true || ", ")")...)
			} else if n.Op == token.LOR {
				add("taken as false", term, around(term, term, "(false && ", ")")...)
			}
		}
	case *ast.AssignStmt:
		swap(n.TokPos, n.Tok)
	case *ast.BranchStmt:
		swap(n.TokPos, n.Tok)
	case *ast.BasicLit: // numbers/incrementer and decrementer
		if value, err := strconv.ParseFloat(n.Value, 64); err == nil {
			for _, other := range []float64{value + 1, value - 1} {
				text := strconv.FormatFloat(other, 'f', -1, 64)
				add("made "+text, n, edit{n.Pos(), n.End(), "(" + text + ")"})
			}
		}
	case *ast.IfStmt: // branch/if and else
		empty("does nothing", n.Cond, n.Body.List)
		if otherwise, ok := n.Else.(*ast.BlockStmt); ok {
			empty("has no else", n.Cond, otherwise.List)
		}
	case *ast.CaseClause: // branch/case
		empty("does nothing", n, n.Body)
		remove(n.Body)
	case *ast.BlockStmt:
		remove(n.List)
	case *ast.ForStmt: // loop/condition
		if n.Cond != nil {
			add("never loops", n.Cond, around(n.Cond, n.Cond, "false && (", ")")...)
		}
	case *ast.RangeStmt: // loop/range_break
		add("never loops", n, edit{n.Body.Lbrace + 1, n.Body.Lbrace + 1, " break;"})
	}
	return all
}

// isRemovable is for statement/remove.
func isRemovable(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Tok != token.DEFINE
	case *ast.ExprStmt, *ast.IncDecStmt:
		return true
	}
	return false
}
