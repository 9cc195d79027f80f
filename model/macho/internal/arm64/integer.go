package arm64

import (
	"math/bits"

	"github.com/objcspec/objcspec/model"
)

// execute runs an instruction that does not jump. What it does not follow makes
// the destination unknown.
func (f *function) execute(w word) {
	switch {
	case w.is(0x0a000000, 0x08000000):
		f.transfer(w)
	case w.is(0x0e000000, 0x0e000000):
		f.block.setsFloat = f.block.setsFloat || w.rd() < argumentRegisters
		f.vectorOperation(w)
	case w.is(0xffe00000, 0xd5000000): // hints, barriers and writes of system registers
	case w.isAddress():
		f.set(w.rd(), f.addressValue(w.address(f.current.pc)))
	case w.is(0x1f800000, 0x11000000):
		f.addOrSubtract(w, f.registers[w.rn()], constant(int64(w.bits(21, 10))<<(12*w.bits(22, 22))), true)
	case w.is(0x1f200000, 0x0b000000):
		right := f.shifted(w)
		if w.is(0xff000000, 0x8b000000) { // add
			right = f.fieldOffset(right)
		}
		f.addOrSubtract(w, f.get(w.rn()), right, false)
	case w.is(0x1f200000, 0x0b200000):
		f.addOrSubtract(w, f.registers[w.rn()], f.extended(w, w.bits(12, 10)), true)
	case w.is(0x1f800000, 0x12000000):
		f.logical(w, constant(bitmask(w)), true)
	case w.is(0x1f200000, 0x0a000000):
		f.logical(w, f.shifted(w), false)
	case w.is(0x1f200000, 0x0a200000):
		f.logical(w, f.binary(model.BitXor, f.shifted(w), constant(-1)), false)
	case w.is(0x3fe00000, 0x3a400000):
		f.conditionalCompare(w)
	case w.is(0xffffc000, 0xdac10000), w.is(0xfffff800, 0xdac14000): // signing or authenticating a pointer
	case w.is(0x3fe00000, 0x3a000000): // adcs, sbcs
		f.set(w.rd(), unknownValue)
		f.flags = flags{}
	default:
		result := f.compute(w)
		if result == unknownValue {
			result = f.notFollowed()
		}
		f.set(w.rd(), f.extend(result, w.width(), false))
	}
}

// get and set take register 31 to be the zero register.
func (f *function) get(register uint32) value {
	if register == stackPointer {
		return constant(0)
	}
	return orUnknown(f.registers[register])
}

func (f *function) set(register uint32, v value) {
	if register != stackPointer {
		f.registers[register] = f.small(v)
	}
}

// small keeps an expression, such as that of a hash function, from doubling with each instruction.
func (f *function) small(v value) value {
	if f.size(v) > maxOperations/6 {
		return f.keep(v)
	}
	return v
}

// notFollowed is the result of an instruction that is not modelled. Being a variable, it
// lets an address that is computed from it keep its base, so that a store there is not lost.
func (f *function) notFollowed() value {
	why := model.Unknown{Cause: "an instruction that is not modelled", Pos: f.pos()}
	return f.keep(f.compose(func([]model.Expr) model.Expr { return why }))
}

// setOrMoveStack takes register 31 to be the stack pointer. What alloca makes lies elsewhere, and so does not move it.
func (f *function) setOrMoveStack(register uint32, v value) {
	if register != stackPointer || v.kind == stack {
		f.registers[register] = f.small(v)
	}
}

func (f *function) shifted(w word) value {
	v, amount := f.low(f.get(w.rm()), w.width()), int64(w.bits(15, 10))
	switch w.bits(23, 22) {
	case 0:
		return f.binary(model.ShiftLeft, v, constant(amount))
	case 1, 2:
		return f.field(v, amount, 8*w.width()-amount, w.bit(23))
	}
	return unknownValue
}

func (f *function) extended(w word, shift uint32) value {
	v := f.extend(f.get(w.rm()), 1<<w.bits(14, 13), w.bit(15))
	return f.binary(model.ShiftLeft, v, constant(int64(shift)))
}

func (f *function) addOrSubtract(w word, left, right value, mayWriteStackPointer bool) {
	left, right = f.low(left, w.width()), f.low(right, w.width())
	op := model.Add
	if w.bit(30) {
		op = model.Subtract
	}
	result := f.extend(f.binary(op, left, right), w.width(), false)
	if op == model.Subtract && !w.bit(29) && left.kind == stack && right.kind != number && right.kind != stack {
		result = f.allocateOnStack()
	} else if result.kind == address {
		// Among object files, this may be the address that stands for an import.
		result = f.imageOf(result).calleeAt(uint64(result.n))
	}
	switch {
	case !w.bit(29) && mayWriteStackPointer:
		f.setOrMoveStack(w.rd(), result)
		return
	case w.bit(29):
		f.flags = f.comparison(left, right, op, w.width())
	}
	f.set(w.rd(), result)
}

func (f *function) comparison(left, right value, op model.Operator, width int64) flags {
	if op == model.Subtract {
		return flags{left: left, right: right, width: width}
	}
	return flags{left: left, right: f.binary(model.Subtract, constant(0), right), width: width, signOnly: right.kind != number || right.n == 0}
}

func (f *function) conditionalCompare(w word) {
	op, right := model.Add, f.get(w.rm())
	if w.bit(30) {
		op = model.Subtract
	}
	if w.bit(11) {
		right = constant(int64(w.rm()))
	}
	guard := f.condition(f.flags, w.bits(15, 12))
	f.flags = f.comparison(f.low(f.get(w.rn()), w.width()), f.low(right, w.width()), op, w.width())
	f.flags.guard, f.flags.nzcv = guard, w.bits(3, 0)
}

func (f *function) logical(w word, right value, mayWriteStackPointer bool) {
	op := [...]model.Operator{model.BitAnd, model.BitOr, model.BitXor, model.BitAnd}[w.bits(30, 29)]
	left, right := f.low(f.get(w.rn()), w.width()), f.low(right, w.width())
	result, isString := f.largeString(op, left, right)
	if !isString {
		result = f.extend(f.binary(op, left, right), w.width(), false)
	}
	switch {
	case w.bits(30, 29) == 3:
		f.flags = flags{left: result, right: constant(0), width: w.width(), signOnly: true}
	case mayWriteStackPointer:
		f.setOrMoveStack(w.rd(), result)
		return
	}
	f.set(w.rd(), result)
}

// bitmask decodes the constant of a logical instruction: a rotated run of ones, repeated.
func bitmask(w word) int64 {
	size := uint32(1) << bits.Len32(w.bits(22, 22)<<6|^w.bits(15, 10)&63) / 2
	if size < 2 {
		return 0
	}
	pattern := uint64(1)<<(w.bits(15, 10)%size+1) - 1
	for filled := size; filled < 64; filled *= 2 {
		pattern |= pattern << filled
	}
	return int64(bits.RotateLeft64(pattern, -int(w.bits(21, 16))))
}
