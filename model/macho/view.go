package macho

import (
	"bytes"
	"encoding/binary"

	"github.com/blacktop/go-macho/types"

	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// codeView is the memory as the reader of code needs it. Code may hold any
// address at all, so a wild one gives zero, and is no fault.
func (m *memory) codeView(imports map[uint64]string, functionStarts []uint64) *arm64.Image {
	view := &arm64.Image{Pointer: m.valueAt, Symbols: m.symbols.defined, Imports: imports, FunctionStarts: functionStarts}
	var end uint64
	for _, s := range m.byAddress {
		if s.Addr >= end && s.Addr+s.Size > s.Addr {
			end = s.Addr + s.Size
			isCode := s.Flags.IsPureInstructions() || s.Flags.IsSomeInstructions()
			view.Sections = append(view.Sections, arm64.Section{Name: s.Name, Address: s.Addr, Size: s.Size, Code: isCode, Data: s.data})
		}
	}
	return view
}

// valueAt reads eight bytes that may or may not be a pointer.
func (m *memory) valueAt(slot uint64) arm64.Pointer {
	bits := littleEndian(m.peek(slot))
	if !m.fixups.covers(slot) {
		return arm64.Pointer{Address: bits}
	}
	p, _ := m.fixups.decode(slot, bits)
	p = m.bindOwn(p)
	return arm64.Pointer{Address: p.address, Symbol: p.symbol}
}

// stubsOf names the function that each stub jumps to, by the table of indirect symbols.
func stubsOf(f *machOFile, table symbolTable) map[uint64]string {
	command := loadCommand[types.DysymtabCmd](f, types.LC_DYSYMTAB)
	indirect := f.bytes(uint64(command.Indirectsymoff), 4*uint64(command.Nindirectsyms))
	stubs := map[uint64]string{}
	for _, s := range f.Sections {
		first, size := 4*uint64(s.Reserved1), uint64(s.Reserved2)
		if !s.Flags.IsSymbolStubs() || size == 0 {
			continue
		}
		for i := uint64(0); i < s.Size/size && within(first+4*i, 4, uint64(len(indirect))) && f.spend(size); i++ {
			stubs[s.Addr+i*size] = ""
			if index := int(binary.LittleEndian.Uint32(indirect[first+4*i:])); index < table.len() {
				stubs[s.Addr+i*size] = table.name(index)
			}
		}
	}
	return stubs
}

// functionStarts decodes a list in which each address is a distance from the one before.
func functionStarts(f *machOFile) []uint64 {
	command := loadCommand[types.LinkEditDataCmd](f, types.LC_FUNCTION_STARTS)
	distances := bytes.NewReader(f.bytes(uint64(command.Offset), uint64(command.Size)))
	var starts []uint64
	for address := f.GetBaseAddress(); ; {
		distance, err := binary.ReadUvarint(distances)
		if err != nil || address+distance <= address {
			return starts
		}
		address += distance
		starts = append(starts, address)
	}
}
