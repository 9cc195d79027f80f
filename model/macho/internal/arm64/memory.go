package arm64

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// Memory is made of words. A narrower load takes a part of one, and a narrower
// store writes the rest of it back, so every way to a field meets the same bits.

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
		return f.read(f.literal.captured, at.n, size)
	case at.kind == byref && at.n == forwardingOffset:
		return at.plus(-forwardingOffset)
	case at.kind == address && f.imageOf(at).isCounter(uint64(at.n)):
		return unknownValue
	case at.kind == address && f.imageOf(at).isConstant(uint64(at.n)):
		return f.imageOf(at).constantAt(uint64(at.n), size)
	}
	word, shift := f.wordFor(at, size)
	if first := wordSize - shift.n/8; shift.kind == number && first < size {
		return f.withBytes(f.load(at, first), constant(8*first), size-first, f.load(f.add(at, first), size-first))
	}
	place := f.place(word)
	if !place.known() && base.kind != address {
		return unknownValue
	}
	loaded := f.keep(place)
	if size < wordSize {
		loaded = f.keep(f.bytesOf(f.binary(model.ShiftRight, loaded, shift), 0, size))
	}
	f.variable(loaded).loadedFrom, f.variable(loaded).bits = at, uint8(8*size)
	return loaded
}

func (f *function) store(at value, size int64, v value) {
	base, _, offset := f.split(at)
	switch {
	case at.kind == stack:
		f.storeOnStack(at.n, size, v)
		f.noteByref(at.n, v)
		return
	case base.kind == stack:
		f.forget(base.n+offset, func(value) bool { return true })
		return
	case at.kind == address && !f.imageOf(at).isVariable(uint64(at.n)):
		return
	}
	word, shift := f.wordFor(at, size)
	if first := wordSize - shift.n/8; shift.kind == number && first < size {
		f.store(at, first, v)
		f.store(f.add(at, first), size-first, f.bytesOf(v, first, size-first))
		return
	}
	place := f.place(word)
	switch {
	case !place.known():
		isGlobalBlock := v.kind == address && f.imageOf(v).invokeOfGlobalBlock(uint64(v.n)).known()
		if size < wordSize || !f.isBlock(v) && !isGlobalBlock && v.kind != local {
			return
		}
		// What is stored may be a block, which then escapes.
		place = f.dereference(unknownValue)
	case size < wordSize && f.sizeOf(at) != size:
		v = f.withBytes(f.keep(f.place(word)), shift, size, v)
	default:
		v = f.bytesOf(v, 0, size)
	}
	if place.kind == compound {
		// C does not say which side of an assignment is evaluated first.
		f.terms[place.index].lazy = true
	}
	assign := func(e []model.Expr) model.Expr { return model.Assign{To: e[0], Value: e[1]} }
	f.emit(effect{of: f.compose(assign, place, f.escape(v)), needed: true})
}

// sizeOf is the size of the global or instance variable that begins at an address, or 0.
func (f *function) sizeOf(at value) int64 {
	_, index, offset := f.split(at)
	if index.kind == ivarOffset && offset == 0 {
		return f.ivarSizes[f.text(index)]
	}
	if at.kind == address {
		if start, end := f.imageOf(at).boundsOf(uint64(at.n)); start == uint64(at.n) {
			return int64(end - start)
		}
	}
	return 0
}

// wordFor is wordHolding for an access. A whole word at a computed place is taken to be aligned.
func (f *function) wordFor(at value, size int64) (word, shift value) {
	if _, index, offset := f.split(at); size == wordSize && index.isComputed() && offset%wordSize == 0 {
		return at, constant(0)
	}
	return f.wordHolding(at)
}

// wordHolding gives the address of the word that holds a byte, and at which bit of it that begins.
func (f *function) wordHolding(at value) (word, shift value) {
	base, index, offset := f.split(at)
	within := int64(0)
	if base.kind == byref {
		within = base.n & (wordSize - 1)
	} else if base.kind == address && f.imageOf(base).isVariable(uint64(base.n)) {
		start, _ := f.imageOf(base).boundsOf(uint64(base.n))
		within = (base.n - int64(start)) & (wordSize - 1)
	}
	if !index.isComputed() {
		within = (within + offset) & (wordSize - 1)
		return f.add(at, -within), constant(8 * within)
	}
	bytes := f.add(index, within+offset)
	inWords := f.binary(model.ShiftLeft, f.binary(model.ShiftRight, bytes, constant(3)), constant(3))
	return f.sum(f.add(base, -within), inWords), f.binary(model.ShiftLeft, f.binary(model.BitAnd, bytes, constant(wordSize-1)), constant(3))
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

// place is the variable, field or element that is the word at an address, or is unknown.
// Code does not show whether p+8 is a field or an element, so each word is an element.
func (f *function) place(at value) value {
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
		return f.compose(func([]model.Expr) model.Expr { return f.imageOf(at).global(uint64(at.n)) })
	case base.kind == address && !f.imageOf(base).holdsWords(uint64(base.n)):
		return unknownValue
	case base.kind != local && base.kind != address && base.kind != stack, offset%wordSize != 0:
		return unknownValue
	case index.kind == ivarOffset && offset == 0:
		return f.member(base, f.text(index))
	case index.kind == ivarOffset:
		return f.member(base, fmt.Sprintf("%s_%x", f.text(index), uint64(offset)))
	case index.kind == undefined && offset == 0:
		return f.dereference(base)
	case index.kind == undefined:
		return f.element(base, constant(offset/wordSize))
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
