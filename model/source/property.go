package source

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

type property struct {
	name, getter, setter string
	typ                  cType
	readonly             bool
	// isRenamed tells that it has getter= or setter=.
	isRenamed bool
	// automatic tells that the compiler writes its accessors unless it is told not to.
	automatic bool
	// isMixed tells that it stands for several of one name that differ.
	isMixed bool
}

func newProperty(name string) *property {
	setter := []byte("set" + name + ":")
	if first := &setter[len("set")]; 'a' <= *first && *first <= 'z' {
		*first -= 'a' - 'A'
	}
	return &property{name: name, getter: name, setter: string(setter)}
}

func (p *property) synthesized(ivar string) model.Property {
	accessors := model.Property{Type: p.typ.kind, Getter: p.getter, Ivar: ivar}
	if !p.readonly {
		accessors.Setter = p.setter
	}
	return accessors
}

func (p *parser) propertyDeclaration(c *class, automatic bool) {
	p.at++
	common := property{automatic: automatic}
	for more := p.accept("("); more && !p.accept(")"); p.accept(",") {
		switch p.word().text {
		case "readonly":
			common.readonly = true
		case "class":
			common.automatic = false
		case "getter":
			p.expect("=")
			common.getter = p.word().text
		case "setter":
			p.expect("=")
			common.setter = p.word().text + ":"
			p.accept(":")
		}
	}
	base := p.specifiers().typ
	for more := true; more; more = p.accept(",") {
		d := p.declarator(base)
		if d.name.text == "" {
			p.fail()
		}
		p.declareProperty(c, d, common)
	}
	p.endStatement()
}

func (p *parser) declareProperty(c *class, d declarator, common property) {
	declared := newProperty(d.name.text)
	declared.typ, declared.readonly, declared.automatic = d.typ, common.readonly, common.automatic
	if common.getter != "" {
		declared.getter = common.getter
	}
	if common.setter != "" {
		declared.setter = common.setter
	}
	declared.isRenamed = common.getter != "" || common.setter != ""
	if c.byName == nil {
		c.byName = map[string]*property{}
	}
	if earlier := c.byName[declared.name]; earlier != nil {
		// An extension makes a readonly property writable.
		earlier.readonly = earlier.readonly && declared.readonly
		earlier.automatic = earlier.automatic || declared.automatic
		return
	}
	c.byName[declared.name], c.properties = declared, append(c.properties, declared)
	if earlier := p.declaredProperty(declared.name); earlier != nil {
		p.properties[declared.name] = earlier
	}
	p.addProperty(declared)
}

// addProperty keeps only the name of properties that differ from class to class.
func (d declarations) addProperty(p *property) {
	if other := d.properties[p.name]; other == nil {
		d.properties[p.name] = p
	} else if other.getter != p.getter || other.typ.shape != p.typ.shape {
		d.properties[p.name] = mixed(other, p)
	}
}

func mixed(a, b *property) *property {
	plain := newProperty(a.name)
	plain.isRenamed, plain.isMixed = a.isRenamed || b.isRenamed, true
	return plain
}

// property finds the accessors that a dot stands for. For a receiver of no
// known class, it takes any property of that name.
func (p *parser) property(class, name string) *property {
	for _, c := range p.interfaces(class) {
		if found := c.byName[name]; found != nil {
			return found
		}
	}
	if !system.HasPrefix(class) {
		p.guessedProperties[name] = true
	}
	if found := cmp.Or(p.declaredProperty(name), p.elsewhere.properties[name]); found != nil && (class == "" || found.getter == name) {
		return found
	}
	return newProperty(name)
}
