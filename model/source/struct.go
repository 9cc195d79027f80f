package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// tagPrefix keeps the tags of structs, unions and enums apart from other names.
const tagPrefix = "struct "

// tag reads what follows struct or enum, up to the brace. It has the prefix, unless it is empty.
func (p *parser) tag() (name string) {
	p.at++
	p.skipAttributes()
	if p.token().kind == identifier {
		return tagPrefix + p.word().text
	}
	return ""
}

func (t cType) tag() string { return strings.TrimPrefix(t.name, tagPrefix) }

func (t cType) isIncomplete() bool {
	return t.shape == undeclared && strings.HasPrefix(t.name, tagPrefix)
}

// completed looks again for a struct whose fields were not known when it was named.
func (p *parser) completed(t cType) cType {
	if t.isIncomplete() {
		if s := p.lookUp(t.name); s != nil {
			return s.typ
		}
	}
	return t
}

// longestEncoding keeps structs of structs from doubling without end.
const longestEncoding = 1 << 12

func structOf(tag string, fields ...field) cType {
	t := cType{shape: structure, fields: fields}
	if tag != "" {
		t.name = tagPrefix + tag
	}
	t.encoded = structEncoding(t, func(f field) model.Encoding { return f.typ.nestedEncoding() })
	if len(t.encoded) > longestEncoding {
		return cType{shape: undeclared}
	}
	return t
}

func (p *parser) structType() cType {
	isUnion := p.is("union")
	t := cType{shape: undeclared, name: p.tag()}
	if !p.is("{") {
		return p.completed(t)
	}
	name, fields := t.name, p.fields()
	t = cType{shape: union}
	if !isUnion {
		t = structOf(strings.TrimPrefix(name, tagPrefix), fields...)
	}
	if name != "" {
		p.declare(name, &symbol{kind: typeSymbol, typ: t})
	}
	return t
}

// fields reads the braces of a struct, or those around instance variables.
func (p *parser) fields() []field {
	p.descend()
	p.expect("{")
	var fields []field
	for !p.accept("}") {
		if p.token().kind == atKeyword || p.is(";") {
			p.at++
			continue
		}
		start := p.at
		understood := p.attempt(func() {
			base := p.specifiers().typ
			for more := true; more; more = p.accept(",") {
				d := p.declarator(base)
				if p.accept(":") {
					width, _ := p.conditional().expr.(model.Number)
					d.typ.bits = uint8(min(max(width, 0), 64))
				}
				if d.name.text != "" || !d.typ.isNumber() {
					fields = append(fields, field{d.name.text, d.typ})
				}
			}
			p.expect(";")
		})
		if !understood {
			p.skipStatement(start)
		}
	}
	p.depth--
	return slices.Clip(fields)
}

func (p *parser) enumType() cType {
	tag := p.tag()
	t, constants, isFixed := scalarType(model.Uint32), intType, p.accept(":")
	if isFixed {
		t = p.specifiers().typ
		constants = t
	}
	if !p.accept("{") {
		if s := p.lookUp(tag); s != nil {
			return s.typ
		}
		return t
	}
	for value := intOperand(-1); !p.accept("}"); p.accept(",") {
		name := p.word()
		p.skipAnnotations(&attributes{})
		if p.accept("=") {
			value = p.conditional()
		} else {
			value = combine(model.Add, operand{expr: value.expr, typ: longType}, intOperand(1), model.Pos{})
		}
		n, known := value.expr.(model.Number)
		declared := &symbol{kind: constantSymbol, value: converted(value, constants), typ: constants}
		switch {
		case !known:
			declared.value = unknownBecause("the value of "+name.text, p.position(name))
		case isFixed:
		case declared.value != n:
			declared.value, declared.typ = n, value.typ
			t = scalarType(t.scalar.CommonWith(value.typ.scalar))
		case n < 0 && t.scalar == model.Uint32:
			t = intType
		}
		p.declare(name.text, declared)
	}
	if tag != "" {
		p.declare(tag, &symbol{kind: typeSymbol, typ: t})
	}
	return t
}
