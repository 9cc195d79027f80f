package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These stand in for NSNumber and NSValue, as Apple documents them. An NSValue of a pointer is that pointer.

// numberTypes has the middle of each pair of selectors, as in +numberWithBool: and -boolValue.
var numberTypes = map[string]model.Scalar{
	"Bool": model.Bool, "Char": model.Int8, "UnsignedChar": model.Uint8, "Short": model.Int16, "UnsignedShort": model.Uint16,
	"Int": model.Int32, "UnsignedInt": model.Uint32, "Float": model.Float32, "Double": model.Float64,
	"Integer": model.Int64, "Long": model.Int64, "LongLong": model.Int64,
	"UnsignedInteger": model.Uint64, "UnsignedLong": model.Uint64, "UnsignedLongLong": model.Uint64,
}

func init() {
	for name, t := range numberTypes {
		box := func(_ *runtime, _ value, a arguments) value { return eval.Box(a.At(0), t) }
		defineMethods("NSNumber", model.ClassSide, map[string]nativeMethod{"numberWith" + name + ":": box})
		defineMethods("NSNumber", model.InstanceSide, map[string]nativeMethod{
			"initWith" + name + ":":              box,
			lower(name[:1]) + name[1:] + "Value": func(_ *runtime, self value, _ arguments) value { return eval.Unbox(self, t) },
		})
	}
	defineMethods("NSNumber", model.InstanceSide, map[string]nativeMethod{
		"description": describeNumber, "stringValue": describeNumber,
		"isEqual:": numbersAreEqual, "isEqualToNumber:": numbersAreEqual, "compare:": compareNumbers,
	})
	defineMethods("NSValue", model.ClassSide, map[string]nativeMethod{
		"valueWithPointer:":        valueWithPointer,
		"valueWithBytes:objCType:": valueOfPointee, "value:withObjCType:": valueOfPointee,
	})
	defineMethods("NSValue", model.InstanceSide, map[string]nativeMethod{"pointerValue": pointerInValue, "getValue:": storeValue, "copy": eval.Itself})
}

// valueWithPointer lets a pointer stand for its NSValue. An object cannot, as it would get the value's messages.
func valueWithPointer(rt *runtime, self value, a arguments) value {
	if _, isObject := a.At(0).(*object); isObject {
		return rt.CallUnknown("valueWithPointer:", self, a)
	}
	return a.At(0)
}

func describeNumber(rt *runtime, self value, _ arguments) value {
	if _, allocated := self.(*object); allocated {
		return rt.UnknownBecause("a subclass of NSNumber")
	}
	return text(eval.Describe(self))
}

func numbersAreEqual(rt *runtime, self value, a arguments) value {
	if eval.IsUnknown(a.At(0)) {
		return rt.CallUnknown("isEqual:", self, a)
	}
	return eval.Boolean(eval.Same(self, a.At(0)))
}

func compareNumbers(rt *runtime, self value, a arguments) value {
	x, xKnown := eval.Unbox(self, model.Float64).(eval.Float)
	y, yKnown := eval.Unbox(a.At(0), model.Float64).(eval.Float)
	switch {
	case eval.Same(self, a.At(0)):
		return number(0)
	case xKnown && yKnown && x < y:
		return number(-1)
	case xKnown && yKnown && x > y:
		return number(1)
	}
	return rt.CallUnknown("compare:", self, a)
}

func pointerInValue(_ *runtime, self value, _ arguments) value {
	if _, allocated := self.(*object); allocated {
		return &unknown{}
	}
	return self
}

// valueOfPointee is how an SDK may keep an implementation. Anything else that is boxed so is unknown.
func valueOfPointee(rt *runtime, _ value, a arguments) value {
	pointer, _ := a.At(0).(*variable)
	if boxed, ok := rt.Read(pointer).(*imp); ok {
		return boxed
	}
	return &unknown{Settled: true, Truth: true}
}

func storeValue(rt *runtime, self value, a arguments) value {
	pointer, _ := a.At(0).(*variable)
	if _, isNumber := self.(eval.Boxed); isNumber {
		self = eval.Unbox(self, model.AnyScalar)
	}
	rt.Write(pointer, pointerInValue(rt, self, nil))
	return nil
}
