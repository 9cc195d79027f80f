package eval

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
)

func init() {
	functions.Define(map[string]Function{
		"method_getTypeEncoding": Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.typeEncoding(a.Method(0)) }),
		"method_copyReturnType":  Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.typePart(a.Method(0), 0) }),
		"method_copyArgumentType": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value {
			index, _ := NumberOf(a.At(1))
			return rt.typePart(a.Method(0), 1+int(index))
		}),
		"method_getReturnType": Known(0, 2).Does(func(rt *Machine, a Arguments) { rt.fillBuffer(a.At(1), a.At(2), rt.typePart(a.Method(0), 0)) }),
		"method_getArgumentType": Known(0, 1, 3).Does(func(rt *Machine, a Arguments) {
			index, _ := NumberOf(a.At(1))
			rt.fillBuffer(a.At(2), a.At(3), rt.typePart(a.Method(0), 1+int(index)))
		}),
	})
}

// typeEncoding is at least known not to be null.
func (rt *Machine) typeEncoding(m *Method) Value {
	if m == nil {
		return nil
	}
	if given, added := rt.givenTypes[m]; added {
		return given
	}
	if text, known := m.Types.WithOffsets(); known {
		return Text(text)
	}
	return &Unknown{Settled: true, Truth: true}
}

// typePart is the encoding of a method's result, which has the index 0, or of an argument.
func (rt *Machine) typePart(m *Method, index int) Value {
	types, known := TextOf(rt.typeEncoding(m))
	if !known {
		return rt.CallUnknown("method_copyArgumentType", nil, nil)
	}
	if parts := model.Signature(types).Parts(); index >= 0 && index < len(parts) {
		return Text(parts[index])
	}
	return nil
}

// fillBuffer is strncpy.
func (rt *Machine) fillBuffer(buffer, size, text Value) {
	rt.callFunction(rt.System.Function("strncpy"), Arguments{buffer, cmp.Or(text, Value(Text(""))), size})
}
