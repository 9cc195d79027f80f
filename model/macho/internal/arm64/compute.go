package arm64

import "github.com/objcspec/objcspec/model"

// compute gives the result of an integer instruction that sets no flags.
func (f *function) compute(w word) value {
	left, right := f.get(w.rn()), f.get(w.rm())
	switch {
	case w.is(0x1f800000, 0x12800000):
		return f.moveWide(w)
	case w.is(0x3f800000, 0x13000000): // sbfm, ubfm
		return f.moveBitfield(w)
	case w.is(0x3fe00800, 0x1a800000):
		return f.conditionalSelect(w)
	case w.is(0x7fe0f800, 0x1ac00800): // udiv, sdiv
		return f.binary(model.Divide, left, right)
	case w.is(0x7fe0fc00, 0x1ac02000):
		return f.binary(model.ShiftLeft, left, right)
	case w.is(0x7fe0fc00, 0x1ac02400) && (left.kind != number || left.n >= 0), w.is(0x7fe0fc00, 0x1ac02800):
		return f.binary(model.ShiftRight, left, right)
	case w.is(0x7f408000, 0x1b000000): // madd
		return f.binary(model.Add, f.get(w.bits(14, 10)), f.binary(model.Multiply, left, right))
	case w.is(0x7f408000, 0x1b008000): // msub
		return f.binary(model.Subtract, f.get(w.bits(14, 10)), f.binary(model.Multiply, left, right))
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
	v, signed, size := f.get(w.rn()), !w.bit(30), uint32(8*w.width())
	rotation, top := w.bits(21, 16), w.bits(15, 10)
	switch {
	case top >= size || rotation >= size:
		return unknownValue
	case top >= rotation:
		return f.field(v, rotation, top-rotation+1, signed)
	case top+1 < rotation:
		v = f.field(v, 0, top+1, signed)
	}
	return f.binary(model.ShiftLeft, v, constant(int64(size-rotation)))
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
		f.set(w.rd(), narrow(source[0], wordSize, true))
		return
	case w.is(0xffeffc00, 0x4e083c00): // mov x, v.d[i]
		f.set(w.rd(), narrow(source[w.bits(20, 20)], wordSize, true))
		return
	case w.is(0x5f20fc00, 0x1e200000) && w.bits(18, 17) != 1 && w.bits(18, 16) != 7, w.is(0x5f3e0000, 0x1e180000), w.is(0xbfe0ec00, 0x0e002c00):
		// These convert or move to an integer register.
		f.set(w.rd(), unknownValue)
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
