package rules

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Protocol is a protocol, of which a process has one for each name.
type Protocol struct {
	model.Protocol
	Inherited []*Protocol
	// Declared is false of a protocol that no image describes.
	Declared     bool
	constructing bool
}

// IsValue marks a [Value].
func (*Protocol) IsValue() {}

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
			p.inherit(rt.Protocol(name))
		}
	}
}

// inherit leaves out what would close a circle, which no compiler allows.
func (p *Protocol) inherit(other *Protocol) {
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

// AllocateProtocol refuses a name that is declared.
func (rt *Runtime) AllocateProtocol(name string) *Protocol {
	p := rt.Protocol(name)
	if p.Declared {
		return nil
	}
	p.constructing = true
	return p
}

// AddMethod works only before the protocol is registered.
func (p *Protocol) AddMethod(m model.ProtocolMethod) {
	if p.constructing {
		p.Methods = append(p.Methods, m)
	}
}

// AddProtocol works only before p is registered, and after other is.
func (p *Protocol) AddProtocol(other *Protocol) {
	if p.constructing && !other.constructing {
		p.inherit(other)
	}
}

// Register makes a new protocol known by name.
func (p *Protocol) Register() { p.Declared, p.constructing = p.Declared || p.constructing, false }
