package source

import (
	"slices"
)

type macro struct {
	// line is all that follows #define.
	line           []token
	takesArguments bool
	// parameters ends with the one that takes the rest, if the macro is variadic.
	parameters []string
	variadic   bool
	body       []token
}

// expansion is what remains to be read of a macro's replacement.
type expansion struct {
	macro  *macro
	tokens []token
}

func (p *preprocessor) define(hash token, line []token) {
	if len(line) == 0 || line[0].kind != identifier {
		refuse(hash, "this #define has no name; write #define NAME VALUE")
	}
	m := &macro{line: line, body: line[1:]}
	if len(m.body) > 0 && m.body[0].text == "(" && !m.body[0].spaceBefore {
		end := slices.IndexFunc(m.body, func(t token) bool { return t.text == ")" })
		if end < 0 {
			refuse(m.body[0], "this ( is never closed; add a )")
		}
		m.takesArguments = true
		for i, t := range m.body[1:end] {
			m.variadic = t.text == "..."
			if t.kind == identifier {
				m.parameters = append(m.parameters, t.text)
			} else if m.variadic && m.body[i].kind != identifier {
				m.parameters = append(m.parameters, "__VA_ARGS__")
			}
		}
		m.body = m.body[end+1:]
	}
	if mayDefine(line[0].text, m) {
		p.setMacro(line[0].text, m)
		p.branches.define(line[0].text, m)
	}
}

func (p *preprocessor) next() token {
	for len(p.expansions) > 0 {
		top := &p.expansions[len(p.expansions)-1]
		if len(top.tokens) > 0 {
			t := top.tokens[0]
			top.tokens = top.tokens[1:]
			return t
		}
		p.expansions = p.expansions[:len(p.expansions)-1]
	}
	return p.nextInFile()
}

// nextExpanded is the next token that is no macro.
func (p *preprocessor) nextExpanded() token {
	for {
		t := p.next()
		if t.kind != identifier || t.final {
			return t
		}
		m := p.findMacro(t.text)
		if m == nil {
			return p.expandPlace(t)
		}
		if slices.ContainsFunc(p.expansions, func(e expansion) bool { return e.macro == m }) {
			t.final = true
			return t
		}
		var arguments [][]token
		if m.takesArguments {
			if after := p.next(); after.text != "(" {
				p.push(t, nil, []token{after})
				return t
			}
			arguments = p.arguments(t, m)
		}
		p.push(t, m, p.substitute(t, m, m.body, arguments))
	}
}

func (p *preprocessor) push(at token, m *macro, tokens []token) {
	if len(p.expansions) > MaxMacroNesting {
		refuse(at, "macros are nested past the limit of %d; write some of them out", MaxMacroNesting)
	}
	p.expansions = append(p.expansions, expansion{m, tokens})
}

func (p *preprocessor) spend(at token, tokens int) {
	p.expanded += tokens
	if p.expanded > MaxExpansion {
		refuse(at, "macros and #includes expand past the limit of %d tokens for one file; split it, or write them out", MaxExpansion)
	}
}

// weight counts a long token as several, lest a long string be repeated without limit.
func weight(tokens []token) int {
	total := len(tokens)
	for i := range tokens {
		total += len(tokens[i].text) / 32
	}
	return total
}

// expandAll expands the macros in tokens, with no sight of what follows them.
func (p *preprocessor) expandAll(tokens []token) []token {
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.kind == identifier && (p.findMacro(t.text) != nil || sdkMacros[t.text]) }) {
		return tokens
	}
	depth, end := len(p.expansions), tokens[0]
	end.kind, end.text = endOfText, ""
	p.push(tokens[0], nil, append(slices.Clip(tokens), end))
	var out []token
	for t := p.nextExpanded(); t.kind != endOfText; t = p.nextExpanded() {
		out = append(out, t)
	}
	p.expansions = p.expansions[:depth]
	return out
}

// arguments reads up to the ) of a macro's use. It gives one list for each parameter.
func (p *preprocessor) arguments(name token, m *macro) [][]token {
	arguments := make([][]token, max(len(m.parameters), 1))
	for i, depth := 0, 0; ; {
		t := p.next()
		p.spend(name, 1)
		switch {
		case t.kind == endOfText:
			refuse(name, "the ( after %s is never closed; add a )", name.text)
		case t.text == "(":
			depth++
		case t.text == ")" && depth == 0:
			return arguments
		case t.text == ")":
			depth--
		case t.text == "," && depth == 0 && i < len(arguments)-1:
			i++
			continue
		}
		arguments[i] = append(arguments[i], t)
	}
}
