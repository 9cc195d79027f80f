package source

import (
	"cmp"
	"strings"
)

// specifiers are the words before a declaration's first name.
type specifiers struct {
	typ                     cType
	typedef, static, extern bool
	attributes
}

func isSpecifierKeyword(word string) bool {
	_, isType := typeKeywords[word]
	return isType || specifierKeywords[word] || qualifiers[word] && word != "in" && word != "out"
}

// startsDeclaration tells a declaration from an expression. Most types are
// declared in headers that are not there, so it goes by the form.
func (p *parser) startsDeclaration() bool {
	first := p.token()
	if first.kind != identifier || isSpecifierKeyword(first.text) {
		return first.kind == identifier
	}
	s := p.lookUp(first.text)
	if s != nil && !s.isType() {
		return false
	}
	i := p.afterAngles(p.at + 1)
	switch next := p.tokenAt(i); {
	case next.text == "(":
		return p.tokenAt(i+1).text == "^" && p.tokenAt(p.after(i)).text == "(" || p.isNestedDeclarator(i) && (s != nil || p.tokenAt(p.after(i)).text == "(")
	case next.kind == identifier:
		return s != nil || !next.startsLine
	default:
		return next.text == "*"
	}
}

// startsCast reports whether the parentheses here hold a type.
func (p *parser) startsCast() bool {
	first := p.peek(1)
	if first.kind != identifier || isSpecifierKeyword(first.text) {
		return first.kind == identifier
	}
	s := p.lookUp(first.text)
	if s != nil && s.kind != classSymbol {
		return s.isType()
	}
	i := p.afterAngles(p.at + 2)
	if p.tokenAt(i).text == ")" {
		next, second := p.tokenAt(i+1), p.tokenAt(i+2)
		isSelector := second.text == ":" && !second.spaceBefore || second.text == "]" && p.at > 0 && p.tokens[p.at-1].text == "["
		if isSelector && next.kind == identifier && p.lookUp(next.text) == nil {
			return false // [(Thing) run], or [a set:(Thing) and:b]
		}
		return next.kind != punctuator && next.kind != endOfText || strings.Contains("( [ { ^ ! ~ @", next.text)
	}
	for p.tokenAt(i).text == "*" || qualifiers[p.tokenAt(i).text] {
		i++
	}
	return p.tokenAt(i).text == ")" || p.isNestedDeclarator(i) && p.tokenAt(p.after(i)).text == "("
}

// isNestedDeclarator reports whether (* or (^ stands at i.
func (p *parser) isNestedDeclarator(i int) bool {
	if p.tokenAt(i).text != "(" {
		return false
	}
	if looksLikeMacro(p.tokenAt(i + 1).text) {
		return p.tokenAt(i+2).text == "^"
	}
	return p.tokenAt(i+1).text == "*" || p.tokenAt(i+1).text == "^"
}

func (p *parser) specifiers() specifiers {
	var written cType
	s := p.unqualifiedSpecifiers(&written)
	s.typ.isConst, s.typ.ownership = s.typ.isConst || written.isConst, cmp.Or(written.ownership, s.typ.ownership)
	return s
}

// unqualifiedSpecifiers gives the qualifiers to another type, as they may come before the one that they belong to.
func (p *parser) unqualifiedSpecifiers(written *cType) specifiers {
	var s specifiers
	hasType := false
	for p.token().kind == identifier {
		word := p.token().text
		keywordType, isKeyword := typeKeywords[word]
		switch {
		case isKeyword && hasType:
			s.typ = combined(s.typ, keywordType)
			p.at++
		case isKeyword:
			s.typ, hasType = keywordType, true
			p.at++
		case p.storage(&s, word), p.attribute(&s.attributes):
		case qualifiers[word] && (!hasType || isSpecifierKeyword(word)):
			*written = written.qualified(word)
			p.at++
		case hasType:
			return s
		case word == "struct" || word == "union":
			s.typ, hasType = p.structType(), true
		case word == "enum":
			s.typ, hasType = p.enumType(), true
		case specifierKeywords[word]:
			p.at++
			s.typ, hasType = p.typeOfOperand(), true
		case p.isAnnotation():
			p.assume(undeclaredMacro, word)
			s.static = s.static || strings.Contains(word, "STATIC") || strings.Contains(word, "INLINE")
			s.constructor = s.constructor || strings.Contains(word, "CONSTRUCTOR")
			s.extern = s.extern || strings.Contains(word, "EXTERN") || strings.Contains(word, "EXPORT")
			p.at++
			p.skipParentheses()
		default:
			s.typ, hasType = p.namedType(word), true
			p.at++
			for _, name := range p.protocolList() {
				s.typ.protocols += "<" + name + ">"
			}
		}
	}
	if !hasType {
		p.fail()
	}
	return s
}

func (p *parser) storage(s *specifiers, word string) bool {
	switch word {
	case "typedef":
		s.typedef = true
	case "static":
		s.static = true
	case "extern":
		s.extern = true
	default:
		return false
	}
	p.at++
	return true
}

// isAnnotation reports whether an unknown macro such as RCT_EXTERN stands before a type.
func (p *parser) isAnnotation() bool {
	if !looksLikeMacro(p.token().text) || p.lookUp(p.token().text) != nil {
		return false
	}
	i := p.at + 1
	if p.tokenAt(i).text == "(" {
		return p.tokenAt(p.after(i)).kind == identifier
	}
	next, second := p.tokenAt(i), p.tokenAt(i+1)
	return next.kind == identifier && (isSpecifierKeyword(next.text) || second.kind == identifier || second.text == "*" || second.text == "<" || second.text == ")")
}

var unmodelledNumbers = setOf("__int128 __int128_t __uint128_t _Float16 __fp16 _Complex")

func (p *parser) namedType(name string) cType {
	if s := p.lookUp(name); s != nil && s.isType() {
		return p.completed(s.typ)
	}
	if unmodelledNumbers[name] {
		p.noteAssumed(*p.token(), undeclaredType, "%s is not modelled, so what is computed in it may be wrong", name)
	}
	return cType{shape: undeclared, name: name}
}
