package model

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// The reader converts and wraps numbers by their types, as a compiler does. So
// the printer must know the exact type of each number that it writes.

func scalarType(s Scalar) Type {
	switch s {
	case AnyScalar, Int64:
		return IntType
	case Bool:
		return BoolType
	}
	return firstScalarType + Type(s)
}

func (t Type) scalar() Scalar {
	switch {
	case t == IntType || t == onceType:
		return Int64
	case t == BoolType:
		return Bool
	case firstScalarType <= t && t < firstStructType:
		return Scalar(t - firstScalarType)
	}
	return AnyScalar
}

// widened is a type that holds all numbers of t's kind.
func (t Type) widened() Type {
	switch s := t.scalar(); {
	case s.IsFloating():
		return scalarType(Float64)
	case s > Bool && t != onceType:
		return IntType
	}
	return t
}

// scalar is the type that a compiler gives the text.
func (c cCode) scalar() Scalar {
	if c.literal == (Nil{}) && c.typ != BoolType {
		return Int32
	}
	return c.typ.scalar()
}

func (c cCode) castTo(s Scalar) cCode { return c.cast(s.String(), scalarType(s)) }

func (pr *printer) number(n Number, want Type) cCode {
	text := strconv.FormatInt(int64(n), 10)
	switch {
	case n == math.MinInt64:
		return primary("(-9223372036854775807 - 1)", IntType)
	case n == 0 && want == Untyped:
		// It may stand for nil, so it tells nothing of the type.
		return cCode{text: text, binding: primaryLevel, literal: Nil{}}
	case n == 0:
		return zero(want)
	case n == 1 && want == BoolType:
		return primary("YES", want)
	case max(n, -n) <= math.MaxInt32:
		return cCode{text: text, typ: scalarType(Int32), binding: unaryLevel}
	}
	return cCode{text: text, typ: IntType, binding: unaryLevel}
}

func floatLiteral(f Float) cCode {
	text := strconv.FormatFloat(float64(f), 'g', -1, 64)
	switch x := float64(f); {
	case math.IsNaN(x):
		text = "(0.0 / 0.0)"
	case math.IsInf(x, 0):
		text = "(" + text[:1] + "1.0 / 0.0)"
	case !strings.ContainsAny(text, ".e"):
		text += ".0"
	}
	return cCode{text: text, typ: scalarType(Float64), binding: unaryLevel}
}

// numberValue is e as a number of whatever type it has. If it has none, it takes the one given.
func (pr *printer) numberValue(e Expr, otherwise Scalar) cCode {
	t := scalarType(otherwise)
	c := pr.expr(e, t)
	if c.typ == Untyped {
		pr.learn(c.slot, t)
	}
	if c.typ.isNumber() {
		return c
	}
	return pr.convert(c, t)
}

func (pr *printer) conversion(e Convert) cCode {
	from := Int64
	switch _, _, readsByte := throughPointer(e.Of); {
	case readsByte && e.To.Size() == 1 && e.To != Bool:
		from = e.To
	case e.To == Int64 || e.To == Uint64:
		from = Float64
	}
	c := pr.numberValue(e.Of, from)
	if e.To.IsFloating() && !c.scalar().IsFloating() && e.Unsigned != (c.scalar() == Uint64) {
		c = c.castTo(map[bool]Scalar{false: Int64, true: Uint64}[e.Unsigned])
	}
	if c.scalar() == e.To {
		return c
	}
	return c.castTo(e.To)
}

func throughPointer(e Expr) (pointer, index Expr, is bool) {
	switch e := e.(type) {
	case Deref:
		return e.Pointer, nil, true
	case Index:
		return e.Of, e.At, true
	default:
		return nil, nil, false
	}
}

// operands casts the two sides of an operator, unless C would compute in the right type by itself.
func (pr *printer) operands(e Binary) (left, right cCode, in Scalar) {
	left, right = pr.numberValue(e.Left, e.In), pr.numberValue(e.Right, e.In)
	return castOperands(e, left, right)
}

func castOperands(e Binary, left, right cCode) (cCode, cCode, Scalar) {
	a, b := left.scalar(), right.scalar()
	natural, in := a.CommonWith(b), cmp.Or(e.In, Int64)
	if e.Op == ShiftLeft || e.Op == ShiftRight {
		natural, b = a.Promoted(), in
	}
	isExact := natural.Holds(a) && natural.Holds(b) && (natural != Uint64 || e.Op <= NotEqual)
	switch {
	case e.In == AnyScalar && natural.IsFloating():
		in = Float64
	case e.In == AnyScalar && e.Op.GivesTruth() && isExact:
		in = natural
	}
	if natural != in {
		left = left.castTo(in)
	}
	if in.CommonWith(b) != in.Promoted() || in.IsFloating() && b == Uint64 {
		right = right.castTo(map[bool]Scalar{false: in, true: Int64}[in.IsFloating() && b == Uint64])
	}
	return left, right, in
}

// box needs its number in the exact type.
func (pr *printer) box(e Box) cCode {
	c := pr.anyValue(e.Of)
	if e.Type == AnyScalar && c.typ == CStringType {
		pr.needs.boxesText = true
		return primary("@("+c.text+")", ObjectType)
	}
	if !c.typ.isNumber() {
		c = pr.convert(c, scalarType(e.Type))
	}
	if e.Type != AnyScalar && (c.scalar() != e.Type || c.typ == BoolType) {
		c = c.castTo(e.Type)
	}
	pr.needs.literals.add("NSNumber")
	return primary("@("+c.text+")", ObjectType)
}

// numberMethods are those that the compiler sends for @(…).
var numberMethods = func() (text string) {
	for s, name := range strings.Fields("Bool Char UnsignedChar Short UnsignedShort Int UnsignedInt Long UnsignedLong Float Double") {
		text += "+ (id)numberWith" + name + ":(" + (Bool + Scalar(s)).String() + ")value;\n"
	}
	return text
}()
