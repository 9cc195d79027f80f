package arm64

import "github.com/objcspec/objcspec/model"

// compute gives the result of an integer instruction that sets no flags.
func (f *function) compute(w word) value {
	width := w.width()
	left, right := f.low(f.get(w.rn()), width), f.low(f.get(w.rm()), width)
	amount := func() value { return f.binary(model.BitAnd, right, constant(8*width-1)) }
	switch {
	case w.is(0x1f800000, 0x12800000):
		return f.moveWide(w)
	case w.is(0x1f800000, 0x13000000): // sbfm, bfm, ubfm
		return f.moveBitfield(w)
	case w.is(0x3fe00800, 0x1a800000):
		return f.conditionalSelect(w)
	case w.is(0x7fe0fc00, 0x1ac00800):
		return f.unsigned(model.Divide, left, right, width)
	case w.is(0x7fe0fc00, 0x1ac00c00):
		return f.signed(model.Divide, left, right, width)
	case w.is(0x7fe0fc00, 0x1ac02000):
		return f.binary(model.ShiftLeft, left, amount())
	case w.is(0x7fe0fc00, 0x1ac02400):
		return f.unsigned(model.ShiftRight, left, amount(), width)
	case w.is(0x7fe0fc00, 0x1ac02800):
		return f.signed(model.ShiftRight, left, amount(), width)
	case w.is(0x7f400000, 0x1b000000): // madd and msub, also of two words of 32 bits into one of 64
		if w.bit(21) {
			left, right = f.extend(left, 4, !w.bit(23)), f.extend(right, 4, !w.bit(23))
		}
		op := [...]model.Operator{model.Add, model.Subtract}[w.bits(15, 15)]
		return f.binary(op, f.low(f.get(w.bits(14, 10)), width), f.binary(model.Multiply, left, right))
	}
	return unknownValue
}

func (f *function) moveWide(w word) value {
	shift := 16 * w.bits(22, 21)
	n, old := int64(w.bits(20, 5))<<shift, f.get(w.rd())
	switch {
	case w.bits(30, 29) == 0: // movn
		return constant(^n)
	case w.bits(30, 29) == 2: // movz
		return constant(n)
	case old.kind == number: // movk
		return constant(old.n&^(0xffff<<shift) | n)
	}
	return unknownValue
}

// moveBitfield is also every shift and extension by a constant.
func (f *function) moveBitfield(w word) value {
	signed, size := w.bits(30, 29) == 0, 8*w.width()
	rotation, top := int64(w.bits(21, 16)), int64(w.bits(15, 10))
	from, length, to := rotation, top-rotation+1, int64(0)
	if top < rotation {
		from, length, to = 0, top+1, size-rotation
	}
	if top >= size || rotation >= size {
		return unknownValue
	}
	v := f.low(f.get(w.rn()), w.width())
	if to == 0 || to+length < size {
		v = f.field(v, from, length, signed)
	}
	v = f.binary(model.ShiftLeft, v, constant(to))
	if w.bits(30, 29) == 1 { // The other bits stay.
		return f.binary(model.BitOr, f.binary(model.BitAnd, f.get(w.rd()), constant(^((1<<length-1)<<to))), v)
	}
	return v
}

func (f *function) conditionalSelect(w word) value {
	condition, then, otherwise := f.condition(f.flags, w.bits(15, 12)), f.get(w.rn()), f.get(w.rm())
	switch {
	case w.bit(30) && w.bit(10): // csneg
		otherwise = f.binary(model.Subtract, constant(0), otherwise)
	case w.bit(30): // csinv
		otherwise = f.binary(model.BitXor, otherwise, constant(-1))
	case w.bit(10): // csinc
		otherwise = f.add(otherwise, 1)
	}
	return f.choose(condition, then, otherwise)
}

func (f *function) choose(condition, then, otherwise value) value {
	switch {
	case condition == constant(0):
		return otherwise
	case condition.kind == number || then == otherwise:
		return then
	case then == constant(0) && otherwise == constant(1):
		return f.not(condition)
	}
	pos := f.pos()
	return f.keep(f.newTerm(term{operands: []value{condition, f.escape(then), f.escape(otherwise)}, lazy: true, build: func(e []model.Expr) model.Expr {
		return model.Conditional{Cond: e[0], Then: e[1], Else: e[2], Pos: pos}
	}}))
}

// vectorOperation follows only the moves of whole words, by which compilers copy
// block literals, arrays and structs.
func (f *function) vectorOperation(w word) {
	source, second, destination := f.vector(w.rn()), f.vector(w.rm()), f.vector(w.rd())
	low, high := unknownValue, unknownValue
	switch {
	case w.is(0xfffffc00, 0x9e660000): // fmov x, d
		f.set(w.rd(), orUnknown(source[0]))
		return
	case w.is(0xffeffc00, 0x4e083c00): // mov x, v.d[i]
		f.set(w.rd(), orUnknown(source[w.bits(20, 20)]))
		return
	case w.is(0x5f20fc00, 0x1e200000) && w.bits(18, 17) != 1 && w.bits(18, 16) != 7, w.is(0x5f3e0000, 0x1e180000), w.is(0xbfe0ec00, 0x0e002c00):
		// These convert or move to an integer register.
		f.set(w.rd(), f.notFollowed())
		return
	case w.is(0x5f203c00, 0x1e202000), w.is(0x5f200c00, 0x1e200400): // fcmp, fccmp
		f.flags = flags{}
		return
	case w.is(0xfffffc00, 0x9e670000): // fmov d, x
		low, high = f.get(w.rn()), constant(0)
	case w.is(0x9fff0fe0, 0x0f000400) && (w.bits(15, 12) == 0xe || !w.bit(29) && !w.bit(12)): // movi #0
		low, high = constant(0), constant(0)
	case w.is(0xffe0fc00, 0x4ea01c00) && w.rn() == w.rm(): // mov v, v
		low, high = source[0], source[1]
	case w.is(0xffe0fc00, 0x6e004000): // ext #8
		low, high = source[1], second[0]
	case w.is(0xfffffc00, 0x4e080c00): // dup v.2d, x
		low, high = f.get(w.rn()), f.get(w.rn())
	case w.is(0xffeffc00, 0x4e081c00): // mov v.d[i], x
		destination[w.bits(20, 20)] = f.get(w.rn())
		return
	case w.is(0xffefbc00, 0x6e080400): // mov v.d[i], v.d[j]
		destination[w.bits(20, 20)] = source[w.bits(14, 14)]
		return
	}
	destination[0], destination[1] = low, high
}
