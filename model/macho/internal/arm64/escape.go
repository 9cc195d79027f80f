package arm64

import "github.com/objcspec/objcspec/model"

// escape is v as code outside the function's own frame sees it. A pointer to the
// stack becomes a block or a copy of what it points to.
func (f *function) escape(v value) value {
	base, index, _ := f.split(v)
	switch {
	case v.kind == stack && f.isBlock(v):
		return f.stackBlock(v.n, 0)
	case v.kind == stack:
		return f.collection(model.CArray, append(f.stackWords(v.n), unknownValue))
	case v.kind == operation && (base.kind == stack || base.kind == address || index.kind == ivarOffset):
		if place := f.place(v, wordSize); place.known() {
			return f.addressOf(place)
		}
		return unknownValue
	}
	return v
}

// lend is escape for an argument, through which the callee may write.
func (f *function) lend(v value) value {
	if v.kind != stack || f.isBlock(v) {
		return f.escape(v)
	}
	size := int64(1)
	if len(f.stackWords(v.n)) > 0 {
		size = wordSize
	}
	lent := f.keep(f.escape(narrow(f.slots.at(v.n), wordSize, true)))
	f.variable(lent).pinned = true
	f.slots.store(v.n, size, lent)
	return f.addressOf(lent)
}

// lendArray is lend for what may be an array or a struct. After the call,
// readBack must take over what the callee wrote.
func (f *function) lendArray(v value) (lent value, readBack func()) {
	var words []value
	if v.kind == stack && !f.isBlock(v) {
		words = f.stackWords(v.n)
	}
	if len(words) < 2 {
		return f.lend(v), func() {}
	}
	array := f.keep(f.collection(model.CArray, words))
	f.variable(array).pinned = true
	return array, func() {
		for i := range int64(len(words)) {
			f.slots.store(v.n+wordSize*i, wordSize, f.keep(f.element(array, constant(i))))
		}
	}
}

func (f *function) stackWords(offset int64) []value {
	if !f.spend(1) {
		return nil
	}
	words := f.slots.run(offset)
	f.spend(len(words))
	return words
}
