package macho

import (
	"errors"
	"sync"

	"github.com/blacktop/go-macho/types"
)

// layout gives object files one address space, as a linker does. The symbols
// that none of them defines come first, then the code, so that a branch reaches both.
type layout struct {
	members []*member
	// next is the first address that is free.
	next     uint64
	sections []*section
	defined  []symbol
	// globals has the external symbols by name, and also by name and library.
	globals map[globalName]global
	imports madeUpAddresses
}

type globalName struct {
	name    string
	library *library
}

type global struct {
	address uint64
	weak    bool
}

// madeUpAddresses stand for the symbols of other images.
type madeUpAddresses map[uint64]string

func (made madeUpAddresses) covers(uint64) bool { return true }

func (made madeUpAddresses) decode(_, bits uint64) (pointer, bool) {
	if name, imported := made[bits]; imported {
		return pointer{symbol: name}, true
	}
	return pointer{address: bits}, true
}

const (
	// maxLayoutSize is as far as arm64's code can reach.
	maxLayoutSize = 1 << 31
	// importSize keeps the made-up addresses aligned for any load.
	importSize = 16
)

// linkObjects makes one image of at least one object file.
func linkObjects(members []*member) (*image, error) {
	first := members[0].file
	// The addresses lie above the small numbers that data is full of.
	m := &memory{budget: &budget{}, word: first.word, base: 1 << 32}
	if m.word == 4 {
		m.base = 1 << 24
	}
	l := layout{members: members, next: m.base, imports: madeUpAddresses{}}
	for i, member := range members {
		member.position = i
		m.left += readsPerByte * member.file.content.Size()
		l.next += importSize * uint64(len(member.Uses))
	}
	l.placeSections()
	l.defineSymbols()
	l.resolveSymbols(m.base)
	if l.next-m.base >= maxLayoutSize {
		return nil, errors.New("the object files need more than the limit of 2 GiB of memory; give fewer, or build them again if they are damaged")
	}
	m.setSections(l.sections)
	m.symbols, m.fixups = newSymbols(l.defined), l.imports
	img := &image{static: true, memory: m, metadata: readMetadata(m, nil), main: l.globals[globalName{name: mainSymbol}].address}
	if first.CPU == types.CPUArm64 {
		img.code = m.codeView(l.imports, nil)
		for _, member := range members {
			img.importedClasses = append(img.importedClasses, member.table.importedClasses()...)
		}
	}
	return img, m.err
}

// allot finds room. A damaged size cannot make the addresses wrap round.
func (l *layout) allot(size uint64, alignmentBits uint32) (address uint64) {
	alignment := uint64(1) << min(alignmentBits, 12)
	address = (l.next + alignment - 1) &^ (alignment - 1)
	l.next = address + min(size, maxLayoutSize)
	return address
}

func (l *layout) placeSections() {
	for _, m := range l.members {
		m.sections = make([]*section, len(m.file.Sections))
	}
	for _, code := range []bool{true, false} {
		for _, m := range l.members {
			for i, s := range m.file.Sections {
				if s.Flags.IsPureInstructions() != code || s.Flags.IsDebug() || s.Seg == "__LLVM" {
					continue
				}
				placed := &section{SectionHeader: s.SectionHeader, member: m}
				placed.Addr = l.allot(s.Size, s.Align)
				placed.data = sync.OnceValue(func() string { return m.relocated(s, placed.Addr) })
				m.sections[i], l.sections = placed, append(l.sections, placed)
			}
		}
	}
}

// slide is how far a section has moved. Its number counts from 1.
func (m *member) slide(number int) (distance uint64, placed bool) {
	if number < 1 || number > len(m.sections) || m.sections[number-1] == nil {
		return 0, false
	}
	return m.sections[number-1].Addr - m.file.Sections[number-1].Addr, true
}

func (l *layout) defineSymbols() {
	symbols, globals := 0, 0
	for _, m := range l.members {
		symbols, globals = symbols+m.table.len()-len(m.Uses), globals+len(m.Defines)
	}
	l.defined, l.globals = make([]symbol, 0, symbols), make(map[globalName]global, 2*globals)
	for _, m := range l.members {
		m.addresses = make([]uint64, m.table.len())
		for i := range m.addresses {
			n := m.table.at(i)
			slide, placed := m.slide(int(n.section))
			if !n.isDefined() || !placed {
				continue
			}
			m.addresses[i] = n.value + slide
			s := symbol{Address: m.addresses[i], Name: m.table.name(i), Exported: n.isExported()}
			l.defined = append(l.defined, s)
			if n.isExternal() {
				l.define(globalName{name: s.Name}, global{s.Address, n.weak})
				l.define(globalName{s.Name, m.library}, global{s.Address, n.weak})
			}
		}
	}
}

// define keeps the first definition, unless that is weak and this one is not.
func (l *layout) define(name globalName, g global) {
	if old, known := l.globals[name]; !known || old.weak && !g.weak {
		l.globals[name] = g
	}
}

// resolveSymbols gives an address to each symbol that a member leaves to the
// linker. If two libraries define one, and so could not really be linked, each uses its own.
func (l *layout) resolveSymbols(nextImport uint64) {
	for _, m := range l.members {
		for i := range m.addresses {
			n := m.table.at(i)
			if !n.isUndefined() && !n.isCommon() && !(n.isExternal() && n.weak) {
				continue
			}
			name := globalName{name: m.table.name(i)}
			g, known := l.globals[globalName{name.name, m.library}]
			if !known || g.weak {
				g, known = l.globals[name]
			}
			switch {
			case known:
			case n.isUndefined():
				g.address, nextImport = nextImport, nextImport+importSize
				l.imports[g.address], l.globals[name] = name.name, g
			default:
				g.address = l.placeCommon(name.name, n.value, m)
			}
			m.addresses[i] = g.address
		}
	}
}

func (l *layout) placeCommon(name string, size uint64, m *member) (address uint64) {
	address = l.allot(size, 4)
	header := types.SectionHeader{Seg: "__DATA", Name: "__common", Addr: address, Size: size}
	l.sections = append(l.sections, &section{SectionHeader: header, member: m, data: func() string { return "" }})
	l.defined = append(l.defined, symbol{Address: address, Name: name, Exported: true})
	l.globals[globalName{name: name}] = global{address: address}
	return address
}
