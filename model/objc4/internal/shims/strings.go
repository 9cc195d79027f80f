package shims

import (
	"strings"
	"unicode/utf16"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// foundationClasses are those that the model has methods for, with their superclasses.
// They stand in for Foundation: just enough to build a name or to walk a table.
var foundationClasses = map[string]string{
	"NSString": model.Root, "NSMutableString": "NSString", "NSValue": model.Root, "NSNumber": "NSValue",
	"NSArray": model.Root, "NSMutableArray": "NSArray", "NSSet": model.Root, "NSMutableSet": "NSSet",
	"NSDictionary": model.Root, "NSMutableDictionary": "NSDictionary", "NSMapTable": model.Root, "NSHashTable": model.Root,
	"NSInvocation": model.Root, "NSMethodSignature": model.Root,
}

// numberMessages box and unbox, which changes nothing here.
var numberMessages = map[string]string{
	"numberWithBool:": "boolValue", "numberWithInt:": "intValue", "numberWithInteger:": "integerValue",
	"numberWithUnsignedInteger:": "unsignedIntegerValue", "numberWithLong:": "longValue",
}

func init() {
	for box, unbox := range numberMessages {
		defineMethods("NSNumber", model.ClassSide, map[string]nativeMethod{box: firstArgument})
		defineMethods("NSNumber", model.InstanceSide, map[string]nativeMethod{unbox: ifBoxed})
	}
	defineMethods("NSValue", model.ClassSide, map[string]nativeMethod{"valueWithPointer:": firstArgument, "valueWithBytes:objCType:": boxPointee, "value:withObjCType:": boxPointee})
	defineMethods("NSValue", model.InstanceSide, map[string]nativeMethod{"pointerValue": ifBoxed, "getValue:": unboxInto, "copy": eval.Itself})

	defineMethods("NSString", model.ClassSide, map[string]nativeMethod{
		"string":                      newString(plain),
		"stringWithString:":           newString(plain),
		"stringWithUTF8String:":       newString(plain),
		"stringWithCString:encoding:": newString(plain),
		"stringWithFormat:":           newString(format),
	})
	defineMethods("NSString", model.InstanceSide, map[string]nativeMethod{
		"initWithString:":     newString(plain),
		"initWithUTF8String:": newString(plain),
		"initWithFormat:":     newString(format),

		"copy":                     onText(0, func(s, _ string) value { return text(s) }),
		"description":              onText(0, func(s, _ string) value { return text(s) }),
		"UTF8String":               onText(0, func(s, _ string) value { return text(s) }),
		"cStringUsingEncoding:":    onText(0, func(s, _ string) value { return text(s) }),
		"lowercaseString":          onText(0, func(s, _ string) value { return text(strings.ToLower(s)) }),
		"uppercaseString":          onText(0, func(s, _ string) value { return text(strings.ToUpper(s)) }),
		"length":                   onText(0, func(s, _ string) value { return number(len(utf16.Encode([]rune(s)))) }),
		"stringByAppendingString:": onText(1, func(s, other string) value { return boundedText(s + other) }),
		"isEqualToString:":         onText(1, func(s, other string) value { return eval.Boolean(s == other) }),
		"hasPrefix:":               onText(1, func(s, other string) value { return eval.Boolean(other != "" && strings.HasPrefix(s, other)) }),
		"hasSuffix:":               onText(1, func(s, other string) value { return eval.Boolean(other != "" && strings.HasSuffix(s, other)) }),
		"containsString:":          onText(1, func(s, other string) value { return eval.Boolean(other != "" && strings.Contains(s, other)) }),
		"stringByAppendingFormat:": func(_ *runtime, self value, a arguments) value { return appended(self, format, a) },
	})
	defineMethods("NSMutableString", model.InstanceSide, map[string]nativeMethod{
		"appendString:": appendInPlace(plain),
		"appendFormat:": appendInPlace(format),
	})
}

func firstArgument(_ *runtime, _ value, a arguments) value { return a.At(0) }

func ifBoxed(_ *runtime, self value, _ arguments) value {
	if _, allocated := self.(*object); allocated {
		return &unknown{}
	}
	return self
}

// boxPointee is how an SDK may keep an implementation. Anything else that is boxed so is unknown.
func boxPointee(rt *runtime, _ value, a arguments) value {
	pointer, _ := a.At(0).(*variable)
	if boxed, ok := rt.Read(pointer).(*imp); ok {
		return boxed
	}
	return &unknown{Settled: true, Truth: true}
}

func unboxInto(rt *runtime, self value, a arguments) value {
	pointer, _ := a.At(0).(*variable)
	rt.Write(pointer, ifBoxed(rt, self, nil))
	return nil
}

// textMaker makes a string of a method's arguments.
type textMaker func(arguments) (s string, known bool)

func plain(a arguments) (string, bool) { return eval.TextOf(a.At(0)) }

// boundedText keeps a loop from doubling a string without end.
func boundedText(s string) value {
	if len(s) > model.MaxText {
		return &unknown{}
	}
	return text(s)
}

func newString(makeText textMaker) nativeMethod {
	return func(rt *runtime, self value, a arguments) value {
		s, known := makeText(a)
		if !known {
			return &unknown{}
		}
		if c := rt.ClassOf(self); c != nil && c.Name == "NSMutableString" {
			return newCollection(rt, c.NonMeta, []value{boundedText(s)})
		}
		return boundedText(s)
	}
}

func onText(needs int, do func(s, other string) value) nativeMethod {
	return func(_ *runtime, self value, a arguments) value {
		s, known := eval.TextOf(self)
		other, otherKnown := plain(a)
		if !known || needs > 0 && !otherKnown {
			return &unknown{}
		}
		return do(s, other)
	}
}

func appended(self value, makeText textMaker, a arguments) value {
	s, known := eval.TextOf(self)
	more, moreKnown := makeText(a)
	if !known || !moreKnown {
		return &unknown{}
	}
	return boundedText(s + more)
}

func appendInPlace(makeText textMaker) nativeMethod {
	return func(rt *runtime, self value, a arguments) value {
		if c, ok := payloadOf[*contents](self); ok {
			changeContents(rt, c, []value{appended(self, makeText, a)})
		}
		return nil
	}
}
