package source

import "github.com/objcspec/objcspec/model"

// switchStatement writes a switch as a row of ifs that jump to labels.
func (p *parser) switchStatement() {
	p.at++
	name := p.freshName("switched")
	p.expect("(")
	tested := p.operandOrOpaque()
	p.expect(")")
	value := operand{expr: model.Var(name), typ: scalarType(tested.promoted())}
	p.emit(p.localOf(name, value.typ.qualified(model.Unowned.String()), tested.expr))
	outer, end := p.code.breaks, p.newJump("end")
	p.code.breaks = end
	otherwise := end
	var tests []model.Stmt
	p.expect("{")
	body := p.collect(func() {
		for !p.accept("}") {
			if !p.is("case") && !p.is("default") {
				p.statementOrOpaque()
				continue
			}
			label, pos := p.newJump("case"), p.pos()
			label.used = true
			if p.accept("default") {
				otherwise = label
			} else {
				tests = append(tests, model.If{Cond: p.caseTest(value), Then: []model.Stmt{label.statement}, Pos: pos})
			}
			p.expect(":")
			p.land(label)
		}
	})
	p.code.breaks = outer
	p.emit(tests...)
	p.take(otherwise)
	p.emit(body...)
	p.land(end)
}

func (p *parser) caseTest(value operand) model.Expr {
	pos := p.pos()
	p.expect("case")
	compare := func(op model.Operator, with operand) operand {
		return combine(op, value, operand{expr: converted(with, value.typ), typ: value.typ}, model.Pos{})
	}
	low := p.conditional()
	if !p.accept("...") {
		return compare(model.Equal, low).expr
	}
	return combine(model.And, compare(model.GreaterOrEqual, low), compare(model.LessOrEqual, p.conditional()), pos).expr
}
