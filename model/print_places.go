package model

import (
	"cmp"
	"strings"
)

func held(s *slot) cCode {
	return cCode{text: s.name, typ: s.typ, binding: primaryLevel, slot: s, implicit: s.element != nil}
}

func (pr *printer) variableSlot(name string) *slot {
	if locals := pr.visible[name]; len(locals) > 0 {
		return locals[len(locals)-1]
	}
	v := pr.variable(pr.file, name)
	if !v.static {
		pr.needs.symbols.add(v)
	}
	return v.slot
}

// memberOf takes the member for an instance variable if a class has it, and else for a field of the one struct.
func (pr *printer) memberOf(e Member) cCode {
	of, owner := pr.expr(e.Of, Untyped), cmp.Or(pr.declarerOf(e.Class, e.Name), pr.ivarOwners[e.Name])
	isOwn := of.slot == pr.self && of.text == "self" && of.typ == ObjectType && pr.declarerOf(pr.class.Class, e.Name) != nil
	if isOwn && e.Class == "" {
		owner = pr.declarerOf(pr.class.Class, e.Name)
	}
	c := held(pr.member(e.Name))
	switch {
	case isOwn:
		c = held(pr.ivar(owner.Class, e.Name))
		c.text = "self->" + c.text
	case owner != nil && of.typ.isObject():
		c = held(pr.ivar(owner.Class, e.Name))
		c.text = "(" + pr.exactly(of).cast(pr.className(owner.Class)+" *", ObjectType).text + ")->" + c.text
	default:
		pr.learn(of.slot, structPointerType)
		pr.needs.originalStruct = true
		pr.needs.fieldsByName = pr.needs.fieldsByName || of.typ != structPointerType || originalFields[e.Name] == Untyped
		pr.fields.add(e.Name)
		c.text = pr.exactly(pr.convert(of, structPointerType)).within(primaryLevel) + "->" + c.text
	}
	return c
}

// pointee is the type of what is read through a pointer. Unless it is a number, only its use can tell.
func pointee(as Scalar, want Type) Type {
	switch {
	case as != AnyScalar:
		return scalarType(as)
	case want == VoidType:
		return Untyped
	}
	return want
}

func (pr *printer) pointerTo(pointer cCode, want Type) string {
	name := pr.declarator(want, "*")
	if want.isObject() && want != ClassType {
		name = "__strong " + name
	}
	return pr.voidPointer(pointer).cast(name, PointerType).text
}

func (pr *printer) index(e Index, want Type) cCode {
	array := pr.valueAs(e.Of, PointerType)
	at := "[" + pr.valueAs(e.At, IntType).text + "]"
	if array.slot != nil && array.slot.element != nil {
		return cCode{text: array.text + at, typ: array.slot.element.typ, binding: primaryLevel, slot: array.slot.element}
	}
	want = pointee(e.As, want)
	return primary("("+pr.pointerTo(array, want)+")"+at, want)
}

func (pr *printer) addressOf(e AddressOf) cCode {
	if !isPlace(e.Of) {
		// Only a place has an address, so the value gets one.
		return pr.collection(Collection{Kind: CArray, Elements: []Expr{e.Of}})
	}
	if pointer, index, is := throughPointer(e.Of); is && index == nil {
		return pr.valueAs(pointer, PointerType)
	}
	of := pr.expr(e.Of, Untyped)
	c := cCode{text: "&" + of.within(unaryLevel), typ: PointerType, binding: unaryLevel, implicit: true}
	if of.typ == OriginalType {
		c.typ, c.implicit = structPointerType, false
	} else if of.typ.isObject() {
		// ARC would otherwise pass the address of a copy, or refuse.
		return c.cast("void *", PointerType)
	}
	return c
}

func (pr *printer) assign(e Assign) cCode {
	// The place tells the type if it has one, and else the value does.
	var to, value cCode
	switch e.To.(type) {
	case Deref, Index:
		value = pr.anyValue(e.Value)
		to = pr.expr(e.To, value.typ)
		if e.Autoreleases {
			to.text = strings.Replace(to.text, Strong.String(), Autoreleasing.String(), 1)
		}
		pr.learn(to.slot, value.typ)
		value = pr.convert(value, to.typ)
	default:
		to = pr.expr(e.To, Untyped)
		value = pr.value(e.Value, cmp.Or(to.slot, slotOf(to.typ)))
	}
	return cCode{text: to.text + " = " + value.text, typ: to.typ, binding: assignmentLevel, slot: to.slot}
}
