package eval

import (
	"strconv"

	"github.com/objcspec/objcspec/model"
)

// use is what a place is wanted for.
type use bool

const (
	forAccess  use = true
	forAddress use = false
)

// locate finds the place that an expression names.
func (rt *Machine) locate(e model.Expr, purpose use, f *frame) *Variable {
	switch e := e.(type) {
	case model.Var:
		return rt.variableNamed(string(e), f)
	case model.Member:
		return rt.ivar(rt.evaluatePointer(e.Of, purpose, f), e.Class, e.Name)
	case model.Deref:
		return rt.elementToRead(rt.evaluatePointer(e.Pointer, purpose, f), nil, e.As)
	case model.Field:
		return rt.fieldIn(rt.locate(e.Of, purpose, f), e)
	case model.Index:
		return rt.elementToRead(rt.evaluatePointer(e.Of, purpose, f), rt.evaluate(e.At, f), e.As)
	default:
		// What is no place has a nameless one, as the struct that a call gives has.
		return &Variable{Value: rt.evaluate(e, f)}
	}
}

// evaluatePointer crashes on an access through null. A file that frees nothing goes on, with a place that is
// not known: stored programs always did, and machine code may have a null only because its reader lost a value.
func (rt *Machine) evaluatePointer(e model.Expr, purpose use, f *frame) Value {
	pointer := rt.evaluate(e, f)
	if IsNull(pointer) && purpose == forAccess && f.code.file.memory() != model.NeverFreed {
		rt.logNullAccess()
		rt.Crash()
	}
	return pointer
}

func (rt *Machine) addressOf(e model.AddressOf, f *frame) Value {
	if function, ok := e.Of.(model.FunctionRef); ok {
		return rt.evaluate(function, f)
	}
	through, isThroughPointer := asIndex(e.Of)
	if !isThroughPointer {
		place := rt.locate(e.Of, forAddress, f)
		if place != nil {
			place.scalar = e.As
		}
		return pointerTo(place)
	}
	of, at := rt.Characters(rt.evaluate(through.Of, f)), rt.evaluate(through.At, f)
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
		if of.Value == nil || isUnset(of.Value) {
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
	var place *Variable
	if through, isThroughPointer := asIndex(to); isThroughPointer {
		place = rt.elementToWrite(rt.evaluatePointer(through.Of, forAccess, f), rt.evaluate(through.At, f), through.As)
	} else {
		place = rt.locate(to, forAccess, f)
	}
	if place != nil {
		v = overwritten(place.Value, v)
	}
	rt.Write(place, v)
}

// elementToRead says why it is not known, if it is not.
func (rt *Machine) elementToRead(of, at Value, as model.Scalar) *Variable {
	place := rt.element(of, at)
	first, _ := of.(*Variable)
	if (first.isPun(as) || place.isPun(as)) && !(place == first && first.isLowPart(as)) {
		return &Variable{Value: rt.UnknownBecause(usedAsAnotherType)}
	}
	if place != nil {
		return place
	}
	return &Variable{Value: rt.unknownFrom("a read through a pointer to no variable", of, at)}
}

// elementToWrite does not let a store into a known array get lost in silence.
func (rt *Machine) elementToWrite(of, at Value, as model.Scalar) *Variable {
	place := rt.element(of, at)
	first, isPointer := of.(*Variable)
	switch {
	case isPointer && (first.isPun(as) || place.isPun(as)):
		rt.spoil(first)
		return nil
	case place == nil && isComputedAddress(of):
		rt.LogOpaque("a store through an address that was computed")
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

// asIndex takes *pointer for pointer[0], and is false of all but those two.
func asIndex(e model.Expr) (model.Index, bool) {
	if pointed, isDeref := e.(model.Deref); isDeref {
		return model.Index{Of: pointed.Pointer, As: pointed.As}, true
	}
	index, isIndex := e.(model.Index)
	return index, isIndex
}

const addressArithmetic = "arithmetic on an address"

func isComputedAddress(v Value) bool {
	u, isUnknown := v.(*Unknown)
	return isUnknown && u.cause.what == addressArithmetic
}
