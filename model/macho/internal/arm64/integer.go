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
		f.vectorOperation(w)
	case w.is(0xffe00000, 0xd5000000): // hints, barriers and writes of system registers
	case w.isAddress():
		f.set(w.rd(), f.addressValue(w.address(f.current.pc)))
	case w.is(0x1f800000, 0x11000000):
		f.addOrSubtract(w, f.registers[w.rn()], constant(int64(w.bits(21, 10))<<(12*w.bits(22, 22))), true)
	case w.is(0x1f200000, 0x0b000000):
		f.addOrSubtract(w, f.get(w.rn()), f.shifted(w), false)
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
		f.set(w.rd(), narrow(f.compute(w), w.width(), true))
	}
}

// get and set take register 31 to be the zero register.
func (f *function) get(register uint32) value {
	if register == stackPointer {
		return constant(0)
	}
	return narrow(f.registers[register], wordSize, true)
}

func (f *function) set(register uint32, v value) {
	if register != stackPointer {
		f.registers[register] = v
	}
}

func (f *function) shifted(w word) value {
	v, amount := narrow(f.get(w.rm()), w.width(), true), w.bits(15, 10)
	switch w.bits(23, 22) {
	case 0:
		return f.binary(model.ShiftLeft, v, constant(int64(amount)))
	case 1:
		return f.field(v, amount, uint32(8*w.width())-amount, false)
	case 2:
		return f.binary(model.ShiftRight, v, constant(int64(amount)))
	}
	return unknownValue
}

func (f *function) extended(w word, shift uint32) value {
	v := narrow(f.get(w.rm()), 1<<w.bits(14, 13), w.bit(15))
	return f.binary(model.ShiftLeft, v, constant(int64(shift)))
}

// field is some bits of v, moved to the bottom.
func (f *function) field(v value, low, length uint32, signed bool) value {
	if length == 0 || length > 64 {
		return unknownValue
	}
	v = f.binary(model.ShiftRight, v, constant(int64(low)))
	switch {
	case !signed:
		return f.binary(model.BitAnd, v, constant(int64(uint64(1)<<length-1)))
	case v.kind == number:
		return constant(v.n << (64 - length) >> (64 - length))
	case length < 8:
		return unknownValue
	}
	return v
}

func (f *function) addOrSubtract(w word, left, right value, mayWriteStackPointer bool) {
	left, right = narrow(left, w.width(), true), narrow(right, w.width(), true)
	op := model.Add
	if w.bit(30) {
		op = model.Subtract
	}
	result := narrow(f.binary(op, left, right), w.width(), true)
	if result.kind == address {
		// Among object files, this may be the address that stands for an import.
		result = f.imageOf(result).calleeAt(uint64(result.n))
	}
	switch {
	case !w.bit(29) && mayWriteStackPointer:
		f.registers[w.rd()] = result
		return
	case w.bit(29):
		f.flags = f.comparison(left, right, op)
	}
	f.set(w.rd(), result)
}

func (f *function) comparison(left, right value, op model.Operator) flags {
	if op == model.Subtract {
		return flags{left: left, right: right}
	}
	return flags{left: left, right: f.binary(model.Subtract, constant(0), right), signOnly: right.kind != number || right.n == 0}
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
	f.flags = f.comparison(narrow(f.get(w.rn()), w.width(), true), narrow(right, w.width(), true), op)
	f.flags.guard, f.flags.nzcv = guard, w.bits(3, 0)
}

func (f *function) logical(w word, right value, mayWriteStackPointer bool) {
	op := [...]model.Operator{model.BitAnd, model.BitOr, model.BitXor, model.BitAnd}[w.bits(30, 29)]
	result := narrow(f.binary(op, f.get(w.rn()), narrow(right, w.width(), true)), w.width(), true)
	switch {
	case w.bits(30, 29) == 3:
		f.flags = flags{left: result, right: constant(0), signOnly: true}
	case mayWriteStackPointer:
		f.registers[w.rd()] = result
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
