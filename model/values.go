package model

// The interpreter has no types. Where a type changes a value, the reader says so with one of these nodes.

// Float is a floating number.
type Float float64

// Convert is (To)Of. It leaves a pointer as it is, unless To is [Bool].
type Convert struct {
	To Scalar
	Of Expr
	// Unsigned tells that Of is an unsigned long, whose top bit is no sign.
	Unsigned bool
	// Variadic tells that the result is an int among the variadic arguments of a call. A negative one cannot be read as a long.
	Variadic bool
}

// Box is @(Of): an NSNumber, which is never nil, or the NSString of a C string.
type Box struct {
	Of Expr
	// Type is that of Of, if it is a number whose type is known.
	Type Scalar
}

// Struct is (Type){Fields}. Fields that are left out are zero. A struct is a
// value: to read, pass or capture one is to copy it. An array inside a struct is a Struct too.
type Struct struct {
	Type   Encoding
	Fields []Expr
}

// Field is one field of the struct Of, which has the given Type. It is a place if Of is one.
type Field struct {
	Of    Expr
	Type  Encoding
	Index int
}
