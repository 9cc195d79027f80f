package source

import (
	"github.com/objcspec/objcspec/model"
)

// operand is an expression with its type, as far as that is known.
type operand struct {
	expr model.Expr
	typ  cType
	// setter is set if expr is the message that a dot or a subscript stands for.
	setter string
	// place is set if expr converts what a place holds.
	place model.Expr
}

// unknown is an unknown value that evaluates the given expressions.
func unknown(operands ...model.Expr) model.Expr { return unknownBecause("", model.Pos{}, operands...) }

// unknownBecause says why. An operand that is unknown already has the better reason.
func unknownBecause(cause string, pos model.Pos, operands ...model.Expr) model.Expr {
	var kept []model.Expr
	for _, e := range operands {
		switch e := e.(type) {
		case model.Number, model.Float, model.Nil, model.String, model.CString:
		case model.Unknown:
			if e.Cause != "" {
				cause, pos = e.Cause, e.Pos
			}
			if len(e.Operands) > 0 {
				kept = append(kept, e)
			}
		default:
			kept = append(kept, e)
		}
	}
	return model.Unknown{Operands: kept, Cause: cause, Pos: pos}
}

func (p *parser) expression() operand {
	depth := p.depth
	left := p.assignment()
	for p.accept(",") {
		p.descend()
		right := p.assignment()
		left = operand{expr: sequence(left.expr, right.expr), typ: right.typ.decayed()}
	}
	p.depth = depth
	return left
}

func sequence(first, then model.Expr) model.Expr {
	return model.Binary{Op: model.Comma, Left: first, Right: then}
}

func (p *parser) conditional() operand {
	cond := p.binary(1)
	if !p.is("?") {
		return cond
	}
	pos, then := p.pos(), operand{typ: cond.typ}
	p.at++
	p.descend()
	p.code.mayBeSkipped++
	if !p.is(":") {
		then = p.expression()
	}
	p.expect(":")
	otherwise := p.assignment()
	p.code.mayBeSkipped--
	p.depth--
	return choice(cond.expr, then, otherwise, pos)
}

// binaryOperator returns 0 as the precedence of what is no binary operator.
func binaryOperator(text string) (op model.Operator, precedence int) {
	found := binaryOperators[text]
	return found.op, found.precedence
}

var binaryOperators = map[string]struct {
	op         model.Operator
	precedence int
}{
	"||": {model.Or, 1}, "&&": {model.And, 2}, "|": {model.BitOr, 3}, "^": {model.BitXor, 4}, "&": {model.BitAnd, 5},
	"==": {model.Equal, 6}, "!=": {model.NotEqual, 6},
	"<": {model.Less, 7}, "<=": {model.LessOrEqual, 7}, ">": {model.Greater, 7}, ">=": {model.GreaterOrEqual, 7},
	"<<": {model.ShiftLeft, 8}, ">>": {model.ShiftRight, 8}, "+": {model.Add, 9}, "-": {model.Subtract, 9},
	"*": {model.Multiply, 10}, "/": {model.Divide, 10}, "%": {model.Remainder, 10},
}

func (p *parser) binary(lowest int) operand {
	depth := p.depth
	left := p.unary()
	for p.token().kind == punctuator {
		op, precedence := binaryOperator(p.token().text)
		if precedence < lowest {
			break
		}
		pos := p.pos()
		p.at++
		p.descend()
		p.code.mayBeSkipped++
		left = combine(op, left, p.binary(precedence+1), pos)
		p.code.mayBeSkipped--
	}
	p.depth = depth
	return left
}

func (p *parser) unary() operand {
	p.descend()
	result := p.prefixed()
	p.depth--
	return result
}

func (p *parser) prefixed() operand {
	start, pos := p.at, p.pos()
	switch text := p.token().text; text {
	case "(":
		if p.startsCast() {
			return p.cast()
		}
	case "static_cast", "reinterpret_cast", "const_cast", "dynamic_cast":
		p.at = p.afterAngles(p.at + 1)
		return p.suffixed(start, operand{expr: p.primary().expr})
	case "sizeof", "_Alignof", "alignof", "__alignof__":
		return p.sizeOf()
	case "!", "-", "+", "~", "*", "&":
		p.at++
		return p.applyPrefix(text, p.unary())
	case "++", "--":
		p.at++
		target := p.unary()
		return p.update(target, text[:1], intOperand(1), pos, p.isWholeStatement(start))
	}
	return p.postfix()
}

func (p *parser) applyPrefix(operator string, of operand) operand {
	switch operator {
	case "!":
		return operand{expr: fold(model.Not{Of: of.expr}), typ: intType}
	case "-":
		return negated(of)
	case "~":
		return combine(model.BitXor, of, intOperand(-1), model.Pos{})
	case "*":
		return p.dereference(of)
	case "&":
		return addressOf(of)
	}
	return operand{expr: of.expr, typ: scalarType(of.promoted())}
}
