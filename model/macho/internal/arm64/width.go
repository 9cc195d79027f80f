package arm64

import (
	"math/bits"

	"github.com/objcspec/objcspec/model"
)

// A register holds what the processor's would: an instruction of 32 bits leaves
// zeros above its result, and one that needs a sign extends it by itself.

// converts is the operator of an operation that wraps its left operand into its type.
const converts = ^model.Operator(0)

func scalarOf(bytes int64, signed bool) model.Scalar {
	unsigned := [...]model.Scalar{model.Uint8, model.Uint16, model.Uint32, model.Uint64}
	if signed {
		return [...]model.Scalar{model.Int8, model.Int16, model.Int32, model.Int64}[bits.Len64(uint64(bytes))-1]
	}
	return unsigned[bits.Len64(uint64(bytes))-1]
}

func orUnknown(v value) value {
	if v.kind == undefined {
		return unknownValue
	}
	return v
}

// isComputed reports whether v may be any number at run time.
func (v value) isComputed() bool { return v.kind == local || v.kind == operation }

// extend is the low 1, 2, 4 or 8 bytes of v, with zeros or their sign above.
func (vs *values) extend(v value, bytes int64, signed bool) value {
	if bytes >= wordSize || v.kind != number && !v.isComputed() {
		return orUnknown(v)
	}
	to := scalarOf(bytes, signed)
	if v.kind == number {
		return constant(to.Wrap(v.n))
	}
	v = vs.low(v, bytes)
	_, isNarrower := vs.operationOf(v, converts)
	if used := vs.bitsUsed(v); used < 8*bytes || used == 8*bytes && !signed || isNarrower && signed {
		return v
	}
	return vs.intern(binaryOperation{op: converts, left: v, in: to})
}

// low is v for a user of no more than its low bytes, to which a wider conversion makes no difference.
func (vs *values) low(v value, bytes int64) value {
	if o, ok := vs.operationOf(v, converts); ok && int64(o.in.Size()) >= bytes {
		return vs.low(o.left, bytes)
	}
	if v.kind == number {
		return vs.extend(v, bytes, true)
	}
	return orUnknown(v)
}

// bitsUsed is how many of the low bits of v can be other than zero.
func (vs *values) bitsUsed(v value) int64 {
	switch {
	case v.kind == number:
		return int64(bits.Len64(uint64(v.n)))
	case v.kind == local && vs.variable(v).boolean, vs.isCondition(v):
		return 1
	case v.kind == local && vs.variable(v).bits > 0:
		return int64(vs.variable(v).bits)
	case v.kind != operation:
		return 64
	}
	switch o := vs.operations[v.index]; {
	case o.op == converts && o.in.IsUnsigned():
		return 8 * int64(o.in.Size())
	case o.op == model.BitAnd:
		return min(vs.bitsUsed(o.left), vs.bitsUsed(o.right))
	case o.op == model.BitOr, o.op == model.BitXor:
		return max(vs.bitsUsed(o.left), vs.bitsUsed(o.right))
	}
	return 64
}

// unsigned is left op right on unsigned numbers of so many bytes.
func (vs *values) unsigned(op model.Operator, left, right value, bytes int64) value {
	left, right = vs.extend(left, bytes, false), vs.extend(right, bytes, false)
	switch {
	case !left.known() || !right.known():
		return unknownValue
	case max(vs.bitsUsed(left), vs.bitsUsed(right)) < 64:
		return vs.binary(op, left, right)
	case left.kind == number && right.kind == number:
		return foldUnsigned(op, uint64(left.n), uint64(right.n))
	}
	return vs.intern(binaryOperation{op: op, left: left, right: right, in: model.Uint64})
}

func foldUnsigned(op model.Operator, a, b uint64) value {
	switch {
	case op == model.Divide && b != 0:
		return constant(int64(a / b))
	case op == model.ShiftRight:
		return constant(int64(a >> b))
	case op == model.Greater:
		return truth(a > b)
	case op == model.GreaterOrEqual:
		return truth(a >= b)
	}
	return unknownValue
}

// signed is left op right on signed numbers of so many bytes.
func (vs *values) signed(op model.Operator, left, right value, bytes int64) value {
	return vs.binary(op, vs.extend(left, bytes, true), vs.extend(right, bytes, true))
}

// field is some bits of v, moved to the bottom.
func (vs *values) field(v value, low, length int64, signed bool) value {
	if length <= 0 || low+length > 64 {
		return unknownValue
	}
	if low+length <= 32 {
		v = vs.low(v, 4)
	}
	moved := vs.binary(model.ShiftRight, v, constant(low))
	switch {
	case length == 8 || length == 16 || length == 32 || length == 64:
		return vs.extend(moved, length/8, signed)
	case !signed:
		return vs.binary(model.BitAnd, moved, constant(1<<length-1))
	case low+length == 32 || low+length == 64:
		return vs.binary(model.ShiftRight, vs.extend(v, (low+length)/8, true), constant(low))
	}
	return vs.binary(model.ShiftRight, vs.binary(model.ShiftLeft, v, constant(64-low-length)), constant(64-length))
}

// bytesOf is so many bytes of a word, from an offset.
func (vs *values) bytesOf(word value, offset, size int64) value {
	if offset == 0 && (size == wordSize || word.kind != number && !word.isComputed()) {
		return word
	}
	if word.kind != number && !word.isComputed() {
		return unknownValue
	}
	return vs.field(word, 8*offset, 8*size, false)
}

// withBytes is a word with so many bytes replaced, from a bit on.
func (vs *values) withBytes(word, shift value, size int64, v value) value {
	mask := vs.binary(model.ShiftLeft, constant(1<<(8*size)-1), shift)
	rest := vs.binary(model.BitAnd, word, vs.binary(model.BitXor, mask, constant(-1)))
	return vs.binary(model.BitOr, rest, vs.binary(model.ShiftLeft, vs.bytesOf(v, 0, size), shift))
}
