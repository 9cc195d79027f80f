package source

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// name reads a name in an expression.
func (p *parser) name(isReceiver bool) operand {
	name := p.word()
	s := p.lookUp(name.text)
	switch {
	case s == nil:
		return p.guess(name, isReceiver)
	case s.kind == typeSymbol && isReceiver && s.typ.shape == undeclared:
		return p.classRef(s.typ.name)
	case s.kind == typeSymbol:
		p.fail()
	case s.kind == classSymbol:
		return p.classRef(s.typ.name)
	}
	p.use(name.text, s)
	if p.wantsConstant && s.constant != nil {
		return operand{expr: s.constant, typ: s.typ}
	}
	if _, isIvar := s.value.(model.Member); isIvar {
		return p.stored(s.value, s.typ)
	}
	return operand{expr: s.value, typ: s.typ}
}

func (p *parser) use(name string, s *symbol) {
	if s.used {
		return
	}
	s.used = true
	if s.define != nil {
		p.wanted = append(p.wanted, definition{name, s.define})
	}
}

func (p *parser) classRef(name string) operand {
	p.at = p.afterAngles(p.at)
	p.namedClasses = append(p.namedClasses, name)
	p.makesScreen = p.makesScreen || name == storyboardClass && (p.is("alloc") || p.is("new") || p.peek(1).text == "new")
	return operand{expr: model.ClassRef(name), typ: instanceOf(name)}
}

// guess takes a name that is not declared for what its use suggests.
func (p *parser) guess(name token, isReceiver bool) operand {
	if text, ok := p.predefinedString(name); ok {
		return operand{expr: model.CString(text), typ: cStringType}
	}
	if statementKeywords[name.text] || isSpecifierKeyword(name.text) {
		p.fail()
	}
	guessed := operand{expr: model.Var(name.text)}
	kind := variableSymbol
	switch {
	case p.is("(") || isRuntimeName(name.text) || isSystemFunction(name.text):
		kind, guessed.expr = functionSymbol, model.FunctionRef(name.text)
	case p.code.isInstanceMethod && strings.HasPrefix(name.text, "_") && p.within.lacksInterface:
		p.assume(undeclaredIvar, name.text)
		return operand{expr: model.Member{Of: model.SelfVar, Name: name.text}}
	case isCapitalized(name.text) && !looksLikeConstant(name.text) && (p.is(".") || isReceiver && (p.token().kind == identifier || p.is("<"))):
		kind, guessed = classSymbol, p.classRef(name.text)
		p.assume(undeclaredClass, name.text)
	}
	p.noteGuess(name, kind)
	return guessed
}

// looksLikeConstant knows the globals of the system that are used like classes.
func looksLikeConstant(name string) bool {
	return name == "NSApp" || strings.HasSuffix(name, "Zero") || strings.Contains(name, "_") && isUpperCase(name)
}

func isSystemFunction(name string) bool {
	_, found := functionResults[name]
	return found
}

func isRuntimeName(name string) bool {
	return strings.HasPrefix(strings.TrimPrefix(name, "_"), "objc_msg")
}

func (p *parser) predefinedString(name token) (string, bool) {
	switch name.text {
	case "__PRETTY_FUNCTION__":
		if p.code.parameters > 0 && !strings.Contains(p.code.name, "_block_invoke") {
			return p.signature(p.code.parameters), true
		}
		return p.code.name, true
	case "__func__", "__FUNCTION__":
		return p.code.name, true
	case "__FILE__":
		return name.file.name, true
	}
	return "", false
}
