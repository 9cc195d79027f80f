package macho

import (
	"bytes"
	"iter"

	"github.com/blacktop/go-macho/types"
)

// With a segment go-macho decodes all its relocations, by reflection, and those of debug
// information too. That takes a third of the time for a static library, of whose code little is read.

const relocationSize = 8

// readObjectSections reads the headers of an object file's sections, and leaves their relocations for later.
func (f *machOFile) readObjectSections() {
	const nameSize = 16
	for kind, command := range f.commands() {
		if kind != types.LC_SEGMENT && kind != types.LC_SEGMENT_64 {
			continue
		}
		take := func(size uint64) (field []byte) {
			field, command = command[:size], command[size:]
			return field
		}
		name := func() string { text, _, _ := bytes.Cut(take(nameSize), []byte{0}); return string(text) }
		word := func() uint64 { return littleEndian(take(f.word)) }
		number := func() uint32 { return uint32(littleEndian(take(4))) }

		take(8 + nameSize + 2*f.word)
		if offset, size := word(), word(); !within(offset, size, uint64(f.content.Size())) {
			f.err = errCutOff
		}
		_, _, count, _ := number(), number(), number(), number()
		for range count {
			s := &types.Section{SectionHeader: types.SectionHeader{
				Name: name(), Seg: name(), Addr: word(), Size: word(),
				Offset: number(), Align: number(), Reloff: number(), Nreloc: number(), Flags: types.SectionFlag(number()),
			}}
			take(4 + f.word) // reserved
			f.mayRead(uint64(s.Reloff), relocationSize*uint64(s.Nreloc))
			f.Sections = append(f.Sections, s)
		}
	}
}

// relocations has none if they cannot be read.
func (f *machOFile) relocations(s *types.Section) iter.Seq[types.Reloc] {
	return func(yield func(types.Reloc) bool) {
		table, _ := f.read(uint64(s.Reloff), relocationSize*uint64(s.Nreloc))
		for len(table) > 0 && yield(decodeRelocation(uint32(littleEndian(table[:4])), uint32(littleEndian(table[4:8])))) {
			table = table[relocationSize:]
		}
	}
}

// decodeRelocation follows relocation_info and scattered_relocation_info in <mach-o/reloc.h>.
func decodeRelocation(first, second uint32) types.Reloc {
	if first>>31 == 1 {
		return types.Reloc{Scattered: true, Addr: first & 0xffffff, Type: uint8(first >> 24 & 15), Len: uint8(first >> 28 & 3), Pcrel: first>>30&1 == 1, Value: second}
	}
	return types.Reloc{Addr: first, Value: second & 0xffffff, Pcrel: second>>24&1 == 1, Len: uint8(second >> 25 & 3), Extern: second>>27&1 == 1, Type: uint8(second >> 28)}
}
