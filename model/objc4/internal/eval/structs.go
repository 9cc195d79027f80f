package eval

import "github.com/objcspec/objcspec/model"

// Struct is a struct, or an array that is a part of something. A variable that
// holds nil holds a struct of zeros, which is made when a field is first used.
type Struct struct {
	fields []Variable
	// layout is its type, if the code has said that.
	layout model.Encoding
}

// NewStruct makes a struct such as an NSRange.
func NewStruct(fields ...Value) Value { return &Struct{fields: newElements(fields, len(fields))} }

// FieldOf reads one field of a struct, by its index.
func FieldOf(v Value, i int) Value {
	if s, isStruct := v.(*Struct); isStruct && i < len(s.fields) {
		return byValue(s.fields[i].Value)
	}
	if IsNull(v) {
		return nil
	}
	if u, isUnknown := v.(*Unknown); isUnknown {
		return &Unknown{cause: u.cause}
	}
	return &Unknown{}
}

func (rt *Machine) makeStruct(e model.Struct, f *frame) Value {
	fields := rt.evaluateAll(e.Fields, f)
	for _, v := range fields {
		rt.Keep(v)
	}
	return &Struct{rt.newElements(fields, countOfFields(e.Type)), e.Type}
}

// countOfFields leaves out the end of a very long array, which then reads as unknown.
func countOfFields(t model.Encoding) int {
	if element, length := t.Array(); element != "" {
		return min(length, model.MaxArrayLength)
	}
	return len(t.Fields())
}

// byValue is what reading a variable gives: for a struct, a copy.
func byValue(v Value) Value {
	s, isStruct := v.(*Struct)
	if !isStruct {
		return v
	}
	copied := &Struct{newElements(nil, len(s.fields)), s.layout}
	for i := range s.fields {
		copied.fields[i].Value = byValue(s.fields[i].Value)
	}
	return copied
}

// overwritten is what a variable holds once to is assigned to it. A struct
// takes the new fields in place, as pointers to them stay valid.
func overwritten(old, to Value) Value {
	s, isStruct := old.(*Struct)
	if !isStruct {
		return byValue(to)
	}
	for i := range s.fields {
		s.fields[i].Value = overwritten(s.fields[i].Value, FieldOf(to, i))
	}
	return s
}

func (rt *Machine) fieldIn(whole *Variable, e model.Field) *Variable {
	if whole == nil {
		return nil
	}
	if IsNull(whole.Value) {
		whole.Value = &Struct{rt.newElements(nil, countOfFields(e.Type)), e.Type}
	} else if isUnset(whole.Value) {
		whole.Value = rt.unset(e.Type, nil) // Memory from malloc gets its type here.
	}
	switch s := whole.Value.(type) {
	case *Struct:
		if s.isPun(e.Type, e.Index) {
			rt.spoil(whole) // This may be a store.
			return &Variable{Value: rt.UnknownBecause(usedAsAnotherType)}
		}
		if e.Index < len(s.fields) {
			s.fields[e.Index].lasting = whole.lasting
			return &s.fields[e.Index]
		}
	case *Variable:
		if element, _ := e.Type.Array(); element != "" {
			return s.Element(e.Index) // A variable that is an array holds a pointer to its first element.
		}
	case *Unknown:
		return &Variable{Value: &Unknown{cause: s.cause}}
	}
	return nil
}

// structFields reads a struct behind a pointer. Machine code writes one as a list, and an idiom field by field.
func (rt *Machine) structFields(p Value, names ...string) Arguments {
	first, ok := p.(*Variable)
	if ok && first.rest == nil {
		if inner, isList := first.Value.(*Variable); isList {
			first = inner
		}
	}
	if first != nil {
		if s, isStruct := first.Value.(*Struct); isStruct && len(s.fields) > 0 {
			first = &s.fields[0]
		}
	}
	var fields Arguments
	for i, name := range names {
		if first != nil && first.rest != nil {
			fields = append(fields, rt.Read(first.Element(i)))
		} else {
			fields = append(fields, rt.Read(rt.member(p, name)))
		}
	}
	return fields
}
