package arm64

import (
	"slices"
	"strings"
)

// reader holds what the images of a program share.
type reader struct {
	Options
	reach
	// deferrals is nil unless bodies wait to be asked for.
	*deferrals
	images  []*image
	exports map[string]value
	// texts are the symbols and selectors that values refer to.
	texts   []string
	textsAt map[string]int32
	// taken are the names of functions and globals.
	taken map[string]bool
	tasks []task
	// decoded is a stack of the instructions of the functions that are being analyzed.
	decoded []instruction
	// These are used again by each function.
	spareStates []*state
	spareValues []*values
	// work is what is left in all, and ownWork for the function at hand.
	work, ownWork           int
	callChain, literalDepth int
	// distance is that of the task at hand.
	distance      int
	blocksWritten int
	// inWriting are the guesses about the constants and globals that the routine at hand names.
	inWriting    assumed
	isPastLaunch bool
	anySwift     bool
	// ivarSizes are by the names that the program has for instance variables.
	ivarSizes map[string]int64
}

type image struct {
	*reader
	*Binary
	number      int32
	isStripped  bool
	hasSwift    bool
	sections    []section
	lastSection *section
	// starts are those of functions, in order.
	starts  []uint64
	methods []*method
	// methodsAt serves the search for swizzles, and is empty if only the launch is read.
	methodsAt      map[uint64][]*method
	metaclasses    map[uint64]string
	ivars          map[uint64]string
	outlined       map[uint64][]instruction
	switches       map[uint64][]uint64
	functions      map[uint64]*cFunction
	globals        map[extent]string
	recoveredCalls map[uint64]bool
	scanned        *references
	arcLite        extent
	// namedFunctions are the starts of those that have a name.
	namedFunctions     []uint64
	listedConformances []uint64
	// witnessed has the answers of conformanceOf.
	witnessed map[uint64]uint64
}

func (r *reader) imageOf(v value) *image { return r.images[v.index] }

// named is a value of a kind that has a name.
func (r *reader) named(k kind, text string) value {
	index, seen := r.textsAt[text]
	if !seen {
		index = int32(len(r.texts))
		r.texts, r.textsAt[text] = append(r.texts, text), index
	}
	return value{kind: k, index: index}
}

func (r *reader) text(v value) string { return r.texts[v.index] }

func (r *reader) isImport(v value, symbol string) bool {
	return v.kind == imported && r.text(v) == symbol
}

// resolve follows a symbol into the first image that exports it.
func (r *reader) resolve(symbol string) value {
	if exported, ok := r.exports[symbol]; ok {
		return exported
	}
	return r.named(imported, symbol)
}

func newReader(binaries []*Binary, o Options) *reader {
	entries := 0
	for _, b := range binaries {
		entries += len(b.Entries)
	}
	r := &reader{
		Options: o, exports: map[string]value{}, textsAt: map[string]int32{}, taken: map[string]bool{}, work: MaxWork, ivarSizes: map[string]int64{},
		reach: reach{
			bySelector: make(map[string][]*method, entries), byClass: map[string][]*method{}, superclasses: map[string]string{},
			selectors: map[string]bool{}, classes: map[string]bool{}, affixes: map[string]bool{}, classValues: map[string]value{},
		},
	}
	for _, b := range binaries {
		r.addImage(b)
	}
	for _, img := range r.images {
		img.skipARCLite()
		img.bypassDispatch()
		img.indexClasses()
		for _, symbol := range img.Imports {
			if _, isOurs := r.exports[symbol]; !isOurs {
				r.taken[strings.TrimPrefix(symbol, "_")] = true
			}
		}
	}
	return r
}

func (r *reader) addImage(b *Binary) {
	img := &image{
		reader: r, Binary: b, number: int32(len(r.images)), isStripped: true,
		starts: slices.Grow(slices.Clone(b.FunctionStarts), len(b.Symbols)+len(b.Entries)), methods: make([]*method, 0, len(b.Entries)),
		methodsAt: map[uint64][]*method{}, metaclasses: map[uint64]string{}, outlined: map[uint64][]instruction{},
		functions: map[uint64]*cFunction{}, globals: map[extent]string{}, recoveredCalls: map[uint64]bool{}, switches: map[uint64][]uint64{},
	}
	r.images = append(r.images, img)
	for _, s := range b.Sections {
		img.sections = append(img.sections, newSection(s))
		img.hasSwift = img.hasSwift || strings.HasPrefix(s.Name, "__swift")
	}
	r.anySwift = r.anySwift || img.hasSwift
	img.nameStubs()
	for _, s := range b.Symbols {
		if _, seen := r.exports[s.Name]; s.Exported && !seen {
			r.exports[s.Name] = img.addressValue(s.Address)
		}
		img.isStripped = img.isStripped && s.Exported
		if img.isCode(s.Address) {
			img.starts = append(img.starts, s.Address)
		}
	}
	img.isStripped = img.isStripped || b.LacksSwiftSymbols
	for _, e := range b.Entries {
		img.addEntry(e)
	}
	slices.Sort(img.starts)
	img.starts = slices.Compact(img.starts)
}

func (img *image) addEntry(e Entry) {
	m := &method{Entry: e, image: img}
	img.methods = append(img.methods, m)
	img.starts = append(img.starts, e.Address)
	if !img.LaunchOnly {
		img.methodsAt[e.Address] = append(img.methodsAt[e.Address], m)
	}
	if e.Method == nil {
		return
	}
	img.bySelector[e.Method.Sel.Name] = append(img.bySelector[e.Method.Sel.Name], m)
	img.byClass[e.Def.Class] = append(img.byClass[e.Def.Class], m)
}

// nameStubs is for those whose symbol was stripped. Each loads a slot to which dyld binds that symbol.
func (img *image) nameStubs() {
	for at, symbol := range img.Imports {
		if symbol != "" {
			continue
		}
		page, next := img.instructionAt(at).word.address(at), img.instructionAt(at+instructionSize).word
		offset := uint64(next.bits(21, 10))
		if next.is(0xffc00000, 0xf9400000) { // ldr, where arm64e has add
			offset *= wordSize
		}
		img.Imports[at] = img.Pointer(page + offset).Symbol
	}
}
