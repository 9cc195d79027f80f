package model

// value is e as a value for a slot.
func (pr *printer) value(e Expr, to *slot) cCode {
	c := pr.expr(e, to.typ)
	if c.typ == ObjectType && to.typ == ClassType && !to.fixed && !pr.settled {
		to.typ, pr.learned = ObjectType, true
	}
	if to.typ == BoolType && c.typ != BoolType && c.literal != (Nil{}) {
		pr.learn(to, IntType) // A BOOL would make 1 of it.
	}
	pr.learn(to, c.typ)
	if c.typ == Untyped {
		pr.learn(c.slot, to.typ)
	}
	return pr.convert(c, to.typ)
}

// valueAs is e as a value of type t.
func (pr *printer) valueAs(e Expr, t Type) cCode { return pr.value(e, slotOf(t)) }

// anyValue is e as a number or a pointer, whichever it is.
func (pr *printer) anyValue(e Expr) cCode {
	c := pr.expr(e, Untyped)
	if c.typ == VoidType || c.typ == OriginalType {
		return pr.convert(c, PointerType)
	}
	return c
}

// convert adds the casts that a compiler asks for, with ARC or without. The model ignores them.
func (pr *printer) convert(c cCode, to Type) cCode {
	switch from := c.typ; {
	case from == to:
		return c
	case c.literal == Nil{} && to.isStruct():
		return cCode{text: "(" + pr.typeName(to) + "){}", typ: to, binding: unaryLevel}
	case c.literal == Nil{} && to != OriginalType:
		return zero(to)
	case from == VoidType:
		return pr.convert(primary("("+c.text+", (long)0)", IntType), to)
	case from == OriginalType:
		return pr.convert(primary(c.within(primaryLevel)+".imp", ImpType), to)
	case to == OriginalType:
		return cCode{text: "*" + pr.convert(c, structPointerType).within(unaryLevel), typ: to, binding: unaryLevel}
	case from.isStruct() || to.isStruct() || from.scalar().IsFloating() != to.scalar().IsFloating():
		return pr.reinterpreted(c, to)
	case from.isObject() && to.isObject():
		if to == ClassType && (from == BlockType || c.slot == pr.self && pr.self != nil) {
			return c.cast("id", to)
		}
	case from.isNumber() && to.isNumber():
		return c
	case from.isObject():
		return pr.convert(c.cast("__bridge void *", PointerType), to)
	case to.isObject():
		return pr.voidPointer(c).cast("__bridge "+pr.typeName(to), to)
	case from.isNumber() && from != IntType, to.isNumber() && to != IntType:
		return pr.convert(pr.castable(c).cast("long", IntType), to)
	case to != PointerType || from == IntType || from == ImpType || from == CStringType:
		return pr.castable(c).cast(pr.typeName(to), to)
	default:
		c.implicit = true
	}
	c.typ = to
	return c
}

// voidPointer is c as a void *, and not just as something that may be assigned to one.
func (pr *printer) voidPointer(c cCode) cCode {
	if c = pr.convert(c, PointerType); c.implicit {
		return pr.castable(c).cast("void *", PointerType)
	}
	return c
}

// castable avoids @selector, which clang refuses to cast.
func (pr *printer) castable(c cCode) cCode {
	if selector, ok := c.literal.(SelectorRef); ok {
		return pr.call(CallOf("sel_registerName", CString(selector)), SelectorType)
	}
	return c
}

// exactly gives nil and a block the type that the printer takes them to have.
func (pr *printer) exactly(c cCode) cCode {
	if _, isSelector := c.literal.(SelectorRef); c.literal == nil || isSelector {
		return c
	}
	return c.cast(pr.typeName(c.typ), c.typ)
}
