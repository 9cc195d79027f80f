package model

// Apply is a o b on two numbers, where true is 1. It is not ok for a division by
// zero or a negative shift.
func (o Operator) Apply(a, b int64) (result int64, ok bool) {
	switch {
	case o == Comma:
		return b, true
	case o == Add:
		return a + b, true
	case o == Subtract:
		return a - b, true
	case o == Multiply:
		return a * b, true
	case o == Divide && b != 0:
		return a / b, true
	case o == Remainder && b != 0:
		return a % b, true
	case o == BitAnd:
		return a & b, true
	case o == BitOr:
		return a | b, true
	case o == BitXor:
		return a ^ b, true
	case o == ShiftLeft && b >= 0:
		return a << b, true
	case o == ShiftRight && b >= 0:
		return a >> b, true
	case holds(o, a, b):
		return 1, true
	}
	return 0, o <= GreaterOrEqual
}

func holds[N int64 | uint64 | float64](o Operator, a, b N) bool {
	switch o {
	case Equal:
		return a == b
	case NotEqual:
		return a != b
	case And:
		return a != 0 && b != 0
	case Or:
		return a != 0 || b != 0
	case Less:
		return a < b
	case LessOrEqual:
		return a <= b
	case Greater:
		return a > b
	case GreaterOrEqual:
		return a >= b
	}
	return false
}
