package model

// Node is a [Stmt] or an [Expr]. Nodes are plain values, so programs can share them.
//
//sumtype:decl
type Node interface{ isNode() }

// Stmt is one statement of a body. Those in this file are Objective-C's own;
// [Send] and the others beside it are shorthand for common steps.
//
//sumtype:decl
type Stmt interface {
	Node
	isStmt()
}

// Pos is where something stands in its file, or in its binary. The zero Pos is unknown.
type Pos struct {
	Line, Column int32
	Address      uint64
	// Header is the imported file that Line and Column are in, or nil.
	Header *string
}

// Do evaluates an expression for its effects.
type Do struct{ Expr Expr }

// Declare makes a local variable, which lasts to the end of the enclosing body
// and hides others of its name. Without a Value it is nil, unless it is Unset.
type Declare struct {
	Name  string
	Type  Type
	Value Expr
	// Shared is __block: a [Block] uses the variable itself, not a copy.
	Shared bool
	// Unset means that it has no first value, and holds whatever was on the stack.
	Unset     bool
	Ownership Ownership
	Encoding  Encoding
	// Cleanup is a function that gets the variable's address when its scope ends. It may be nil.
	Cleanup Expr
}

// Group is a body in braces.
type Group struct{ Body []Stmt }

// If chooses between two bodies. On an unknown condition it makes a choice.
type If struct {
	Cond       Expr
	Then, Else []Stmt
	Pos        Pos
}

// While is for (; Cond; Next) { Body }. Next may be nil. An unknown condition
// lets it go round at most once.
type While struct {
	Cond Expr
	Next Expr
	Body []Stmt
	Pos  Pos
}

// ForIn is for (id Name in Collection) { Body }. An unknown collection is taken
// to hold one unknown element.
type ForIn struct {
	Name       string
	Collection Expr
	Body       []Stmt
	Pos        Pos
	Ownership  Ownership
}

// Break leaves the innermost loop.
type Break struct{}

// Continue begins the next round of the innermost loop.
type Continue struct{}

// ReturnStmt leaves a method, function or block. Value may be nil.
type ReturnStmt struct{ Value Expr }

// Label marks a place for [Goto].
type Label struct{ Name string }

// Goto jumps to a label of its own body or of an enclosing one, but not out of a block.
type Goto struct{ Label string }

// Try is @try { Body }, with its @catch and @finally parts.
type Try struct {
	Body    []Stmt
	Catches []Catch
	Finally []Stmt
	Pos     Pos
}

// Catch is @catch (Class *Name) { Body }. Without a Class it catches everything. Name may be empty.
type Catch struct {
	Class, Name string
	Body        []Stmt
}

// Throw is @throw Value. Without a Value, it throws again what the enclosing [Catch] caught.
type Throw struct {
	Value Expr
	Pos   Pos
}

// Synchronized is @synchronized (Object) { Body }.
type Synchronized struct {
	Object Expr
	Body   []Stmt
	Pos    Pos
}

// Pool is @autoreleasepool { Body }.
type Pool struct{ Body []Stmt }

// Opaque stands for code that was not understood. It might do anything, so a
// body that ends after one gives an unknown result.
type Opaque struct {
	// Text is the code, or a few words on why it is not known.
	Text string
	Pos  Pos
	// Deferred is 0, or the number by which [Program.Deferred] reads the body that this stands for.
	Deferred int
}
