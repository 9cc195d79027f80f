package model

import (
	"regexp"
	"strconv"
	"strings"
)

// Encoding is a type as @encode spells it on arm64: "i", "@", "^v", "{CGPoint=dd}".
// It is empty where nobody said what the type is.
type Encoding string

// UnknownEncoding is a type that is named but not declared, as when its header is missing.
const UnknownEncoding Encoding = "?"

// Signature is the encodings of a result and of each parameter, in a row: "v@:i".
// A method's parameters begin with self and _cmd, and a block's with the block,
// "@?". It is empty if it is not known. It may hold offsets, as in "v20@0:8i16".
type Signature string

// Parts lists the result and then the parameters.
func (s Signature) Parts() []Encoding { return splitEncodings(string(s)) }

// WithOffsets is s as method_getTypeEncoding gives it. It is not ok if the size of a parameter is not known.
func (s Signature) WithOffsets() (text string, ok bool) {
	parts := s.Parts()
	if len(parts) == 0 {
		return "", false
	}
	var params strings.Builder
	offset := 0
	for _, param := range parts[1:] {
		size, _ := param.Layout()
		if size == 0 {
			return "", false
		}
		if param.Scalar() != AnyScalar {
			size = max(size, Int32.Size())
		}
		params.WriteString(string(param) + strconv.Itoa(offset))
		offset += size
	}
	return string(parts[0]) + strconv.Itoa(offset) + params.String(), parts[0] != UnknownEncoding
}

// encodingQualifiers stand for const, in, inout, out, bycopy, byref, oneway and _Atomic.
const encodingQualifiers = "rnNoORVA"

// Unqualified is e without a leading const, oneway or the like.
func (e Encoding) Unqualified() Encoding {
	return Encoding(strings.TrimLeft(string(e), encodingQualifiers))
}

// Scalar is the arithmetic type that e encodes, or else [AnyScalar].
func (e Encoding) Scalar() Scalar {
	e = e.Unqualified()
	for s := Bool; s <= Float64; s++ {
		if s.Encoding() == e {
			return s
		}
	}
	return AnyScalar
}

// IsStruct reports whether e encodes a struct.
func (e Encoding) IsStruct() bool { return strings.HasPrefix(string(e.Unqualified()), "{") }

// Array is the element and the length of an array. The element is empty for any other type.
func (e Encoding) Array() (element Encoding, length int) {
	inside, isArray := strings.CutPrefix(strings.TrimSuffix(string(e), "]"), "[")
	if !isArray {
		return "", 0
	}
	rest := strings.TrimLeft(inside, digits)
	length, _ = strconv.Atoi(inside[:len(inside)-len(rest)])
	return Encoding(rest), length
}

// Fields lists those of a struct.
func (e Encoding) Fields() []Encoding {
	_, fields, _ := strings.Cut(strings.TrimSuffix(string(e), "}"), "=")
	if !e.IsStruct() {
		return nil
	}
	if strings.HasPrefix(fields, `"`) {
		// An instance variable's encoding has names, which quotes alone do not tell from those of classes.
		fields = quotedName.ReplaceAllString(fields, "")
	}
	return splitEncodings(fields)
}

var quotedName = regexp.MustCompile(`"[^"]*"`)

// Layout is the type's sizeof and _Alignof. Both are 0 if they are not known.
func (e Encoding) Layout() (size, alignment int) {
	const pointerSize = 8
	e = e.Unqualified()
	if s := e.Scalar(); s != AnyScalar {
		return s.Size(), s.Size()
	}
	if element, length := e.Array(); element != "" {
		size, alignment = element.Layout()
		return size * length, alignment
	}
	if e != "" && strings.IndexByte("@#:*^", e[0]) >= 0 {
		return pointerSize, pointerSize
	}
	for _, field := range e.Fields() {
		fieldSize, fieldAlignment := field.Layout()
		if fieldAlignment == 0 {
			return 0, 0
		}
		size, alignment = roundUp(size, fieldAlignment)+fieldSize, max(alignment, fieldAlignment)
	}
	return roundUp(size, max(alignment, 1)), alignment
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

const digits = "0123456789"

func splitEncodings(text string) []Encoding {
	var parts []Encoding
	for text != "" {
		end := encodingLength(text)
		parts, text = append(parts, Encoding(text[:end])), strings.TrimLeft(text[end:], "+-"+digits)
	}
	return parts
}

// encodingLength is the length of the first type in text, which is not empty.
func encodingLength(text string) int {
	start := len(text) - len(strings.TrimLeft(text, encodingQualifiers+"^"))
	rest := text[start:]
	switch {
	case strings.HasPrefix(rest, "@?"):
		return start + len("@?")
	case strings.HasPrefix(rest, `@"`):
		name, _, _ := strings.Cut(rest[len(`@"`):], `"`)
		return min(len(text), start+len(`@""`)+len(name))
	case strings.HasPrefix(rest, "b"):
		return len(text) - len(strings.TrimLeft(rest[1:], digits))
	}
	open := 0
	for i := range len(rest) {
		switch rest[i] {
		case '{', '[', '(':
			open++
		case '}', ']', ')':
			open--
		}
		if open <= 0 {
			return start + i + 1
		}
	}
	return len(text)
}
