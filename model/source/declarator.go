package source

import (
	"github.com/objcspec/objcspec/model"
)

// declarator is one name of a declaration, with its stars and brackets.
type declarator struct {
	// name has no text in a cast or a parameter without a name.
	name token
	typ  cType
	// parameters is the index of a function's (. They are declared only with its body.
	parameters int
	attributes
}

func (p *parser) declarator(t cType) declarator {
	p.descend()
	var d declarator
	t = p.pointers(t, &d.attributes)
	if p.isNestedDeclarator(p.at) {
		// What follows the parentheses applies first, as in void (*name)(id).
		inner := p.at + 1
		p.skip()
		t = p.suffixes(t)
		end := p.at
		p.at = inner
		outer := d.attributes
		d = p.declarator(t)
		d.attributes = d.with(outer)
		p.expect(")")
		p.at = end
	} else {
		if p.token().kind == identifier && !(p.is("in") && p.peek(1).kind != punctuator) {
			d.name = p.word()
		}
		d.parameters = p.at
		d.typ = p.suffixes(t)
	}
	p.skipAnnotations(&d.attributes)
	p.depth--
	return d
}

func (p *parser) pointers(t cType, a *attributes) cType {
	for {
		word, next := p.token().text, p.peek(1)
		switch {
		case p.attribute(a):
			continue
		case word == "*":
			t = pointerTo(t)
		case word == "^":
			t = blockOf(t)
		case word == "&", qualifiers[word] && isSpecifierKeyword(word):
			t = t.qualified(word)
		case looksLikeMacro(word) && (next.text == "*" || next.text == "^" || next.kind == identifier && !looksLikeMacro(next.text) && next.text != "in"):
		default:
			return t
		}
		p.at++
	}
}

func (p *parser) suffixes(t cType) cType {
	var lengths []int
	for p.is("[") {
		length, _ := p.constantInside()
		lengths = append(lengths, length)
	}
	if p.is("(") {
		end := p.after(p.at)
		t = functionOf(t)
		t.isVariadic = p.tokenAt(end-2).text == "..."
		p.attempt(func() { t.fields = p.parameterTypes() })
		p.at = end
	}
	for i := len(lengths) - 1; i >= 0; i-- {
		t = arrayOf(t, lengths[i])
	}
	return t
}

// skipAnnotations passes over attributes, and macros such as NS_AVAILABLE_IOS(8_0).
func (p *parser) skipAnnotations(a *attributes) {
	for p.token().kind == identifier {
		switch {
		case p.attribute(a):
		case looksLikeMacro(p.token().text):
			p.at++
			p.skipParentheses()
		default:
			return
		}
	}
}

// typeName reads a type in parentheses.
func (p *parser) typeName() cType {
	p.expect("(")
	t := p.declarator(p.specifiers().typ).typ
	p.expect(")")
	return t
}

func (p *parser) parameterTypes() (params []field) {
	p.expect("(")
	for !p.accept(")") {
		if !p.accept("...") {
			d := p.declarator(p.specifiers().typ)
			if d.typ.kind != model.VoidType {
				params = append(params, field{d.name.text, d.typ.decayed()})
			}
		}
		if !p.is(")") {
			p.expect(",")
		}
	}
	return params
}

// declareParameters puts those of a method, a function or a block in scope.
func (p *parser) declareParameters(fields []field) (params []model.Param) {
	for _, f := range fields {
		name, t := f.name, f.typ.decayed()
		if name == "" {
			name = p.freshName("unnamed")
		}
		if inner := t.innerType(); t.isPointer() && inner.kind == model.ObjectType && !inner.ownership.isWritten && !inner.isConst {
			t = pointerTo(inner.qualified(model.Autoreleasing.String()))
		}
		p.declareLocal(name, t)
		params = append(params, model.Param{Name: name, Type: t.kind, Ownership: p.ownershipOf(t)})
	}
	return params
}
