package source

import (
	"slices"
	"strconv"
	"strings"
)

// holds evaluates the line of an #if, #ifdef, #elif or #else.
func (p *preprocessor) holds(line []token) bool {
	directive, operands := line[0], line[1:]
	if directive.text != "else" {
		defer p.trial.meetLine(operands)
	}
	switch {
	case directive.text == "else":
		return true
	case len(operands) == 0:
		refuse(directive, "this #%s has no condition; add one", directive.text)
	case strings.HasSuffix(directive.text, "def"):
		return p.test(operands[0].text) != strings.HasSuffix(directive.text, "ndef")
	}
	holds, understood := conditionHolds(p.expandCondition(operands))
	if !understood {
		p.note(directive, "#%s is not understood, and is taken to be false", spell(line))
	}
	return holds
}

// sdkMacros are defined in Apple's headers, but the reader knows them as words.
var sdkMacros = setOf("nil Nil NULL YES NO TRUE FALSE __LINE__ __COUNTER__ __FILE__")

func (p *preprocessor) isDefined(name string) bool {
	return p.findMacro(name) != nil || sdkMacros[name] || p.cache.isQuestion(name) || p.systemVersion(name) > 0
}

// test is isDefined in a condition.
func (p *preprocessor) test(name string) bool {
	defined := p.isDefined(name)
	if !defined {
		p.trial.meetMacro(name)
	}
	return defined
}

// expandCondition expands the macros, and puts a number for each name that is left. It takes the
// operand of defined and its like as written, also where a macro has made the operator.
func (p *preprocessor) expandCondition(tokens []token) (out []token) {
	outer := p.expansions
	p.expansions = nil
	defer func() { p.expansions = outer }()
	end := token{}.placedAt(tokens[0])
	p.push(tokens[0], nil, append(slices.Clip(tokens), end))
	for t := p.nextExpanded(); t.kind != endOfText; t = p.nextExpanded() {
		if t.kind == identifier {
			t.kind, t.text = number, p.answer(t, p.operandOf(t))
		}
		out = append(out, t)
	}
	return out
}

// operandOf takes the parentheses after a name, or the word after defined.
func (p *preprocessor) operandOf(name token) (operand []token) {
	t := p.next()
	if name.text == "defined" && t.kind == identifier {
		return []token{t}
	}
	if t.text != "(" {
		p.push(t, nil, []token{t})
		return nil
	}
	for depth := 1; ; operand = append(operand, t) {
		switch t = p.next(); {
		case t.kind == endOfText:
			p.push(t, nil, []token{t})
			return operand
		case t.text == "(":
			depth++
		case t.text == ")" && depth == 1:
			return operand
		case t.text == ")":
			depth--
		}
	}
}

func (p *preprocessor) answer(name token, operand []token) string {
	yes := false
	switch word := spell(operand); name.text {
	case "defined":
		yes = p.test(word)
	case "__has_include", "__has_include_next":
		yes = p.hasInclude(name, operand)
	case "__is_target_os", "__is_target_arch", "__is_target_vendor":
		yes = slices.Contains([]string{"ios", "darwin", "arm64", "aarch64", "apple"}, strings.ToLower(word))
	case "true", "TRUE":
		yes = true // YES is not: it stands for a keyword, which #if takes for 0
	default:
		if p.cache.isQuestion(name.text) {
			return p.cache.answer(name.text, word)
		}
		if limit, found := integerLimits[name.text]; found {
			return limit
		}
		p.test(name.text)
		return strconv.Itoa(p.systemVersion(name.text))
	}
	return strconv.FormatUint(boolean(yes).bits, 10)
}

// integerLimits are those of <limits.h> and <stdint.h> by which code asks for the size of a type.
var integerLimits = map[string]string{
	"SCHAR_MAX": "0x7f", "UCHAR_MAX": "0xff", "SHRT_MAX": "0x7fff", "USHRT_MAX": "0xffff", "INT_MAX": "0x7fffffff", "UINT_MAX": "0xffffffffu",
	"LONG_MAX": "0x7fffffffffffffff", "ULONG_MAX": "0xffffffffffffffff", "LLONG_MAX": "0x7fffffffffffffff", "SIZE_MAX": "0xffffffffffffffff", "UINTPTR_MAX": "0xffffffffffffffff",
}

func (p *preprocessor) hasInclude(at token, operand []token) bool {
	if len(operand) > 0 && operand[0].kind == identifier {
		operand = p.expandAll(operand)
	}
	name, quoted := headerName(operand)
	if isSystemHeader(name) || p.findHeader(at, name, quoted) != nil || slices.Contains(p.cache.assumed, assumption{header: name}) {
		return true
	}
	p.trial.meet(assumption{header: name})
	return false
}

// expandPlace expands the two macros whose value depends on where they stand.
func (p *preprocessor) expandPlace(t token) token {
	switch t.text {
	case "__LINE__":
		t.kind, t.text = number, strconv.Itoa(int(t.line))
	case "__COUNTER__":
		t.kind, t.text = number, strconv.Itoa(p.counter)
		p.counter++
	}
	return t
}

// branch goes on from a line of the innermost conditional to the branch that
// is to be read, or past the #endif.
func (p *preprocessor) branch(line []token) {
	file := &p.files[len(p.files)-1]
	open := &file.conditionals[len(file.conditionals)-1]
	for line != nil && line[0].text != "endif" {
		if !open.taken && p.holds(line) {
			open.taken = true
			p.branches.take(line[0])
			return
		}
		opening := line
		if line = skipBranch(file); line != nil {
			p.branches.skip(opening, line[0], p.source)
			p.trial.skip(opening[0], line[0])
		}
	}
	if line != nil {
		file.conditionals = file.conditionals[:len(file.conditionals)-1]
	}
}

// skipBranch returns the directive that ends a branch, or nil if there is none.
func skipBranch(file *openFile) []token {
	for depth := 0; file.tokens[0].kind != endOfText; {
		line := file.takeLine()
		if line[0].text != "#" || len(line) == 1 {
			continue
		}
		switch name := line[1].text; {
		case strings.HasPrefix(name, "if"):
			depth++
		case depth > 0 && name == "endif":
			depth--
		case depth == 0 && (name == "endif" || name == "else" || strings.HasPrefix(name, "elif")):
			return line[1:]
		}
	}
	return nil
}
