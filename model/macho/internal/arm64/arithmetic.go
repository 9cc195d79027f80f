package arm64

import "github.com/objcspec/objcspec/model"

// binaryOperation has no effect, and is written out wherever it is used.
type binaryOperation struct {
	left, right value
	op          model.Operator
	// in is set for a conversion, and where the operands are unsigned longs.
	in model.Scalar
	// size counts the operations in it, itself too.
	size int16
}

// An expression with more than maxOperations is unknown.
const maxOperations = 48

// operationOf gives the operation that v is, if it is one with that operator.
func (vs *values) operationOf(v value, op model.Operator) (binaryOperation, bool) {
	if v.kind != operation || vs.operations[v.index].op != op {
		return binaryOperation{}, false
	}
	return vs.operations[v.index], true
}

// binary is left op right, as simple as it can be made.
func (vs *values) binary(op model.Operator, left, right value) value {
	if left.kind == number && right.kind == number {
		return fold(op, left.n, right.n)
	}
	if commutes(op) && (left.kind == number || right.isPointer() && !left.isPointer()) {
		left, right = right, left
	}
	if op != model.And && op != model.Or && (!left.known() || !right.known()) {
		return unknownValue
	}
	simple := vs.simplify(op, left, right)
	if simple.kind != undefined {
		return simple
	}
	return vs.intern(binaryOperation{op: op, left: left, right: right})
}

// intern gives equal operations one value.
func (vs *values) intern(o binaryOperation) value {
	o.size = 1 + vs.size(o.left) + vs.size(o.right)
	if o.size > maxOperations {
		return unknownValue
	}
	index, seen := vs.numbered[o]
	if !seen {
		index = int32(len(vs.operations))
		vs.operations, vs.numbered[o] = append(vs.operations, o), index
	}
	return value{kind: operation, index: index}
}

func (vs *values) size(v value) int16 {
	if v.kind != operation {
		return 0
	}
	return vs.operations[v.index].size
}

func commutes(op model.Operator) bool {
	switch op {
	case model.Add, model.Multiply, model.BitAnd, model.BitOr, model.BitXor, model.Equal, model.NotEqual, model.And, model.Or:
		return true
	}
	return false
}

// simplify gives an undefined value if no rule applies.
func (vs *values) simplify(op model.Operator, left, right value) value {
	sum, isSum := vs.operationOf(left, model.Add)
	switch {
	case right.kind == number:
		return vs.simplifyWithNumber(op, left, right.n)
	case op == model.Add && isSum && sum.right.kind == number:
		return vs.add(vs.binary(op, sum.left, right), sum.right.n)
	case op != model.Equal && op != model.NotEqual && op != model.Subtract:
		return value{}
	case left == right:
		return fold(op, 0, 0)
	case left.kind == stack && right.kind == stack:
		return fold(op, left.n, right.n)
	}
	return value{}
}

func (vs *values) simplifyWithNumber(op model.Operator, v value, n int64) value {
	sum, isSum := vs.operationOf(v, model.Add)
	isTest := op == model.Equal || op == model.NotEqual
	switch {
	case op == model.Subtract:
		return vs.add(v, -n)
	case n == 0 && (op == model.Add || op == model.BitOr || op == model.BitXor || op == model.ShiftLeft || op == model.ShiftRight || op == model.Or):
		return v
	case n == 0 && (op == model.Multiply || op == model.BitAnd || op == model.And):
		return constant(0)
	case op == model.And, op == model.BitAnd && n == -1, op == model.Multiply && n == 1:
		return v
	case op == model.BitAnd && v.isComputed() && (n == 1<<8-1 || n == 1<<16-1 || n == 1<<32-1):
		return vs.extend(v, vs.bitsUsed(constant(n))/8, false)
	case op == model.BitAnd && n > 0 && n < 1<<8 && vs.low(v, 1) != v:
		return vs.binary(op, vs.low(v, 1), constant(n))
	case op == model.Or:
		return constant(1)
	case op == model.Add && v.isPointer():
		return v.plus(n)
	case op == model.Add && isSum && sum.right.kind == number:
		return vs.add(sum.left, sum.right.n+n)
	case op == model.BitAnd && v.kind == stack && n < 0:
		// The stack pointer is being aligned.
		return value{kind: stack, n: v.n & n}
	case op == model.BitOr && v.kind == stack && n < 16 && v.n&n == 0:
		return v.plus(n)
	case isTest && v.isPointer() && n == 0:
		return truth(op == model.NotEqual)
	case !vs.isCondition(v):
		return value{}
	case op == model.BitAnd && n&1 == 1, op == model.NotEqual && n == 0, op == model.Equal && n == 1:
		return v
	case op == model.BitXor && n == 1, op == model.Equal && n == 0, op == model.NotEqual && n == 1:
		return vs.not(v)
	}
	return value{}
}

func (vs *values) add(v value, n int64) value { return vs.binary(model.Add, v, constant(n)) }

var opposites = map[model.Operator]model.Operator{
	model.Equal: model.NotEqual, model.NotEqual: model.Equal,
	model.Less: model.GreaterOrEqual, model.GreaterOrEqual: model.Less,
	model.Greater: model.LessOrEqual, model.LessOrEqual: model.Greater,
	model.And: model.Or, model.Or: model.And,
}

func (vs *values) isCondition(v value) bool {
	if v.kind != operation {
		return false
	}
	_, has := opposites[vs.operations[v.index].op]
	return has
}

func (vs *values) not(v value) value {
	if !vs.isCondition(v) {
		return vs.binary(model.Equal, v, constant(0))
	}
	o := vs.operations[v.index]
	if o.op == model.And || o.op == model.Or {
		return vs.binary(opposites[o.op], vs.not(o.left), vs.not(o.right))
	}
	o.op = opposites[o.op]
	return vs.intern(o)
}

func fold(op model.Operator, a, b int64) value {
	n, ok := op.Apply(a, b)
	if !ok {
		return unknownValue
	}
	return constant(n)
}

func (vs *values) sum(a, b value) value { return vs.binary(model.Add, a, b) }
