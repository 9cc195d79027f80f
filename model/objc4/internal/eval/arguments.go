package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// Arguments are those of a call. One that is missing or of another kind reads as null.
type Arguments []Value

func (rt *Machine) Arguments(values ...Value) Arguments {
	return append(rt.newValues.Make(len(values))[:0], values...)
}

func (a Arguments) At(i int) Value {
	if i >= len(a) {
		return nil
	}
	return a[i]
}

// isUnknown is also true of an array that has something unknown before its first zero, as a string may.
func (a Arguments) isUnknown(i int) bool {
	if first, isPointer := a.At(i).(*Variable); isPointer {
		text, isText := first.cString()
		return !isText && len(text) < len(first.rest) && IsUnknown(first.rest[len(text)].Value)
	}
	return IsUnknown(a.At(i))
}

func (a Arguments) From(i int) Arguments { return a[min(i, len(a)):] }

func (a Arguments) Class(i int) *Class {
	c, _ := a.At(i).(*Class)
	return c
}

func (a Arguments) Method(i int) *Method {
	m, _ := a.At(i).(*Method)
	return m
}

func (a Arguments) Sel(i int) string {
	s, _ := a.At(i).(Selector)
	return string(s)
}

func (a Arguments) Text(i int) string {
	s, _ := TextOf(a.At(i))
	return s
}

func (a Arguments) Imp(i int) rules.Imp {
	switch v := a.At(i).(type) {
	case *Code:
		return v
	case *Unknown:
		return &Code{Kind: model.UnknownImp}
	}
	return nil
}
