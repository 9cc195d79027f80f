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
		return f.collection(model.CArray, append(f.withStrings(f.stackWords(v.n)), unknownValue))
	case v.kind == operation && (base.kind == stack || base.kind == address || index.kind == ivarOffset):
		if place := f.place(v); place.known() {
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
	size := f.slots.sizeAt(v.n)
	first := f.bytesOf(f.slots.at(v.n), 0, size)
	if first.kind == undefined {
		// A narrow store keeps the rest of its word, which so has to be known.
		first = constant(0)
	}
	lent := f.pin(f.escape(first))
	f.storeOnStack(v.n, size, lent)
	return f.addressOf(lent)
}

// pin makes a variable that a callee may change.
func (f *function) pin(first value) value {
	v := f.keep(first)
	f.variable(v).pinned = true
	return v
}

// callLending makes a call of the program's own code, which may be given arrays,
// structs and parts of words, and takes over what it wrote to them.
func (f *function) callLending(callee value, args []value) value {
	var readBacks []func()
	for i, arg := range args {
		var readBack func()
		if args[i], readBack = f.lendWhole(arg); readBack != nil {
			readBacks = append(readBacks, readBack)
		}
	}
	result := f.callValue(callee, args)
	for _, readBack := range readBacks {
		readBack()
	}
	return result
}

func (f *function) lendWhole(v value) (lent value, readBack func()) {
	if size := f.restOfWord(v); size > 0 {
		part := f.pin(f.load(v, size))
		return f.addressOf(part), func() { f.store(v, size, part) }
	}
	if v.kind != stack || f.isBlock(v) {
		return v, nil
	}
	var words []value
	if f.inSwift {
		words = f.swiftValueAt(v.n)
	} else {
		words = f.stackWords(v.n)
	}
	if len(words) == 0 || len(words) == 1 && f.slots.sizeAt(v.n) == wordSize || v.n%wordSize != 0 {
		return v, nil
	}
	array := f.pin(f.collection(model.CArray, f.withStrings(words)))
	return array, func() {
		for i := range int64(len(words)) {
			f.storeOnStack(v.n+wordSize*i, wordSize, f.keep(f.element(array, constant(i))))
		}
	}
}

// restOfWord is not zero for a pointer into the middle of a word, which the model has no value for.
func (f *function) restOfWord(v value) (size int64) {
	base, index, _ := f.split(v)
	isPointer := base.kind == local && f.variable(base).dereferenced || v.kind == address && f.imageOf(v).isVariable(uint64(v.n))
	if !isPointer || index.kind != undefined {
		return 0
	}
	_, shift := f.wordHolding(v)
	return shift.n / 8 & -(shift.n / 8)
}
