package source

import "github.com/objcspec/objcspec/model"

// loopBody also reports whether the body has a break or a continue.
func (p *parser) loopBody() (body []model.Stmt, jumps bool) {
	c := p.code
	breaks, continues := c.breaks, c.continues
	c.breaks, c.continues = &jump{statement: model.Break{}}, &jump{statement: model.Continue{}}
	body = p.branch()
	jumps = c.breaks.used || c.continues.used
	c.breaks, c.continues = breaks, continues
	return body, jumps
}

// repeated reads a part of a loop that runs in each round.
func (p *parser) repeated(read func() model.Expr) model.Expr {
	p.code.mayBeSkipped++
	e := read()
	p.code.mayBeSkipped--
	return e
}

func (p *parser) whileStatement() {
	loop := model.While{Pos: p.pos()}
	p.at++
	loop.Cond = p.repeated(p.condition)
	loop.Body, _ = p.loopBody()
	p.emit(loop)
}

// doStatement writes do B while (C) as for (first = 1; first || C; first = 0) B.
func (p *parser) doStatement() {
	pos := p.pos()
	p.at++
	body, jumps := p.loopBody()
	p.expect("while")
	cond := p.repeated(p.condition)
	p.endStatement()
	if number, ok := cond.(model.Number); ok && number == 0 && !jumps {
		p.emitGroup(body)
		return
	}
	first := model.Var(p.freshName("first"))
	p.emitGroup([]model.Stmt{
		model.Declare{Name: string(first), Type: model.BoolType, Value: model.Number(1)},
		model.While{
			Cond: model.Conditional{Cond: first, Then: model.Number(1), Else: cond, Pos: pos},
			Next: model.Assign{To: first, Value: model.Number(0)},
			Body: body, Pos: pos,
		},
	})
}

func (p *parser) forStatement() {
	pos := p.pos()
	p.at++
	p.expect("(")
	if in := p.findIn(); in > 0 {
		p.forIn(in, pos)
		return
	}
	if !p.accept(";") {
		p.simpleStatement()
	}
	loop := model.While{Cond: model.Number(1), Pos: pos}
	if !p.is(";") {
		loop.Cond = p.repeated(p.expressionOrOpaque)
	}
	p.expect(";")
	if !p.is(")") {
		p.code.discarded = p.at
		loop.Next = p.repeated(p.expressionOrOpaque)
	}
	p.expect(")")
	loop.Body, _ = p.loopBody()
	p.emit(loop)
}

// findIn is the index of the "in" of a for, or of C++'s colon, and 0 if there is none.
func (p *parser) findIn() int {
	for i := p.at; ; i = p.after(i) {
		switch p.tokens[i].text {
		case ";", ")", "=":
			return 0
		case "in", ":":
			return i
		}
	}
}

func (p *parser) forIn(in int, pos model.Pos) {
	var outer model.Expr
	element := declarator{name: p.tokens[in-1]}
	if in == p.at+1 {
		outer, element.name.text = p.name(false).expr, p.freshName("element")
	} else if p.tokens[in].text == "in" {
		element = p.declarator(p.specifiers().typ)
	}
	if element.name.kind != identifier || outer != nil && !isPlace(outer) {
		p.fail()
	}
	p.at = in + 1
	loop := model.ForIn{Name: element.name.text, Collection: p.expressionOrOpaque(), Pos: pos}
	p.expect(")")
	p.declareLocal(loop.Name, element.typ)
	if element.typ.ownership.isWritten {
		// Otherwise ARC leaves the element to its collection.
		loop.Ownership = p.ownershipOf(element.typ)
	}
	loop.Body, _ = p.loopBody()
	if outer == nil {
		p.emit(loop)
		return
	}
	loop.Body = append([]model.Stmt{model.Do{Expr: model.Assign{To: outer, Value: model.Var(loop.Name)}}}, loop.Body...)
	if p.followsClang() {
		p.clearingAtTheEnd(loop, outer)
	} else {
		p.emit(loop)
	}
}

// clearingAtTheEnd emits a loop whose variable is nil afterwards, unless a break ended it.
// The body stands in a loop of one round, which only a break leaves with the flag still set.
func (p *parser) clearingAtTheEnd(loop model.ForIn, variable model.Expr) {
	broke := p.temporary(boolType)
	loop.Body = []model.Stmt{
		model.Do{Expr: model.Assign{To: broke, Value: model.Number(1)}},
		model.While{Cond: broke, Next: model.Assign{To: broke, Value: model.Number(0)}, Body: loop.Body, Pos: loop.Pos},
		model.If{Cond: broke, Then: []model.Stmt{model.Break{}}, Pos: loop.Pos},
	}
	p.emit(loop, model.If{Cond: model.Not{Of: broke}, Then: []model.Stmt{model.Do{Expr: model.Assign{To: variable, Value: model.Nil{}}}}, Pos: loop.Pos})
}
