package eval

import (
	"strconv"

	"github.com/objcspec/objcspec/model"
)

// locate finds the place that an expression names.
func (rt *Machine) locate(e model.Expr, f *frame) *Variable {
	switch e := e.(type) {
	case model.Var:
		return rt.variableNamed(string(e), f)
	case model.Member:
		return rt.member(rt.evaluate(e.Of, f), e.Name)
	case model.Deref:
		target, _ := rt.evaluate(e.Pointer, f).(*Variable)
		return target
	case model.Index:
		return rt.element(rt.evaluate(e.Of, f), rt.evaluate(e.At, f))
	default:
		rt.evaluate(e, f)
	}
	return nil
}

func (rt *Machine) addressOf(e model.Expr, f *frame) Value {
	if function, ok := e.(model.FunctionRef); ok {
		return rt.evaluate(function, f)
	}
	return pointerTo(rt.locate(e, f))
}

func pointerTo(v *Variable) Value {
	if v == nil {
		return &Unknown{}
	}
	return v
}

// member is a field of an object, or of the struct behind a pointer.
func (rt *Machine) member(of Value, name string) *Variable {
	switch of := of.(type) {
	case *Object:
		return rt.Field(of, name)
	case *Variable:
		if of.Value == nil {
			of.Value = rt.newObjects.New(Object{})
		}
		if fields, ok := of.Value.(*Object); ok && fields.ISA == nil {
			field := rt.Field(fields, name)
			field.lasting = of.lasting
			return field
		}
	}
	return nil
}

// structFields reads a struct behind a pointer, whether it was written as a list or field by field.
func (rt *Machine) structFields(p Value, names ...string) Arguments {
	first, ok := p.(*Variable)
	if ok && first.rest == nil {
		if inner, isList := first.Value.(*Variable); isList {
			first = inner
		}
	}
	var fields Arguments
	for i, name := range names {
		if first != nil && first.rest != nil {
			fields = append(fields, rt.Read(first.offset(Number(i))))
		} else {
			fields = append(fields, rt.Read(rt.member(p, name)))
		}
	}
	return fields
}

// NewCArray gives a pointer to the first element, or null for none.
func NewCArray(values []Value) Value {
	if len(values) == 0 {
		return nil
	}
	elements := make([]Variable, len(values))
	for i, v := range values {
		elements[i] = Variable{Value: v, array: elements, rest: elements[i:]}
	}
	return &elements[0]
}

// element is of[at]. Machine code reaches an instance variable so too, by its offset.
func (rt *Machine) element(of, at Value) *Variable {
	i, known := NumberOf(at)
	if o, isObject := of.(*Object); isObject && known && i > 0 {
		return rt.Field(o, "word "+strconv.Itoa(int(i)))
	}
	if first, isPointer := of.(*Variable); isPointer && known {
		return first.offset(i)
	}
	return nil
}

func (v *Variable) offset(i Number) *Variable {
	switch {
	case i == 0:
		return v
	case v == nil || i < Number(len(v.rest)-len(v.array)) || i >= Number(len(v.rest)):
		return nil
	}
	return &v.array[len(v.array)-len(v.rest)+int(i)]
}
