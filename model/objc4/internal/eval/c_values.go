package eval

import "github.com/objcspec/objcspec/model"

// evaluateCValue is for the expressions in which a C type decides the value.
func (rt *Machine) evaluateCValue(e model.Expr, f *frame) Value {
	if unknown, ok := e.(model.Unknown); ok {
		rt.evaluateAll(unknown.Operands, f)
	}
	return &Unknown{}
}

// byValue is what reading a variable gives.
func byValue(v Value) Value { return v }
