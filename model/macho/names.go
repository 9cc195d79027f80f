package macho

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/objcspec/objcspec/model"
)

// identifier writes each byte that cannot stand in one as $ and two hex digits.
func identifier(name string) string {
	var escaped []byte
	plain := 0 // The bytes from here on need no escape so far.
	for i := 0; i < len(name); {
		r, size := utf8.DecodeRuneInString(name[i:])
		if unicode.IsLetter(r) || r == '_' || r == '$' || i > 0 && unicode.IsDigit(r) {
			i += size
		} else {
			escaped = fmt.Appendf(append(escaped, name[plain:i]...), "$%02X", name[i])
			i++
			plain = i
		}
	}
	return cmp.Or(string(escaped)+name[plain:], "$")
}

// ClassName is a class's name in a program that was read from a binary. Swift's
// _TtC5MyApp4Home is MyApp.Home, as in the runtime's logs.
func ClassName(name string) string {
	if name == model.Self || name == "super" {
		return name + "$"
	}
	if name = demangle(name); !strings.Contains(name, ".") {
		return identifier(name)
	}
	parts := strings.Split(name, ".")
	for i, part := range parts {
		parts[i] = identifier(part)
	}
	return strings.Join(parts, ".")
}

// CategoryName is a category's name in a program that was read from a binary.
// The One|Two that lld makes of two categories is One$Two.
func CategoryName(name string) string { return identifier(strings.ReplaceAll(name, "|", "$")) }

func selector(sel model.Selector) model.Selector {
	if _, err := model.ParseSelector(sel.String()); err != nil {
		sel.Name = identifier(sel.Name)
	}
	return sel
}

// label makes a file's name fit to be that of an image or a program.
func label(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, name)
}

// demangle follows objc4's copySwiftV1DemangledName, and goes on where that gives up: a nested class
// is Shop.Cart.Item, and a private one has the start of its file's hash, as Shop.Cart$4F2A91BC.
func demangle(name string) string {
	if !strings.HasPrefix(name, "_TtC") {
		return name
	}
	kinds := swiftKinds.FindString(name)
	rest := name[len(kinds):]
	if after, standard := strings.CutPrefix(rest, "s"); standard {
		rest = "5Swift" + after
	}
	parts := make([]string, 1+len(kinds)-len("_Tt"))
	for i := range parts {
		private := swiftPrivate.FindStringSubmatch(rest)
		if private != nil {
			rest = rest[len(private[0]):]
		}
		if parts[i], rest = cutField(rest); parts[i] == "" {
			return name
		} else if private != nil {
			parts[i] += "$" + private[1]
		}
	}
	if rest != "" {
		return name
	}
	return strings.Join(parts, ".")
}

var (
	// swiftKinds has a letter for the class, and for each type around it.
	swiftKinds   = regexp.MustCompile(`^_TtC[CVO]*`)
	swiftPrivate = regexp.MustCompile(`^P33_([0-9A-F]{8})[0-9A-F]{24}`)
)

var fieldLength = regexp.MustCompile(`^[1-9][0-9]*`)

func cutField(text string) (field, rest string) {
	digits := fieldLength.FindString(text)
	length, err := strconv.Atoi(digits)
	if rest = text[len(digits):]; err != nil || length > len(rest) {
		return "", text
	}
	return rest[:length], rest[length:]
}
