package arm64

import (
	"math"
	"slices"
	"sort"

	"github.com/objcspec/objcspec/model"
)

// extent is the memory of one global. One of several words is a C array, whether
// the source had an array or a struct, so that pointers into it reach the same words.
type extent struct {
	start uint64
	size  int64
}

// global is the variable, or the element of one, that is the word at an address. It is nil within a word.
func (img *image) global(at uint64) model.Expr {
	start, end := img.boundsOf(at)
	whole := extent{start, int64(end - start)}
	if img.isVariable(at) && (img.isStripped || img.symbolAt(start) == "") {
		img.inWriting.assume(globalExtentGuess)
	}
	switch {
	case (at-start)%wordSize != 0:
		return nil
	case whole.isArray():
		return model.Index{Of: img.globalNamed(whole), At: model.Number((at - start) / wordSize)}
	}
	return img.globalNamed(whole)
}

func (e extent) isArray() bool { return e.size > wordSize }

func (img *image) globalNamed(e extent) model.Var {
	if img.globals[e] == "" {
		name := img.uniqueName(img.symbolAt(e.start), "data", e.start)
		img.globals[e] = name
		img.later(func() {
			img.define(model.Variable{Name: name, Value: img.firstValue(e)}, e.start)
		})
	}
	return model.Var(img.globals[e])
}

func (img *image) define(v model.Variable, at uint64) {
	if img.deferrals == nil {
		img.Variables = append(img.Variables, Variable{v, at})
	} else {
		img.definitions[v.Name] = Definition{Binary: int(img.number), Address: at, Variable: &v}
	}
}

func (img *image) firstValue(e extent) model.Expr {
	if !img.spend(int(e.size / wordSize)) {
		return model.Unknown{}
	}
	if e.isArray() {
		return model.Collection{Kind: model.CArray, Elements: img.wordsAt(e.start, uint64(e.size+wordSize-1)/wordSize)}
	}
	if v := img.constantAt(e.start, e.size); v != constant(0) {
		return img.constantExpr(v)
	}
	return nil
}

// boundsOf finds the global that holds an address. A symbol marks its start, if
// it has one. Statics in a stripped binary and the compiler's own tables have none.
func (img *image) boundsOf(at uint64) (start, end uint64) {
	s := img.sectionAt(at)
	if referenceSections[s.Name] {
		return at, at + wordSize
	}
	start, end = s.Address, s.Address+s.Size
	next := sort.Search(len(img.Symbols), func(i int) bool { return img.Symbols[i].Address > at })
	if next > 0 {
		start = max(start, img.Symbols[next-1].Address)
	}
	if next < len(img.Symbols) {
		end = min(end, img.Symbols[next].Address)
	}
	most := uint64(maxArray * wordSize)
	isNamed := !img.isStripped && img.symbolAt(start) != ""
	if img.isConstant(at) && (!isNamed || at-start > maxRow) {
		// Copies of a constant do no harm. A loop may begin a little way into its table.
		start, end = at-min(at-start, maxRow)&^(wordSize-1), min(end, img.nextTaken(at+maxRow))
	} else if !isNamed {
		start, end = max(start, img.lastTaken(at)), min(end, img.nextTaken(at))
		if !img.references().staticObjects[start] {
			most = maxStruct
		}
	}
	if at-start >= most {
		start += (at - start) &^ (wordSize - 1)
		most = wordSize
	}
	return start, min(end, start+most)
}

// referenceSections hold lone words. Swift merges like functions, and passes them the address of one.
var referenceSections = setOf("__objc_selrefs __objc_classrefs __got __auth_got")

// The sizes that are assumed where no symbol says: of a global, and of a row of a table.
const (
	maxStruct = 16 * wordSize
	maxRow    = 3 * wordSize
)

// nextTaken is the first address after at that some code takes, and so that begins something.
func (img *image) nextTaken(at uint64) uint64 {
	taken := img.references().taken
	if next, _ := slices.BinarySearch(taken, at+1); next < len(taken) {
		return taken[next]
	}
	return math.MaxUint64
}

// lastTaken is the last such address up to at.
func (img *image) lastTaken(at uint64) uint64 {
	taken := img.references().taken
	if next, _ := slices.BinarySearch(taken, at+1); next > 0 {
		return taken[next-1]
	}
	return 0
}
