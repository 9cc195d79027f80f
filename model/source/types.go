package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// cType is a type of C or Objective-C, as far as the text tells it. The zero cType is not known.
type cType struct {
	kind  model.Type
	shape shape
	// scalar is set for a number.
	scalar model.Scalar
	// bits is the width of a bit field.
	bits uint8
	// isClass marks the type that an object points to.
	isClass, isConst bool
	// isVariadic marks a function whose parameters end in "...".
	isVariadic bool
	ownership  writtenOwnership
	// name is the class of an object, the tag of a struct, or the name of a type that is not declared.
	name string
	// protocols are those of an object, as they are written in an encoding: "<NSCopying><NSCoding>".
	protocols string
	// encoded is the encoding of a struct or of an opaque pointer.
	encoded model.Encoding
	// inner is what a pointer points to, an array holds or a function returns.
	inner *cType
	// length is that of an array, or 0 if it is not given.
	length int
	// fields are those of a struct, or the parameters of a function or a block.
	fields []field
}

type shape uint8

const (
	plain shape = iota
	array
	structure
	union
	function
	// undeclared is a type from a header that is not there, or a struct whose fields come later.
	undeclared
)

type field struct {
	name string
	typ  cType
}

var (
	voidType     = cType{kind: model.VoidType}
	intType      = scalarType(model.Int32)
	longType     = scalarType(model.Int64)
	sizeType     = scalarType(model.Uint64)
	boolType     = scalarType(model.Bool)
	doubleType   = scalarType(model.Float64)
	charType     = scalarType(model.Int8)
	cStringType  = pointerTo(charType)
	objectType   = cType{kind: model.ObjectType}
	classType    = cType{kind: model.ClassType}
	selectorType = cType{kind: model.SelectorType}
	// instanceType stands for the class of a message's receiver.
	instanceType = instanceOf("instancetype")
)

func scalarType(s model.Scalar) cType {
	switch {
	case s == model.Bool:
		return cType{kind: model.BoolType, scalar: s}
	case s == model.AnyScalar || s.IsFloating():
		return cType{scalar: s}
	}
	return cType{kind: model.IntType, scalar: s}
}

func instanceOf(class string) cType { return cType{kind: model.ObjectType, name: class} }

func pointerTo(t cType) cType {
	switch {
	case t.shape == function:
		return cType{kind: model.ImpType, inner: t.inner, fields: t.fields, isVariadic: t.isVariadic}
	case t.isClass || t.shape == undeclared && isCapitalized(t.name) && !strings.Contains(t.name, "::"):
		return cType{kind: model.ObjectType, name: t.name, protocols: t.protocols, ownership: t.ownership}
	case t.scalar == model.Int8:
		return cType{kind: model.CStringType, inner: new(t)}
	}
	return cType{kind: model.PointerType, inner: new(t)}
}

// blockOf takes a qualifier before the result for the block's own, as clang does.
func blockOf(function cType) cType {
	return cType{kind: model.BlockType, inner: function.inner, fields: function.fields, isVariadic: function.isVariadic, ownership: function.innerType().ownership}
}

func arrayOf(element cType, length int) cType {
	return cType{kind: model.PointerType, shape: array, inner: &element, length: length}
}

func functionOf(result cType, params ...field) cType {
	return cType{shape: function, inner: &result, fields: params}
}

func (t *cType) equal(other *cType) bool {
	if t == other || t == nil || other == nil {
		return t == other
	}
	return t.kind == other.kind && t.shape == other.shape && t.scalar == other.scalar && t.bits == other.bits &&
		t.isClass == other.isClass && t.isConst == other.isConst && t.ownership == other.ownership && t.length == other.length &&
		t.name == other.name && t.protocols == other.protocols && t.encoded == other.encoded &&
		t.isVariadic == other.isVariadic && t.inner.equal(other.inner) && len(t.fields) == len(other.fields) &&
		// Types that share their fields are common, and need no search.
		(len(t.fields) == 0 || &t.fields[0] == &other.fields[0] || slices.EqualFunc(t.fields, other.fields, sameField))
}

func sameField(a, b field) bool { return a.name == b.name && a.typ.equal(&b.typ) }

func (t cType) innerType() cType {
	if t.inner == nil {
		return cType{}
	}
	return *t.inner
}

func (t cType) isNumber() bool { return t.scalar != model.AnyScalar }

// isPointer is true of what C can index: an array too, but no object or function.
func (t cType) isPointer() bool { return t.kind == model.PointerType || t.kind == model.CStringType }

// isUnknown is true where the text does not tell the type.
func (t cType) isUnknown() bool {
	return t.kind == model.Untyped && !t.isNumber() && (t.shape == plain || t.shape == undeclared)
}

// decayed is the type of t's value: a pointer for an array or a function.
func (t cType) decayed() cType {
	switch t.shape {
	case array:
		return pointerTo(*t.inner)
	case function:
		return pointerTo(t)
	}
	return t
}

func (t cType) fieldIndex(name string) int {
	return slices.IndexFunc(t.fields, func(f field) bool { return f.name == name })
}

func isCapitalized(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && 'A' <= name[0] && name[0] <= 'Z'
}

// typeKeywords combine with each other, as in unsigned long.
var typeKeywords = map[string]cType{
	"void": voidType, "char": charType, "short": scalarType(model.Int16), "int": intType, "long": longType,
	"signed": intType, "unsigned": scalarType(model.Uint32), "float": scalarType(model.Float32), "double": doubleType,
	"_Bool": boolType, "bool": boolType, "__auto_type": {}, "auto": {},
}

// combined is the type of two keywords in a row.
func combined(first, second cType) cType {
	a, b := first.scalar, second.scalar
	if min(a, b) == model.AnyScalar || max(a, b).IsFloating() {
		return scalarType(max(a, b))
	}
	if b.Size() != model.Int32.Size() {
		a, b = b, a
	}
	if b.IsUnsigned() && !a.IsUnsigned() {
		a++ // Each unsigned type follows its signed one.
	}
	return scalarType(a)
}

// qualifiers are the words of a declaration that name no type.
var qualifiers = setOf(`const volatile restrict register inline constexpr oneway in out inout bycopy byref
	nullable nonnull null_unspecified _Nullable _Nonnull _Null_unspecified _Nullable_result _Noreturn _Atomic _Thread_local
	__const __volatile __restrict __inline __inline__ __nullable __nonnull __null_unspecified __kindof __thread
	__weak __strong __unsafe_unretained __autoreleasing __unused __used __bridge __bridge_transfer __bridge_retained`)

// qualified is t with one of the qualifiers.
func (t cType) qualified(word string) cType {
	t.isConst = t.isConst || word == "const"
	if q, found := ownershipQualifiers[word]; found {
		t.ownership = q
	}
	return t
}

// specifierKeywords can only begin a declaration or a type.
var specifierKeywords = setOf(`typedef static extern __block struct union enum typeof __typeof __typeof__ __attribute__ __attribute`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// looksLikeMacro reports whether a name is written as macros are: RCT_EXTERN, __deprecated.
func looksLikeMacro(name string) bool {
	first, _, hasUnderscore := strings.Cut(name, "_")
	if !hasUnderscore {
		return len(name) > 3 && isUpperCase(name)
	}
	return strings.HasPrefix(name, "__") || first != "" && isUpperCase(first)
}

func isUpperCase(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r >= 'a' })
}
