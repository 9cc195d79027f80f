package source

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// lowering rewrites the tokens of Objective-C++ as Objective-C, as far as hooks need. A function in a
// namespace or a class becomes a plain one, named Scope_name. Objects have no identity: this is unknown,
// and members are globals. What it leaves alone, and the parser does not understand, is opaque.
type lowering struct {
	*unit
	tokens  []token
	closers []int32
	out     []token
	// scopes are the namespaces and classes around the code, from the outermost.
	scopes []cxxScope
	// isScouting marks the first pass, which only collects the definitions.
	isScouting bool
	// definedAt has the definition whose name is at each index.
	definedAt map[int]*cxxName
	// initializers are the statements that run before main, for the file's globals.
	initializers []token
	// references are the parameters of the function that have become pointers, and
	// captured the locals that a lambda assigns through a reference.
	references, captured map[string]bool
	isWanted             map[string]bool
	// swizzles and merged have the answers of leadsToSwizzling and named.
	swizzles map[string]bool
	merged   cxxNames
}

type cxxScope struct {
	name    string
	isClass bool
}

// unknownValue is a name of C++ that the parser takes for an unknown value, or an unknown function.
const unknownValue = "std::unknown"

// lowerCPlusPlus leaves the tokens of any other language as they are.
func lowerCPlusPlus(u *unit, tokens []token, buffer *[]token) []token {
	if !u.cache.isCPlusPlus {
		return tokens
	}
	top := u.shared
	if len(u.pending) > 0 {
		top = u.pending[len(u.pending)-1]
	}
	if top != nil {
		// A layer has those of the layers below it too.
		u.cxx.addShared(top.cxx)
		u.cxxWanted = slices.Clone(top.cxxWanted)
	}
	l := lowering{unit: u, tokens: tokens, closers: matchBrackets(tokens), isScouting: true, definedAt: map[int]*cxxName{}, swizzles: map[string]bool{}, merged: cxxNames{}, isWanted: map[string]bool{}}
	end := len(tokens) - 1
	l.items(0, end)
	l.isScouting, l.out, l.initializers, l.merged = false, slices.Grow((*buffer)[:0], len(tokens)*9/8), nil, cxxNames{}
	l.items(0, end)
	if first := l.initializers; first != nil {
		// clang lists this function after those with the attribute.
		l.write(first[0], "__attribute__ ( ( constructor ) ) static void _GLOBAL__sub_I_"+cName(filepath.Base(u.source.path))+" ( void ) {")
		l.out = append(l.out, first...)
		l.write(first[len(first)-1], "}")
	}
	*buffer = append(l.out, tokens[end])
	return *buffer
}

func cName(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !isLetter(byte(r)) && !isDigit(byte(r)) {
			return '_'
		}
		return r
	}, text)
}

// write makes up tokens, which are spelt with spaces between them.
func (l *lowering) write(at token, words string) {
	for word := range strings.FieldsSeq(words) {
		t := token{text: word, kind: punctuator, spaceBefore: true}.placedAt(at)
		if isLetter(word[0]) {
			t.kind = identifier
		}
		l.out = append(l.out, t)
	}
}

func (l *lowering) keep(start, end int) {
	if !l.isScouting {
		l.out = append(l.out, l.tokens[start:end]...)
	}
}

func (l *lowering) text(i int) string {
	if i < 0 || i >= len(l.tokens) {
		return ""
	}
	return l.tokens[i].text
}

func (l *lowering) isWord(i int) bool {
	return i >= 0 && i < len(l.tokens) && l.tokens[i].kind == identifier
}

// after is the index past a token, or past all that a bracket encloses.
func (l *lowering) after(i int) int {
	if i >= len(l.tokens)-1 {
		return len(l.tokens) - 1
	}
	return max(i, int(l.closers[i])) + 1
}

// seek is the index of the first of some tokens outside brackets, or end.
func (l *lowering) seek(i, end int, texts ...string) int {
	for i < end && !slices.Contains(texts, l.text(i)) {
		i = l.after(i)
	}
	return min(i, end)
}

// afterAngles is the index past the arguments of a template at i, and i if there are none.
func (l *lowering) afterAngles(i int) int {
	const longest = 400
	for end, depth := i, 0; l.text(i) == "<" && end < i+longest; end = l.after(end) {
		switch t := l.tokens[end]; {
		case t.text == "<":
			depth++
		case t.text == ">" || t.text == ">>":
			depth -= len(t.text)
		case t.kind != identifier && t.kind != number && !slices.Contains([]string{",", "*", "&", ":", "(", "...", "="}, t.text):
			return i
		}
		if depth <= 0 {
			return end + 1
		}
	}
	return i
}

// isAttribute tells [[nodiscard]] from a message to the result of a message.
func (l *lowering) isAttribute(i int) bool {
	return l.text(i) == "[" && l.text(i+1) == "[" && l.after(i+1) == l.after(i)-1
}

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

// function lowers a definition. The colon of a constructor's initializers, or else its body, is at rest.
func (l *lowering) function(start, name, rest, end int) int {
	parameters, body := l.seek(name+1, rest, "("), rest
	if lastPart(l.text(name)) == "operator" && l.text(name+1) == "(" {
		parameters = l.after(name + 1)
	}
	// In a list of initializers, braces after a name are a value.
	for body < end && (l.text(body) != "{" || l.text(rest) == ":" && l.isWord(body-1)) && l.text(body) != ";" {
		body = l.after(body)
	}
	if l.text(body) != "{" || l.text(parameters) != "(" {
		l.plain(start, min(body+1, end))
		return body + 1
	}
	first := name
	if l.text(name-1) == "~" {
		first = name - 1
		if l.text(first-1) == ":" && first-3 >= start {
			first -= 3
		}
	}
	if l.isScouting {
		l.defineFunction(start, first, name, parameters, body)
		return l.after(body)
	}
	f, outer := l.definedAt[name], l.scopes
	l.specifiers(start, first, f)
	if f.isConstructor() || first != name || first == start {
		l.write(l.tokens[name], "void")
	}
	l.write(l.tokens[name], f.cName)
	l.scopes = append(slices.Clip(l.scopes), cxxScope{f.scope, f.isMember})
	l.parameters(parameters, f)
	if l.text(rest) == ":" {
		l.write(l.tokens[rest], "{")
		l.memberInitializers(rest+1, body)
	}
	l.body(body)
	if l.text(rest) == ":" {
		l.write(l.tokens[body], "}")
	}
	l.scopes, l.references = outer, nil
	return l.after(body)
}

func (l *lowering) specifiers(start, end int, n *cxxName) {
	if n.isStatic && l.seek(start, end, "static") == end {
		l.write(l.tokens[start], "static")
	}
	for i := start; i < end; i++ {
		switch {
		case l.isAttribute(i):
			i = l.after(i) - 1
		case l.text(i) == "<" && l.afterAngles(i) > i:
			i = l.afterAngles(i) - 1
		case !cxxOnlyWords[l.text(i)] && l.text(i) != "&&" && l.text(i) != "&" && (l.text(i) != "static" || !l.inClass()):
			l.keep(i, i+1)
		}
	}
}

// eachInList calls visit with the bounds of each part between commas.
func (l *lowering) eachInList(start, end int, visit func(start, end int)) {
	for i := start; i <= end && start < end; {
		switch {
		case i == end || l.text(i) == ",":
			visit(start, i)
			start, i = i+1, i+1
		case l.text(i) == "<" && l.isWord(i-1) && l.afterAngles(i) > i && l.afterAngles(i) <= end:
			i = l.afterAngles(i)
		default:
			i = min(l.after(i), end)
		}
	}
}

// parameters drops default values, and makes a pointer of a reference that the function may assign.
func (l *lowering) parameters(open int, f *cxxName) {
	l.keep(open, open+1)
	l.references = map[string]bool{}
	n := 0
	l.eachInList(open+1, l.after(open)-1, func(start, end int) {
		if n > 0 {
			l.write(l.tokens[start], ",")
		}
		end = l.seek(start, end, "=")
		if n < len(f.byReference) && f.byReference[n] {
			l.write(l.tokens[start], l.text(start)+" * "+l.text(end-1))
			l.references[l.text(end-1)] = true
		} else {
			l.specifiers(start, end, &cxxName{})
		}
		n++
	})
	l.keep(l.after(open)-1, l.after(open))
}

func (l *lowering) memberInitializers(start, end int) {
	l.eachInList(start, end, func(start, end int) {
		open := l.seek(start, end, "(", "{")
		switch member := l.tokens[start]; {
		case open == end:
			return
		case l.constructorOf(member.text, open) != nil:
			l.construct(member, member.text, open)
		case isCapitalized(lastPart(member.text)) || l.countArguments(open) != 1:
			l.call(member, nil, open)
		default:
			l.write(member, member.text+" =")
			l.code(open+1, l.after(open)-1)
		}
		l.write(l.tokens[end], ";")
	})
}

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
