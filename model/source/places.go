package source

import "github.com/objcspec/objcspec/model"

// A variable that is an array holds a pointer to its first element. Any other
// array is a part of something, and is held like a struct.

// stored is the value that a place holds.
func (p *parser) stored(place model.Expr, t cType) operand {
	o := operand{expr: place, typ: p.completed(t)}
	if t.shape == array {
		o.expr = model.AddressOf{Of: model.Field{Of: place, Type: t.encoding()}}
	}
	return o
}

// pointee is the value behind a pointer. Code reads the same bytes as char and as unsigned char.
func (p *parser) pointee(place model.Expr, pointer cType) operand {
	o := p.stored(place, pointer.innerType())
	if s := o.typ.scalar; s == model.Int8 || s == model.Uint8 {
		o.expr, o.place = model.Convert{To: s, Of: place}, place
	}
	return o
}

// asPlace is what an assignment to o changes.
func (o operand) asPlace() model.Expr {
	if o.place != nil {
		return o.place
	}
	return o.expr
}

func isPlace(e model.Expr) bool {
	switch e.(type) {
	case model.Var, model.Member, model.Index, model.Deref, model.Field:
		return true
	default:
		return false
	}
}

func (p *parser) dereference(pointer operand) operand {
	if pointer.typ.kind == model.ImpType || pointer.typ.shape == function {
		return pointer
	}
	return p.pointee(model.Deref{Pointer: pointer.expr}, pointer.typ)
}

func addressOf(of operand) operand {
	result := operand{expr: of.expr, typ: pointerTo(of.typ)}
	switch of.expr.(type) {
	case model.FunctionRef:
	case model.Struct:
		result.expr = model.Collection{Kind: model.CArray, Elements: []model.Expr{of.expr}}
	default:
		if of.typ.shape == array {
			result.typ = of.typ.decayed()
		} else if isPlace(of.asPlace()) {
			result.expr = model.AddressOf{Of: of.asPlace()}
		} else {
			result.expr = unknown(of.expr)
		}
	}
	return result
}

// fieldOf reads a field of a struct, or of one without a name inside it.
func (p *parser) fieldOf(of operand, name string) operand {
	for i, f := range of.typ.fields {
		if f.name != name && (f.name != "" || f.typ.fieldIndex(name) < 0) {
			continue
		}
		found := p.stored(model.Field{Of: of.expr, Type: of.typ.encoded, Index: i}, f.typ)
		if f.name == "" {
			return p.fieldOf(found, name)
		}
		return found
	}
	cause := "the field " + name + " of a struct that is not declared"
	if of.typ.shape != undeclared {
		cause = "the field " + name + " of a union"
	}
	return operand{expr: unknownBecause(cause, p.position(p.tokens[p.at-1]), of.expr), typ: cType{shape: undeclared}}
}

func (p *parser) arrow(of operand, name string) operand {
	if inner := p.completed(of.typ.innerType()); inner.shape == structure || inner.shape == union {
		return p.fieldOf(p.dereference(of), name)
	}
	member := model.Member{Of: of.expr, Name: name}
	if p.within != nil && p.within.ivars[name] != nil && (of.typ.name == "" || of.typ.name == p.within.def.Class) {
		own := p.within.ivars[name]
		if of.typ.name != "" {
			member.Class = own.value.(model.Member).Class
		}
		return p.stored(member, own.typ)
	}
	for _, c := range p.interfaces(of.typ.name) {
		if i := (cType{fields: c.ivars}).fieldIndex(name); i >= 0 {
			member.Class = c.name.text
			return p.stored(member, c.ivars[i].typ)
		}
	}
	return operand{expr: member}
}
