package eval

import "github.com/objcspec/objcspec/model"

func (rt *Machine) binary(e model.Binary, f *frame) Value {
	if e.Op == model.And || e.Op == model.Or {
		return rt.shortCircuit(e, f)
	}
	left, right := rt.evaluate(e.Left, f), rt.evaluate(e.Right, f)
	switch e.Op {
	case model.Equal:
		return equal(left, right)
	case model.NotEqual:
		return not(equal(left, right))
	case model.Comma:
		return right
	}
	a, aKnown := NumberOf(left)
	b, bKnown := NumberOf(right)
	if element, isPointer := left.(*Variable); isPointer && bKnown && e.Op == model.Add {
		return pointerTo(element.offset(b))
	}
	result, ok := e.Op.Apply(int64(a), int64(b))
	if !aKnown || !bKnown || !ok {
		return &Unknown{}
	}
	return Number(result)
}

// shortCircuit has to choose on an unknown left side, which decides whether the right one runs.
func (rt *Machine) shortCircuit(e model.Binary, f *frame) Value {
	goesOn := e.Op == model.And
	guesses := f.guesses
	var result Value = Boolean(!goesOn)
	if rt.test(e.Left, branch{pos: e.Pos, usual: goesOn}, f) == goesOn {
		result = not(not(rt.evaluate(e.Right, f)))
		if f.guesses > guesses && result == Boolean(goesOn) {
			return &Unknown{} // The guess alone would decide it, so leave that to its user.
		}
	}
	return result
}

func not(v Value) Value { return equal(v, nil) }

// equal is ==. It is unknown if either side is, unless a branch has settled that.
func equal(a, b Value) Value {
	if a == b {
		return Boolean(true)
	}
	if u, ok := a.(*Unknown); ok && u.Settled && IsNull(b) {
		return Boolean(!u.Truth)
	}
	if IsUnknown(a) || IsUnknown(b) {
		return &Unknown{}
	}
	return Boolean(Same(a, b))
}

func NumberOf(v Value) (n Number, known bool) {
	n, known = v.(Number)
	return n, known || v == nil
}
