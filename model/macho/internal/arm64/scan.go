package arm64

import (
	"slices"
	"strings"
)

// references say which instructions of an image name which addresses. One quick
// pass over all its code finds them.
type references struct {
	// users has the instructions that call, load from or take each address. It is nil if only the launch is read.
	users map[uint64][]uint64
	// staticObjects are the addresses that code hands to swift_initStaticObject. An
	// array literal is there, which may be longer than other globals.
	staticObjects map[uint64]bool
	// taken are the addresses of data that code takes, in order.
	taken []uint64
	// byName has the addresses through which code names an import, a selector or a class.
	byName map[value][]uint64
	// globalBlocks has the blocks of each function that is one's.
	globalBlocks map[value][]uint64
}

func (img *image) references() *references {
	if img.scanned != nil {
		return img.scanned
	}
	refs := &references{staticObjects: map[uint64]bool{}, byName: map[value][]uint64{}, globalBlocks: map[value][]uint64{}}
	if !img.LaunchOnly {
		refs.users = map[uint64][]uint64{}
	}
	var initStaticObject uint64
	for at, symbol := range img.Imports {
		if symbol == "_swift_initStaticObject" {
			initStaticObject = max(initStaticObject, at)
		}
	}
	for i := range img.sections {
		if s := &img.sections[i]; s.Code && !strings.HasPrefix(s.Name, "__stub") && s.Name != "__auth_stubs" {
			refs.scan(s.bytes(), s.Address, initStaticObject)
		}
	}
	slices.Sort(refs.taken)
	refs.taken = slices.Compact(refs.taken)
	for target := range refs.users {
		switch section := img.sectionName(target); {
		case img.Imports[target] != "":
			name := img.nameOfImport(img.Imports[target])
			refs.byName[name] = append(refs.byName[name], target)
		case section == "__objc_selrefs", section == "__objc_classrefs", strings.HasSuffix(section, "got"), strings.HasSuffix(section, "_symbol_ptr"):
			name := img.constantAt(target, wordSize)
			refs.byName[name] = append(refs.byName[name], target)
		case section == "__const" && target%wordSize == 0:
			invoke := img.invokeOfGlobalBlock(target)
			refs.globalBlocks[invoke] = append(refs.globalBlocks[invoke], target)
		}
	}
	img.scanned = refs
	return refs
}

func (img *image) nameOfImport(symbol string) value {
	if sel, ok := strings.CutPrefix(symbol, selectorStub); ok {
		return img.named(selector, sel)
	}
	return img.resolve(symbol)
}

func (refs *references) scan(code string, pc, initStaticObject uint64) {
	// pages has what adrp left in each register.
	var pages [32]uint64
	use := func(target uint64) {
		if refs.users != nil {
			refs.users[target] = append(refs.users[target], pc)
		}
	}
	for ; len(code) >= instructionSize; code, pc = code[instructionSize:], pc+instructionSize {
		w := wordOf(code)
		page, offset := pages[w.rn()], uint64(w.bits(21, 10))
		switch {
		case w.is(0x7c000000, 0x14000000): // b, bl
			target := pc + uint64(instructionSize*w.signed(25, 0))
			if use(target); target == initStaticObject && refs.taken != nil {
				refs.staticObjects[refs.taken[len(refs.taken)-1]] = true
			}
			continue
		case w.isAddress() && w.bit(31):
			pages[w.rd()] = w.address(pc)
			continue
		case w.isAddress():
			use(w.address(pc))
			refs.taken = append(refs.taken, w.address(pc))
		case w.is(0xffc00000, 0x91000000) && page != 0: // add
			use(page + offset)
			refs.taken = append(refs.taken, page+offset)
		case w.is(0xffc00000, 0xf9400000) && page != 0: // ldr
			use(page + wordSize*offset)
		case w.is(0xff000000, 0x58000000): // ldr from near the code
			use(pc + uint64(instructionSize*w.signed(23, 5)))
		case w.is(0x0a400000, 0x08000000), w.bits(28, 26) == 0b101, w.bit(26) && w.bit(27):
			// Stores, branches and vector instructions write no such register.
			continue
		}
		pages[w.rd()] = 0
	}
}

// usersOf gives the instructions that name a function, an import, a selector or a class, in order.
func (img *image) usersOf(v value) []uint64 {
	refs := img.references()
	targets := slices.Concat(refs.byName[v], refs.globalBlocks[v])
	if v.kind == address && v.index == img.number {
		targets = append(targets, uint64(v.n))
	}
	var users []uint64
	for _, target := range targets {
		users = append(users, refs.users[target]...)
	}
	slices.Sort(users)
	return slices.DeleteFunc(users, img.isARCLite)
}

// functionHolding is the start of the function in which an instruction lies.
func (img *image) functionHolding(pc uint64) uint64 {
	if img.sectionName(pc) == "__objc_stubs" {
		// A selector's stub loads it with its second instruction.
		return pc - instructionSize
	}
	next, _ := slices.BinarySearch(img.starts, pc+1)
	if next == 0 {
		return pc
	}
	return img.starts[next-1]
}
