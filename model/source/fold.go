package source

import (
	"math"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// fold evaluates an operator whose operands are numbers, as #if and enum need.
// It returns any other expression as it is.
func fold(expr model.Expr) model.Expr {
	switch e := expr.(type) {
	case model.Not:
		if of, ok := e.Of.(model.Number); ok {
			return truth(of == 0)
		}
	case model.Conditional:
		cond, ok := e.Cond.(model.Number)
		_, isConstant := numericOf(e.Then)
		if _, bothConstant := numericOf(e.Else); ok && isConstant && bothConstant {
			if cond != 0 {
				return e.Then
			}
			return e.Else
		}
	case model.Convert:
		of, isConstant := numericOf(e.Of)
		if result, ok := e.To.Convert(of, e.Unsigned); isConstant && ok {
			return result.Expr()
		}
	case model.Binary:
		left, leftOK := numericOf(e.Left)
		right, rightOK := numericOf(e.Right)
		if !leftOK || !rightOK {
			break
		}
		if result, ok := e.Op.Compute(e.In, left, right); ok {
			return result.Expr()
		}
	default:
	}
	return expr
}

func numericOf(e model.Expr) (n model.Numeric, isConstant bool) {
	switch e := e.(type) {
	case model.Number:
		return model.Numeric{Int: int64(e)}, true
	case model.Float:
		return model.Numeric{Float: float64(e), IsFloat: true}, true
	default:
		return n, false
	}
}

func truth(b bool) model.Number {
	if b {
		return 1
	}
	return 0
}

// constantInside reads a whole number that fills the brackets here, and goes past them.
func (p *parser) constantInside() (n int, known bool) {
	start, end := p.at, p.after(p.at)
	isUndeclared := func(t token) bool {
		return t.kind == identifier && t.text != "sizeof" && !isSpecifierKeyword(t.text) && p.lookUp(t.text) == nil
	}
	if end > start+len("[]") && !slices.ContainsFunc(p.tokens[start:end], isUndeclared) {
		outer := p.wantsConstant
		p.wantsConstant = true
		p.at++
		p.attempt(func() {
			p.collect(func() {
				number, isNumber := p.conditional().expr.(model.Number)
				n, known = int(number), isNumber && p.at == end-1 && 0 <= number && number <= math.MaxInt32
			})
		})
		p.wantsConstant = outer
	}
	p.at = end
	if !known {
		return 0, false
	}
	return n, true
}
