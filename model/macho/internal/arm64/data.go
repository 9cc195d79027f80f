package arm64

import (
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"
)

// A wild address reads as zeros throughout, so that damage stays in the function that has it.

// sectionAt is nil for an address in no section.
func (img *image) sectionAt(at uint64) *section {
	if last := img.lastSection; last != nil && at-last.Address < last.Size {
		return last
	}
	i := sort.Search(len(img.sections), func(i int) bool { return img.sections[i].Address > at }) - 1
	if i < 0 || at-img.sections[i].Address >= img.sections[i].Size {
		return nil
	}
	img.lastSection = &img.sections[i]
	return img.lastSection
}

type section struct {
	Section
	data               string
	isRead, isConstant bool
}

func newSection(s Section) section {
	return section{Section: s, isConstant: s.Code || constantSections[s.Name] || strings.HasPrefix(s.Name, "__objc_")}
}

func (s *section) bytes() string {
	if !s.isRead {
		s.data, s.isRead = s.Data(), true
	}
	return s.data
}

func (img *image) sectionName(at uint64) string {
	if s := img.sectionAt(at); s != nil {
		return s.Name
	}
	return ""
}

// from is the rest of the section that holds an address.
func (img *image) from(at uint64) string {
	s := img.sectionAt(at)
	if s == nil || at-s.Address >= uint64(len(s.bytes())) {
		return ""
	}
	return s.bytes()[at-s.Address:]
}

func (img *image) numberAt(at uint64, size int64) uint64 {
	var bytes [wordSize]byte
	copy(bytes[:size], img.from(at))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (img *image) isCode(at uint64) bool {
	s := img.sectionAt(at)
	return s != nil && s.Code
}

func (img *image) instructionAt(pc uint64) instruction {
	if code := img.from(pc); len(code) >= instructionSize {
		return decode(wordOf(code), pc)
	}
	return decode(0, pc)
}

// functionEnd is the start of the next function, or the end of the code.
func (img *image) functionEnd(start uint64) uint64 {
	if !img.isCode(start) {
		return start
	}
	end := start + uint64(len(img.from(start)))
	if next, _ := slices.BinarySearch(img.starts, start+1); next < len(img.starts) {
		return min(end, img.starts[next])
	}
	return end
}

// beginsFunction is true of any address if the image does not say where functions start.
func (img *image) beginsFunction(at uint64) bool {
	_, found := slices.BinarySearch(img.starts, at)
	return found || len(img.Symbols)+len(img.FunctionStarts) == 0
}

// symbolsAt has no more than a few of the names of functions that were folded into one.
func (img *image) symbolsAt(at uint64) []Symbol {
	const most = 16
	first := sort.Search(len(img.Symbols), func(i int) bool { return img.Symbols[i].Address >= at })
	last := first
	for last < min(len(img.Symbols), first+most) && img.Symbols[last].Address == at {
		last++
	}
	return img.Symbols[first:last]
}

// symbolAt passes over an assembler's own labels, such as ltmp0.
func (img *image) symbolAt(at uint64) string {
	for _, s := range img.symbolsAt(at) {
		if s.Name != "" && !strings.HasPrefix(s.Name, "l") && !strings.HasPrefix(s.Name, "L") {
			return s.Name
		}
	}
	return ""
}

var constantSections = setOf("__const __got __auth_got __auth_ptr __la_symbol_ptr __nl_symbol_ptr __cfstring __cstring __literal4 __literal8 __literal16")

func (img *image) isConstant(at uint64) bool {
	s := img.sectionAt(at)
	return s != nil && s.isConstant
}

// holdsWords is false for code, text and objects, whose bytes the model does not have.
func (img *image) holdsWords(at uint64) bool {
	name := img.sectionName(at)
	return name != "" && !img.isCode(at) && !textSections[name] && name != "__cfstring"
}

// isCounter is true of the counters that a build for code coverage has in every basic block. They are not followed.
func (img *image) isCounter(at uint64) bool { return img.sectionName(at) == "__llvm_prf_cnts" }

func (img *image) isVariable(at uint64) bool {
	return img.sectionAt(at) != nil && !img.isConstant(at) && !img.isCounter(at)
}

func (img *image) addressValue(at uint64) value {
	return value{kind: address, index: img.number, n: int64(at)}
}

// calleeAt is the function that a call of an address reaches.
func (img *image) calleeAt(at uint64) value {
	if symbol := img.Imports[at]; symbol != "" {
		return img.resolve(symbol)
	}
	return img.addressValue(at)
}

// pointerAt takes a word that lies in a section for an address.
func (img *image) pointerAt(slot uint64) value {
	p := img.Pointer(slot)
	switch {
	case p.Symbol != "":
		return img.resolve(p.Symbol)
	case p.Address != 0 && (img.sectionAt(p.Address) != nil || img.Imports[p.Address] != ""):
		return img.calleeAt(p.Address)
	}
	return constant(int64(p.Address))
}

// constantAt is what an address holds at launch.
func (img *image) constantAt(at uint64, size int64) value {
	switch name := img.sectionName(at); {
	case name == "__objc_selrefs":
		return img.named(selector, img.textAt(img.Pointer(at).Address))
	case name == "__objc_protorefs":
		return unknownValue
	case name == "__objc_ivar" && img.ivarNames()[at] != "":
		return img.named(ivarOffset, img.ivarNames()[at])
	case size == wordSize && at%wordSize == 0 && !img.isCode(at):
		return img.pointerAt(at)
	}
	return constant(int64(img.numberAt(at, size)))
}

// maxString is the length in bytes at which a string is cut.
const maxString = 4096

func (img *image) textAt(at uint64) string {
	rest := img.from(at)
	text, _, _ := strings.Cut(rest[:min(len(rest), maxString)], "\x00")
	return strings.Clone(strings.ToValidUTF8(text, "\uFFFD"))
}

var textSections = setOf("__cstring __objc_methname __objc_classname __objc_methtype __oslogstring")

// stringAt reads a constant NSString or a C string.
func (img *image) stringAt(at uint64) (text string, ok bool) {
	const isUTF16 = 0x10
	name := img.sectionName(at)
	if name != "__cfstring" {
		return img.textAt(at), textSections[name]
	}
	characters := img.Pointer(at + 2*wordSize).Address
	if img.numberAt(at+wordSize, 1)&isUTF16 == 0 {
		return img.textAt(characters), true
	}
	units := make([]uint16, min(img.numberAt(at+3*wordSize, wordSize), maxString))
	for i := range units {
		units[i] = uint16(img.numberAt(characters+2*uint64(i), 2))
	}
	return string(utf16.Decode(units)), true
}
