package model

import "strings"

// Function is a C function. The one named main, in the executable, begins the program.
type Function struct {
	Name string
	// Static keeps the function to its file.
	Static    bool
	Params    []Param
	Result    Type
	Body      []Stmt
	Pos       Pos
	Signature Signature
	// Weak lets another function of its name take its place.
	Weak bool
}

// Param is a parameter of a method, a function or a block.
type Param struct {
	Name      string
	Type      Type
	Ownership Ownership
}

// Variable is a global, or a static of its file. A static inside a function is
// one of the file too, under a name that no other has.
type Variable struct {
	Name   string
	Type   Type
	Static bool
	// Value is a constant, which is evaluated at the first use. It may be nil.
	Value     Expr
	Ownership Ownership
	Encoding  Encoding
}

// Property is an instance variable whose accessors the compiler writes, unless
// the class has methods of their names. They print nothing.
type Property struct {
	Type   Type
	Getter string
	// Setter is empty if the property is readonly.
	Setter string
	Ivar   string
	// Name is that of its entry in the class's PropertyList.
	Name      string
	Ownership Ownership
	// Copy makes the setter store a copy.
	Copy, Atomic bool
	// Direct is like a [Method]'s, for both accessors.
	Direct   bool
	Encoding Encoding
}

// Type is the kind of C type of a variable or a result; an [Encoding] says more.
// It serves only to print a program, and plays no part in running it.
type Type uint16

// The types. The printer works out what is left Untyped.
const (
	Untyped      Type = iota
	VoidType          // void
	ObjectType        // id
	ClassType         // Class
	SelectorType      // SEL
	MethodType        // Method
	ImpType           // IMP
	BlockType         // any block
	IntType           // long
	BoolType          // BOOL
	CStringType       // const char *
	PointerType       // any other pointer
	OriginalType      // struct Original, in which an idiom saves an implementation
	VaListType        // va_list
)

// DefaultResult is what a method gives if it returns no value, as every
// method written in shorthand does. It is what NSObject's method of that name
// would give, so that [[A alloc] init] still has an instance to go on with.
func DefaultResult(sel Selector) Expr {
	switch {
	case sel == Alloc || sel == Plus("allocWithZone:") || sel == Plus("new"):
		return newInstance
	case sel == Minus("class"):
		return classOfSelf
	case sel.Name == "class" || sel.Name == "self" || sel.Side == InstanceSide && strings.HasPrefix(sel.Name, "init"):
		return SelfVar
	}
	return Nil{}
}

var newInstance, classOfSelf Expr = CallOf("class_createInstance", SelfVar, Number(0)), CallOf("object_getClass", SelfVar)
