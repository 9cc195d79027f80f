package source

import (
	"github.com/objcspec/objcspec/model"
)

// jump is a way out of a loop or a switch.
type jump struct {
	statement model.Stmt
	used      bool
}

func (p *parser) newJump(stem string) *jump {
	return &jump{statement: model.Goto{Label: p.freshName(stem)}}
}

func (p *parser) take(j *jump) {
	if j == nil {
		p.fail()
	}
	j.used = true
	p.emit(j.statement)
}

// land emits the label that a jump goes to.
func (p *parser) land(j *jump) {
	if j.used {
		p.emit(model.Label{Name: j.statement.(model.Goto).Label})
	}
}

func (p *parser) jumpStatement() {
	keyword, pos := p.token().text, p.pos()
	p.at++
	switch keyword {
	case "break":
		p.take(p.code.breaks)
	case "continue":
		p.take(p.code.continues)
	case "goto":
		p.emit(model.Goto{Label: p.word().text})
		p.code.hasGoto = true
	case "return":
		p.returnStatement()
	case "@throw":
		p.emit(model.Throw{Value: p.returned().expr, Pos: pos})
	}
	p.endStatement()
}

// returned reads the value of a return or a @throw, which may have none.
func (p *parser) returned() operand {
	if p.is(";") || p.is("}") {
		return operand{}
	}
	return p.operandOrOpaque()
}

func (p *parser) returnStatement() {
	value := p.returned()
	if value.expr == nil {
		p.emit(model.ReturnStmt{})
		return
	}
	if p.code.infersResult {
		p.code.result, p.code.infersResult = value.typ.decayed(), false
		p.code.result.ownership, p.code.result.bits = writtenOwnership{}, 0
	}
	p.emit(model.ReturnStmt{Value: converted(value, p.code.result)})
}

func (p *parser) tryStatement() {
	s := model.Try{Pos: p.pos()}
	p.at++
	s.Body = p.braces()
	for p.accept("@catch") {
		var clause model.Catch
		scope := p.mark()
		for _, caught := range p.parameterTypes() {
			clause.Class, clause.Name = caught.typ.name, caught.name
			p.declareLocal(caught.name, caught.typ)
		}
		if clause.Class != "" {
			p.namedClasses = append(p.namedClasses, clause.Class)
		}
		clause.Body = p.braces()
		p.leave(scope)
		s.Catches = append(s.Catches, clause)
	}
	if p.accept("@finally") {
		s.Finally = p.braces()
	}
	p.emit(s)
}

// withReachableLabels makes a goto opaque unless its label is in its own body or one around it.
func (p *parser) withReachableLabels(body []model.Stmt, visible map[string]int) []model.Stmt {
	count := func(change int) {
		for _, s := range body {
			if label, ok := s.(model.Label); ok {
				visible[label.Name] += change
			}
		}
	}
	count(1)
	for i, s := range body {
		if jump, ok := s.(model.Goto); ok && visible[jump.Label] == 0 {
			body[i] = p.opaque("goto "+jump.Label+";", p.tokens[p.at-1])
			continue
		}
		inner := func(inner []model.Stmt) []model.Stmt { return p.withReachableLabels(inner, visible) }
		body[i] = model.WithChildren(s, inner, func(e model.Expr) model.Expr { return e })
	}
	count(-1)
	return body
}
