package rules

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Besides methods, a class lists its instance variables, properties and
// protocols. To read these lists never initializes it.

// classLists are apart from the class, as most classes have none.
type classLists struct {
	ivars      []*Ivar
	properties []*Property
	protocols  []*Protocol
}

func (c *Class) lists() *classLists {
	if c.classLists == nil {
		c.classLists = &classLists{}
	}
	return c.classLists
}

func (l *classLists) orEmpty() classLists {
	if l == nil {
		return classLists{}
	}
	return *l
}

// Ivars are the class's own, in the order of their layout.
func (c *Class) Ivars() []*Ivar { return c.orEmpty().ivars }

// Properties are the class's own, those of its categories first.
func (c *Class) Properties() []*Property { return c.orEmpty().properties }

// Protocols are those that the class itself adopts, those of its categories first.
func (c *Class) Protocols() []*Protocol { return c.orEmpty().protocols }

// Property is an entry of a property list.
type Property struct{ Name, Attributes string }

// Protocol is a protocol, of which a process has one for each name.
type Protocol struct {
	model.Protocol
	Inherited []*Protocol
	// Declared is false of a protocol that no image describes.
	Declared bool
}

// IsValue marks a [Value].
func (*Property) IsValue() {}

// IsValue marks a [Value].
func (*Protocol) IsValue() {}

// attachLists lays out the instance variables, and puts a
// definition's properties and protocols in front of the class's.
func (rt *Runtime) attachLists(c *Class, def *Lists) {
	c.layOutIvars(def.Ivars)
	for _, p := range slices.Backward(def.Properties) {
		c.Holder(p.Side).prependProperty(&Property{p.Name, p.Attributes})
	}
	for _, name := range slices.Backward(def.Protocols) {
		c.prependProtocol(rt.Protocol(name))
	}
}

func (c *Class) prependProperty(p *Property) {
	c.lists().properties = append([]*Property{p}, c.Properties()...)
}

func (c *Class) prependProtocol(p *Protocol) {
	c.lists().protocols = append([]*Protocol{p}, c.Protocols()...)
}

// GetProperty finds the nearest of a name.
func (c *Class) GetProperty(name string) *Property {
	for ; c != nil; c = c.Superclass {
		if i := slices.IndexFunc(c.Properties(), func(p *Property) bool { return p.Name == name }); i >= 0 {
			return c.Properties()[i]
		}
	}
	return nil
}

// AddProperty refuses a name that the class has, also by inheritance.
func (c *Class) AddProperty(p Property) bool {
	if c.GetProperty(p.Name) != nil {
		return false
	}
	c.prependProperty(&p)
	return true
}

// ReplaceProperty changes even a superclass's property.
func (c *Class) ReplaceProperty(p Property) {
	if !c.AddProperty(p) {
		c.GetProperty(p.Name).Attributes = p.Attributes
	}
}

// Protocol is the protocol of a name, declared or not.
func (rt *Runtime) Protocol(name string) *Protocol {
	if rt.protocols[name] == nil {
		put(&rt.protocols, name, &Protocol{Protocol: model.Protocol{Name: name}})
	}
	return rt.protocols[name]
}

// ReadProtocol keeps the first declaration of a name.
func (rt *Runtime) ReadProtocol(declared model.Protocol) {
	if p := rt.Protocol(declared.Name); !p.Declared {
		p.Protocol, p.Declared = declared, true
		for _, name := range declared.Inherits {
			p.Inherit(rt.Protocol(name))
		}
	}
}

// Inherit leaves out what would close a circle, which no compiler allows.
func (p *Protocol) Inherit(other *Protocol) {
	if !other.ConformsTo(p) {
		p.Inherited = append(p.Inherited, other)
	}
}

// ConformsTo is true of the protocol itself, and of all that it inherits.
func (p *Protocol) ConformsTo(other *Protocol) bool {
	return p == other || anyConforms(p.Inherited, other)
}

func anyConforms(protocols []*Protocol, to *Protocol) bool {
	return slices.ContainsFunc(protocols, func(p *Protocol) bool { return p.ConformsTo(to) })
}

// ConformsTo is class_conformsToProtocol. Unlike +conformsToProtocol:, it does not ask the superclasses.
func (c *Class) ConformsTo(p *Protocol) bool { return anyConforms(c.Protocols(), p) }

// AddProtocol refuses one to which the class conforms.
func (c *Class) AddProtocol(p *Protocol) bool {
	if c.ConformsTo(p) {
		return false
	}
	c.prependProtocol(p)
	return true
}
