package shims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// A collection describes itself as an old property list, as public logs from devices show.

// describe is an element's -description. An object that has only NSObject's is "<Class>", with no address.
func (p *process) describe(v value) (s string, known bool) {
	switch v.(type) {
	case *object, *class:
		v = p.rt.Send(v, "description")
	}
	_, isNumber := v.(eval.Boxed)
	_, isString := stringOf(v)
	return eval.Describe(v), isNumber || isString
}

var (
	bareWord = regexp.MustCompile(`^[A-Za-z0-9]+$`)
	escapes  = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)
)

func (p *process) describeCollection(c *contents, _ arguments) value {
	s, known := p.describeAt(c, "")
	if !known {
		return p.rt.CallUnknown("description", nil, nil)
	}
	return p.newText(s)
}

func (p *process) describeAt(c *contents, indent string) (s string, known bool) {
	const level, deepest = "    ", 32
	known = len(indent) < deepest*len(level)
	element := func(v value) string {
		var s string
		var isKnown bool
		if inner := p.contentsOf(v); inner != nil && known {
			s, isKnown = p.describeAt(inner, indent+level)
		} else if s, isKnown = p.describe(v); !bareWord.MatchString(s) {
			s = `"` + escapes.Replace(s) + `"`
		}
		known = known && isKnown && strconv.QuoteToASCII(s) == strconv.Quote(s)
		p.rt.Spend(len(s))
		return s
	}
	var lines []string
	for _, e := range p.live(c) {
		if !known {
			return "", false
		}
		line := indent + level + element(e.key)
		if c.kind == dictionaryKind {
			line += " = " + element(e.value) + ";"
		}
		lines = append(lines, line)
	}
	opening, separator, closing := "(", ",\n", ")"
	switch c.kind {
	case setKind:
		p.noteOrder(c)
		opening, closing = "{(", ")}"
	case dictionaryKind:
		slices.Sort(lines)
		opening, separator, closing = "{", "\n", "}"
	case arrayKind:
	}
	body := strings.Join(lines, separator)
	if body != "" {
		body += "\n"
	}
	return indent + opening + "\n" + body + indent + closing, known
}

func (p *process) join(c *contents, a arguments) value {
	separator, known := eval.TextOf(a.At(0))
	var parts []string
	for _, element := range p.keys(c) {
		part, isKnown := p.describe(element)
		p.rt.Spend(len(part) + len(separator))
		parts, known = append(parts, part), known && isKnown
	}
	if !known {
		return p.rt.CallUnknown("componentsJoinedByString:", nil, nil)
	}
	return p.newText(strings.Join(parts, separator))
}
