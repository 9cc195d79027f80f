package source

import (
	"slices"
)

func (l *lowering) items(start, end int) {
	for start < end {
		start = max(l.item(start, end), start+1)
	}
}

func (l *lowering) within(scope cxxScope, open int) int {
	l.scopes = append(l.scopes, scope)
	l.items(open+1, l.after(open)-1)
	l.scopes = l.scopes[:len(l.scopes)-1]
	return l.after(open)
}

func (l *lowering) inClass() bool { return len(l.scopes) > 0 && l.scopes[len(l.scopes)-1].isClass }

// item lowers one declaration, and returns the index past it.
func (l *lowering) item(i, end int) int {
	switch word := l.text(i); {
	case l.isAttribute(i):
		return l.after(i)
	case word == "inline" && l.text(i+1) == "namespace":
		return i + 1
	case word == "namespace" && l.text(l.seek(i, end, "{", ";")) == "{":
		open := l.seek(i, end, "{")
		if open == i+1 {
			return l.within(cxxScope{}, open)
		}
		return l.within(cxxScope{name: lastPart(l.text(i + 1))}, open)
	case word == "extern" && l.tokens[i+1].kind == stringLiteral && l.text(i+2) == "{":
		l.items(i+3, l.after(i+2)-1)
		return l.after(i + 2)
	case word == "extern" && l.tokens[i+1].kind == stringLiteral:
		return i + 2
	case word == "namespace" || word == "using" || word == "static_assert":
		return l.seek(i, end, ";") + 1
	case word == "template" && l.afterAngles(i+1) > i+1:
		return l.afterAngles(i + 1)
	case (word == "public" || word == "private" || word == "protected") && l.text(i+1) == ":":
		return i + 2
	case word == "enum" && (l.text(i+1) == "class" || l.text(i+1) == "struct"):
		return l.seek(i, end, ";") + 1
	case word == "-" || word == "+":
		body := l.seek(i, end, "{", "@end")
		l.keep(i, body)
		return l.body(body)
	case l.tokens[i].kind == atKeyword:
		return l.objectiveC(i, end)
	}
	return l.declaration(i, end)
}

func (l *lowering) objectiveC(i, end int) int {
	next := i + 1
	switch word := l.text(i); {
	case word == "@interface" || word == "@protocol" && l.text(i+2) != ";" && l.text(i+2) != ",":
		next = l.seek(i+1, end, "@end", "@implementation", "@interface")
	case word == "@implementation":
		next = min(i+2, end)
		if l.text(next) == ":" {
			next = min(next+2, end)
		}
		for next < end && (l.text(next) == "(" || l.text(next) == "{") {
			next = l.after(next)
		}
	case word != "@end":
		next = min(l.seek(i, end, ";")+1, end)
	}
	l.keep(i, next)
	return next
}

// body lowers the braces at i, if there are any.
func (l *lowering) body(i int) int {
	if l.text(i) != "{" {
		return i
	}
	if !l.isScouting {
		l.captured = l.capturedIn(i, l.after(i))
		l.code(i, l.after(i))
	}
	return l.after(i)
}

var notFunctions = setOf("noexcept throw decltype alignas typeof void int bool id operator")

// declaration goes as far as it takes to tell a class, a function and a variable apart.
func (l *lowering) declaration(start, end int) int {
	name := -1
	for i := start; i < end; i = l.after(i) {
		t := l.tokens[i]
		switch {
		case i > start && (t.kind == atKeyword || t.kind == precompiled || t.startsLine && slices.Contains([]string{"-", "+", "namespace", "template", "using"}, t.text)):
			l.plain(start, i)
			return i
		case t.text == "class" || t.text == "struct" && l.isClass(i, end):
			if open := l.seek(i, end, "{", ";", "("); l.text(open) == "{" && name < 0 {
				return l.class(start, i, open, end)
			} else if l.text(open) == ";" && open == i+2 {
				return open + 1
			}
		case lastPart(t.text) == "operator" && name < 0:
			name, i = i, l.seek(i+2, end, "(")-1
		case t.text == "<" && l.afterAngles(i) > i:
			i = l.afterAngles(i) - 1
		case t.text == "(" && name < 0 && l.isWord(i-1) && i > start && !looksLikeMacro(l.text(i-1)) && !notFunctions[l.text(i-1)] && l.text(i+1) != "*" && l.text(i+1) != "^":
			name = i - 1
		case name >= 0 && (t.text == "{" || t.text == ":" && l.text(i+1) != ":"):
			return l.function(start, name, i, end)
		case t.text == "{" && l.text(i-1) == ")":
			l.keep(start, i)
			return l.body(i)
		case t.text == ";" || t.text == "=":
			last := l.seek(i, end, ";")
			l.variable(start, name, i, last)
			return last + 1
		}
	}
	l.plain(start, end)
	return end
}

// plain passes on a declaration that is C already. Of a class's only one that swizzles is kept, to become opaque.
func (l *lowering) plain(start, end int) {
	if l.inClass() && !slices.ContainsFunc(l.tokens[start:end], namesSwizzling) || l.isScouting {
		return
	}
	if l.inClass() {
		l.write(l.tokens[start], "class")
	}
	for i := start; i < end; i++ {
		if l.isAttribute(i) {
			i = l.after(i) - 1
		} else if !cxxOnlyWords[l.text(i)] {
			l.keep(i, i+1)
		}
	}
}

var cxxOnlyWords = setOf("noexcept virtual explicit friend typename mutable thread_local constinit consteval")

// isClass tells a struct with functions, bases or initial values from one of C.
func (l *lowering) isClass(keyword, end int) bool {
	open := l.seek(keyword, end, "{", ";", "(", "=")
	if l.text(open) != "{" {
		return false
	}
	for i := keyword; i < l.after(open); i++ {
		isFunction := l.text(i) == "(" && l.isWord(i-1) && !looksLikeMacro(l.text(i-1)) && l.text(i+1) != "*" && l.text(i+1) != "^"
		if isFunction || l.text(i) == "=" && l.text(keyword-1) != "typedef" || l.text(i) == ":" && l.isWord(i+1) {
			return true
		}
	}
	return false
}

// class lowers the members, and then the variable of "struct Hook { … } hook;".
func (l *lowering) class(start, keyword, open, end int) int {
	name := ""
	for i := keyword + 1; i < l.seek(keyword, open, ":"); i = l.after(i) {
		if l.isWord(i) && l.text(i) != "final" && (name == "" || looksLikeMacro(name)) {
			name = lastPart(l.text(i))
		}
	}
	next := l.within(cxxScope{name, true}, open)
	if l.isWord(next) && l.text(start) != "typedef" && !l.inClass() && !l.isScouting {
		l.initialize(func() { l.construct(l.tokens[next], name, next+1) })
	}
	return l.seek(next, end, ";") + 1
}
