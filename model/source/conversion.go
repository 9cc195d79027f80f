package source

import "github.com/objcspec/objcspec/model"

// converted is o as a value of another type. It adds a node only where that may change the value.
func converted(o operand, to cType) model.Expr {
	if !to.isNumber() || to.bits == 0 && keepsValue(o, to.scalar) {
		return o.expr
	}
	e := o.expr
	if !keepsValue(o, to.scalar) {
		e = fold(model.Convert{To: to.scalar, Of: e, Unsigned: o.typ.scalar == model.Uint64 && to.scalar.IsFloating()})
	}
	if to.bits == 0 || to.scalar == model.Bool {
		return e
	}
	unused, in := model.Number(64-to.bits), model.Int64
	if to.scalar.IsUnsigned() {
		in = model.Uint64
	}
	return fold(model.Binary{Op: model.ShiftRight, Left: fold(model.Binary{Op: model.ShiftLeft, Left: e, Right: unused, In: in}), Right: unused, In: in})
}

func keepsValue(o operand, to model.Scalar) bool {
	switch e := o.expr.(type) {
	case model.Nil, model.Unknown:
		return true
	case model.Not:
		return !to.IsFloating()
	case model.Binary:
		if e.Op.GivesTruth() {
			return !to.IsFloating()
		}
	case model.Message, model.FunctionCall:
		if o.typ.isUnknown() && to == model.Bool {
			return true // Only the system's code has no declaration, and what it gives for a BOOL is one.
		}
	default:
	}
	isWord := !o.typ.isUnknown() && !o.typ.scalar.IsFloating()
	return to.Holds(o.typ.scalar) || isWord && (to == model.Int64 || to == model.Uint64)
}

// promoted is the type in which C computes with o.
func (o operand) promoted() model.Scalar {
	if 0 < o.typ.bits && o.typ.bits < 32 {
		return model.Int32
	}
	return o.typ.scalar.Promoted()
}

// common converts the operands of an operator as far as a [model.Binary] cannot by itself.
func common(left, right operand) (a, b model.Expr, in model.Scalar) {
	in = left.promoted().CommonWith(right.promoted())
	if max(left.typ.scalar, right.typ.scalar) == model.Uint64 && (left.typ.isUnknown() || right.typ.isUnknown()) {
		// Which sign wins is settled, but the other operand may be floating.
		in = model.AnyScalar
	}
	prepared := func(o operand) model.Expr {
		if in.IsFloating() && o.typ.scalar == model.Uint64 {
			return converted(o, scalarType(in))
		}
		return o.expr
	}
	return prepared(left), prepared(right), in
}

func combine(op model.Operator, left, right operand, pos model.Pos) operand {
	e := model.Binary{Op: op, Left: left.expr, Right: right.expr, Pos: pos}
	t := intType
	switch {
	case op == model.And || op == model.Or:
	case op == model.ShiftLeft || op == model.ShiftRight:
		e.In = left.promoted()
		t = scalarType(e.In)
	case op.GivesTruth():
		e.Left, e.Right, e.In = common(left, right)
		if e.In != model.Uint64 && isExactIn(left, e.In) && isExactIn(right, e.In) || e.In == model.Uint64 && op <= model.NotEqual {
			e.In = model.AnyScalar
		}
	case left.typ.isPointer() && right.typ.isPointer():
		t = longType
	case left.typ.isPointer():
		t = left.typ.decayed()
	case right.typ.isPointer():
		t = right.typ.decayed()
	default:
		e.Left, e.Right, e.In = common(left, right)
		t = scalarType(e.In)
	}
	return operand{expr: fold(e), typ: t}
}

func isExactIn(o operand, in model.Scalar) bool {
	n, isConstant := o.expr.(model.Number)
	return in.Holds(o.typ.scalar) || isConstant && !in.IsFloating() && in.Wrap(int64(n)) == int64(n)
}

// negated multiplies a floating number, since 0 - 0 is not -0.
func negated(o operand) operand {
	if o.typ.scalar.IsFloating() {
		return combine(model.Multiply, o, intOperand(-1), model.Pos{})
	}
	return combine(model.Subtract, intOperand(0), o, model.Pos{})
}

func intOperand(n int) operand { return operand{expr: model.Number(n), typ: intType} }

// choice is cond ? then : otherwise. The expression of then is nil in cond ?: otherwise.
func choice(cond model.Expr, then, otherwise operand, pos model.Pos) operand {
	t := otherwise.typ.decayed()
	switch {
	case then.typ.isNumber() && otherwise.typ.isNumber():
		t = scalarType(then.promoted().CommonWith(otherwise.promoted()))
		if then.typ.scalar == model.Bool && otherwise.typ.scalar == model.Bool {
			t = boolType
		}
	case t.isNumber() || otherwise.expr == model.Nil{} || t.kind == model.ObjectType && t.name == "":
		t = then.typ.decayed()
	}
	e := model.Conditional{Cond: cond, Else: converted(otherwise, t), Pos: pos}
	if then.expr == nil {
		return operand{expr: converted(operand{expr: e, typ: then.typ}, t), typ: t}
	}
	e.Then = converted(then, t)
	return operand{expr: fold(e), typ: t}
}

// The functions that the bridging casts stand for.
var bridges = map[string]string{"__bridge_retained": "CFBridgingRetain", "__bridge_transfer": "CFBridgingRelease"}

func (p *parser) cast() operand {
	bridge, pos := bridges[p.peek(1).text], p.pos()
	t := p.typeName()
	if p.is("{") {
		literal := p.initializer(&t)
		return p.suffixed(p.at, operand{expr: literal, typ: t})
	}
	of := p.unary()
	for t.innerType().isNumber() && of.typ.isPointer() && of.typ.innerType().shape == array {
		of = p.firstElementAt(of)
	}
	switch {
	case bridge != "" && p.file.Memory == model.ARC:
		return operand{expr: model.FunctionCall{Function: model.FunctionRef(bridge), Args: []model.Expr{of.expr}, Pos: pos}, typ: t}
	case t.isPointer() && of.typ.isPointer() && isPun(of.typ.innerType(), t.innerType()):
		return operand{expr: unknownBecause("a pointer that is cast to another type", pos, of.expr), typ: t}
	}
	return operand{expr: converted(of, t), typ: t}
}

// isPun reports whether a pointer to one type would be used to read the bytes of another. The model has no bytes.
func isPun(from, to cType) bool {
	if from.isNumber() && to.isNumber() {
		return from.scalar != to.scalar && max(from.scalar.Size(), to.scalar.Size()) > 1
	}
	hasBytes := func(t cType) bool { return t.isNumber() || t.shape == structure }
	return hasBytes(from) && hasBytes(to) && from.encoded != to.encoded
}
