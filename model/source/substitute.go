package source

import (
	"slices"
	"strings"
)

// substitute puts the arguments into a macro's body, and obeys # and ##.
func (p *preprocessor) substitute(use token, m *macro, body []token, arguments [][]token) []token {
	out := make([]token, 0, len(body))
	// previous is where the left operand of a ## begins in out.
	previous := 0
	var single [1]token
	// An argument is expanded once, so that a __COUNTER__ in it has one value.
	expanded := make([][]token, len(arguments))
	for i := 0; i < len(body); i++ {
		pastes := body[i].text == "##" && i+1 < len(body)
		if pastes {
			i++
		}
		t := body[i].placedAt(use)
		single[0] = t
		part := single[:]
		switch parameter := slices.Index(m.parameters, t.text); {
		case t.text == "#" && i+1 < len(body) && slices.Contains(m.parameters, body[i+1].text):
			i++
			part[0].kind, part[0].text = stringLiteral, stringize(arguments[slices.Index(m.parameters, body[i].text)])
		case t.text == "__VA_OPT__" && m.variadic && i+1 < len(body) && body[i+1].text == "(":
			end := closingParenthesis(body, i+1)
			part = nil
			if len(arguments[len(arguments)-1]) > 0 && !slices.ContainsFunc(body[i+1:end], isVariadicOption) {
				part = p.substitute(use, m, body[i+2:end], arguments)
			}
			i = end
		case parameter >= 0 && (pastes || i+1 < len(body) && body[i+1].text == "##"):
			part = arguments[parameter]
		case parameter >= 0:
			if expanded[parameter] == nil {
				expanded[parameter] = p.expandAll(arguments[parameter])
			}
			part = expanded[parameter]
		}
		p.spend(use, 1+weight(part))
		if pastes && len(out) > previous {
			out = p.paste(out, part)
			continue
		}
		previous = len(out)
		out = append(out, part...)
		if len(part) > 0 {
			out[previous].spaceBefore = t.spaceBefore
		}
	}
	if len(out) > 0 {
		out[0].spaceBefore = use.spaceBefore
	}
	return out
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// stringize is the # operator.
func stringize(tokens []token) string {
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		if t.kind == stringLiteral || t.kind == character || t.kind == unclosed {
			tokens[i].text = escapes.Replace(t.text)
		}
	}
	return `"` + spell(tokens) + `"`
}

func isVariadicOption(t token) bool { return t.text == "__VA_OPT__" }

// closingParenthesis is the index of the ) for tokens[open], or len(tokens).
func closingParenthesis(tokens []token, open int) int {
	for i, depth := open, 0; i < len(tokens); i++ {
		switch tokens[i].text {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(tokens)
}

// paste joins the last token of left to the first of right.
func (p *preprocessor) paste(left, right []token) []token {
	last := &left[len(left)-1]
	switch {
	case len(right) == 0 && last.text == ",":
		return left[:len(left)-1] // GNU's , ## __VA_ARGS__
	case len(right) == 0:
		return left
	}
	joined := last.text + right[0].text
	p.spend(*last, len(joined))
	if kind, n := scanToken(joined); n == len(joined) {
		last.kind, last.text, last.final = kind, joined, false
		right = right[1:]
	}
	return append(left, right...)
}
