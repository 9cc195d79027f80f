package source

import (
	"iter"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// class is what the @interfaces of a class, its extensions and its categories say.
type class struct {
	// name is where the class's own @interface is. It has no text if there is none.
	name       token
	super      string
	ivars      []field
	properties []*property
	byName     map[string]*property
	methods    []model.Selector
	adoptions  []adoption
	attributes
}

// adoption is a protocol that a class adopts, or one of its categories.
type adoption struct{ category, protocol string }

// adoptedBy lists the protocols of a category, or with no name those of the class and its extensions.
func (c *class) adoptedBy(category string) (protocols []string) {
	for _, a := range c.adoptions {
		if a.category == category && !slices.Contains(protocols, a.protocol) {
			protocols = append(protocols, a.protocol)
		}
	}
	return protocols
}

func (p *parser) interfaceDeclaration() {
	p.at++
	name := p.classWord()
	p.declareClass(name.text)
	if name.file == p.source && !p.isHeader() {
		p.namedClasses[name.text] = true
	}
	c := p.classToExtend(name.text)
	in := section{class: name.text, isPrimary: true, direct: p.classAttributes.direct}
	c.attributes, p.classAttributes = c.with(p.classAttributes), attributes{}
	if next := p.tokenAt(p.afterAngles(p.at)).text; next == ":" || next == "(" {
		p.at = p.afterAngles(p.at)
	}
	switch {
	case p.accept(":"):
		c.name, c.super = name, p.className()
	case p.is("(") && p.peek(1).text == ")":
		in.isExtension = true
		p.skip()
	case p.is("("):
		in.category, in.isPrimary = p.peek(1).text, false
		p.skip()
	default:
		c.name = name
	}
	for _, protocol := range p.protocolList() {
		c.adoptions = append(slices.Clip(c.adoptions), adoption{in.category, protocol})
	}
	if p.is("{") {
		for _, ivar := range p.fields() {
			c.ivars, p.ivars[ivar.name] = append(c.ivars, ivar), true
		}
	}
	p.members(c, in)
}

func (p *parser) classWord() token {
	if p.is("self") || p.is("super") {
		p.fail()
	}
	return p.word()
}

// className reads the name of a class that should be declared.
func (p *parser) className() string {
	name := p.classWord()
	s := p.lookUp(name.text)
	if s == nil {
		p.noteGuess(name, classSymbol)
	}
	if s != nil && s.isType() && s.typ.shape == undeclared && s.typ.name != "" {
		return s.typ.name
	}
	return name.text
}

// section is one @interface, @implementation or @protocol.
type section struct {
	class, category string
	// Only a class's own @interface and its extensions are primary.
	isPrimary, isExtension bool
	direct                 bool
	protocol               *protocol
	isOptional             bool
}

// members reads up to the @end of an @interface or a @protocol.
func (p *parser) members(c *class, in section) {
	methods := &p.others.methods
	if in.isPrimary {
		methods = &c.methods
	}
	for !p.accept("@end") && !p.atEnd() && !endsImplementation(*p.token()) {
		start := p.at
		understood := p.attempt(func() {
			switch word := p.token().text; word {
			case "@property":
				p.propertyIn(c, in)
			case "-", "+":
				side, h := p.side(), p.methodHeader()
				sel := model.Selector{Side: side, Name: h.name}
				*methods = append(*methods, sel)
				p.declareMember(in, sel, h.typ(), h.direct || in.direct)
				p.endStatement()
			case "@optional", "@required":
				in.isOptional = word == "@optional"
				p.at++
			case ";":
				p.at++
			default:
				p.declaration()
			}
		})
		if !understood {
			p.giveUpOutside(start)
		}
	}
}

func (p *parser) declareMember(in section, sel model.Selector, t cType, direct bool) {
	p.declareMethod(in.class, sel, t, direct)
	if in.protocol != nil {
		in.protocol.Methods = append(in.protocol.Methods, model.ProtocolMethod{Sel: sel, Optional: in.isOptional, Signature: t.signature(selfAndCmd)})
	}
}

// interfaces yields what is declared of a class, and then of each superclass.
// The number is 0 for the class itself.
func (p *parser) interfaces(name string) iter.Seq2[int, *class] {
	return func(yield func(int, *class) bool) {
		for level := 0; name != "" && level < model.MaxHierarchy; level++ {
			own := p.declaredClass(name)
			if own != nil && !yield(level, own) {
				return
			}
			if own == nil || own.name.text == "" {
				own = p.elsewhere.classes[name]
				if own == nil || !yield(level, own) {
					return
				}
			}
			name = own.super
		}
	}
}
