package source

import (
	"github.com/objcspec/objcspec/model"
)

func (p *parser) primary() operand {
	switch t := p.token(); {
	case p.isSuper():
		return p.dot(p.super())
	case t.kind == identifier && t.isQualified():
		p.at = p.afterAngles(p.at + 1)
		return operand{expr: model.Unknown{}, typ: cType{shape: undeclared}}
	case t.text == "__builtin_available" && p.peek(1).text == "(":
		p.at++
		return p.available(p.position(*t))
	case t.kind == identifier:
		return p.name(p.at > 0 && p.tokens[p.at-1].text == "[")
	case t.kind == number || t.kind == character:
		p.at++
		return p.numberValue(*t)
	case t.kind == stringLiteral:
		return p.stringValue()
	case t.kind == atKeyword:
		return p.atExpression()
	case t.text == "@":
		return operand{expr: p.objectLiteral(), typ: objectType}
	case t.text == "[":
		return p.message()
	case t.text == "^":
		return p.block()
	case t.text == "(" && p.peek(1).text == "{":
		return p.statementExpression()
	}
	p.expect("(")
	inner := p.expression()
	p.expect(")")
	return inner
}

func (p *parser) atExpression() operand {
	keyword, pos := p.token().text, p.pos()
	if s := systemSymbols[keyword[1:]]; s != nil && s.kind == constantSymbol {
		p.at++
		return operand{expr: p.boxed(s.value, s.typ), typ: objectType} // @YES
	}
	if p.peek(1).text != "(" && !looksLikeMacro(keyword[1:]) {
		p.fail()
	}
	p.at++
	switch keyword {
	case "@selector":
		p.expect("(")
		return operand{expr: p.selectorName(), typ: selectorType}
	case "@available":
		return p.available(pos)
	case "@protocol":
		p.expect("(")
		name := p.word().text
		p.expect(")")
		p.useProtocols(name)
		return operand{expr: model.ProtocolRef(name), typ: instanceOf("Protocol")}
	case "@encode":
		if t := p.typeOfOperand(); !t.isUnknown() && t.shape != union {
			return operand{expr: model.CString(t.encoding()), typ: cStringType}
		}
		return operand{expr: unknownBecause("the encoding of a union, or of a type that is not declared", pos)}
	}
	p.skipParentheses()
	return operand{expr: unknownBecause("the macro "+keyword, pos)}
}

func (p *parser) selectorName() model.SelectorRef {
	first := *p.token()
	name := first.text
	if first.kind == identifier && p.peek(1).text == ")" {
		p.at++
	} else {
		name = p.selectorWith(func() {})
	}
	p.expect(")")
	p.noteSelector(name, first, namedSelector)
	return model.SelectorRef(name)
}

func (p *parser) objectLiteral() model.Expr {
	switch {
	case p.peek(1).kind == stringLiteral:
		return p.stringValue().expr
	case p.peek(1).text == "[":
		return p.collection(model.Array, "]")
	case p.peek(1).text == "{":
		return p.collection(model.Dictionary, "}")
	}
	p.at++
	var of operand
	if isCharacter := p.token().kind == character; p.is("(") {
		of = p.primary()
	} else if of = p.unary(); isCharacter {
		of.typ = charType
	}
	return p.boxed(of.expr, of.typ)
}

func (p *parser) collection(kind model.CollectionKind, closer string) model.Expr {
	p.at += len("@[")
	c := model.Collection{Kind: kind}
	for !p.accept(closer) {
		c.Elements = append(c.Elements, p.assignment().expr)
		if kind == model.Dictionary {
			p.expect(":")
			c.Elements = append(c.Elements, p.assignment().expr)
		}
		if !p.is(closer) {
			p.expect(",")
		}
	}
	return c
}
