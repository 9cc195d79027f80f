package shims

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These are the methods of NSString with which SDKs build names. They rest on Apple's
// documents. A string that does not change is mostly a plain value.

// mutableString is the inside of an NSMutableString.
type mutableString struct {
	text      string
	forgotten bool
	// frozen marks a string that was built at run time, and only needs an address of its own.
	frozen  bool
	lasting *eval.Lasting
}

func (*mutableString) Held() []value          { return nil }
func (m *mutableString) Text() (string, bool) { return m.text, !m.forgotten }
func (m *mutableString) forget()              { m.forgotten = !m.frozen }

// stringOf reads an NSString, and neither nil nor a pointer to characters.
func stringOf(v value) (s string, isString bool) {
	switch v.(type) {
	case text, *object:
		return eval.TextOf(v)
	}
	return "", false
}

// newText keeps a loop from doubling a string without end.
func (p *process) newText(s string) value {
	if len(s) > model.MaxText {
		return p.rt.UnknownBecause("a text that is too long")
	}
	p.rt.Spend(len(s))
	return p.rt.Built(text(s))
}

func (p *process) formatted(a arguments) value {
	if s, known := formatText(p.rt, a); known {
		return p.newText(s)
	}
	return p.rt.CallUnknown("stringWithFormat:", nil, nil)
}

// newFormatted gives an object of its own for a string that is too long for a tagged pointer.
func (p *process) newFormatted(mutable bool, a arguments) value {
	const longestTagged = 11
	formatted := p.formatted(a)
	if s, known := formatted.(text); known && !mutable && len(s) > longestTagged {
		return p.newObject("__NSCFString", &mutableString{text: string(s), frozen: true})
	}
	return p.asString(mutable, formatted)
}

// asString gives a mutable string of a string if that is wanted. Nil stays nil.
func (p *process) asString(mutable bool, v value) value {
	s, known := eval.TextOf(v)
	switch {
	case v == nil:
		return nil
	case !mutable && known:
		return p.newText(s)
	case !mutable && eval.IsUnknown(v):
		return v
	case !mutable:
		return p.rt.CallUnknown("a string that is not known", nil, nil)
	}
	m := &mutableString{text: s, forgotten: !known}
	o := p.newObject("__NSCFString", m)
	m.lasting = lastingContents("NSMutableString", o)
	return o
}

func (p *process) readString(v value) (s string, known bool) {
	if m, isMutable := payloadOf[*mutableString](v); isMutable {
		p.rt.LogAccess(model.StepRead, m.lasting, nil)
	}
	return eval.TextOf(v)
}

func equalsString(s string, other value) value {
	theirs, isString := stringOf(other)
	if _, isMutable := payloadOf[*mutableString](other); eval.IsUnknown(other) || isMutable && !isString {
		return &unknown{}
	}
	return eval.Boolean(isString && s == theirs)
}

// stringMethod gives nil, and not a value, if an argument is not known.
type stringMethod func(p *process, s string, a arguments) value

func defineStringMethods(rows map[string]stringMethod) {
	for sel, do := range rows {
		defineInstanceMethods("NSString", rowsOf{sel: func(p *process, self value, a arguments) value {
			if s, known := p.readString(self); known {
				p.rt.Spend(len(s) / 8) // Each of these reads the whole string.
				if result := do(p, s, a); result != nil {
					return result
				}
			}
			return p.rt.CallUnknown(sel, self, a)
		}})
	}
}

func changing(change func(string) string) stringMethod {
	return func(p *process, s string, _ arguments) value { return p.newText(change(s)) }
}

func withString(do func(p *process, s, other string) value) stringMethod {
	return func(p *process, s string, a arguments) value {
		if other, known := eval.TextOf(a.At(0)); known {
			return do(p, s, other)
		}
		return nil
	}
}

func testing(holds func(s, other string) bool) stringMethod {
	return withString(func(_ *process, s, other string) value { return eval.Boolean(other != "" && holds(s, other)) })
}

var wordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\pL\pN'])\pL`) })

func capitalizedWords(s string) string {
	return wordStart().ReplaceAllStringFunc(strings.ToLower(s), func(start string) string { return strings.Map(unicode.ToUpper, start) })
}

func leadingNumber(to model.Scalar) stringMethod {
	return func(_ *process, s string, _ arguments) value {
		n, _ := strconv.ParseInt(strings.TrimSpace(leadingInteger.FindString(s)), 10, 8*to.Size())
		return number(n)
	}
}

func init() {
	defineCluster("NSString", "NSMutableString", "NSPlaceholderString")
	copied := func(p *process, mutable bool, a arguments) value { return p.asString(mutable, a.At(0)) }
	empty := func(p *process, mutable bool, _ arguments) value { return p.asString(mutable, text("")) }
	for _, ending := range []string{"WithString:", "WithUTF8String:", "WithCString:encoding:"} {
		defineCreation("NSString", "string", ending, copied)
	}
	defineCreation("NSString", "string", "", empty)
	defineCreation("NSMutableString", "string", "WithCapacity:", empty)
	defineInitializer("NSString", "initWithCapacity:", empty)
	defineCreation("NSString", "string", "WithFormat:", (*process).newFormatted)
	defineInitializer("NSString", "initWithFormat:arguments:", func(p *process, mutable bool, a arguments) value {
		if _, isKnown := a.At(1).(*eval.VaList); !isKnown {
			// That of machine code is never known.
			return p.asString(mutable, p.rt.CallUnknown("initWithFormat:arguments:", nil, nil))
		}
		return p.newFormatted(mutable, withList(p.rt, a))
	})
	defineCreation("NSString", "string", "WithCharacters:length:", func(p *process, mutable bool, a arguments) value {
		characters, known := numbersIn[uint16](p, a.At(0), a.At(1))
		return p.asString(mutable, p.textOrUnknown(string(utf16.Decode(characters)), known))
	})
	defineInitializer("NSString", "initWithBytes:length:encoding:", func(p *process, mutable bool, a arguments) value {
		return p.asString(mutable, p.textOrUnknown(p.bytesIn(a.At(0), a.At(1))))
	})
	defineInitializer("NSString", "initWithData:encoding:", func(p *process, mutable bool, a arguments) value {
		d, known := payloadOf[*data](a.At(0))
		return p.asString(mutable, p.textOrUnknown(d.String(), known))
	})
	defineInstanceMethods("NSString", rowsOf{
		"mutableCopyWithZone:": func(p *process, self value, _ arguments) value { return p.asString(true, self) },
		"copyWithZone:": func(p *process, self value, a arguments) value {
			m, isObject := payloadOf[*mutableString](self)
			if _, isText := self.(text); isText || isObject && m.frozen {
				return self
			}
			if s, known := p.readString(self); known {
				return p.newText(s)
			}
			return p.rt.CallUnknown("copyWithZone:", self, a)
		},
	})

	same, isEqual := func(_ *process, s string, _ arguments) value { return text(s) }, func(_ *process, s string, a arguments) value { return equalsString(s, a.At(0)) }
	defineStringMethods(map[string]stringMethod{
		"description": same, "UTF8String": same, "cStringUsingEncoding:": same,
		"isEqual:": isEqual, "isEqualToString:": isEqual,
		"hasPrefix:": testing(strings.HasPrefix), "hasSuffix:": testing(strings.HasSuffix), "containsString:": testing(strings.Contains),
		"lowercaseString": changing(strings.ToLower), "uppercaseString": changing(strings.ToUpper), "capitalizedString": changing(capitalizedWords),
		"intValue": leadingNumber(model.Int32), "integerValue": leadingNumber(model.Int64), "longLongValue": leadingNumber(model.Int64),

		"stringByAppendingString:":                                       edit(appendString).copying,
		"stringByAppendingFormat:":                                       edit(appendFormat).copying,
		"stringByReplacingOccurrencesOfString:withString:":               edit(replaceOccurrences).copying,
		"stringByReplacingOccurrencesOfString:withString:options:range:": edit(replaceOccurrencesInRange).copying,
		"stringByReplacingCharactersInRange:withString:":                 edit(replaceRange).copying,

		"length": func(_ *process, s string, _ arguments) value { return number(len(units(s))) },
		"characterAtIndex:": func(p *process, s string, a arguments) value {
			if _, _, _, known := p.cut(s, a.At(0), number(1)); known {
				i, _ := eval.NumberOf(a.At(0))
				return number(units(s)[i])
			}
			return nil
		},
		"substringToIndex:": func(p *process, s string, a arguments) value {
			before, _, _, known := p.cut(s, a.At(0), nil)
			return p.piece(before, known)
		},
		"substringFromIndex:": func(p *process, s string, a arguments) value {
			_, _, after, known := p.cut(s, a.At(0), nil)
			return p.piece(after, known)
		},
		"substringWithRange:": func(p *process, s string, a arguments) value {
			_, within, _, known := p.cut(s, eval.FieldOf(a.At(0), 0), eval.FieldOf(a.At(0), 1))
			return p.piece(within, known)
		},
		"rangeOfString:": rangeOfString, "rangeOfString:options:": rangeOfString,
		"componentsSeparatedByString:": withString(func(p *process, s, separator string) value {
			parts := []value{text(s)}
			if separator != "" {
				parts = nil
				for part := range strings.SplitSeq(s, separator) {
					parts = append(parts, text(part))
				}
			}
			return p.newArray(parts)
		}),
		"dataUsingEncoding:": func(p *process, s string, _ arguments) value { return p.newData(s, isASCII(s)) },
	})
	defineInstanceMethods("NSMutableString", rowsOf{
		"appendString:": edit(appendString).inPlace, "appendFormat:": edit(appendFormat).inPlace,
		"replaceCharactersInRange:withString:": edit(replaceRange).inPlace, "deleteCharactersInRange:": edit(replaceRange).inPlace,
		"replaceOccurrencesOfString:withString:options:range:": edit(replaceOccurrencesInRange).inPlace,
		"setString:": edit(func(p *process, _ string, a arguments) (string, bool) { return appendString(p, "", a) }).inPlace,
		"insertString:atIndex:": edit(func(p *process, s string, a arguments) (string, bool) {
			return replaceRange(p, s, arguments{eval.NewStruct(a.At(1), nil), a.At(0)})
		}).inPlace,
	})

	for public, concrete := range map[string]string{"NSAttributedString": "NSConcreteAttributedString", "NSMutableAttributedString": "NSConcreteMutableAttributedString"} {
		defineClassMethods(public, rowsOf{"allocWithZone:": func(p *process, self value, a arguments) value {
			if self == value(p.rt.GetClass(public)) {
				return p.newObject(concrete, nil)
			}
			return eval.CreateInstance(p.rt, self, a)
		}})
	}
}
