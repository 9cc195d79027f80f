package macho

import (
	"encoding/binary"

	"github.com/blacktop/go-macho/types"
)

// These two kinds of relocation write an address. The first has the same number
// on every architecture, and is all that the metadata needs.
const (
	plainPointer         = types.ARM64_RELOC_UNSIGNED
	authenticatedPointer = types.RelocTypeARM64(11)
)

// relocated is the content of a section once it lies at the given address. A
// relocation that makes no sense leaves a null pointer, or an undefined instruction.
func (m *member) relocated(s *types.Section, address uint64) string {
	if isZeroFill(s) {
		return ""
	}
	content, _ := m.file.read(uint64(s.Offset), s.Size)
	// An ADDEND or a SUBTRACTOR stands before the relocation that it modifies.
	var addend uint64
	for r := range m.file.relocations(s) {
		size, kind := uint64(1)<<r.Len, types.RelocTypeARM64(r.Type)
		if size < 4 || !within(uint64(r.Addr), size, uint64(len(content))) || m.file.CPU != types.CPUArm64 && (kind != plainPointer || r.Pcrel) {
			continue
		}
		field := content[r.Addr:][:size]
		value := littleEndian(field)
		target, known := m.target(r)
		switch {
		case kind == types.ARM64_RELOC_ADDEND:
			addend = uint64(int32(r.Value<<8) >> 8)
			continue
		case kind == types.ARM64_RELOC_SUBTRACTOR:
			addend = -target
			continue
		case !known:
			value = 0
		case kind == plainPointer:
			value += target + addend
		case kind == authenticatedPointer:
			value = uint64(int32(value)) + target
		default:
			value = uint64(patchInstruction(uint32(value), kind, address+uint64(r.Addr), target+addend))
		}
		var bytes [8]byte
		binary.LittleEndian.PutUint64(bytes[:], value)
		copy(field, bytes[:])
		addend = 0
	}
	return string(content)
}

// target is what a relocation adds: a symbol's address, or how far a section has moved.
func (m *member) target(r types.Reloc) (uint64, bool) {
	switch {
	case r.Scattered:
		// 32-bit code names a section by an address in it.
		for i, s := range m.file.Sections[:min(len(m.file.Sections), mostSections)] {
			if uint64(r.Value)-s.Addr < s.Size {
				return m.slide(i + 1)
			}
		}
	case !r.Extern:
		return m.slide(int(r.Value))
	case int(r.Value) < len(m.addresses):
		return m.addresses[r.Value], m.addresses[r.Value] != 0
	}
	return 0, false
}

// mostSections is how many a symbol's one byte can tell apart.
const mostSections = 255

// patchInstruction makes the arm64 instruction at pc refer to target. A load
// from the global offset table becomes the address itself, as linkers relax it.
func patchInstruction(instruction uint32, kind types.RelocTypeARM64, pc, target uint64) uint32 {
	const undefined, registers, addImmediate, offsetField = 0, 0x3ff, 0x91000000, 0xfff << 10
	offset := uint32(target & 0xfff)
	switch kind {
	case types.ARM64_RELOC_BRANCH26:
		words := int64(target-pc) >> 2
		if words < -1<<25 || words >= 1<<25 {
			return undefined
		}
		return instruction&^(1<<26-1) | uint32(words)&(1<<26-1)
	case types.ARM64_RELOC_PAGE21, types.ARM64_RELOC_GOT_LOAD_PAGE21, types.ARM64_RELOC_TLVP_LOAD_PAGE21:
		pages := uint32(target>>12 - pc>>12)
		return instruction&0x9f00001f | pages&3<<29 | pages>>2&0x7ffff<<5
	case types.ARM64_RELOC_PAGEOFF12:
		return instruction&^offsetField | offset>>accessSize(instruction)<<10
	case types.ARM64_RELOC_GOT_LOAD_PAGEOFF12, types.ARM64_RELOC_TLVP_LOAD_PAGEOFF12:
		return addImmediate | instruction&registers | offset<<10
	}
	return undefined
}

// accessSize is the power of two by which a load or a store scales its offset, and 0 for an add.
func accessSize(instruction uint32) uint32 {
	const loadOrStoreMask, loadOrStore, wholeVector = 0x3b000000, 0x39000000, 0x04800000
	switch {
	case instruction&loadOrStoreMask != loadOrStore:
		return 0
	case instruction&wholeVector == wholeVector:
		return 4
	}
	return instruction >> 30
}
