package macho

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/blacktop/go-macho/types"
)

func hasSwift(f *machOFile) bool {
	return slices.ContainsFunc(f.Sections, func(s *types.Section) bool { return strings.HasPrefix(s.Name, "__swift") })
}

// strippedExports are the symbols that only dyld's trie has. Xcode strips all of Swift's from the symbol table.
func strippedExports(f *machOFile, defined []symbol) []symbol {
	if !hasSwift(f) {
		return nil
	}
	info, own := loadCommand[types.DyldInfoCmd](f, types.LC_DYLD_INFO_ONLY), loadCommand[types.LinkEditDataCmd](f, types.LC_DYLD_EXPORTS_TRIE)
	if own.Size == 0 {
		own.Offset, own.Size = info.ExportOff, info.ExportSize
	}
	exports := readTrie(f.bytes(uint64(own.Offset), uint64(own.Size)), f.GetBaseAddress(), f.budget)
	isStripped := make(map[string]bool, len(exports))
	for _, s := range exports {
		isStripped[s.Name] = true
	}
	for _, s := range defined {
		delete(isStripped, s.Name)
	}
	if exports = slices.DeleteFunc(exports, func(s symbol) bool { return !isStripped[s.Name] }); len(exports) == 0 {
		return nil
	}
	return exports
}

// readTrie keeps to the budget, where go-macho's reader would follow a cycle for ever.
func readTrie(trie []byte, base uint64, b *budget) (exports []symbol) {
	type node struct {
		offset uint64
		name   string
	}
	for work := []node{{}}; len(work) > 0 && b.err == nil; work = work[1:] {
		r := bytes.NewBuffer(trie[min(work[0].offset, uint64(len(trie))):])
		size, _ := binary.ReadUvarint(r)
		export := bytes.NewReader(r.Next(int(min(size, uint64(r.Len())))))
		flags, _ := binary.ReadUvarint(export)
		if offset, err := binary.ReadUvarint(export); err == nil && types.ExportFlag(flags)&^types.EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION == 0 {
			exports = append(exports, symbol{Address: base + offset, Name: work[0].name, Exported: true})
		}
		for children, _ := r.ReadByte(); children > 0 && r.Len() > 0; children-- {
			edge, _ := r.ReadString(0)
			offset, _ := binary.ReadUvarint(r)
			if name := work[0].name + strings.TrimSuffix(edge, "\x00"); b.spend(uint64(len(name))/4 + 8) {
				work = append(work, node{offset, name})
			}
		}
	}
	return exports
}
