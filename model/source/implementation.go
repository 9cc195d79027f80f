package source

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/objcspec/objcspec/model"
)

// implementation is an @implementation that is being read.
type implementation struct {
	name       token
	def        model.Def
	ivars      map[string]*symbol
	implements map[model.Selector]bool
	// properties may be synthesized, and ivarOf has the variable of each that is.
	properties []*property
	ivarOf     map[string]string
	// listed is made when a @synthesize first needs it.
	listed map[string]*property
	// added are those of the category, or of the class's extensions.
	added []*property
	// explicit are the properties with a @synthesize, and declaredIvars the class's own that are written.
	explicit      []*property
	declaredIvars []field
	// loose marks the class that is made up for methods outside any @implementation.
	loose bool

	// Without an @interface, the superclass and the properties are guessed
	// from what the methods send to super and name after "self.".
	lacksInterface bool
	sentToSuper    []model.Selector
	assumed        []string
}

func (p *parser) implementationDeclaration() {
	p.at++
	name := *p.token()
	def, written := model.Def{Class: name.text, Pos: p.pos()}, p.classAttributes
	p.classAttributes = attributes{}
	if p.peek(1).text == "(" && p.peek(2).text != ")" {
		def.Class = p.className()
		p.at++
		def.Category = p.word().text
		p.expect(")")
	} else {
		p.word()
		p.skipParentheses()
		p.declareClass(name.text)
		def.NonLazy = written.nonLazy
	}
	if p.accept(":") && def.IsClass() {
		def.Super = p.className()
	}
	p.at = p.afterAngles(p.at)
	p.beginImplementation(name, def)
	if p.is("{") {
		for _, ivar := range p.fields() {
			p.within.declareIvar(def.Class, ivar)
			p.within.declaredIvars = append(p.within.declaredIvars, ivar)
		}
	}
	p.declareMethodsAhead(section{class: def.Class, direct: written.direct})
}

func (p *parser) beginImplementation(name token, def model.Def) {
	in := &implementation{
		name: name, def: def, lacksInterface: def.IsClass(),
		ivars: map[string]*symbol{}, implements: map[model.Selector]bool{}, ivarOf: map[string]string{},
	}
	for level, c := range p.interfaces(def.Class) {
		owner := c.name.text
		if level == 0 {
			owner = def.Class
			p.applyInterface(in, c)
		}
		for _, ivar := range c.ivars {
			if in.ivars[ivar.name] == nil {
				in.declareIvar(owner, ivar)
			}
		}
	}
	addition := p.additionTo(def.Class, def.Category)
	in.extend(addition.properties)
	in.def.Protocols = joined(addition.Inherits, in.def.Protocols) // clang lists an extension's first.
	if earlier := p.implemented[def.Class]; earlier != nil && def.IsCategory() {
		in.ivars = earlier.ivars
	}
	if in.lacksInterface {
		p.lackInterface = append(p.lackInterface, def.Class)
	}
	for _, property := range in.properties {
		if def.IsClass() && property.automatic && !p.isInherited(in.def.Super, property) {
			in.synthesize(property, "_"+property.name)
		}
	}
	p.useProtocols(in.def.Protocols...)
	p.within = in
}

// applyInterface gives a class what is declared of it.
func (p *parser) applyInterface(in *implementation, c *class) {
	if in.def.IsCategory() {
		return
	}
	in.properties, in.def.Protocols = append(in.properties, c.properties...), joined(in.def.Protocols, c.protocols)
	in.declaredIvars = slices.Concat(c.ivars, in.declaredIvars)
	in.def.NonLazy = in.def.NonLazy || c.nonLazy
	if c.runtimeName != "" {
		p.pragmas = append(p.pragmas, pragma{text: "name " + strconv.Quote(in.def.Class) + " " + strconv.Quote(c.runtimeName)})
	}
	if c.name.text != "" {
		in.lacksInterface, in.def.Super = false, cmp.Or(in.def.Super, c.super)
		// A snippet that forgets the superclass means NSObject.
		in.def.IsRoot = in.def.Super == "" && (c.root || len(c.ivars) > 0 && c.ivars[0].typ.kind == model.ClassType)
		if in.def.Super == "" && !in.def.IsRoot && in.def.IsClass() {
			p.assume(forgottenSuperclass, in.def.Class)
		}
	}
}

// extend lets the properties of a category or an extension take the place of those that they declare again.
func (in *implementation) extend(added []*property) {
	index := map[string]int{}
	for i, declared := range in.properties {
		index[declared.name] = i
	}
	for _, again := range added {
		merged := *again
		if i, isDeclared := index[again.name]; isDeclared {
			first := in.properties[i]
			merged.getter, merged.copy = first.getter, first.copy || again.copy
			merged.typ.ownership = cmp.Or(again.typ.ownership, first.typ.ownership)
			in.properties[i] = &merged
		}
		in.added = append(in.added, &merged)
	}
}

func (p *parser) endImplementation() {
	in := p.within
	if in == nil {
		return
	}
	p.within = nil
	if in.lacksInterface && in.def.Super == "" {
		p.guessInterface(in)
	}
	p.namedClasses = append(p.namedClasses, in.def.Class, in.def.Super)
	if in.def.Super == model.Root {
		in.def.Super = ""
	}
	if in.def.IsClass() {
		p.implemented[in.def.Class] = in
	}
	p.synthesizeProperties(in)
	p.file.Defs = append(p.file.Defs, in.def)
}
