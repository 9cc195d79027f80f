package arm64

import (
	"cmp"
	"slices"
)

// state is what the registers and the stack hold at one point of a function.
type state struct {
	// registers are x0 to x30, the stack pointer, and both halves of v0 to v31.
	registers [registerCount]value
	flags     flags
	slots     slots
}

const (
	argumentRegisters = 8
	scratchRegisters  = 19 // those from x0 that a call may change
	stackPointer      = 31
	firstVector       = 32
	registerCount     = firstVector + 2*32
	wordSize          = 8
)

// location is a stack slot, or without a size a register.
type location struct{ at, size int64 }

func (s *state) at(l location) value {
	if l.size == 0 {
		return s.registers[l.at]
	}
	v := s.slots.load(l.at, l.size)
	if v.kind == number {
		return narrow(v, l.size, false)
	}
	return v
}

func (s *state) clone() *state {
	c := *s
	c.slots = slices.Clone(s.slots)
	return &c
}

func (s *state) equal(other *state) bool {
	if s == nil || other == nil {
		return s == other
	}
	return s.registers == other.registers && s.flags == other.flags && slices.Equal(s.slots, other.slots)
}

// vector gives both halves of a vector register.
func (s *state) vector(register uint32) []value {
	return s.registers[firstVector+2*register:][:2]
}

// afterCall forgets what a callee is free to change. It keeps v8 to v15.
func (s *state) afterCall(result value) {
	clear(s.registers[:scratchRegisters])
	clear(s.registers[firstVector : firstVector+2*8])
	clear(s.registers[firstVector+2*16:])
	s.registers[0], s.flags = result, flags{}
}

// with is a copy of s that has another value wherever s has old.
func (s *state) with(old, replacement value) *state {
	c := s.clone()
	for i := range c.registers {
		if c.registers[i] == old {
			c.registers[i] = replacement
		}
	}
	for i := range c.slots {
		if c.slots[i].value == old {
			c.slots[i].value = replacement
		}
	}
	return c
}

// slots are what has been stored on the stack, in order of offset.
type slots []slot

type slot struct {
	offset, size int64
	value        value
}

// from is the index of the first slot that ends after an offset.
func (s slots) from(offset int64) int {
	i, _ := slices.BinarySearchFunc(s, offset, func(s slot, offset int64) int { return cmp.Compare(s.offset, offset) })
	if i > 0 && s[i-1].offset+s[i-1].size > offset {
		return i - 1
	}
	return i
}

// at is the value of the slot that begins at an offset, or is undefined.
func (s slots) at(offset int64) value {
	i := s.from(offset)
	if i == len(s) || s[i].offset != offset {
		return value{}
	}
	return s[i].value
}

// load is undefined if nothing was stored there.
func (s slots) load(offset, size int64) value {
	i := s.from(offset)
	switch {
	case i == len(s) || s[i].offset >= offset+size:
		return value{}
	case s[i].value.kind == number && s[i].offset <= offset && offset+size <= s[i].offset+s[i].size:
		return constant(s[i].value.n >> (8 * (offset - s[i].offset)))
	case s[i].value.kind != number && s[i].offset == offset:
		return s[i].value
	}
	return unknownValue
}

func (s *slots) store(offset, size int64, v value) {
	first := s.from(offset)
	last := first
	for last < len(*s) && (*s)[last].offset < offset+size {
		last++
	}
	*s = slices.Replace(*s, first, last, slot{offset, size, v})
}

// maxArray is the most words that are taken to be one array or struct.
const maxArray = 512

// run gives the words that lie one after another from an offset, as those of an
// array do. Nothing marks the end of an array, so there may be too many.
func (s slots) run(offset int64) []value {
	var words []value
	for _, next := range s[s.from(offset):] {
		if next.offset != offset+wordSize*int64(len(words)) || next.size != wordSize || !next.value.isPlain() || len(words) == maxArray {
			break
		}
		words = append(words, next.value)
	}
	return words
}
