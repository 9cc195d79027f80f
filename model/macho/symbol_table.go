package macho

import (
	"encoding/binary"
	"strings"

	"github.com/blacktop/go-macho/types"
)

// symbolTable decodes a file's symbols one at a time, as most are of no use here.
type symbolTable struct {
	*budget
	entries   []byte
	entrySize int
	names     string
}

// nlist is an entry of the table, without its name.
type nlist struct {
	kind types.NType
	// section counts from 1.
	section uint8
	weak    bool
	// value is an address, or the size of a common symbol.
	value uint64
}

func readSymbolTable(f *machOFile) symbolTable {
	command, size := loadCommand[types.SymtabCmd](f, types.LC_SYMTAB), 8+f.word
	return symbolTable{
		budget:    f.budget,
		entries:   f.bytes(uint64(command.Symoff), uint64(command.Nsyms)*size),
		entrySize: int(size),
		names:     f.text(uint64(command.Stroff), uint64(command.Strsize)),
	}
}

func (t symbolTable) len() int { return len(t.entries) / t.entrySize }

func (t symbolTable) at(index int) nlist {
	entry := t.entries[index*t.entrySize:][:t.entrySize]
	description := types.NDescType(binary.LittleEndian.Uint16(entry[6:]))
	return nlist{types.NType(entry[4]), entry[5], description&types.WEAK_DEF != 0, littleEndian(entry[8:])}
}

func (t symbolTable) name(index int) string {
	offset := uint64(binary.LittleEndian.Uint32(t.entries[index*t.entrySize:]))
	if offset >= uint64(len(t.names)) || t.err != nil {
		return ""
	}
	name, _, _ := strings.Cut(t.names[offset:], "\x00")
	t.spend(uint64(len(name)))
	return name
}

func (n nlist) isDefined() bool { return !n.kind.IsDebugSym() && n.kind.IsDefinedInSection() }

// isExternal reports whether other object files can refer to the symbol.
func (n nlist) isExternal() bool { return !n.kind.IsDebugSym() && n.kind.IsExternalSym() }

// isExported reports whether other images can.
func (n nlist) isExported() bool { return n.isExternal() && !n.kind.IsPrivateExternalSym() }

func (n nlist) isUndefined() bool { return n.isExternal() && n.kind.IsUndefinedSym() && n.value == 0 }

// isCommon marks a variable without a value, for which the linker finds room.
func (n nlist) isCommon() bool { return n.isExternal() && n.kind.IsUndefinedSym() && n.value != 0 }

// defined lists the symbols of a linked binary.
func (t symbolTable) defined() []symbol {
	count := 0
	for i := range t.len() {
		if t.at(i).isDefined() {
			count++
		}
	}
	defined := make([]symbol, 0, count)
	for i := range t.len() {
		if n := t.at(i); n.isDefined() {
			defined = append(defined, symbol{Address: n.value, Name: t.name(i), Exported: n.isExported()})
		}
	}
	return defined
}

func (t symbolTable) importedClasses() (classes []string) {
	for i := range t.len() {
		if !t.at(i).isUndefined() {
			continue
		}
		if class, ok := strings.CutPrefix(t.name(i), classPrefix); ok {
			classes = append(classes, class)
		}
	}
	return classes
}
