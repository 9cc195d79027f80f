package shims

import (
	"encoding/base64"
	"strings"
	"unicode"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// SDKs hide the names of private classes and methods in bytes or in base64. These methods rest on Apple's documents.

// data is the inside of an NSData that does not change.
type data struct{ bytes string }

func (*data) Held() []value { return nil }

func (d *data) String() string {
	if d == nil {
		return ""
	}
	return d.bytes
}

// isASCII is true of a text that the usual encodings give the same bytes.
func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

func (p *process) textOrUnknown(s string, known bool) value {
	if !known || !isASCII(s) {
		return p.rt.CallUnknown("a string from bytes", nil, nil)
	}
	return text(s)
}

func numbersIn[N uint8 | uint16](p *process, array, count value) (numbers []N, known bool) {
	elements, known := p.cArray(array, count)
	for _, element := range elements {
		n, isNumber := eval.NumberOf(element)
		numbers, known = append(numbers, N(n)), known && isNumber
	}
	return numbers, known
}

func (p *process) bytesIn(pointer, count value) (s string, known bool) {
	bytes, known := numbersIn[uint8](p, p.rt.Characters(pointer), count)
	return string(bytes), known
}

func (p *process) newData(bytes string, known bool) value {
	if !known {
		return p.rt.CallUnknown("data that is not known", nil, nil)
	}
	p.rt.Spend(len(bytes))
	return p.newObject("NSData", &data{bytes})
}

func init() {
	// An NSMutableData stays unknown.
	creating := func(sel string, create func(p *process, a arguments) value) rowsOf {
		return rowsOf{sel: func(p *process, self value, a arguments) value {
			if c := p.rt.ClassOf(self); c == nil || c.Name != "NSData" {
				return p.Call(model.Impl{Class: "NSData", Sel: model.Minus(sel)}, self, sel, a)
			}
			return create(p, a)
		}}
	}
	ofBytes := func(p *process, a arguments) value { return p.newData(p.bytesIn(a.At(0), a.At(1))) }
	defineClassMethods("NSData", creating("dataWithBytes:length:", ofBytes))
	defineInstanceMethods("NSData", creating("initWithBytes:length:", ofBytes))
	defineInstanceMethods("NSData", creating("initWithBase64EncodedString:options:", func(p *process, a arguments) value {
		encoded, known := eval.TextOf(a.At(0))
		decoded, err := base64.StdEncoding.DecodeString(encoded)
		return p.newData(string(decoded), known && err == nil)
	}))
	defineOnPayload("NSData", map[string]func(*process, *data, arguments) value{
		"length": func(_ *process, d *data, _ arguments) value { return number(len(d.bytes)) },
		"bytes":  func(_ *process, d *data, _ arguments) value { return text(d.bytes) },
		"base64EncodedStringWithOptions:": func(p *process, d *data, _ arguments) value {
			return p.newText(base64.StdEncoding.EncodeToString([]byte(d.bytes)))
		},
	})
}
