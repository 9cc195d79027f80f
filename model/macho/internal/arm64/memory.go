package arm64

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// load reads memory. Only the stack and constants are known here; the rest is
// left to the interpreter.
func (f *function) load(at value, size int64) value {
	base, index, offset := f.split(at)
	direct := index.kind == undefined
	switch {
	case base.kind == loopItems:
		return f.loopItem(base.n)
	case base.kind == loopGuard:
		return constant(0)
	case base.kind == imported && direct && offset == 0:
		return value{kind: importedVar, index: base.index}
	case f.literalOf(base) != nil && direct && offset == invokeOffset:
		return f.literalOf(base).invoke
	case at.kind == stack:
		return f.loadFromStack(at.n, size)
	case at.kind == ownBlock:
		return f.literal.captured.load(at.n, size)
	case at.kind == byref && at.n == forwardingOffset:
		return at.plus(-forwardingOffset)
	case at.kind == address && f.imageOf(at).isConstant(uint64(at.n)):
		return f.imageOf(at).constantAt(uint64(at.n), size)
	}
	place := f.place(at, size)
	if !place.known() && base.kind != address {
		return unknownValue
	}
	loaded := f.keep(place)
	f.variable(loaded).loadedFrom = at
	return loaded
}

func (f *function) loadFromStack(offset, size int64) value {
	v := f.slots.load(offset, size)
	position := argumentRegisters + offset/wordSize
	if v.kind == undefined && offset >= 0 && offset%wordSize == 0 && position < int64(len(f.parameters)) {
		return f.parameters[position]
	}
	return narrow(v, wordSize, true)
}

func (f *function) store(at value, size int64, v value) {
	base, _, offset := f.split(at)
	switch {
	case at.kind == stack:
		f.slots.store(at.n, size, v)
		f.noteByref(at.n, v)
		return
	case base.kind == stack:
		f.forget(base.n+offset, func(value) bool { return true })
		return
	case at.kind == address && !f.imageOf(at).isVariable(uint64(at.n)):
		return
	}
	place := f.place(at, size)
	if !place.known() {
		isGlobalBlock := v.kind == address && f.imageOf(v).invokeOfGlobalBlock(uint64(v.n)).known()
		if !f.isBlock(v) && !isGlobalBlock && v.kind != local {
			return
		}
		// What is stored may be a block, which then escapes.
		place = f.dereference(unknownValue)
	}
	if place.kind == compound {
		// C does not say which side of an assignment is evaluated first.
		f.terms[place.index].lazy = true
	}
	assign := func(e []model.Expr) model.Expr { return model.Assign{To: e[0], Value: e[1]} }
	f.emit(effect{of: f.compose(assign, place, f.escape(narrow(v, size, false))), needed: true})
}

// forget makes some words of the array or struct at a stack offset unknown.
func (f *function) forget(offset int64, which func(value) bool) {
	for i, v := range f.stackWords(offset) {
		if which(v) {
			f.slots.store(offset+wordSize*int64(i), wordSize, unknownValue)
		}
	}
}

// split takes an address apart, into base + index + offset. The index may be undefined.
func (f *function) split(at value) (base, index value, offset int64) {
	sum, isSum := f.operationOf(at, model.Add)
	if isSum && sum.right.kind == number {
		at, offset = sum.left, sum.right.n
		sum, isSum = f.operationOf(at, model.Add)
	}
	switch {
	case !isSum:
		return at, value{}, offset
	case sum.left.kind == ivarOffset || sum.left.kind == operation:
		return sum.right, sum.left, offset
	}
	return sum.left, sum.right, offset
}

// place is the variable, field or element at an address, or is unknown. Code
// does not show whether p+8 is a field or an element, so each whole word is an element.
func (f *function) place(at value, size int64) value {
	base, index, offset := f.split(at)
	if base.kind == local {
		f.variable(base).dereferenced = true
	}
	switch {
	case at.kind == byref:
		return f.sharedVariable(at)
	case at.kind == address && !f.imageOf(at).isVariable(uint64(at.n)):
		return unknownValue
	case at.kind == address:
		return f.compose(func([]model.Expr) model.Expr { return f.imageOf(at).global(uint64(at.n), size) })
	case base.kind != local && base.kind != address && base.kind != stack:
		return unknownValue
	case index.kind == ivarOffset && offset == 0:
		return f.member(base, f.text(index))
	case index.kind == ivarOffset:
		return f.member(base, fmt.Sprintf("%s_%x", f.text(index), uint64(offset)))
	case index.kind == undefined && offset == 0:
		return f.dereference(base)
	case index.kind == undefined && offset%wordSize == 0:
		return f.element(base, constant(offset/wordSize))
	case index.kind == undefined:
		return f.member(base, fmt.Sprintf("field_%x", uint64(offset)))
	case size != wordSize || offset%wordSize != 0:
		return unknownValue
	case base.kind == stack:
		return f.element(f.collection(model.CArray, f.stackWords(base.n+offset)), f.inWords(index))
	}
	return f.element(base, f.add(f.inWords(index), offset/wordSize))
}

func (f *function) inWords(bytes value) value {
	if shift, ok := f.operationOf(bytes, model.ShiftLeft); ok && shift.right.kind == number && shift.right.n >= 3 {
		return f.binary(model.ShiftLeft, shift.left, constant(shift.right.n-3))
	}
	return f.binary(model.Divide, bytes, constant(wordSize))
}

func (f *function) dereference(pointer value) value {
	return f.compose(func(e []model.Expr) model.Expr { return model.Deref{Pointer: e[0]} }, pointer)
}

func (f *function) member(of value, name string) value {
	return f.compose(func(e []model.Expr) model.Expr { return model.Member{Of: e[0], Name: name} }, of)
}
