package arm64

// word is an encoded instruction. Its fields are taken out by masks, as in the
// Arm Architecture Reference Manual: x/arch/arm64asm does not export all operands.
type word uint32

const instructionSize = 4

func wordOf(code string) word {
	return word(code[0]) | word(code[1])<<8 | word(code[2])<<16 | word(code[3])<<24
}

// bits is the field from bit high down to bit low.
func (w word) bits(high, low uint) uint32 { return uint32(w) >> low & (1<<(high-low+1) - 1) }

func (w word) bit(n uint) bool { return w>>n&1 == 1 }

func (w word) signed(high, low uint) int64 {
	unused := 63 - (high - low)
	return int64(w.bits(high, low)) << unused >> unused
}

func (w word) is(mask, pattern word) bool { return w&mask == pattern }

// The destination, and the first and second source registers.
func (w word) rd() uint32 { return w.bits(4, 0) }
func (w word) rn() uint32 { return w.bits(9, 5) }
func (w word) rm() uint32 { return w.bits(20, 16) }

// width is the size in bytes of the registers of an integer instruction.
func (w word) width() int64 {
	if w.bit(31) {
		return 8
	}
	return 4
}

func (w word) isAddress() bool { return w.is(0x1f000000, 0x10000000) }

// address is the result of adr or adrp.
func (w word) address(pc uint64) uint64 {
	offset := uint64(w.signed(23, 5)<<2 | int64(w.bits(30, 29)))
	if w.bit(31) {
		return pc&^0xfff + offset<<12
	}
	return pc + offset
}

// flow is what an instruction does to the order of execution.
type flow uint8

const (
	goesOn flow = iota
	calls
	jumps
	branches // jumps on a condition
	selects  // finds the case of a switch statement
	returns
	traps
	unreadable
)

// instruction is one of a function, or of outlined code that was put back into it.
type instruction struct {
	word word
	flow flow
	// indirect is set if the target is in the register rn.
	indirect bool
	// result is the first variable that it assigns, or 0. They are the same at each evaluation.
	result     int32
	pc, target uint64
	// place is pc, or for outlined code the call of it.
	place uint64
}

func decode(w word, pc uint64) instruction {
	in := instruction{word: w, pc: pc, place: pc}
	relative := func(high, low uint) uint64 { return pc + uint64(instructionSize*w.signed(high, low)) }
	switch {
	case w.is(0xfc000000, 0x94000000): // bl
		in.flow, in.target = calls, relative(25, 0)
	case w.is(0xfc000000, 0x14000000): // b
		in.flow, in.target = jumps, relative(25, 0)
	case w.is(0xff000000, 0x54000000), w.is(0x7e000000, 0x34000000): // b.cond, cbz, cbnz
		in.flow, in.target = branches, relative(23, 5)
	case w.is(0x7e000000, 0x36000000): // tbz, tbnz
		in.flow, in.target = branches, relative(18, 5)
	case w.is(0xfe9f0000, 0xd61f0000): // br, blr and ret, also with pointer authentication
		in.flow, in.indirect = [...]flow{jumps, calls, returns, unreadable}[w.bits(22, 21)], true
	case w.is(0xffe0001f, 0xd4200000): // brk
		in.flow = traps
	case w.is(0xffc00000, 0xd5000000): // hints, barriers and system registers
	case w.bits(28, 27) == 0 || w.bits(28, 26) == 0b101:
		in.flow = unreadable
	}
	return in
}
