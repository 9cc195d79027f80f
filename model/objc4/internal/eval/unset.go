package eval

import "github.com/objcspec/objcspec/model"

const neverSet = "a variable that was never set"

// unset is what a local of some type holds until it is assigned. first is an array's first element, or nil.
func (rt *Machine) unset(t model.Encoding, first Value) Value {
	element, length := t.Array()
	switch elements, isArray := first.(*Variable); {
	case isArray:
		rt.unsetAll(elements.rest, element)
		return first
	case first != nil:
		return first // The array is unknown already.
	case element != "":
		s := &Struct{fields: rt.newElements(nil, min(length, model.MaxArrayLength))}
		rt.unsetAll(s.fields, element)
		return s
	case t.IsStruct():
		fields := t.Fields()
		s := &Struct{fields: rt.newElements(nil, len(fields)), layout: t}
		for i := range fields {
			s.fields[i].Value = rt.unset(fields[i], nil)
		}
		return s
	}
	return &Unknown{cause: cause{what: neverSet}}
}

// unsetAll gives an array's elements one value between them, as a buffer may be long.
func (rt *Machine) unsetAll(elements []Variable, t model.Encoding) {
	v := rt.unset(t, nil)
	for i := range elements {
		elements[i].Value = byValue(v)
	}
}

func isUnset(v Value) bool {
	u, isUnknown := v.(*Unknown)
	return isUnknown && u.cause.what == neverSet
}
