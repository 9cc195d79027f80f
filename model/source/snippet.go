package source

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// beginLooseClass makes up a class for methods and properties that a snippet shows alone.
func (p *parser) beginLooseClass(first token) {
	name := "Snippet"
	for i := max(p.at-1, 1); i < len(p.tokens) && !endsImplementation(p.tokens[i]); i++ {
		if p.tokens[i].text == "viewDidLoad" && p.tokens[i-1].text == ")" {
			name = storyboardClass
		}
	}
	if p.lookUp(name) != nil {
		name = p.freshName(name)
	}
	p.declareClass(name)
	p.noteAssumed(first, snippetClass, "this is in no @implementation, so it is put into a class named %s", name)
	p.beginImplementation(first, model.Def{Class: name, Pos: p.position(first)})
	p.within.loose = true
}

func endsImplementation(t token) bool {
	return t.text == "@end" || t.text == "@implementation" || t.text == "@interface"
}

func (p *parser) looseProperty() {
	first := *p.token()
	if !p.isSnippet(first) {
		p.fail()
	}
	var c class
	p.propertyDeclaration(&c, true)
	p.isObjectiveC = true
	if p.within == nil {
		p.beginLooseClass(first)
	}
	for _, property := range c.properties {
		p.within.properties = append(p.within.properties, property)
		p.within.synthesize(property, "_"+property.name)
	}
}

func (p *parser) guessInterface(in *implementation) {
	in.def.Super = system.GuessSuperclass(in.def.Class, in.sentToSuper)
	if !in.loose {
		p.noteAssumed(in.name, snippetSuperclass, "%s has no @interface, so its superclass is taken to be %s; for another, write @implementation %[1]s : Superclass", in.def.Class, in.def.Super)
	}
	for _, name := range in.assumed {
		_, mentioned := in.ivarOf[name]
		if sel := model.Minus(name); !mentioned && in.def.Super == model.Root && !in.implements[sel] && !model.RootImplements(sel) {
			in.properties = append(in.properties, newProperty(name))
			in.ivarOf[name] = "_" + name
		}
	}
}

// isSnippet reports whether statements may stand outside functions where t is.
func (p *parser) isSnippet(t token) bool {
	return t.file == p.source && !p.isHeader() && !t.file.inProject && !isCPlusPlus(t.file)
}

// looseStatement reads a statement that a snippet shows without its main.
func (p *parser) looseStatement() {
	first := p.token()
	p.doubt(*first)
	p.firstLoose = cmp.Or(p.firstLoose, first)
	p.code.name = "main"
	p.statement()
	p.code.name = ""
	// A label such as "Person.m" or "Output:" is no statement.
	if last := p.tokens[p.at-1].text; last != ";" && last != "}" && first.text != "[" {
		p.fail()
	}
	p.isObjectiveC = p.isObjectiveC || first.text == "[" || first.kind == atKeyword
}

func (p *parser) addLooseStatements() {
	body := p.withReachableLabels(p.code.body, map[string]int{})
	switch {
	case len(body) == 0:
	case p.functions["main"]:
		p.note(*cmp.Or(p.firstLoose, p.token()), "the statements outside any function are not run, since there is a main")
		p.outside = append(p.outside, body...)
	default:
		p.hasLooseMain = true
		p.file.Functions = append(p.file.Functions, model.Function{Name: "main", Result: model.IntType, Body: body})
	}
}
