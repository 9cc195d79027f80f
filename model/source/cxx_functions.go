package source

import "slices"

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
	if first != name && l.tokens[name].file == l.source && l.sendsOrLogs(body) {
		l.noteAssumed(l.tokens[name], noDestructors, "~%s() is not run", l.text(name))
	}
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

// sendsOrLogs reports whether a body has anything that a trace could show at once.
func (l *lowering) sendsOrLogs(body int) bool {
	for i := body; i < l.after(body); i++ {
		if l.text(i) == "[" && !l.isWord(i-1) || l.text(i) == "NSLog" || l.text(i) == "printf" || l.text(i) == "puts" {
			return true
		}
	}
	return false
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
