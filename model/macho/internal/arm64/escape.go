package arm64

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
)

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
		if size := f.restOfWord(arg); size > 0 {
			part := f.pin(f.load(arg, size))
			args[i], readBacks = f.addressOf(part), append(readBacks, func() { f.store(arg, size, part) })
		}
	}
	// From the lowest up, so that one which points into another shares its array.
	for _, arg := range slices.SortedFunc(slices.Values(args), func(a, b value) int { return cmp.Compare(a.n, b.n) }) {
		if arg.kind == stack && slices.Contains(args, arg) {
			readBacks = append(readBacks, f.lendArray(arg.n, args))
		}
	}
	passed := slices.Clone(args)
	if callee.kind == address && (f.block.setsFloat || f.imageOf(callee).isSwift(uint64(callee.n))) {
		// This stands for the floats and the collections that are not followed, on which a recursion may move on.
		if len(passed) == swiftRegisters-1 {
			passed = append(passed, constant(0))
		}
		passed = append(passed, unknownValue)
	}
	result := f.callValue(callee, passed)
	for _, readBack := range readBacks {
		readBack()
	}
	return result
}

// lendArray copies what may be an array or a struct on the stack, and leads the arguments that point into it to the copy.
func (f *function) lendArray(offset int64, args []value) (readBack func()) {
	words := f.stackWords
	if f.inSwift {
		words = f.swiftValueAt
	}
	lent := f.withStrings(words(offset))
	if len(lent) == 0 || len(lent) == 1 && f.slots.sizeAt(offset) == wordSize || offset%wordSize != 0 || f.isBlock(value{kind: stack, n: offset}) {
		return func() {}
	}
	array := f.pin(f.collection(model.CArray, lent))
	for i, arg := range args {
		switch at := arg.n - offset; {
		case arg.kind != stack || at < 0 || at >= wordSize*int64(len(lent)) || f.isBlock(arg):
		case at == 0:
			args[i] = array
		case at%wordSize == 0:
			args[i] = f.addressOf(f.element(array, constant(at/wordSize)))
		}
	}
	return func() {
		for i := range int64(len(lent)) {
			at := offset + wordSize*i
			// A narrow variable within the array may have been lent by itself.
			if !slices.ContainsFunc(args, func(arg value) bool { return arg.kind == stack && arg.n&^(wordSize-1) == at }) {
				f.storeOnStack(at, wordSize, f.keep(f.element(array, constant(i))))
			}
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
