package arm64

// access is the size and direction of a load or a store of one register.
type access struct {
	size           int64
	vector, signed bool
	loads          bool
	// toHalf is set if the sign is extended only to 32 bits.
	toHalf bool
}

// transfer runs a load or a store.
func (f *function) transfer(w word) {
	base := f.registers[w.rn()]
	switch {
	case w.is(0x3a000000, 0x28000000):
		f.transferPair(w)
	case w.is(0x3b000000, 0x18000000):
		f.loadLiteral(w)
	case w.is(0xffc00000, 0xf9800000), w.is(0xffc00000, 0xf8800000): // prefetch
	case w.is(0x3b000000, 0x39000000):
		a := accessOf(w)
		f.move(a, w.rd(), f.add(base, a.size*int64(w.bits(21, 10))))
	case w.is(0x3b200000, 0x38000000), w.is(0x3f200c00, 0x19000000):
		at := f.indexed(w, w.signed(20, 12), w.bit(10), !w.bit(11))
		f.move(accessOf(w), w.rd(), at)
	case w.is(0x3b200c00, 0x38200800):
		a, shift := accessOf(w), uint32(0)
		for w.bit(12) && 1<<shift < a.size {
			shift++
		}
		f.move(a, w.rd(), f.sum(base, f.fieldOffset(f.extended(w, shift))))
	case w.is(0xfffffc00, 0xc89ffc00) && f.block.asksForType, w.is(0xfffffc1f, 0xf9000000) && f.registers[0] == unknownValue && f.block.namesType:
		// This fills a cache of Swift's. Left empty, it is no state that two threads share.
	case w.is(0x3f200000, 0x08000000): // exclusive, acquire and release
		f.move(access{size: 1 << w.bits(31, 30), loads: w.bit(22)}, w.rd(), base)
		if !w.bit(23) && !w.bit(22) {
			f.assume(unknownAtomicGuess)
			f.set(w.rm(), constant(0))
		}
	case w.is(0x3ffffc00, 0x38bfc000): // ldapr
		f.move(access{size: 1 << w.bits(31, 30), loads: true}, w.rd(), base)
	case w.is(0xff200400, 0xf8200400): // ldraa
		at := f.indexed(w, wordSize*(w.signed(22, 22)<<9|int64(w.bits(20, 12))), w.bit(11), false)
		f.move(access{size: wordSize, loads: true}, w.rd(), at)
	default:
		f.transferUnknown(w, base)
	}
}

func accessOf(w word) access {
	a := access{size: 1 << w.bits(31, 30), vector: w.bit(26), loads: w.bit(22)}
	switch {
	case w.bit(23) && a.vector:
		a.size = 2 * wordSize
	case w.bit(23):
		a.loads, a.signed, a.toHalf = true, true, w.bit(22)
	}
	return a
}

// indexed is the address of an access that may move its base register, before or after.
func (f *function) indexed(w word, offset int64, writesBack, after bool) value {
	base := f.registers[w.rn()]
	moved := f.add(base, offset)
	if writesBack {
		f.registers[w.rn()] = moved
	}
	if writesBack && after {
		return base
	}
	return moved
}

func (f *function) transferPair(w word) {
	a := access{size: 4 << (w.bits(31, 30) / 2), vector: w.bit(26), loads: w.bit(22), signed: w.bit(30)}
	if a.vector {
		a.size = 4 << min(w.bits(31, 30), 2)
	}
	at := f.indexed(w, a.size*w.signed(21, 15), w.bit(23), !w.bit(24))
	if !a.loads && !a.vector && a.size == wordSize && at.kind != stack {
		pair := f.withStrings([]value{f.get(w.rd()), f.get(w.bits(14, 10))})
		f.store(at, wordSize, pair[0])
		f.store(f.add(at, wordSize), wordSize, pair[1])
		return
	}
	f.move(a, w.rd(), at)
	f.move(a, w.bits(14, 10), f.add(at, a.size))
}

func (f *function) loadLiteral(w word) {
	a := access{size: 4 << w.bits(31, 30), vector: w.bit(26), loads: true}
	if w.bits(31, 30) == 3 {
		return
	}
	if !a.vector && a.size > wordSize {
		a.size, a.signed = 4, true
	}
	f.move(a, w.rd(), f.addressValue(f.current.pc+uint64(instructionSize*w.signed(23, 5))))
}

// transferUnknown is for atomic updates, and for vectors that are taken apart as they move.
func (f *function) transferUnknown(w word, base value) {
	const mostVectors = 4
	switch {
	case !w.bit(26):
		f.store(base, 1<<w.bits(31, 30), unknownValue)
		if w.bits(29, 24) == 0b001000 { // compare and swap
			f.set(w.rm(), unknownValue)
		} else {
			f.set(w.rd(), unknownValue)
		}
		return
	case w.bit(22):
		for i := range uint32(mostVectors) {
			clear(f.vector((w.rd() + i) % 32))
		}
	default:
		f.store(base, wordSize, unknownValue)
	}
	if w.bit(23) {
		f.registers[w.rn()] = unknownValue
	}
}

func (f *function) move(a access, register uint32, at value) {
	switch {
	case a.vector:
		f.moveVector(a, f.vector(register), at)
	case a.loads:
		loaded := f.extend(f.load(at, a.size), a.size, a.signed)
		if a.toHalf {
			loaded = f.extend(loaded, 4, false)
		}
		f.set(register, loaded)
	default:
		f.store(at, a.size, f.get(register))
	}
}

func (f *function) moveVector(a access, halves []value, at value) {
	size := min(a.size, wordSize)
	if a.loads {
		halves[1] = constant(0)
	}
	if !a.loads && at.kind != stack {
		halves = f.withStrings(halves)
	}
	for i := range a.size / size {
		if a.loads {
			halves[i] = f.load(f.add(at, i*wordSize), size)
		} else {
			f.store(f.add(at, i*wordSize), size, orUnknown(halves[i]))
		}
	}
}
