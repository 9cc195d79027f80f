package macho

import (
	"bytes"
	"encoding/binary"
	"errors"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"
)

// fixups say what dyld makes of the bits in a slot.
type fixups interface {
	// decode is for a slot that is known to hold a pointer.
	decode(slot, bits uint64) (p pointer, valid bool)
	// covers is false for a slot that dyld leaves alone, and that decode would misread.
	covers(slot uint64) bool
}

func readFixups(f *machOFile, m *memory) (fixups, error) {
	for _, command := range f.Loads {
		switch c := command.(type) {
		case *gomacho.DyldChainedFixups:
			return readChainedFixups(f, m, f.bytes(uint64(c.Offset), uint64(c.Size)))
		case *gomacho.DyldInfo:
			return readBinds(f, c.DyldInfoCmd)
		case *gomacho.DyldInfoOnly:
			return readBinds(f, c.DyldInfoCmd)
		}
	}
	return nil, errors.New("it has nothing for dyld to bind: it is linked statically, or for a system older than Mac OS X 10.6; link it for a newer one")
}

// binds are the older kind of fixups. A slot holds an address as it is, unless a symbol is bound to it.
type binds map[uint64]pointer

func (b binds) covers(uint64) bool { return true }

func (b binds) decode(slot, bits uint64) (pointer, bool) {
	if bound, isBound := b[slot]; isBound {
		return bound, true
	}
	return pointer{address: bits}, true
}

func readBinds(f *machOFile, info types.DyldInfoCmd) (fixups, error) {
	b := binder{machOFile: f, segments: f.Segments(), bound: binds{}}
	b.run(f.bytes(uint64(info.BindOff), uint64(info.BindSize)))
	if hasSwift(f) {
		// Only these name the stubs whose symbols were stripped.
		b.lazy = true
		b.run(f.bytes(uint64(info.LazyBindOff), uint64(info.LazyBindSize)))
	}
	return b.bound, f.err
}

func (b *binder) run(opcodes []byte) {
	for b.opcodes = bytes.NewBuffer(opcodes); b.opcodes.Len() > 0 && b.err == nil; {
		b.step()
	}
}

// binder runs the older bind opcodes. go-macho's own interpreter drops the
// library's number, and repeats a bind as often as a damaged file says.
type binder struct {
	*machOFile
	segments gomacho.Segments
	opcodes  *bytes.Buffer
	slot     uint64
	target   pointer
	bound    binds
	// lazy is set for the list in which each bind ends by itself.
	lazy bool
}

func (b *binder) step() {
	code, _ := b.opcodes.ReadByte()
	switch small := code & types.BIND_IMMEDIATE_MASK; code & types.BIND_OPCODE_MASK {
	case types.BIND_OPCODE_DONE:
		if !b.lazy {
			b.opcodes.Reset()
		}
	case types.BIND_OPCODE_SET_DYLIB_ORDINAL_IMM:
		b.target.library = int(small)
	case types.BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB:
		b.target.library = int(b.operand())
	case types.BIND_OPCODE_SET_DYLIB_SPECIAL_IMM:
		b.target.library = 0
	case types.BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM:
		name, _ := b.opcodes.ReadBytes(0)
		b.target.symbol = string(bytes.TrimSuffix(name, []byte{0}))
	case types.BIND_OPCODE_SET_TYPE_IMM:
	case types.BIND_OPCODE_SET_ADDEND_SLEB:
		b.operand()
	case types.BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
		b.slot = b.segments[small].Addr + b.operand()
	case types.BIND_OPCODE_ADD_ADDR_ULEB:
		b.slot += b.operand()
	case types.BIND_OPCODE_DO_BIND:
		b.bind(1, 0)
	case types.BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB:
		b.bind(1, b.operand())
	case types.BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED:
		b.bind(1, uint64(small)*b.word)
	case types.BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB:
		b.bind(b.operand(), b.operand())
	case types.BIND_OPCODE_THREADED:
		b.err = errors.New("it has the threaded binds of early arm64e, which cannot be read; choose arm64, or link it for iOS 14 or later")
	default:
		b.fail("it has the unknown bind opcode %#x", code)
	}
}

func (b *binder) bind(times, skip uint64) {
	// A slot takes a word of the file, so no sound file binds more than it has words.
	for ; times > 0 && b.spend(b.word*readsPerByte/2); times-- {
		b.bound[b.slot] = b.target
		b.slot += b.word + skip
	}
}

// operand also skips a negative addend, whose last byte overflows an unsigned number.
func (b *binder) operand() uint64 {
	n, _ := binary.ReadUvarint(b.opcodes)
	return n
}
