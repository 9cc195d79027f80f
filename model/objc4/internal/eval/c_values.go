package eval

import "github.com/objcspec/objcspec/model"

// evaluateCValue is for the expressions in which a C type decides the value.
func (rt *Machine) evaluateCValue(expr model.Expr, f *frame) Value {
	switch e := expr.(type) {
	case model.Float:
		return Float(e)
	case model.Convert:
		return rt.convert(e, f)
	case model.Box:
		return Box(rt.evaluate(e.Of, f), e.Type)
	case model.Struct:
		return rt.makeStruct(e, f)
	case model.Unknown:
		return rt.evaluateUnknown(e, f)
	default:
		return &Unknown{}
	}
}

func (rt *Machine) convert(e model.Convert, f *frame) Value {
	var v Value
	if through, reads := asIndex(e.Of); reads && e.To.Size() == 1 {
		// Only a read of one byte tells a C string from an NSString.
		v = rt.Read(rt.elementToRead(rt.Characters(rt.evaluatePointer(through.Of, forAccess, f)), rt.evaluate(through.At, f), through.As))
	} else {
		v = rt.evaluate(e.Of, f)
	}
	n, isNumber := NumericOf(v)
	if !isNumber {
		return Converted(v, e.To)
	}
	converted, ok := e.To.Convert(n, e.Unsigned)
	switch {
	case !ok:
		return rt.UnknownBecause("a floating number that its integer type cannot hold")
	case e.Variadic && converted.Int < 0:
		return negativeInt(converted.Int)
	}
	return numericValue(converted)
}

// Converted is (to)v. An unknown value stays the same one, so that a branch on either settles both.
func Converted(v Value, to model.Scalar) Value {
	n, isNumber := NumericOf(v)
	switch {
	case isNumber:
		if converted, ok := to.Convert(n, false); ok {
			return numericValue(converted)
		}
		return &Unknown{}
	case to == model.Bool && !IsUnknown(v):
		return Boolean(true)
	}
	return v
}

// NumericOf reads an integer or a floating number. Nil is 0.
func NumericOf(v Value) (n model.Numeric, isNumber bool) {
	switch v := v.(type) {
	case Number:
		return model.Numeric{Int: int64(v)}, true
	case Float:
		return model.Numeric{Float: float64(v), IsFloat: true}, true
	}
	return n, v == nil
}

func numericValue(n model.Numeric) Value {
	if n.IsFloat {
		return Float(n.Float)
	}
	return Number(n.Int)
}

// NumberOf reads an integer. Nil is 0.
func NumberOf(v Value) (n Number, known bool) {
	n, known = v.(Number)
	return n, known || v == nil
}
