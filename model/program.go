package model

import "cmp"

// Program is an Objective-C program, with the images that it is linked into.
type Program struct {
	Name string
	// MaxDepth is the number of open calls at which a run counts as a
	// runaway. Zero means [DefaultMaxDepth].
	MaxDepth int
	// Images holds exactly one executable. Their order means nothing.
	Images []Image
	// Headers are what the Source of files may import.
	Headers []Header
	// Main runs after the executable's function named main, if there is one.
	Main []Stmt
	// Threads lie dormant until a [Start] statement names them.
	Threads []Thread
	// Schedule has one number for each moment at which several threads could
	// go on: 0 takes the first of them, counting from the current thread in
	// the order of starting, 1 the next, and so on round. Missing numbers are 0.
	Schedule []int
	// Switches is like Schedule, for the moments that print nothing: the end of
	// a +initialize or a dispatch_once, and the steps of a dlopen.
	Switches []int
	// Deferred is nil unless some code is left to be read when a run reaches it. No file holds it.
	Deferred Deferred
}

// Header is a file that is only imported.
type Header struct {
	Name   string `json:"name"`
	Source string `json:"source"`
}

// DepthLimit is the MaxDepth in force.
func (p Program) DepthLimit() int { return cmp.Or(p.MaxDepth, DefaultMaxDepth) }

// Image is one linked binary.
type Image struct {
	Name string
	Kind ImageKind
	// Missing marks an image that is weakly linked and absent at run time.
	Missing bool
	// System marks a library that stands for the system's frameworks, whose code
	// is not known. Its methods print nothing and give unknown values, and its
	// classes may have more methods than it declares.
	System bool
	// Linked marks an image that was read from a linked binary, which no linker rewrites again.
	Linked bool
	// Links names other images, in link order.
	Links []string
	// Upward names those of Links that need not start first.
	Upward []string
	// Files are in compile order.
	Files []File
}

// ImageKind tells the executable from the images that it loads.
type ImageKind uint8

// A library and a plugin behave alike: either is loaded by a link or by [Dlopen].
const (
	Executable ImageKind = iota
	Library
	Plugin
)

var imageKindNames = []string{"executable", "library", "plugin"}

func (k ImageKind) String() string { return enumName(imageKindNames, k) }

// File is one source file. Two files with one name are still two files.
type File struct {
	Name string
	// Library is the static library that the file came from, if any.
	Library   string
	Defs      []Def
	Functions []Function
	Variables []Variable
	// Source is Objective-C that has yet to be parsed, as [Read] finds it in a
	// file of version 2. Package source parses it into the fields above and clears it.
	Source string
	Memory Memory
	// Protocols are those that the file adopts or names in @protocol(), with those that they inherit.
	Protocols []Protocol
	// Assumptions are the reader's. They change nothing in a run, but its log shows them.
	Assumptions []Assumption
}

// Def is a class, a category or a constructor function. Make one with [Class],
// [Category] or [Constructor].
type Def struct {
	// Class is the class that is defined or extended.
	Class string
	// Super is a class's superclass. Empty means NSObject.
	Super    string
	Category string
	Methods  []Method
	// Properties are those of a class whose accessors the compiler writes.
	Properties []Property

	Constructor string
	// Body is a constructor's body.
	Body []Stmt
	Pos  Pos

	// IsRoot marks a class that has no superclass, as NSProxy has none.
	IsRoot bool
	// NonLazy marks a class that is on its image's list of +loads even without one.
	NonLazy bool
	// Ivars are a class's own, in the order of their layout: declared, then synthesized.
	Ivars []Ivar
	// Protocols names those that the class or category adopts.
	Protocols []string
	// PropertyList has every property that the class or category declares, in the runtime's order.
	PropertyList []ListedProperty
}

// IsClass reports whether d defines a class.
func (d Def) IsClass() bool { return d.Category == "" && d.Constructor == "" }

// IsCategory reports whether d extends a class.
func (d Def) IsCategory() bool { return d.Category != "" }

// IsConstructor reports whether d is a constructor function.
func (d Def) IsConstructor() bool { return d.Constructor != "" }

// Superclass is a class's superclass, with the default filled in. It is empty for a root class.
func (d Def) Superclass() string {
	if d.IsRoot {
		return ""
	}
	return cmp.Or(d.Super, Root)
}

// Implements reports whether d has a method for sel.
func (d Def) Implements(sel Selector) bool {
	for i := range d.Methods {
		if d.Methods[i].Sel == sel {
			return true
		}
	}
	return false
}

// Impl is the name under which m, a method of d, appears in a trace.
func (d Def) Impl(m Method) Impl {
	if m.Origin != nil {
		return Impl{Class: d.Class, Category: m.Origin.Category, Sel: m.Sel}
	}
	return Impl{Class: d.Class, Category: d.Category, Sel: m.Sel}
}

// String is "A", "A(One)" or "setup()".
func (d Def) String() string {
	if d.IsConstructor() {
		return d.Constructor + "()"
	}
	return ownerName(d.Class, d.Category)
}

// Method is a selector with its body.
type Method struct {
	Sel Selector
	// Params follow self and _cmd. Those that the body does not use may be left out.
	Params []Param
	Result Type
	// Direct marks an objc_direct method. It is in no method list, and only a [Message] that is Direct reaches it.
	Direct bool
	// Body gives [DefaultResult] if it returns no value.
	Body []Stmt
	// Origin is nil unless a linker has moved the method.
	Origin    *Origin
	Pos       Pos
	Signature Signature
}

// Origin is where a method was written. It keeps that category's name in a
// trace, and that file's statics.
type Origin struct {
	// Category is empty for a method of the class itself.
	Category string `json:"category,omitzero"`
	// File is an index into the image's Files.
	File int `json:"file"`
}

// Thread is a function that runs on a thread of its own. It is written in
// main's file.
type Thread struct {
	Name string
	Body []Stmt
}

// MainThread is the name of the thread that launches a program.
const MainThread = "main"
