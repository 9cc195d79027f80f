package model

import (
	"cmp"
	"strings"
)

// The printer has types beyond those that a program can name.
const (
	onceType          = VaListType + 1 + iota // dispatch_once_t
	structPointerType                         // the address of an OriginalType
	firstScalarType                           // plus a Scalar
	// firstStructType is that of the first of the [symbols]' structs.
	firstStructType = firstScalarType + Type(Float64) + 1
)

var typeNames = [...]string{
	Untyped: "id", VoidType: "void", ObjectType: "id", ClassType: "Class", SelectorType: "SEL", MethodType: "Method",
	ImpType: "IMP", BlockType: "id", IntType: "long", BoolType: "BOOL", CStringType: "const char *", PointerType: "void *",
	OriginalType: "struct Original", VaListType: "__builtin_va_list", onceType: "dispatch_once_t", structPointerType: "struct Original *",
}

func (t Type) isObject() bool {
	return t == Untyped || t == ObjectType || t == ClassType || t == BlockType
}
func (t Type) isNumber() bool { return t.scalar() != AnyScalar }

// slot is something that holds a value: a variable, a parameter, a field or a
// result. If the program gives it no type, it takes that of the first value that it meets.
type slot struct {
	// name is its identifier in the source.
	name string
	typ  Type
	// fixed is set if the type was given.
	fixed bool
	// used is set once a value goes in or out. A result without it is void.
	used bool
	// element is set for a C array.
	element *slot
	length  int
}

func slotOf(t Type) *slot {
	if t == Untyped || t == VoidType {
		return &slot{}
	}
	return &slot{typ: t, fixed: true, used: true}
}

// resultType is the type of a slot that is a result.
func (s *slot) resultType() Type {
	if !s.used {
		return VoidType
	}
	return s.typ
}

// cCode is an expression as it is printed.
type cCode struct {
	text string
	typ  Type
	// binding is how tightly the text holds together.
	binding precedence
	// slot is where the value comes from, if anywhere.
	slot *slot
	// literal is set for nil, a selector or a block, which compilers treat in ways of their own.
	literal Expr
	// implicit marks a pointer that passes for a void * without a cast.
	implicit bool
}

type precedence uint8

const (
	assignmentLevel precedence = iota
	conditionalLevel
	logicalLevel
	comparisonLevel
	arithmeticLevel
	unaryLevel
	primaryLevel
)

func primary(text string, t Type) cCode { return cCode{text: text, typ: t, binding: primaryLevel} }

// within is the text, in parentheses unless it binds at least so tightly.
func (c cCode) within(least precedence) string {
	if c.binding < least {
		return "(" + c.text + ")"
	}
	return c.text
}

func (c cCode) cast(to string, t Type) cCode {
	return cCode{text: "(" + to + ")" + c.within(unaryLevel), typ: t, binding: unaryLevel}
}

// learn notes that a value of type t goes into or comes out of s.
func (pr *printer) learn(s *slot, t Type) {
	if s == nil || pr.settled {
		return
	}
	before := *s
	s.used = true
	switch {
	case t == structPointerType && s.typ == PointerType && s.element == nil, t == onceType && s.typ == IntType:
		s.typ = t
	case s.fixed || t == VoidType || t == Untyped:
	case s.typ == Untyped, s.typ == BoolType && t.isNumber():
		s.typ = t.widened()
	}
	pr.learned = pr.learned || *s != before
}

// typeName also notes what the header must have for the type.
func (pr *printer) typeName(t Type) string {
	pr.needs.runtime = pr.needs.runtime || t == MethodType
	pr.needs.originalStruct = pr.needs.originalStruct || t == OriginalType || t == structPointerType
	switch {
	case int(t) < len(typeNames):
		return typeNames[t]
	case t.isNumber():
		return t.scalar().String()
	case int(t-firstStructType) < len(pr.structs):
		pr.needs.structs.add(t)
		return pr.structOf(t).name
	}
	return typeNames[Untyped]
}

// declarator is a type with a name, such as "SEL sel" or "void *key".
func (pr *printer) declarator(t Type, name string) string {
	typeName := pr.typeName(t)
	if strings.HasSuffix(typeName, "*") {
		return typeName + name
	}
	return typeName + " " + name
}

// zero is nil, as people write it for a type.
func zero(t Type) cCode {
	c := cCode{text: "NULL", typ: t, binding: primaryLevel, literal: Nil{}}
	switch {
	case t == ClassType:
		c.text = "Nil"
	case t.isObject():
		c.text = "nil"
	case t == BoolType:
		c.text = "NO"
	case t.isNumber():
		c.text = "0"
	case t == VoidType || t == OriginalType || t.isStruct():
		c.typ = PointerType
	}
	return c
}

// signature has the slots of a function, or of all methods for one selector.
type signature struct {
	result   *slot
	params   []*slot
	variadic bool
}

func (p prototype) signature() *signature {
	s := &signature{result: slotOf(p.result), variadic: p.variadic}
	s.result.fixed = true
	for _, t := range p.params {
		s.params = append(s.params, slotOf(t))
	}
	return s
}

// adopt takes the types that a definition gives, where none is known yet.
func (s *signature) adopt(result Type, params []Param) {
	for len(s.params) < len(params) {
		s.params = append(s.params, &slot{})
	}
	for i, param := range params {
		s.params[i].adopt(param.Type)
	}
	s.result = cmp.Or(s.result, &slot{})
	s.result.adopt(result)
}

func (s *slot) adopt(t Type) {
	switch given := slotOf(t); {
	case given.fixed && !s.fixed:
		s.typ, s.fixed, s.used = t, true, true
	case given.fixed && s.typ != t && s.typ.isNumber():
		// Two definitions differ, and neither must lose bits.
		s.typ = cmp.Or(map[Type]Type{BoolType: IntType}[s.typ], s.typ.widened())
	}
}
