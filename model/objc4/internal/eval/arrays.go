package eval

import "github.com/objcspec/objcspec/model"

// An array is a row of variables, with one more for a pointer past its end. The model has no bytes.

// newElements has zeros after the values, up to the length.
func newElements(values []Value, length int) []Variable {
	length = max(length, len(values))
	all := make([]Variable, length+1)
	for i := range all {
		all[i].array, all[i].rest = all, all[i:length]
	}
	for i, v := range values {
		all[i].Value = v
	}
	return all[:length]
}

// newElements counts the work for a long array against the limit of a run.
func (rt *Machine) newElements(values []Value, length int) []Variable {
	const elementsInAStep = 16
	for range length / elementsInAStep {
		rt.step()
	}
	return newElements(values, length)
}

// NewCArray gives a pointer to the first element, or null for none.
func NewCArray(values []Value) Value {
	if len(values) == 0 {
		return nil
	}
	return &newElements(values, 0)[0]
}

// Allocate gives so many bytes of zeros, which have room for as many elements of any type.
func (rt *Machine) Allocate(size int) *Variable {
	return &rt.newElements(nil, min(max(size, 1), model.MaxArrayLength))[0]
}

// Malloc is Allocate for memory that is not cleared. Machine code sets a word a part at a time, so there it is.
func (rt *Machine) Malloc(size int) *Variable {
	first := rt.Allocate(size)
	if rt.runningMemory() != model.NeverFreed {
		rt.unsetAll(first.rest, "")
	}
	return first
}

// Rest is the number of elements from v on. It is 0 for a variable that is in no array.
func (v *Variable) Rest() int { return len(v.rest) }

func (v *Variable) index() int { return len(v.array) - 1 - len(v.rest) }

// offset is v + i, or nil if that is no pointer into v's array or just past it.
func (v *Variable) offset(i Number) *Variable {
	switch {
	case i == 0:
		return v
	case v == nil || v.array == nil || i < Number(-v.index()) || i > Number(len(v.rest)):
		return nil
	}
	return &v.array[v.index()+int(i)]
}

// Element is v[i], or nil if there is none.
func (v *Variable) Element(i int) *Variable {
	if e := v.offset(Number(i)); e != nil && (e.array == nil || len(e.rest) > 0) {
		return e
	}
	return nil
}

// distance is a - b, for pointers into one array.
func distance(a, b *Variable) (elements Number, known bool) {
	if a.array == nil || b.array == nil {
		return 0, a == b
	}
	return Number(a.index() - b.index()), &a.array[0] == &b.array[0]
}

// Characters turns a C string into a pointer to its first char, the same each time. Any other value stays as it is.
func (rt *Machine) Characters(v Value) Value {
	text, isText := v.(Text)
	if !isText {
		return v
	}
	if rt.characters[text] == nil {
		elements := rt.newElements(nil, len(text)+1)
		for i, c := range []byte(text) {
			elements[i].Value = Number(int8(c))
		}
		put(&rt.characters, text, &elements[0])
	}
	return rt.characters[text]
}

// cString reads the chars from v on, up to a zero.
func (v *Variable) cString() (s string, known bool) {
	var text []byte
	for i := range v.rest {
		c, isNumber := NumberOf(v.rest[i].Value)
		if !isNumber || c == 0 {
			return string(text), isNumber
		}
		text = append(text, byte(c))
	}
	return "", false
}

// Forget is for a pointer that reaches code which may store through it. Of an
// array it spares what is no number, since that is a table which the code reads.
func (rt *Machine) Forget(pointer Value, why *Unknown) {
	target, isPointer := pointer.(*Variable)
	if !isPointer {
		return
	}
	if target.rest == nil {
		rt.Write(target, &Unknown{cause: why.cause})
	}
	for i := range target.rest {
		if _, isNumber := NumericOf(target.rest[i].Value); isNumber || isUnset(target.rest[i].Value) {
			target.rest[i].Value = &Unknown{cause: why.cause}
		}
	}
}
