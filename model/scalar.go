package model

// Scalar is an arithmetic type of C, as on arm64.
type Scalar uint8

// The scalars. AnyScalar is a type that is not known, which changes no value.
const (
	AnyScalar Scalar = iota
	Bool
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float32
	Float64
)

var scalars = [...]struct {
	spelling string
	encoding Encoding
	size     int
}{
	AnyScalar: {"long", UnknownEncoding, 8}, Bool: {"_Bool", "B", 1},
	Int8: {"char", "c", 1}, Uint8: {"unsigned char", "C", 1},
	Int16: {"short", "s", 2}, Uint16: {"unsigned short", "S", 2},
	Int32: {"int", "i", 4}, Uint32: {"unsigned int", "I", 4},
	Int64: {"long", "q", 8}, Uint64: {"unsigned long", "Q", 8},
	Float32: {"float", "f", 4}, Float64: {"double", "d", 8},
}

// String is the type's name in C.
func (s Scalar) String() string { return scalars[s].spelling }

// Encoding is the type's @encode.
func (s Scalar) Encoding() Encoding { return scalars[s].encoding }

// Size is the type's sizeof.
func (s Scalar) Size() int { return scalars[s].size }

// IsFloating reports whether s is float or double.
func (s Scalar) IsFloating() bool { return s >= Float32 }

// IsUnsigned reports whether s has no negative values.
func (s Scalar) IsUnsigned() bool {
	return s == Bool || s == Uint8 || s == Uint16 || s == Uint32 || s == Uint64
}

// Holds reports whether every value of the type other is one of s too.
func (s Scalar) Holds(other Scalar) bool {
	switch {
	case s == other:
		return true
	case s == AnyScalar || other == AnyScalar || s == Bool || s.IsFloating() != other.IsFloating():
		return false
	}
	return other == Bool || s.Size() > other.Size() && (other.IsUnsigned() || !s.IsUnsigned())
}

// Promoted is the type in which C computes with an s.
func (s Scalar) Promoted() Scalar {
	if s == AnyScalar {
		return s
	}
	return max(s, Int32)
}

// CommonWith is the type to which C converts the operands of an operator. The constants are in the order of their rank.
func (s Scalar) CommonWith(other Scalar) Scalar {
	if min(s, other) == AnyScalar && max(s, other) != Float64 {
		return AnyScalar
	}
	return max(s, other, Int32)
}

// Wrap is n converted to the integer type s. An unsigned long keeps its bits.
func (s Scalar) Wrap(n int64) int64 {
	unused := 64 - 8*s.Size()
	switch {
	case s == Bool && n != 0:
		return 1
	case s.IsUnsigned():
		return int64(uint64(n) << unused >> unused)
	}
	return n << unused >> unused
}
