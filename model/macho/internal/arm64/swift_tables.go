package arm64

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Swift's metadata is linked by pointers of four bytes, which count from their own address.

func (img *image) relative(at uint64) value {
	distance := int64(int32(img.numberAt(at, 4)))
	if distance == 0 {
		return unknownValue
	}
	return img.calleeAt(at + uint64(distance))
}

// indirect is relative for a pointer whose low bit says that it leads to another.
func (img *image) indirect(at uint64) value {
	if img.numberAt(at, 1)&1 == 0 {
		return img.relative(at)
	}
	return img.pointerAt(at + uint64(int32(img.numberAt(at, 4))) - 1)
}

// bypassDispatch lets a call of a class's method from another module go straight
// to the class's own implementation, and not to the thunk that seeks an override.
func (img *image) bypassDispatch() {
	const loadsFromSelf, window = 0xf9400000 | contextRegister<<5, 4 * instructionSize
	for _, s := range img.Symbols {
		name, isThunk := strings.CutSuffix(s.Name, "Tj")
		if !isThunk || !s.Exported {
			continue
		}
		descriptor := img.exports[name+"Tq"]
		for pc := s.Address; descriptor.kind == address && pc < min(s.Address+window, img.functionEnd(s.Address)); pc += instructionSize {
			if method := img.imageOf(descriptor).relative(uint64(descriptor.n) + 4); img.instructionAt(pc).word.is(0xffc003e0, loadsFromSelf) && method.kind == address {
				img.exports[s.Name] = method
			}
		}
	}
}

// methodTable is what an instance of the class at an address begins with: the
// words of its metadata, of which only the methods are known.
func (img *image) methodTable(class uint64) model.Expr {
	const sizeOffset, addressPointOffset = 56, 60
	return img.table("methods", class, func() []value {
		words := make([]value, min((img.numberAt(class+sizeOffset, 4)-img.numberAt(class+addressPointOffset, 4))/wordSize, maxArray))
		for i := range words {
			if word := img.pointerAt(class + wordSize*uint64(i)); word.kind == address && img.imageOf(word).isCode(uint64(word.n)) {
				words[i] = word
			}
		}
		return words
	})
}

// table is a global array that no section has as it is.
func (img *image) table(kind string, at uint64, words func() []value) model.Expr {
	key := extent{start: at}
	if img.globals[key] == "" {
		name := img.uniqueName("", kind, at)
		img.globals[key] = name
		img.later(func() {
			var first model.Expr = model.Unknown{}
			if all := words(); len(all) > 0 && img.spend(len(all)) {
				first = model.Collection{Kind: model.CArray, Elements: img.constantExprs(all)}
			}
			img.define(model.Variable{Name: name, Value: first}, at)
		})
	}
	return model.Var(img.globals[key])
}

// witnessTable is nil unless the address is that of a conformance to a protocol.
// A conformance stands for the table that swift_getWitnessTable would make of it.
func (img *image) witnessTable(at uint64) model.Expr {
	if _, isOne := slices.BinarySearch(img.conformances(), at); !isOne {
		return nil
	}
	return img.table("witnesses", at, func() []value { return img.witnesses(at) })
}

func (img *image) conformances() []uint64 {
	if img.hasSwift && img.listedConformances == nil {
		img.listedConformances = []uint64{}
		for _, s := range img.sections {
			for offset := uint64(0); s.Name == "__swift5_proto" && offset < uint64(len(img.from(s.Address))); offset += 4 {
				img.listedConformances = append(img.listedConformances, uint64(img.relative(s.Address+offset).n))
			}
		}
		slices.Sort(img.listedConformances)
	}
	return img.listedConformances
}

// conformanceOf is not zero for the witness of a requirement without parameters, if
// it serves one conformance alone. Its second argument is then always that one's table.
func (img *image) conformanceOf(witness uint64) uint64 {
	if img.witnessed == nil {
		img.witnessed = map[uint64]uint64{}
		for _, conformance := range img.conformances() {
			for requirement, code := range img.resilientWitnesses(conformance) {
				if requirement.kind != address || !takesNothing.MatchString(img.imageOf(requirement).symbolAt(uint64(requirement.n))) {
					continue
				}
				_, isShared := img.witnessed[uint64(code.n)]
				if img.witnessed[uint64(code.n)] = conformance; isShared {
					img.witnessed[uint64(code.n)] = 0
				}
			}
		}
	}
	return img.witnessed[witness]
}

var takesNothing = regexp.MustCompile(`yyK?FZ?Tq$`)

// A conformance has these flags, and a list of genericRequirementSize bytes for its conditions.
const (
	isRetroactive          = 1 << 6
	isResilient            = 1 << 16
	genericRequirementSize = 12
)

// resilientWitnesses yields the pairs that follow a conformance to a protocol which may yet gain requirements.
func (img *image) resilientWitnesses(conformance uint64) iter.Seq2[value, value] {
	flags := img.numberAt(conformance+12, 4)
	list := conformance + 16 + 4*(flags&isRetroactive/isRetroactive) + genericRequirementSize*(flags>>8&0xff) + 8*(flags>>24)
	return func(yield func(requirement, witness value) bool) {
		for i := uint64(0); flags&isResilient != 0 && i < min(img.numberAt(list, 4), maxArray) && img.spend(1); i++ {
			if !yield(img.indirect(list+4+8*i), img.relative(list+8+8*i)) {
				return
			}
		}
	}
}

// witnesses reads a conformance. Its table has a word for each requirement of the protocol, after one for itself.
func (img *image) witnesses(conformance uint64) []value {
	const requirementSize = 8
	protocol, flags := img.indirect(conformance), img.numberAt(conformance+12, 4)
	if protocol.kind != address {
		return nil
	}
	home, descriptor := img.imageOf(protocol), uint64(protocol.n)
	first := descriptor + 24 + genericRequirementSize*home.numberAt(descriptor+12, 4)
	table, pattern := make([]value, 1+min(home.numberAt(descriptor+16, 4), maxArray)), img.relative(conformance+8)
	for i := uint64(1); i < uint64(len(table)); i++ {
		if flags&isResilient != 0 {
			table[i] = home.relative(first + requirementSize*(i-1) + 4)
		} else if pattern.kind == address {
			table[i] = img.pointerAt(uint64(pattern.n) + wordSize*i)
		}
	}
	for requirement, witness := range img.resilientWitnesses(conformance) {
		if at := 1 + (uint64(requirement.n)-first)/requirementSize; requirement.kind == address && at < uint64(len(table)) {
			table[at] = witness
		}
	}
	for i, witness := range table {
		if witness.kind != address || !img.imageOf(witness).isCode(uint64(witness.n)) {
			table[i] = unknownValue
		}
	}
	return table
}
