// Package arm64 recovers the bodies of functions from arm64 code, as the
// statements that the reader of source gives.
//
// Each function is recovered on its own. A call stays a call and a message
// stays a message: what they reach is for the interpreter to decide.
package arm64

// Image is what the code of one linked binary sees. Object files become one by
// being laid out in one address space, with their relocations applied.
type Image struct {
	// Sections are in order of address, and do not overlap.
	Sections []Section
	// Pointer gives what dyld leaves in a slot of eight bytes: a symbol of
	// another image, or else the slot's value, rebased if it is an address.
	Pointer func(slot uint64) Pointer
	// Symbols are the names that the image defines, in order of address.
	Symbols []Symbol
	// Imports has a symbol of another image for each address that stands for
	// one: a stub in a linked binary, and a made-up address among object files.
	// The symbol of a stub is empty if it was stripped.
	Imports map[uint64]string
	// FunctionStarts are in ascending order. Any may be left out.
	FunctionStarts []uint64
	// LacksSwiftSymbols is set if those were stripped that are not exported, while others may remain.
	LacksSwiftSymbols bool
}

// Section is a range of addresses, such as __text or __objc_selrefs.
type Section struct {
	Name          string
	Address, Size uint64
	// Code is set for instructions.
	Code bool
	// Data gives Size bytes, or none if they are all zero or cannot be read.
	Data func() string
}

// Pointer is an address in the image, or a symbol of another.
type Pointer struct {
	Address uint64
	// Symbol is as the linker spells it, such as "_OBJC_CLASS_$_UIView".
	Symbol string
}

// Symbol names an address.
type Symbol struct {
	Address uint64
	Name    string
	// Exported is set if other images can refer to it.
	Exported bool
}
