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
		return rt.ivar(rt.evaluate(e.Of, f), e.Class, e.Name)
	case model.Deref:
		return rt.elementToRead(rt.evaluate(e.Pointer, f), nil)
	case model.Field:
		return rt.locateField(e, f)
	case model.Index:
		return rt.elementToRead(rt.evaluate(e.Of, f), rt.evaluate(e.At, f))
	default:
		// What is no place has a nameless one, as the struct that a call gives has.
		return &Variable{Value: rt.evaluate(e, f)}
	}
}

func (rt *Machine) addressOf(e model.Expr, f *frame) Value {
	if function, ok := e.(model.FunctionRef); ok {
		return rt.evaluate(function, f)
	}
	pointer, index, isThroughPointer := pointerRead(e)
	if !isThroughPointer {
		return pointerTo(rt.locate(e, f))
	}
	of, at := rt.Characters(rt.evaluate(pointer, f)), rt.evaluate(index, f)
	if _, isArray := of.(*Variable); isArray {
		// It may point just past the end.
		if address := rt.onPointers(model.Add, of, at); address != nil {
			return address
		}
	}
	return pointerTo(rt.element(of, at))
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

// element is of[at]. Machine code reaches an instance variable so too, by its offset.
func (rt *Machine) element(of, at Value) *Variable {
	i, known := NumberOf(at)
	if o, isObject := of.(*Object); isObject && known && i > 0 {
		return rt.Field(o, "word "+strconv.Itoa(int(i)))
	}
	if first, isPointer := of.(*Variable); isPointer && known {
		return first.Element(int(i))
	}
	return nil
}

// assign evaluates the place after the value, as clang does.
func (rt *Machine) assign(to model.Expr, v Value, f *frame) {
	pointer, index, isThroughPointer := pointerRead(to)
	var place *Variable
	if isThroughPointer {
		place = rt.elementToWrite(rt.evaluate(pointer, f), rt.evaluate(index, f))
	} else {
		place = rt.locate(to, f)
	}
	if place != nil {
		v = overwritten(place.Value, v)
	}
	rt.Write(place, v)
}

// elementToRead says why it is not known, if it is not.
func (rt *Machine) elementToRead(of, at Value) *Variable {
	if place := rt.element(of, at); place != nil {
		return place
	}
	return &Variable{Value: rt.unknownFrom("a read through a pointer to no variable", of, at)}
}

// elementToWrite does not let a store into a known array get lost in silence.
func (rt *Machine) elementToWrite(of, at Value) *Variable {
	place := rt.element(of, at)
	first, isPointer := of.(*Variable)
	switch {
	case place != nil || !isPointer || first.array == nil:
	case IsUnknown(at):
		for i := range first.array {
			first.array[i].Value = rt.unknownFrom("", at)
		}
	default:
		rt.LogOpaque("a store past the end of an array")
	}
	return place
}
