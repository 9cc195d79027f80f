package source

import (
	"slices"
	"strings"
)

// variable lowers what ends in a semicolon at last. Its declarator ends at rest, and call is the word before its first parentheses, or -1.
func (l *lowering) variable(start, call, rest, last int) {
	end := min(last+1, len(l.tokens)-1)
	name, arguments := rest-1, rest
	if call > start && l.text(rest) == ";" && l.after(call+1) == rest && l.areArguments(call+1) {
		name, arguments = call, call+1
	} else if open := l.seek(start, rest, "{"); open < rest && l.after(open) == rest && l.seek(start, open, "struct", "enum", "union") == open {
		name, arguments = open-1, open
	} else if call >= 0 {
		if !l.inClass() && !l.tokens[call].isQualified() && l.scopeName() == "" {
			l.plain(start, l.after(call+1))
			l.write(l.tokens[last], ";")
		}
		return // a prototype
	}
	isDefinition := name > start && l.isWord(name) && l.seek(start, name, "typedef", "extern", "{", ",", "struct", "enum") == name
	if !isDefinition && l.text(rest) == "=" && !l.inClass() && l.text(rest-1) == ")" && l.text(rest+1) != "{" {
		l.keep(start, rest)
		l.code(rest, end)
		return
	}
	if !isDefinition || l.inClass() {
		l.plain(start, end)
		return
	}
	if l.isScouting {
		l.defineVariable(start, name)
		return
	}
	v, outer := l.definedAt[name], l.scopes
	l.scopes = append(slices.Clip(l.scopes), cxxScope{v.scope, v.isMember})
	defer func() { l.scopes = outer }()
	l.specifiers(start, name, v)
	l.write(l.tokens[name], v.cName)
	switch isOwn := l.tokens[name].file == l.source; {
	case l.text(arguments) != "=":
		if class := l.typeBefore(name); isOwn && (l.constructorOf(class, arguments) != nil || l.hasEffects(arguments, last)) {
			l.initialize(func() {
				l.write(l.tokens[name], v.cName+" =")
				l.construct(l.tokens[name], class, arguments)
			})
		}
	case isOwn && l.text(rest+1) != "{" && l.seek(rest, last, ",") == last && l.hasEffects(rest+1, last):
		l.initialize(func() {
			l.write(l.tokens[name], v.cName)
			l.code(rest, last)
		})
	default:
		l.code(rest, last)
	}
	l.write(l.tokens[last], ";")
}

// areArguments tells Hook hook(1, f()) from a prototype, by a part that no type could be.
func (l *lowering) areArguments(open int) bool {
	first := l.tokens[open+1]
	return first.kind == number || first.kind == stringLiteral || first.kind == atKeyword || first.text == "@" || first.text == "&" || first.text == "^" ||
		first.text == "[" && !l.isAttribute(open+1) || first.text == "true" || first.text == "false"
}

// typeBefore is the class of the variable whose name is at i. It is empty for a pointer.
func (l *lowering) typeBefore(i int) string {
	if l.isWord(i - 1) {
		return l.text(i - 1)
	}
	return ""
}

// hasEffects reports whether a value runs some of the program's code.
func (l *lowering) hasEffects(start, end int) bool {
	for i := start; i < end; i++ {
		switch t := l.tokens[i]; {
		case t.text == "^" || t.text == "[" && l.lambdaBody(i) > 0:
			if body := l.seek(i, end, "{"); l.text(l.after(body)) != "(" {
				i = l.after(body) - 1
				continue
			}
			return true
		case t.text == "[" && !l.isWord(i-1) && l.text(i-1) != "@", t.text == "new", t.text == "std::make_shared", t.text == "std::make_unique":
			return true
		case t.kind == identifier && l.text(i+1) == "(" && !looksLikeMacro(t.text) && t.text != "sizeof" && !strings.HasPrefix(t.text, "std::") && !isSpecifierKeyword(t.text):
			return true
		}
	}
	return false
}

// initialize moves the statement that write makes into the file's initializer.
func (l *lowering) initialize(write func()) {
	start := len(l.out)
	write()
	l.write(l.out[start], ";")
	l.initializers, l.out = append(l.initializers, l.out[start:]...), l.out[:start]
}
