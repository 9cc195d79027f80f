package arm64

import "github.com/objcspec/objcspec/model"

// flags are the condition flags, as the comparison that set them. The zero flags are unknown.
type flags struct {
	left, right value
	// width is the number of their bytes that count.
	width int64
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
	case f.width == 0:
		return unknownValue
	case code == equalCode:
		return vs.binary(model.Equal, vs.extend(f.left, f.width, false), vs.extend(f.right, f.width, false))
	case code == negativeCode:
		return vs.signed(model.Less, vs.binary(model.Subtract, f.left, f.right), constant(0), f.width)
	case code == atLeastCode:
		return vs.signed(model.GreaterOrEqual, f.left, f.right, f.width)
	case code == greaterCode:
		return vs.signed(model.Greater, f.left, f.right, f.width)
	case code == overflowCode || f.signOnly:
		return unknownValue
	case code == carryCode:
		return vs.unsigned(model.GreaterOrEqual, f.left, f.right, f.width)
	}
	return vs.unsigned(model.Greater, f.left, f.right, f.width)
}

func meets(nzcv, code uint32) bool {
	n, z, c, v := nzcv&8 != 0, nzcv&4 != 0, nzcv&2 != 0, nzcv&1 != 0
	return [...]bool{z, c, n, v, c && !z, n == v, n == v && !z}[code/2]
}
