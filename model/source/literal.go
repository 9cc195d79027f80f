package source

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/objcspec/objcspec/model"
)

func (p *parser) numberValue(t token) operand {
	if t.kind == character {
		return characterValue(t.text)
	}
	text := strings.ToLower(t.text)
	digits := strings.TrimRight(text, "ul")
	value, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		return p.floatValue(t, text)
	}
	suffix, isDecimal := text[len(digits):], digits[0] != '0'
	s := model.Int32
	if strings.Contains(suffix, "l") {
		s = model.Int64
	}
	// A literal has the first type that suits its spelling and holds its value.
	for ; s < model.Uint64; s++ {
		suits := s.IsUnsigned() == strings.Contains(suffix, "u") || s.IsUnsigned() && !isDecimal
		if wrapped := s.Wrap(int64(value)); suits && wrapped >= 0 && uint64(wrapped) == value {
			break
		}
	}
	return operand{expr: model.Number(value), typ: scalarType(s)}
}

func (p *parser) floatValue(t token, text string) operand {
	s := model.Float64
	if strings.HasSuffix(text, "f") {
		s = model.Float32
	}
	value, err := strconv.ParseFloat(strings.TrimRight(text, "fl"), 8*s.Size())
	if err != nil {
		return operand{expr: unknownBecause("the number "+excerpt(t.text), p.position(t))}
	}
	return operand{expr: model.Float(value), typ: scalarType(s)}
}

func characterValue(literal string) operand {
	text := unescape(literal)
	if len(text) == 1 {
		return intOperand(int(int8(text[0])))
	}
	var value int32
	for _, c := range []byte(text) {
		value = value<<8 | int32(c)
	}
	return intOperand(int(value))
}

// stringValue reads a string, and those next to it.
func (p *parser) stringValue() operand {
	isObject, known := p.is("@"), true
	p.isObjectiveC = p.isObjectiveC || isObject
	var text strings.Builder
	for {
		switch t := p.token(); {
		case t.kind == stringLiteral:
			text.WriteString(unescape(t.text))
		case t.text == "@" && p.peek(1).kind == stringLiteral:
		case t.kind == identifier && (strings.HasPrefix(t.text, "PRI") || strings.Contains(t.text, "_") && looksLikeMacro(t.text) || p.peek(1).kind == stringLiteral):
			known = false // a macro such as PRIu64
		case !known:
			return operand{expr: unknownBecause("a string with a macro that is not defined", p.pos())}
		case isObject:
			return operand{expr: model.String(strings.ToValidUTF8(text.String(), "\uFFFD")), typ: objectType}
		default:
			return operand{expr: model.CString(text.String()), typ: cStringType}
		}
		p.at++
	}
}

// unescape gives the text between a literal's quotes.
func unescape(literal string) string {
	_, quote := utf8.DecodeRuneInString(literal)
	rest := literal[quote : len(literal)-quote]
	var text []byte
	for {
		i := strings.IndexByte(rest, '\\')
		if i < 0 && text == nil {
			return rest
		}
		if i < 0 || i == len(rest)-1 {
			return string(text) + rest
		}
		text, rest = appendEscape(append(text, rest[:i]...), rest[i:])
	}
}

// appendEscape reads the escape at the start of rest.
func appendEscape(text []byte, rest string) ([]byte, string) {
	if n := spliceLength(rest); n > 0 {
		return text, rest[n:]
	}
	digits := func(from, most, base int) (value uint64, after string) {
		end := from
		for end < min(len(rest), from+most) && strings.IndexByte("0123456789abcdef"[:base], rest[end]|0x20) >= 0 {
			end++
		}
		value, _ = strconv.ParseUint(rest[from:end], base, 32)
		return value, rest[end:]
	}
	switch c := rest[1]; {
	case '0' <= c && c <= '7':
		value, after := digits(1, 3, 8)
		return append(text, byte(value)), after
	case c == 'x':
		value, after := digits(2, 2, 16)
		return append(text, byte(value)), after
	case c == 'e':
		return append(text, '\x1b'), rest[2:]
	}
	r, _, after, err := strconv.UnquoteChar(rest, '"')
	if err != nil {
		return append(text, rest[1]), rest[2:]
	}
	return utf8.AppendRune(text, r), after
}
