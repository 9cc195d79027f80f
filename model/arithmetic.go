package model

import "math"

// Numeric is a number of C, for the reader and the interpreter to compute with.
type Numeric struct {
	Int     int64
	Float   float64
	IsFloat bool
}

// Expr is n as a [Number] or a [Float].
func (n Numeric) Expr() Expr {
	if n.IsFloat {
		return Float(n.Float)
	}
	return Number(n.Int)
}

// Convert is (s)n, where unsigned tells that n is an unsigned long. It is not ok
// where C leaves the result undefined: for a floating number that s cannot hold.
func (s Scalar) Convert(n Numeric, unsigned bool) (result Numeric, ok bool) {
	switch {
	case s == AnyScalar:
		return n, true
	case s.IsFloating():
		return Numeric{Float: s.floatOf(n, unsigned), IsFloat: true}, true
	case !n.IsFloat:
		return Numeric{Int: s.Wrap(n.Int)}, true
	case s == Bool:
		return truthOf(n.Float != 0), true
	}
	whole, limit := math.Trunc(n.Float), math.Ldexp(1, 8*s.Size())
	if s.IsUnsigned() {
		return Numeric{Int: int64(uint64(whole))}, 0 <= whole && whole < limit
	}
	return Numeric{Int: int64(whole)}, -limit/2 <= whole && whole < limit/2
}

// floatOf rounds once, straight to the precision of s.
func (s Scalar) floatOf(n Numeric, unsigned bool) float64 {
	single, double := float32(n.Int), float64(n.Int)
	if n.IsFloat {
		single, double = float32(n.Float), n.Float
	} else if unsigned {
		single, double = float32(uint64(n.Int)), float64(uint64(n.Int))
	}
	if s == Float32 {
		return float64(single)
	}
	return double
}

// Compute is a o b in a type, as a [Binary] has it. It is not ok where C leaves
// the result undefined, except that a signed number wraps round.
func (o Operator) Compute(in Scalar, a, b Numeric) (result Numeric, ok bool) {
	if in == AnyScalar && (a.IsFloat || b.IsFloat) {
		in = Float64
	}
	isShift := o == ShiftLeft || o == ShiftRight
	if isShift && in != AnyScalar && b.Int >= int64(8*in.Size()) {
		return Numeric{}, false
	}
	a, aFits := in.Convert(a, false)
	b, bFits := in.Convert(b, false)
	switch {
	case !aFits || !bFits:
	case in.IsFloating():
		result, ok = o.onFloats(a.Float, b.Float)
	case in == Uint64:
		result.Int, ok = o.onUnsigned(uint64(a.Int), uint64(b.Int))
	default:
		result.Int, ok = o.Apply(a.Int, b.Int)
	}
	if !o.GivesTruth() {
		result, _ = in.Convert(result, false)
	}
	return result, ok
}

// GivesTruth reports whether o gives only 0 or 1.
func (o Operator) GivesTruth() bool { return o <= GreaterOrEqual && o != Comma }

func (o Operator) onFloats(a, b float64) (result Numeric, ok bool) {
	result.IsFloat = true
	switch o {
	case Comma:
		result.Float = b
	case Add:
		result.Float = a + b
	case Subtract:
		result.Float = a - b
	case Multiply:
		result.Float = a * b
	case Divide:
		result.Float = a / b
	default:
		return truthOf(holds(o, a, b)), o.GivesTruth()
	}
	return result, true
}

func (o Operator) onUnsigned(a, b uint64) (result int64, ok bool) {
	switch {
	case o == Divide && b != 0:
		return int64(a / b), true
	case o == Remainder && b != 0:
		return int64(a % b), true
	case o == ShiftRight && int64(b) >= 0:
		return int64(a >> b), true
	case o.GivesTruth():
		return truthOf(holds(o, a, b)).Int, true
	}
	return o.Apply(int64(a), int64(b))
}

func truthOf(b bool) Numeric {
	if b {
		return Numeric{Int: 1}
	}
	return Numeric{}
}
