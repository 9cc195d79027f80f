package arm64

import "github.com/objcspec/objcspec/model"

// flags are the condition flags, as the comparison that set them. The zero flags are unknown.
type flags struct {
	left, right value
	// signOnly is set after an addition or a bit test, which leaves a carry and
	// an overflow that say nothing of the order of left and right.
	signOnly bool
	// A conditional compare took place only if guard holds, and else set the bits nzcv.
	guard value
	nzcv  uint32
}

// The condition codes. The odd number after each is its opposite.
const (
	equalCode    = 0
	carryCode    = 2
	negativeCode = 4
	overflowCode = 6
	higherCode   = 8
	atLeastCode  = 10
	greaterCode  = 12
	alwaysCode   = 14
)

// condition is 1 if the flags meet a condition code, and else 0.
func (vs *values) condition(f flags, code uint32) value {
	switch {
	case code >= alwaysCode:
		return constant(1)
	case code&1 == 1:
		return vs.not(vs.condition(f, code-1))
	case f.guard.kind == undefined:
		return vs.compare(f, code)
	case meets(f.nzcv, code):
		return vs.binary(model.Or, vs.not(f.guard), vs.compare(f, code))
	}
	return vs.binary(model.And, f.guard, vs.compare(f, code))
}

func (vs *values) compare(f flags, code uint32) value {
	switch {
	case code == equalCode:
		return vs.binary(model.Equal, f.left, f.right)
	case code == negativeCode:
		return vs.binary(model.Less, f.left, f.right)
	case code == atLeastCode:
		return vs.binary(model.GreaterOrEqual, f.left, f.right)
	case code == greaterCode:
		return vs.binary(model.Greater, f.left, f.right)
	case code == overflowCode || f.signOnly:
		return unknownValue
	case code == carryCode:
		return vs.compareUnsigned(model.GreaterOrEqual, f.left, f.right)
	}
	return vs.compareUnsigned(model.Greater, f.left, f.right)
}

// compareUnsigned takes a count not to be negative. Against a constant it is
// exact, since a compiler that tests a range relies on a negative number being huge.
func (vs *values) compareUnsigned(op model.Operator, left, right value) value {
	signed := vs.binary(op, left, right)
	isNegative := vs.binary(model.Less, left, constant(0))
	switch {
	case right.kind == number && right.n < 0:
		return vs.binary(model.BitAnd, isNegative, signed)
	case right.kind == number:
		return vs.binary(model.BitOr, isNegative, signed)
	}
	return signed
}

func meets(nzcv, code uint32) bool {
	n, z, c, v := nzcv&8 != 0, nzcv&4 != 0, nzcv&2 != 0, nzcv&1 != 0
	return [...]bool{z, c, n, v, c && !z, n == v, n == v && !z}[code/2]
}
