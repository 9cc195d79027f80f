package model

// Expr is an expression. A value knows its own kind, so the only cast is [Convert].
//
//sumtype:decl
type Expr interface {
	Node
	isExpr()
}

// Nil is nil, Nil and NULL. It equals the number 0.
type Nil struct{}

// Number is an integer, a character or a BOOL. An unsigned long keeps its bits.
type Number int64

// String is @"text".
type String string

// CString is "text". At run time it does not differ from a [String].
type CString string

// SelectorRef is @selector(name).
type SelectorRef string

// ClassRef is a class that is named without being messaged, like the A in
// [A run]. It is nil if no such class is loaded.
type ClassRef string

// ProtocolRef is @protocol(name).
type ProtocolRef string

// FunctionRef is a C function: a static one of the same file, else one of the
// same image, else one of another image, else the runtime's. Calling a function
// that is none of these gives an unknown value.
type FunctionRef string

// Var is a variable: a local or a parameter, else a static of the same file,
// else a global. One that is none of these is extern, and holds an unknown value.
type Var string

// The two parameters that every method has.
const (
	SelfVar Var = "self"
	CmdVar  Var = "_cmd"
)

// Member is Of->Name: an instance variable, or a field of a struct to which Of
// points. It is nil until it is set.
type Member struct {
	Of   Expr
	Name string
	// Class declares the instance variable. If it is empty, the nearest of that name is meant.
	Class string
}

// Index is Of[At] on a C array. On an object, write the message instead.
type Index struct {
	Of, At Expr
	// As is the type of the elements, if they are numbers.
	As Scalar
}

// AddressOf is &Of, where Of is a [Var], a [Member], an [Index], a [Field] or a [Deref].
type AddressOf struct {
	Of Expr
	// As is the type of Of, if it is a number.
	As Scalar
}

// Deref is *Pointer.
type Deref struct {
	Pointer Expr
	// As is the type that the pointer says it leads to, if that is a number.
	As Scalar
}

// Assign is To = Value, where To is what [AddressOf] takes.
type Assign struct {
	To, Value Expr
	// Autoreleases tells that To is reached through a pointer to __autoreleasing, as in *error = e.
	Autoreleases bool
}

// Not is !Of.
type Not struct{ Of Expr }

// Binary is Left Op Right.
type Binary struct {
	Op          Operator
	Left, Right Expr
	// Pos tells apart the choices that && and || make on unknown values.
	Pos Pos
	// In is the type to which both numbers are converted, and in which the result wraps.
	// With [AnyScalar] it is long, or double if either number is floating.
	In Scalar
}

// Conditional is Cond ? Then : Else. Then is nil in Cond ?: Else.
type Conditional struct {
	Cond, Then, Else Expr
	Pos              Pos
}

// Message is [Receiver sel:args]. An argument that is left out is nil.
type Message struct {
	// Receiver is nil in a message to super.
	Receiver Expr
	Sel      string
	Args     []Expr
	Pos      Pos
	// Direct names the class whose objc_direct method this calls, with no lookup. It is empty in any other message.
	Direct string
}

// FunctionCall calls a function, a block or an implementation.
type FunctionCall struct {
	Function Expr
	Args     []Expr
	Pos      Pos
	// Signature has the types of the result and of Args in a call through a pointer or a cast, where
	// they may not be the callee's. If it is empty, the call fits whatever it reaches.
	Signature Signature
	// Variadic counts the last of Args that such a call passes as "...".
	Variadic int
}

// Block is ^(Params) { Body }. It copies the local variables that it names.
type Block struct {
	// Number names the block in a trace. Blocks count from 1, in the order of
	// their ^ in the method or function; see [NumberBlocks].
	Number    int
	Params    []Param
	Result    Type
	Body      []Stmt
	Pos       Pos
	Signature Signature
}

// Collection is a literal of several values. A dictionary has each key before its value.
type Collection struct {
	Kind     CollectionKind
	Elements []Expr
	// Length is that of a C array that has zeros after its Elements.
	Length int
	// Ownership is that of the elements of a C array, and As their type if they are numbers.
	Ownership Ownership
	As        Scalar
}

// MaxArrayLength is the limit of a [Collection]'s Length. The reader makes a longer array unknown.
const MaxArrayLength = 1 << 12

// CollectionKind is the kind of a [Collection].
type CollectionKind uint8

// The kinds of collection.
const (
	CArray     CollectionKind = iota // {a, b}; a variable that holds one points to its first element
	Array                            // @[a, b]
	Dictionary                       // @{key: value}
)

// Unknown is a value that the model cannot work out, such as a field of a
// union. Its operands are still evaluated, in order.
type Unknown struct {
	Operands []Expr
	// Cause says in a few words what is not known: "a field of a union". It may be empty.
	Cause string
	Pos   Pos
}

// Operator is the operator of a [Binary]. Those from Less on need two numbers,
// and give an unknown value otherwise.
type Operator uint8

// The operators, in the order == != && || , < <= > >= + - * / % & | ^ << >>.
const (
	Equal Operator = iota
	NotEqual
	And
	Or
	Comma
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Add
	Subtract
	Multiply
	Divide
	Remainder
	BitAnd
	BitOr
	BitXor
	ShiftLeft
	ShiftRight
)

var operatorNames = []string{"==", "!=", "&&", "||", ",", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}

func (o Operator) String() string { return enumName(operatorNames, o) }

// CallOf is the call of a function by its name.
func CallOf(function string, args ...Expr) FunctionCall {
	return FunctionCall{Function: FunctionRef(function), Args: args}
}

// MessageTo is the message sel with its arguments.
func MessageTo(receiver Expr, sel string, args ...Expr) Message {
	return Message{Receiver: receiver, Sel: sel, Args: args}
}
