package arm64

import (
	"slices"
	"sort"
)

// state is what the registers and the stack hold at one point of a function.
type state struct {
	slots slots
	// registers are x0 to x30, the stack pointer, and both halves of v0 to v31.
	registers [registerCount]value
	flags     flags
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
	return s.slots.load(l.at, l.size)
}

// clone takes a state that an earlier function has given back, if there is one.
func (r *reader) clone(s *state) *state {
	if len(r.spareStates) == 0 {
		r.spareStates = append(r.spareStates, new(state))
	}
	c := r.spareStates[len(r.spareStates)-1]
	r.spareStates = r.spareStates[:len(r.spareStates)-1]
	c.slots, c.registers, c.flags = append(c.slots[:0], s.slots...), s.registers, s.flags
	return c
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
func (r *reader) with(s *state, old, replacement value) *state {
	c := r.clone(s)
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
	i := sort.Search(len(s), func(i int) bool { return s[i].offset >= offset })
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

// sizeAt is the size of the slot that begins at an offset, or else of the largest that would fit there.
func (s slots) sizeAt(offset int64) int64 {
	size := int64(wordSize)
	if i := s.from(offset); i < len(s) && s[i].offset == offset {
		return s[i].size
	} else if i < len(s) && s[i].offset > offset {
		size = min(size, s[i].offset-offset)
	}
	return min(size, wordSize-offset&(wordSize-1))
}

// load is undefined if nothing was stored there. The bytes above those asked for may be any.
func (s slots) load(offset, size int64) value {
	i := s.from(offset)
	switch {
	case i == len(s) || s[i].offset >= offset+size:
		return value{}
	case s[i].value.kind == number && s[i].offset <= offset && offset+size <= s[i].offset+s[i].size:
		return constant(s[i].value.n >> (8 * (offset - s[i].offset)))
	case s[i].offset == offset && s[i].size >= size:
		return s[i].value
	}
	return unknownValue
}

func (s *slots) store(offset, size int64, v value) {
	first := s.from(offset)
	if first < len(*s) && (*s)[first].offset < offset {
		(*s)[first].size = offset - (*s)[first].offset
		first++
	}
	last := first
	for last < len(*s) && (*s)[last].offset < offset+size {
		last++
	}
	*s = slices.Replace(*s, first, last, slot{offset, size, v})
}
