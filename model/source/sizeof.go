package source

import "github.com/objcspec/objcspec/model"

func (p *parser) sizeOf() operand {
	pos, isSize := p.pos(), p.is("sizeof")
	p.at++
	t := p.typeOfOperand()
	size, alignment := t.encoding().Layout()
	switch {
	case size > 0 && isSize:
		return operand{expr: model.Number(size), typ: sizeType}
	case size > 0:
		return operand{expr: model.Number(alignment), typ: sizeType}
	case t.length > 0 && p.is("/") && p.peek(1).text == "sizeof":
		// sizeof(array) / sizeof(array[0]) needs no size.
		p.at += 2
		p.typeOfOperand()
		return operand{expr: model.Number(t.length), typ: sizeType}
	}
	return operand{expr: unknownBecause("the size of a type whose layout is not known", pos), typ: sizeType}
}

// typeOfOperand reads what follows sizeof or typeof: a type in parentheses, or an expression that does not run.
func (p *parser) typeOfOperand() (t cType) {
	read := func() { p.collect(func() { t = p.unary().writtenType() }) }
	if !p.is("(") {
		read()
		return t
	}
	end, first := p.after(p.at), p.peek(1)
	switch s := p.lookUp(first.text); {
	case s == nil && first.kind == identifier && p.peek(2).text == ")" && !isSpecifierKeyword(first.text):
		// It may be a type or a variable.
	case p.startsCast():
		p.attempt(func() { t = p.typeName() })
	default:
		p.attempt(func() { p.collect(func() { t = p.primary().writtenType() }) })
	}
	p.at = end
	return t
}

// writtenType is an array for a string literal.
func (o operand) writtenType() cType {
	if text, isLiteral := o.expr.(model.CString); isLiteral {
		return arrayOf(charType, len(text)+1)
	}
	return o.typ
}
