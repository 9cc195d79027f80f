package rules

import "slices"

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

// IsValue marks a [Value].
func (*Property) IsValue() {}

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
