package source

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
)

var kindEncodings = map[model.Type]model.Encoding{
	model.VoidType: "v", model.ObjectType: "@", model.ClassType: "#", model.SelectorType: ":", model.ImpType: "^?", model.BlockType: "@?",
}

// encoding is the type's @encode.
func (t cType) encoding() model.Encoding {
	switch {
	case t.bits > 0:
		return model.Encoding("b" + strconv.Itoa(int(t.bits)))
	case t.isNumber():
		return t.scalar.Encoding()
	case t.encoded != "":
		return t.encoded
	case t.shape == array:
		return "[" + model.Encoding(strconv.Itoa(t.length)) + t.inner.nestedEncoding() + "]"
	case t.isPointer() && t.innermost().isConst:
		return "r" + t.pointerEncoding()
	case t.isPointer():
		return t.pointerEncoding()
	}
	return cmp.Or(kindEncodings[t.kind], model.UnknownEncoding)
}

func (t cType) innermost() cType {
	for t.isPointer() && t.inner != nil {
		t = *t.inner
	}
	return t
}

func (t cType) pointerEncoding() model.Encoding {
	switch inner := t.innerType(); {
	case inner.scalar == model.Int8 || inner.scalar == model.Uint8:
		return "*"
	case inner.isIncomplete():
		return model.Encoding("^{" + inner.tag() + "=}")
	case inner.isUnknown():
		return "^v"
	case inner.shape == structure:
		return "^" + inner.encoded
	default:
		return "^" + inner.nestedEncoding()
	}
}

// nestedEncoding is that of a type inside another, which leaves out const, and the fields of a struct behind a pointer.
func (t cType) nestedEncoding() model.Encoding {
	e := t.encoding().Unqualified()
	if name, _, hasFields := strings.Cut(string(e), "="); hasFields && strings.HasPrefix(name, "^{") {
		return model.Encoding(name + "}")
	}
	return e
}

// propertyEncoding has the class of an object.
func (t cType) propertyEncoding() model.Encoding {
	if t.kind == model.ObjectType && t.name+t.protocols != "" {
		return model.Encoding(`@"` + t.name + t.protocols + `"`)
	}
	return t.encoding()
}

// ivarEncoding has the names of a struct's fields too.
func (t cType) ivarEncoding() model.Encoding {
	if t.shape != structure {
		return t.propertyEncoding()
	}
	return structEncoding(t, func(f field) model.Encoding { return model.Encoding(`"`+f.name+`"`) + f.typ.ivarEncoding() })
}

func structEncoding(t cType, encode func(field) model.Encoding) model.Encoding {
	var text strings.Builder
	for _, f := range t.fields {
		text.WriteString(string(encode(f)))
	}
	return model.Encoding("{" + cmp.Or(t.tag(), "?") + "=" + text.String() + "}")
}

// What a method and a block take before the parameters that are written.
const (
	selfAndCmd  model.Signature = "@:"
	blockItself model.Signature = "@?"
)

// signature is that of a function's type, with the given hidden parameters.
func (t cType) signature(hidden model.Signature) model.Signature {
	var text strings.Builder
	text.WriteString(string(t.innerType().encoding()) + string(hidden))
	for _, param := range t.fields {
		e := param.typ.encoding()
		if e == model.UnknownEncoding && strings.HasSuffix(text.String(), "@") {
			e = "r" + e // "@?" would be one block
		}
		text.WriteString(string(e))
	}
	return model.Signature(text.String())
}

// size is the type's sizeof, or 0 if that is not known.
func (t cType) size() int {
	size, _ := t.encoding().Layout()
	return size
}
