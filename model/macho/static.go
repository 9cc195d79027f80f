package macho

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/blacktop/go-macho/types"

	"github.com/objcspec/objcspec/model/ld64"
)

// library is a static library, or an object file, which counts as a library of one member.
type library struct {
	name    string
	place   place
	members []*member
	// loose is set for an object file, which is always linked.
	loose bool
	// unread names the members that are no machine code for the architecture.
	unread []string
}

// member is an object file.
type member struct {
	name    string
	library *library
	file    *machOFile
	table   symbolTable
	ld64.Object

	// These are set if it is linked. position is its place among the image's
	// members; addresses has one for each symbol, and sections one for each of the file's.
	position  int
	addresses []uint64
	sections  []*section
}

// String is "libKit.a(Kit.o)", as linkers write it.
func (m *member) String() string {
	if m.library.loose {
		return m.name
	}
	return m.library.name + "(" + m.name + ")"
}

// isStatic reports whether a slice has yet to be linked.
func (s slice) isStatic() bool {
	return formatOf(s.SectionReader) == staticFormat || isObjectFile(s.SectionReader)
}

func readLibrary(s slice, p place) (*library, error) {
	lib := &library{name: label(p.base()), place: p}
	if formatOf(s.SectionReader) != staticFormat {
		lib.loose = true
		return lib, lib.add(lib.name, s.SectionReader, s.cpu)
	}
	files, err := filesOfArchive(s.SectionReader)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if formatOf(file.content) != thinFormat {
			lib.unread = append(lib.unread, label(file.name))
		} else if err := lib.add(label(file.name), file.content, s.cpu); err != nil {
			return nil, fmt.Errorf("member %s: %w", label(file.name), err)
		}
	}
	if lib.members == nil && lib.unread != nil {
		return nil, errNoMachineCode
	}
	return lib, nil
}

var errNoMachineCode = errors.New("it is a static library without Mach-O files, such as one of LLVM bitcode or for another system; give one that was built for Apple's systems, without -flto")

func (lib *library) add(name string, content *io.SectionReader, cpu types.CPU) error {
	// One read of a small file is quicker than the dozens that its parts would take.
	const small = 32 << 10
	if content.Size() <= small {
		whole := make([]byte, content.Size())
		if _, err := content.ReadAt(whole, 0); err != nil {
			return err
		}
		content = io.NewSectionReader(bytes.NewReader(whole), 0, content.Size())
	}
	f, err := openMachO(content)
	if err != nil {
		return err
	}
	if f.Type != types.MH_OBJECT || f.CPU != cpu {
		lib.unread = append(lib.unread, name)
		return nil
	}
	m := &member{name: name, library: lib, file: f, table: readSymbolTable(f)}
	for i := range m.table.len() {
		switch n := m.table.at(i); {
		case n.isUndefined():
			m.Uses = append(m.Uses, m.table.name(i))
		case n.isCommon():
			m.Common = append(m.Common, m.table.name(i))
		case n.isExternal():
			m.Defines = append(m.Defines, m.table.name(i))
			if at := int(n.section) - 1; at >= 0 && at < len(f.Sections) && !f.Sections[at].Flags.IsPureInstructions() {
				m.Variables = append(m.Variables, m.table.name(i))
			}
		}
	}
	m.Extends = m.has(func(s *types.Section) bool {
		return s.Name == "__objc_catlist" || s.Seg == "__TEXT" && strings.HasPrefix(s.Name, "__swift")
	})
	lib.members = append(lib.members, m)
	return f.err
}

// has reports whether a matching section has anything in it.
func (m *member) has(match func(*types.Section) bool) bool {
	return slices.ContainsFunc(m.file.Sections, func(s *types.Section) bool { return s.Size > 0 && match(s) })
}

func (m *member) hasSection(name string) bool {
	return m.has(func(s *types.Section) bool { return s.Name == name })
}

// chooseMembers asks the linker's rule. With all it links as -all_load does.
func chooseMembers(libraries []*library, all, objc bool, used []string) []*member {
	archives := make([]ld64.Archive, len(libraries))
	for i, lib := range libraries {
		archives[i].Force = all || lib.loose
		for _, m := range lib.members {
			archives[i].Members = append(archives[i].Members, m.Object)
		}
	}
	var chosen []*member
	for _, m := range ld64.Members(archives, objc, append(slices.Clip(used), mainSymbol)) {
		chosen = append(chosen, libraries[m.Archive].members[m.Index])
	}
	return chosen
}

const mainSymbol = "_main"
