package arm64

import "github.com/objcspec/objcspec/model"

// value is what a register or a stack slot holds. Two that are equal stand for
// the same bits, unless they are unknown.
type value struct {
	kind  kind
	index int32
	n     int64
}

// kind leaves no padding in a value, so that values are compared and hashed as plain memory.
type kind uint32

const (
	undefined   kind = iota // what a call left behind, which correct code never reads
	unknown                 // the result of something that is not followed, such as a float
	number                  // n
	address                 // the address n in the image index
	imported                // the address of the symbol index, which no image defines
	importedVar             // what the variable at such a symbol holds
	selector                // the selector with the name index
	swiftString             // the second word of a string of Swift's, with the text index
	ivarOffset              // the offset of the instance variable with the name index
	stack                   // n bytes from where the stack pointer was on entry
	ownBlock                // n bytes into the literal of the block that is running
	byref                   // n bytes into the record of the __block variable index
	loopItems               // the buffer of the for-in loop whose state is at stack offset n
	loopGuard               // the pointer by which a for-in loop notices mutation
	local                   // the variable index
	operation               // the operation index
	compound                // the compound index
)

var unknownValue = value{kind: unknown}

func constant(n int64) value { return value{kind: number, n: n} }

func truth(holds bool) value {
	if holds {
		return constant(1)
	}
	return constant(0)
}

func (v value) known() bool { return v.kind > unknown }

// isPlain reports whether v loses nothing by becoming an expression.
func (v value) isPlain() bool {
	switch v.kind {
	case number, address, imported, selector, swiftString, local, operation:
		return true
	}
	return false
}

// isPointer reports whether v is a known place, which adding a number moves.
func (v value) isPointer() bool {
	return v.kind == address || v.kind == stack || v.kind == ownBlock || v.kind == byref
}

// plus moves a value for which isPointer holds.
func (v value) plus(bytes int64) value {
	v.n += bytes
	return v
}

// variable becomes a parameter or a local variable. Most are assigned at one
// place, as in static single assignment form.
type variable struct {
	owner *function
	name  string
	// assignments give it its value. Where paths meet, it is a phi: it takes what
	// location held at the end of each block before meets.
	assignments []*effect
	meets       *block
	location    location
	// loadedFrom is the address that it was read from, if any.
	loadedFrom value
	// nextResult is the variable that its instruction assigns after it, or 0.
	nextResult int32
	// uses counts the reads in the recovered code. A pinned variable stays one
	// even if it is read once.
	uses   int32
	pinned bool
	// isRoom is set if it points to what alloca made, and isError if it takes what a callee throws.
	isRoom, isError bool
	// dereferenced shows that it is a pointer, and so what adding to it means.
	dereferenced bool
	// boolean is set if it can only be 0 or 1.
	boolean bool
	// bits is how many were loaded into it, if it was loaded.
	bits uint8
	// shared is set for a __block variable, and hoisted once it needs declaring at the top.
	shared, hoisted bool
}

// term is an expression that waits for those of its operands.
type term struct {
	operands []value
	build    func(operands []model.Expr) model.Expr
	// lazy is set if some operands may not be evaluated.
	lazy bool
	// literal is set for a block, in place of the above.
	literal *literal
}

// effect is a statement of a basic block.
type effect struct {
	// result is assigned the value of. It is undefined if there is none.
	result, of value
	// needed is set unless the statement matters only for its result.
	needed bool
	// begins is set where a __block variable comes into being.
	begins bool
	// statement, if set, makes the statement from the expression for of.
	statement func(of model.Expr) model.Stmt
}

// values holds what the values of one function, and of the blocks in it, refer to.
type values struct {
	// variables has none at index 0, and spare has room for more.
	variables  []*variable
	spare      []variable
	operations []binaryOperation
	numbered   map[binaryOperation]int32
	terms      []term
	// nameCount counts the variables that have been named.
	nameCount int
	assumed
}

// newValues takes over the tables of a function that has been written, if there is one.
func (r *reader) newValues() *values {
	last := len(r.spareValues) - 1
	if last < 0 {
		return &values{variables: make([]*variable, 1, 32), numbered: map[binaryOperation]int32{}}
	}
	old := r.spareValues[last]
	r.spareValues = r.spareValues[:last]
	clear(old.numbered)
	return &values{variables: old.variables[:1], spare: old.spare, operations: old.operations[:0], numbered: old.numbered, terms: old.terms[:0]}
}

// releaseValues keeps no large table, which would be slow to clear for each small function.
func (r *reader) releaseValues(vs *values) {
	const large = 1 << 10
	if cap(vs.operations) < large {
		clear(vs.variables)
		clear(vs.terms)
		r.spareValues = append(r.spareValues, vs)
	}
}

func (vs *values) newVariable(owner *function) value {
	if len(vs.spare) == 0 {
		vs.spare = make([]variable, min(16+len(vs.variables), 64))
	}
	vs.spare[0].owner = owner
	vs.variables, vs.spare = append(vs.variables, &vs.spare[0]), vs.spare[1:]
	return value{kind: local, index: int32(len(vs.variables) - 1)}
}

func (vs *values) variable(v value) *variable { return vs.variables[v.index] }

func (vs *values) newTerm(t term) value {
	vs.terms = append(vs.terms, t)
	return value{kind: compound, index: int32(len(vs.terms) - 1)}
}

// compose is the expression that build makes of the operands.
func (vs *values) compose(build func([]model.Expr) model.Expr, operands ...value) value {
	return vs.newTerm(term{operands: operands, build: build})
}

func (vs *values) collection(kind model.CollectionKind, elements []value) value {
	return vs.compose(func(e []model.Expr) model.Expr { return model.Collection{Kind: kind, Elements: e} }, elements...)
}

func (vs *values) addressOf(place value) value {
	return vs.compose(func(e []model.Expr) model.Expr { return model.AddressOf{Of: e[0]} }, place)
}

func (vs *values) element(array, at value) value {
	return vs.compose(func(e []model.Expr) model.Expr { return model.Index{Of: e[0], At: asNumber(e[1])} }, array, at)
}
