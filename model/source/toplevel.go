package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// readFile reads all that stands outside functions.
func (p *parser) readFile() {
	p.file.Memory = p.chooseMemory()
	p.items()
	p.closeImplementation()
	for i := 0; i < len(p.wanted); i++ {
		p.wanted[i].read(p)
	}
	p.addConstructors()
	p.sortDestructors()
	p.addLooseStatements()
	if len(p.outside) > 0 {
		p.file.Functions = append(p.file.Functions, model.Function{Name: p.freshName("not_understood"), Static: true, Result: model.VoidType, Body: p.outside})
	}
}

func (p *parser) items() {
	for !p.atEnd() {
		start := p.at
		if !p.attempt(p.item) {
			p.giveUpOutside(start)
		}
	}
}

// giveUpOutside keeps code outside any function as opaque. What a header only
// declares is of no account, unless it swizzles.
func (p *parser) giveUpOutside(start int) {
	failedAt := p.at
	p.skipStatement(start)
	if p.tokens[start].file != p.source && p.within == nil && !slices.ContainsFunc(p.tokens[start:p.at], namesSwizzling) {
		return
	}
	end := p.at
	p.at = failedAt
	p.outside = append(p.outside, p.collect(func() { p.giveUp(start, func() { p.at = end }) })...)
}

func (p *parser) item() {
	switch t := p.token(); t.text {
	case ";":
		if t.kind == precompiled {
			p.enterLayer()
		}
		p.at++
	case "@interface", "@protocol", "@implementation", "@class", "@import", "@compatibility_alias":
		p.isObjectiveC = true
		p.objectiveCItem()
	case "@end":
		p.at++
		p.endImplementation()
	case "@synthesize", "@dynamic":
		p.propertyImplementations()
	case "@property":
		p.looseProperty()
	case "-", "+":
		p.methodDefinition()
	case "namespace":
		p.at++
		for p.token().kind == identifier || p.is(":") {
			p.at++
		}
		p.enclosedItems()
	default:
		p.cItem()
	}
}

func (p *parser) objectiveCItem() {
	switch p.token().text {
	case "@interface":
		p.closeImplementation()
		p.interfaceDeclaration()
	case "@protocol":
		p.classAttributes = attributes{}
		p.protocolDeclaration()
	case "@implementation":
		p.closeImplementation()
		p.implementationDeclaration()
	case "@class":
		for p.at++; !p.accept(";"); p.accept(",") {
			p.declareClass(p.classWord().text)
			p.at = p.afterAngles(p.at)
		}
	case "@compatibility_alias":
		p.at++
		alias, class := p.word().text, p.className()
		p.declareClass(class)
		p.symbols[alias] = p.symbols[class]
	case "@import":
		p.at++
		p.lacksHeader = p.lacksHeader || !slices.Contains(systemFolders, p.word().text) && p.tokens[p.at-1].text != "ObjectiveC"
		p.skipStatement(p.at - 1)
	}
}

// closeImplementation stands in for an @end that a snippet leaves out.
func (p *parser) closeImplementation() {
	if p.within != nil && !p.within.loose {
		p.note(p.within.name, "@implementation %s has no @end", p.within.def)
	}
	p.endImplementation()
}

// enclosedItems reads the braces of extern "C" or of a namespace.
func (p *parser) enclosedItems() {
	p.descend()
	p.expect("{")
	p.items()
	p.expect("}")
	p.depth--
}

func (p *parser) cItem() {
	first, second := p.token(), p.peek(1)
	isUnknownWord := first.kind == identifier && p.lookUp(first.text) == nil && !isSpecifierKeyword(first.text) && !statementKeywords[first.text]
	isCall := isUnknownWord && second.text == "(" && !p.isNestedDeclarator(p.at+1)
	switch {
	case first.text == "extern" && second.kind == stringLiteral:
		p.at += 2
		if p.is("{") {
			p.enclosedItems()
		}
	case isUnknownWord && slices.Contains(otherLanguagesKeywords, first.text):
		p.fail()
	case isCall && p.tokenAt(p.after(p.at+1)).text == "{" && first.text == "main":
		p.defineFunction(specifiers{}, p.declarator(intType))
	case isCall && p.tokenAt(p.after(p.at+1)).text == "{" && p.within != nil:
		p.macroMethod()
	case isUnknownWord && isAppleMacro(first.text) && !p.startsDeclaration():
		p.at++
		p.skipParentheses()
	case first.text == "__attribute__" && p.attributesPrecedeClass():
		p.attribute(&p.classAttributes)
	case p.startsDeclaration() && !statementKeywords[first.text]:
		p.declaration()
	case isUnknownWord && !looksLikeMacro(first.text) && second.kind == identifier && p.peek(2).text == "(":
		p.declaration() // a function whose result type has a line to itself
	case isUnknownWord && looksLikeMacro(first.text):
		p.fail()
	case p.isSnippet(*first) && (p.within == nil || p.within.loose):
		p.looseStatement()
	default:
		p.fail()
	}
}

func (p *parser) attributesPrecedeClass() bool {
	i := p.at
	for p.tokenAt(i).text == "__attribute__" {
		i = p.after(i + 1)
	}
	return p.tokenAt(i).kind == atKeyword
}

var otherLanguagesKeywords = []string{"func", "function", "fn", "fun", "def", "let", "var", "import", "package", "using", "class", "public", "template"}

// isAppleMacro knows annotations such as API_AVAILABLE(ios(13)), which change nothing at run time.
func isAppleMacro(name string) bool {
	prefix, _, found := strings.Cut(strings.TrimLeft(name, "_"), "_")
	return found && slices.Contains([]string{"API", "NS", "CF", "OBJC", "UIKIT", "OSX", "IOS", "TVOS", "WATCHOS", "DEPRECATED"}, prefix)
}
