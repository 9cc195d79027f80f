package eval

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/objcspec/objcspec/model/objc4/rules"
)

// A Value is what an expression gives. It is one of
//
//	nil                    nil, Nil and NULL
//	Number                 an integer
//	Float                  a floating number
//	Boxed                  an NSNumber
//	*Struct                a struct
//	Text                   a string
//	Selector               a SEL
//	*Class, *Method        the runtime's
//	*Code                  an IMP, or a pointer to a function
//	*Object                an instance, or a struct whose fields have only names
//	*Block                 a block
//	*Variable              a pointer to that variable
//	*VaList                a va_list
//	negativeInt            a negative int among variadic arguments
//	*Unknown               what the model does not have
type Value = rules.Value

// These are the values that the rules have too.
type (
	Selector = rules.Selector
	Class    = rules.Class
	Method   = rules.Method
)

// Number is an integer.
type Number int64

// Float is a float or a double.
type Float float64

// Text is a string that does not change.
type Text string

// Object is an instance, or with no class a struct.
type Object struct {
	rules.Header
	fields []*Variable
	// Payload is the inside of one of the system's objects, such as an array.
	Payload Payload
}

// Payload is what a stand-in keeps in an object.
type Payload interface {
	// Held are the values that the object owns, and releases when it dies.
	Held() []Value
}

// TextPayload is that of an object that may be a string.
type TextPayload interface {
	Payload
	Text() (s string, known bool)
}

// Block is a block object, which holds its code with what that captured.
type Block struct{ Code *Code }

func (Number) IsValue()    {}
func (Float) IsValue()     {}
func (Boxed) IsValue()     {}
func (*Struct) IsValue()   {}
func (Text) IsValue()      {}
func (*Object) IsValue()   {}
func (*Code) IsValue()     {}
func (*Block) IsValue()    {}
func (*Variable) IsValue() {}
func (*Unknown) IsValue()  {}

// TextOf reads a string, mutable or not, or an array of char. Nil is the empty one.
func TextOf(v Value) (s string, known bool) {
	if o, ok := v.(*Object); ok {
		if payload, ok := o.Payload.(TextPayload); ok {
			return payload.Text()
		}
	}
	if first, ok := v.(*Variable); ok {
		return first.cString()
	}
	t, known := v.(Text)
	return string(t), known || IsNull(v)
}

// Describe is a value as NSObject's -description gives it. It sends no message, and knows no address.
func Describe(v Value) string {
	if s, isText := TextOf(v); isText && !IsNull(v) {
		return s
	}
	switch v := v.(type) {
	case nil:
		return "(null)"
	case Number:
		return strconv.FormatInt(int64(v), 10)
	case Boxed:
		return v.String()
	case Selector:
		return string(v)
	case *Class:
		return v.Name
	case *Object:
		if v.ISA != nil {
			return "<" + v.ISA.Name + ">"
		}
	}
	return "?"
}

// pointer turns a null pointer of any type into nil.
func pointer[T *Class | *Method](p T) Value {
	if p == nil {
		return nil
	}
	return any(p).(Value)
}

// Boolean is YES or NO.
func Boolean(b bool) Value {
	if b {
		return Number(1)
	}
	return Number(0)
}

// IsNull reports whether v is false as a condition.
func IsNull(v Value) bool { return v == nil || v == Number(0) || v == Float(0) }

// Same reports whether two values are one, or equal NSNumbers.
func Same(a, b Value) bool { return Key(a) == Key(b) || IsNull(a) && IsNull(b) }

// ClassOf is object_getClass: where the search for a receiver's methods starts.
func (rt *Machine) ClassOf(v Value) *Class {
	switch v := v.(type) {
	case *Object:
		return v.ISA
	case *Class:
		return v.ISA
	case Text:
		return rt.GetClass("__NSCFConstantString")
	case Number, Boxed:
		return rt.GetClass("NSNumber")
	case nil, *Unknown:
		return nil
	}
	return rt.GetClass("NSValue")
}

// ReceiverName is how a trace names a receiver: by its real class, whatever
// -class says. A metaclass is an instance of NSObject's, and so has that name.
func (rt *Machine) ReceiverName(self Value) string {
	if IsUnknown(self) {
		return "id"
	}
	if c := rt.ClassOf(self); c != nil && !IsNull(self) {
		return c.Name
	}
	return "nil"
}

// oneWord keeps a name that the program makes up from breaking a line of the trace.
func oneWord(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, name)
}
