package source

import "github.com/objcspec/objcspec/model"

// A variable that is an array holds a pointer to its first element. Any other
// array is a part of something, and is held like a struct.

// stored is the value that a place holds.
func (p *parser) stored(place model.Expr, t cType) operand {
	o := operand{expr: place, typ: p.completed(t)}
	if t.shape == array {
		o.expr = model.AddressOf{Of: model.Field{Of: place, Type: t.encoding()}, As: p.accessAs(*t.inner)}
	}
	return o
}

// pointee is the value behind a pointer. By way of a void *, code reads one number with several signs and widths.
func (p *parser) pointee(place model.Expr, pointer cType) operand {
	o := p.stored(place, pointer.innerType())
	if s := o.typ.scalar; s == model.Int8 || s == model.Uint8 || model.Bool < s && s < model.Int64 && pointer.shape != array {
		o.expr, o.place = model.Convert{To: s, Of: place}, place
	}
	return o
}

// accessAs is the type with which memory is used.
func (p *parser) accessAs(t cType) model.Scalar {
	if !p.followsClang() {
		return model.AnyScalar
	}
	return t.scalar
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
	return p.pointee(model.Deref{Pointer: pointer.expr, As: p.accessAs(pointer.typ.innerType())}, pointer.typ)
}

func addressOf(of operand) operand {
	result := operand{expr: of.expr, typ: pointerTo(of.typ)}
	switch of.expr.(type) {
	case model.FunctionRef:
	case model.Struct:
		result.expr = model.Collection{Kind: model.CArray, Elements: []model.Expr{of.expr}}
	default:
		first, _ := of.expr.(model.AddressOf)
		if part, isPart := first.Of.(model.Field); isPart && of.typ.shape == array {
			result.expr = model.AddressOf{Of: part.Of}
		} else if _, isVariable := of.expr.(model.Var); of.typ.shape == array && (!isVariable || of.typ.inner.isConst && of.typ.inner.scalar == model.Int8) {
			result.typ = of.typ.decayed()
		} else if isPlace(of.asPlace()) {
			result.expr = model.AddressOf{Of: of.asPlace(), As: of.typ.scalar}
		} else {
			result.expr = unknown(of.expr)
		}
	}
	return result
}

// firstElementAt is a pointer to an array as a pointer to its elements. It knows that &a + 1 is just past the end of a.
func (p *parser) firstElementAt(pointer operand) operand {
	if sum, isSum := pointer.expr.(model.Binary); isSum && sum.Op == model.Add {
		if whole, isAddress := sum.Left.(model.AddressOf); isAddress {
			if _, isVariable := whole.Of.(model.Var); isVariable {
				t := pointer.typ.innerType()
				skipped := combine(model.Multiply, operand{expr: sum.Right, typ: longType}, intOperand(t.length), sum.Pos)
				return combine(model.Add, operand{expr: whole.Of, typ: t}, skipped, sum.Pos)
			}
		}
	}
	first := p.dereference(pointer)
	return operand{expr: first.expr, typ: first.typ.decayed()}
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
