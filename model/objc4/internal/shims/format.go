package shims

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// The formats of printf are C's, and were compared with GCC's library. NSLog's add %@.

var conversion = regexp.MustCompile(`%(?:(\d+)\$)?([-+ #0']*)(\*|\d*)(\.\*|\.\d*)?(hh|h|ll|l|q|z|t|j|L)?([@%a-zA-Z])`)

// directive is one conversion of a format, such as %-8.3lx.
type directive struct {
	flags string
	// precision is negative if it is not given.
	width, precision int
	length           string
	verb             byte
}

// formatter fills in one format.
type formatter struct {
	rt   *runtime
	args arguments
	next int
	// isShown tells that the text is printed, and isKnown that it lacks nothing so far.
	isShown, isKnown bool
}

// formatText fills in the format that is the first argument. What is not known is written as "?".
func formatText(rt *runtime, a arguments) (s string, known bool) {
	f := formatter{rt: rt, args: a, isKnown: true}
	return f.text(), f.isKnown
}

// shownText is formatText for a line of output. The log gets the reason for each "?".
func shownText(rt *runtime, a arguments) (s string, known bool) {
	f := formatter{rt: rt, args: a, isShown: true, isKnown: true}
	return f.text(), f.isKnown
}

// withList turns a format and a va_list into a format and its arguments.
func withList(rt *runtime, a arguments) arguments {
	if list, isStarted := a.At(1).(*eval.VaList); isStarted {
		return append(arguments{a.At(0)}, list.Rest...)
	}
	return arguments{rt.UnknownBecause("a va_list that is not known")}
}

func (f *formatter) text() string {
	pattern, known := eval.TextOf(f.args.At(0))
	if !known {
		return f.unknown(f.args.At(0), "a format that is no string")
	}
	length := 0
	return conversion.ReplaceAllStringFunc(pattern, func(match string) string {
		if length > model.MaxText {
			return f.unknown(nil, "a text that is too long")
		}
		piece := f.convert(conversion.FindStringSubmatch(match))
		length += len(piece)
		return piece
	})
}

func (f *formatter) unknown(v value, otherwise string) string {
	if f.isKnown = false; f.isShown {
		f.rt.LogUnknownShown(v, otherwise)
	}
	return "?"
}

func (f *formatter) take(asInt bool) value {
	if f.next++; f.next >= len(f.args) {
		return f.rt.UnknownBecause("a conversion without an argument")
	}
	return f.rt.Variadic(f.args.At(f.next), asInt)
}

// size reads a width or a precision, which may be an argument.
func (f *formatter) size(text string) (n int, known bool) {
	if text != "*" {
		n, _ = strconv.Atoi(text)
		return n, n <= model.MaxText
	}
	given, known := eval.NumberOf(f.take(true))
	return int(int32(given)), known && max(given, -given) <= model.MaxText
}

func (f *formatter) convert(parts []string) string {
	position, precision := parts[1], parts[4]
	d := directive{flags: parts[2], precision: -1, length: parts[5], verb: parts[6][0]}
	if d.verb == '%' {
		return "%"
	}
	widthKnown, precisionKnown := true, true
	if d.width, widthKnown = f.size(parts[3]); d.width < 0 {
		d.width, d.flags = -d.width, d.flags+"-"
	}
	if precision != "" {
		d.precision, precisionKnown = f.size(precision[1:])
	}
	if n, err := strconv.Atoi(position); err == nil && n > 0 {
		f.next = n - 1
	}
	_, isNarrow := integerTypes[d.length]
	v := f.take(isNarrow && d.verb != 'p')
	if !widthKnown || !precisionKnown {
		return f.unknown(nil, "a width that is not known")
	}
	if text, ok := f.value(d, v); ok {
		return text
	}
	if chars, isArray := v.(*variable); isArray && d.verb == 's' {
		for i := range chars.Rest() {
			if c := chars.Element(i).Value; eval.IsUnknown(c) {
				return f.unknown(c, "")
			}
		}
	}
	if d.verb == 'p' {
		return f.unknown(v, "an address")
	}
	return f.unknown(v, "a value that "+parts[0]+" does not take")
}

func (f *formatter) value(d directive, v value) (text string, ok bool) {
	n, isNumber := eval.NumericOf(v)
	isInteger := isNumber && !n.IsFloat
	switch d.verb {
	case '@':
		return f.describe(v)
	case 's':
		return d.cString(v)
	case 'c':
		return d.padded("", string([]byte{byte(n.Int)}), false), isInteger
	case 'C':
		return d.padded("", string(rune(uint16(n.Int))), false), isInteger
	case 'p':
		if !isNumber && !f.isShown && !eval.IsUnknown(v) {
			// Code makes keys and names of addresses, for which any will do.
			n.Int, isInteger = int64(f.rt.Address(v)), true
		}
		return d.padded("0x", strconv.FormatUint(uint64(n.Int), 16), true), isInteger
	case 'd', 'i', 'D', 'u', 'U', 'o', 'O', 'x', 'X':
		return d.integer(n.Int), isInteger
	case 'f', 'F', 'e', 'E', 'g', 'G':
		// A variable that was never set holds the integer 0.
		return d.floating(n.Float), isNumber && n.Int == 0
	}
	return "", false
}

// describe sends -description only where the model has code for it. An object's address is left out.
func (f *formatter) describe(v value) (text string, ok bool) {
	o, isObject := v.(*object)
	if _, isClass := v.(*class); isClass || isObject && o.ISA != nil {
		code := eval.CodeOf(f.rt.ClassOf(v).GetMethod("description").Implementation())
		if code != nil && (code.Kind == model.WrittenImp || code.Kind == model.BuiltInImp && isObject && (o.Payload != nil || code.Name.Class != model.Root)) {
			v = f.rt.Send(v, "description")
		}
	}
	_, isText := eval.TextOf(v)
	if _, isObject = v.(*object); isObject && !isText {
		f.isKnown = false
	}
	text = eval.Describe(v)
	return text, isText || text != "?"
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

// padded puts zeros between the prefix and the rest, if they are asked for and allowed.
func (d directive) padded(prefix, rest string, allowsZeros bool) string {
	missing := max(d.width-len(prefix)-len(rest), 0)
	switch {
	case d.has("-"):
		return prefix + rest + strings.Repeat(" ", missing)
	case d.has("0") && allowsZeros:
		return prefix + strings.Repeat("0", missing) + rest
	}
	return strings.Repeat(" ", missing) + prefix + rest
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) cString(v value) (text string, ok bool) {
	text, ok = eval.TextOf(v)
	if _, isSelector := v.(selector); isSelector || eval.IsNull(v) {
		text, ok = eval.Describe(v), true
	}
	if chars, isArray := v.(*variable); isArray && d.precision >= 0 {
		text, ok = leadingText(chars, d.precision)
	}
	if d.precision >= 0 {
		text = text[:min(len(text), d.precision)]
	}
	return d.padded("", text, false), ok
}

var (
	// integerTypes has the signed and the unsigned type of each length that is not 64 bits.
	integerTypes = map[string][2]model.Scalar{"hh": {model.Int8, model.Uint8}, "h": {model.Int16, model.Uint16}, "": {model.Int32, model.Uint32}}
	bases        = map[byte]int{'d': 10, 'i': 10, 'D': 10, 'u': 10, 'U': 10, 'o': 8, 'O': 8, 'x': 16, 'X': 16}
)

func (d directive) integer(n int64) string {
	types := integerTypes[d.length]
	prefix, magnitude := "", uint64(types[1].Wrap(n))
	if strings.IndexByte("diD", d.verb) >= 0 {
		n = types[0].Wrap(n)
		prefix, magnitude = d.sign(n < 0), uint64(max(n, -n))
	}
	digits := strconv.FormatUint(magnitude, bases[d.verb])
	if d.precision == 0 && magnitude == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	switch {
	case d.has("#") && bases[d.verb] == 16 && magnitude != 0:
		prefix = "0x"
	case d.has("#") && bases[d.verb] == 8 && !strings.HasPrefix(digits, "0"):
		digits = "0" + digits
	}
	return d.inCase(d.padded(prefix, digits, d.precision < 0))
}

func (d directive) inCase(text string) string {
	if d.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (d directive) floating(x float64) string {
	sign := d.sign(math.Signbit(x) && !math.IsNaN(x))
	switch {
	case math.IsNaN(x):
		return d.inCase(d.padded(sign, "nan", false))
	case math.IsInf(x, 0):
		return d.inCase(d.padded(sign, "inf", false))
	}
	const usualPrecision = 6
	if d.precision < 0 {
		d.precision = usualPrecision
	}
	return d.inCase(d.padded(sign, d.digits(math.Abs(x)), true))
}

func (d directive) digits(x float64) string {
	style, decimals := strings.ToLower(string(d.verb))[0], d.precision
	isShortest := style == 'g'
	if isShortest {
		style, decimals = 'e', max(d.precision, 1)-1
		_, written, _ := strings.Cut(strconv.FormatFloat(x, style, decimals, 64), "e")
		if exponent, _ := strconv.Atoi(written); -4 <= exponent && exponent <= decimals {
			style, decimals = 'f', decimals-exponent
		}
	}
	text := strconv.FormatFloat(x, style, decimals, 64)
	mantissa, _, _ := strings.Cut(text, "e")
	exponent := text[len(mantissa):]
	switch {
	case d.has("#") && decimals == 0:
		mantissa += "."
	case !d.has("#") && isShortest && decimals > 0:
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + exponent
}
