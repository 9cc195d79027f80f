package arm64

// read gives what some slots hold at an offset, which may be a part of one or
// several together. It is undefined if nothing was stored there.
func (vs *values) read(from slots, offset, size int64) (v value) {
	for _, s := range from[from.from(offset):] {
		first, end := max(s.offset, offset), min(s.offset+s.size, offset+size)
		if first >= end {
			break
		}
		part := vs.bytesOf(s.value, first-s.offset, end-first)
		if end-first == size {
			return part
		}
		if v.kind == undefined {
			v = constant(0)
		}
		if part.kind != number && !part.isComputed() {
			return unknownValue
		}
		v = vs.withBytes(v, constant(8*(first-offset)), end-first, part)
	}
	return v
}

func (f *function) loadFromStack(offset, size int64) value {
	v := f.read(f.slots, offset, size)
	if position := int64(f.inRegisters) + offset/wordSize; v.kind == undefined && offset >= 0 && position < int64(len(f.parameters)) {
		return f.bytesOf(f.parameters[position], offset%wordSize, size)
	}
	return orUnknown(v)
}

// storeOnStack keeps what is left of a slot that it covers in part.
func (f *function) storeOnStack(offset, size int64, v value) {
	end := offset + size
	if i := f.slots.from(end); i < len(f.slots) && f.slots[i].offset < end {
		s := f.slots[i]
		rest := s.offset + s.size - end
		f.slots.store(end, rest, f.bytesOf(s.value, end-s.offset, rest))
	}
	f.slots.store(offset, size, v)
}

// forget makes the slots unknown that lie one after another from an offset, as those of an array or a struct do.
func (f *function) forget(offset int64, which func(value) bool) {
	for i, next := f.slots.from(offset), offset; i < len(f.slots) && f.slots[i].offset <= next && f.slots[i].value.isPlain() && f.spend(1); i++ {
		s := &f.slots[i]
		if next = s.offset + s.size; which(s.value) {
			s.value = unknownValue
		}
	}
}

// maxArray is the most words that are taken to be one array or struct.
const maxArray = 512

// stackWords gives the words that lie one after another from an offset, as those
// of an array do. Nothing marks the end of an array, so there may be too many.
func (f *function) stackWords(offset int64) (words []value) {
	f.assume(stackExtentGuess)
	for at := offset; len(words) < maxArray && f.spend(1); at += wordSize {
		word := f.read(f.slots, at, wordSize)
		if !word.isPlain() || f.isImport(word, stackBlockClass) || f.slots.at(at).kind == undefined {
			break
		}
		words = append(words, word)
	}
	return words
}
