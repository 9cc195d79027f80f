package system

import (
	_ "embed"
	"iter"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// tables/README.md gives the format of these.
var (
	//go:embed tables/types.txt
	typesTable string
	//go:embed tables/methods.txt
	methodsTable string
)

// findLine searches a table for the line that begins with a word, and gives the rest of it.
func findLine(table, word string) (rest string, found bool) { return search(table, word, ' ', '\n') }

// search finds a record in a text whose records are sorted by their keys, and gives what follows the key.
func search(text, key string, keyEnd, recordEnd byte) (rest string, found bool) {
	// The record begins at or after low, and before high. Records may be long, so only it is read to its end.
	for low, high := 0, len(text); low < high; {
		middle := (low + high) / 2
		start := middle
		if middle > 0 {
			_, from := cut(text[middle-1:high], recordEnd)
			start = high - len(from)
		}
		first, rest := cut(text[start:], keyEnd)
		switch order := strings.Compare(first, key); {
		case start == high || order > 0:
			high = middle
		case order < 0:
			low = start + 1
		default:
			rest, _ = cut(rest, recordEnd)
			return rest, true
		}
	}
	return "", false
}

// cut is a quicker [strings.Cut] for one byte.
func cut(text string, at byte) (before, after string) {
	if i := strings.IndexByte(text, at); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
}

// keyOf spells a selector as the table does: sendAction:to: is sendActionTo::.
func keyOf(selector string) string {
	colons := strings.Count(selector, ":")
	if colons <= 1 {
		return selector
	}
	parts := strings.Split(selector, ":")
	for i, part := range parts[1:] {
		parts[i+1] = capitalized(part)
	}
	return strings.Join(parts, "") + strings.Repeat(":", colons)
}

func capitalized(word string) string {
	if word == "" {
		return ""
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

// declared finds the declaration of a method by one class or <protocol>.
func declared(owner string, sel model.Selector) (Method, bool) {
	line, _ := findLine(methodsTable, keyOf(sel.Name))
	key := sel.Side.String() + owner
	rest, found := search(line, key, ',', ' ')
	if !found {
		return Method{}, false
	}
	return parseMethod(key, rest, sel.Name), true
}

// Declarations yields every declaration of a selector's name in the headers, on either side.
func Declarations(name string) iter.Seq[Method] {
	line, _ := findLine(methodsTable, keyOf(name))
	return func(yield func(Method) bool) {
		for word := range strings.FieldsSeq(line) {
			if key, rest, _ := strings.Cut(word, ","); !yield(parseMethod(key, rest, name)) {
				return
			}
		}
	}
}

func parseMethod(key, rest, name string) Method {
	kinds, flags, _ := strings.Cut(rest, ",")
	m := Method{Sel: model.Minus(name), kinds: kinds, Accessor: strings.HasPrefix(flags, "property"), Optional: strings.HasSuffix(flags, "optional")}
	m.onlyOnIOS, m.onlyOnMacOS = strings.Contains(flags, "ios"), strings.Contains(flags, "macos")
	if key[0] == '+' {
		m.Sel.Side = model.ClassSide
	}
	m.Owner, m.OfProtocol = strings.Trim(key[1:], "<>"), key[1] == '<'
	return m
}
