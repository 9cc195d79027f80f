package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// Protocol is a protocol. One that no file declares is the system's, and what it inherits is not known.
type Protocol = rules.Protocol

func protocolOf(v Value) *Protocol {
	p, _ := v.(*Protocol)
	return p
}

// findProtocol does not know whether there is a protocol that neither a file nor Apple's headers declare.
func (rt *Machine) findProtocol(a Arguments) Value {
	p := rt.Protocol(a.Text(0))
	if p.Declared {
		return p
	}
	if system.KnowsProtocol(p.Name) {
		rt.LogGuess(guess.SystemProtocolExists, p.Name)
		return p
	}
	return rt.CallUnknown("objc_getProtocol", nil, a)
}

// inheritsUnseen reports whether one of the protocols could inherit wanted through a declaration that is not there.
func inheritsUnseen(protocols []*Protocol, wanted *Protocol) bool {
	return !wanted.Declared && slices.ContainsFunc(protocols, func(p *Protocol) bool {
		return !p.Declared && p.Name != model.Root || inheritsUnseen(p.Inherited, wanted)
	})
}

// conforms asks a class, and if climbs is set its superclasses too. The system's
// classes adopt none of the program's protocols, unless a category says so.
func (rt *Machine) conforms(c *Class, wanted *Protocol, climbs bool) Value {
	sure := true
	for ; c != nil && wanted != nil; c = c.Superclass {
		if c.ConformsTo(wanted) || c.Name == model.Root && wanted.Name == model.Root || c.System && system.Adopts(c.Name, wanted.Name) {
			return Boolean(true)
		}
		sure = sure && (rt.listsAreKnown(c) || c.System && c.Image != nil && wanted.Declared) && !inheritsUnseen(c.Protocols(), wanted)
		if !climbs {
			break
		}
	}
	if !sure {
		return rt.CallUnknown("conformsToProtocol:", nil, nil)
	}
	return Boolean(false)
}

// conformsToProtocol makes NSObject's method, for the class that classOf gives.
func conformsToProtocol(classOf Native) Native {
	return func(rt *Machine, self Value, a Arguments) Value {
		pair := Arguments{classOf(rt, self, a), a.At(0)}
		if IsUnknown(pair[0]) || !IsNull(pair[1]) && protocolOf(pair[1]) == nil {
			return &Unknown{}
		}
		return rt.conforms(pair.Class(0), protocolOf(pair[1]), true)
	}
}

// describedMethod finds a method in a protocol, or else in those that it inherits.
func describedMethod(p *Protocol, sel model.Selector, optional bool) (m model.ProtocolMethod, found, sure bool) {
	if i := slices.IndexFunc(p.Methods, func(m model.ProtocolMethod) bool { return m.Sel == sel && m.Optional == optional }); i >= 0 {
		return p.Methods[i], true, true
	}
	if declared, found := system.ProtocolMethod(p.Name, sel); found && !p.Declared && declared.Optional == optional {
		return model.ProtocolMethod{Sel: sel, Optional: optional}, true, true
	}
	sure = p.Declared || p.Name == model.Root && !model.RootImplements(sel)
	for _, inherited := range p.Inherited {
		m, found, isSure := describedMethod(inherited, sel, optional)
		if found {
			return m, true, true
		}
		sure = sure && isSure
	}
	return m, false, sure
}

// description is a struct objc_method_description.
func description(m model.ProtocolMethod) Value {
	var types Value = &Unknown{Settled: true, Truth: true}
	if text, known := m.Signature.WithOffsets(); known {
		types = Text(text)
	}
	if m.Sel.Name == "" {
		types = nil
	}
	return NewStruct(selectorNamed(m.Sel.Name), types)
}

func sideOf(isInstanceMethod Value) model.Side {
	if IsNull(isInstanceMethod) {
		return model.ClassSide
	}
	return model.InstanceSide
}

func (rt *Machine) getMethodDescription(a Arguments) Value {
	p := protocolOf(a.At(0))
	if p == nil {
		return description(model.ProtocolMethod{})
	}
	m, _, sure := describedMethod(p, model.Selector{Side: sideOf(a.At(3)), Name: a.Sel(1)}, IsNull(a.At(2)))
	if !sure {
		return rt.CallUnknown("protocol_getMethodDescription", nil, a)
	}
	return description(m)
}

// ofDeclared makes the row of a function that needs the declaration of its protocol.
func ofDeclared(function string, get func(rt *Machine, p *Protocol, a Arguments) Value) Function {
	return Known(0).Gives(func(rt *Machine, a Arguments) Value {
		if p := protocolOf(a.At(0)); p != nil && p.Declared {
			return get(rt, p, a)
		}
		return rt.CallUnknown(function, nil, a)
	})
}

func init() {
	getProtocol := Known(0).Gives((*Machine).findProtocol)
	getName := Known(0).Gives(func(_ *Machine, a Arguments) Value {
		if p := protocolOf(a.At(0)); p != nil {
			return Text(p.Name)
		}
		return nil
	})
	functions.Define(map[string]Function{
		"objc_getProtocol": getProtocol, "NSProtocolFromString": getProtocol,
		"protocol_getName": getName, "NSStringFromProtocol": getName,
		"protocol_isEqual": Known(0, 1).Gives(func(_ *Machine, a Arguments) Value { return Boolean(Same(a.At(0), a.At(1))) }),
		"protocol_conformsToProtocol": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value {
			p, other := protocolOf(a.At(0)), protocolOf(a.At(1))
			if p != nil && other != nil && !p.ConformsTo(other) && inheritsUnseen([]*Protocol{p}, other) {
				return rt.CallUnknown("protocol_conformsToProtocol", nil, a)
			}
			return Boolean(p != nil && p.ConformsTo(other))
		}),
		"protocol_getMethodDescription": Known(0, 1, 2, 3).Gives((*Machine).getMethodDescription),
		"protocol_copyMethodDescriptionList": ofDeclared("protocol_copyMethodDescriptionList", func(rt *Machine, p *Protocol, a Arguments) Value {
			var descriptions []Value
			for _, m := range p.Methods {
				if m.Optional == IsNull(a.At(1)) && m.Sel.Side == sideOf(a.At(2)) {
					descriptions = append(descriptions, description(m))
				}
			}
			return rt.copiedList(descriptions, a.At(3))
		}),
		"protocol_copyProtocolList": ofDeclared("protocol_copyProtocolList", func(rt *Machine, p *Protocol, a Arguments) Value {
			return rt.copiedList(valuesOf(p.Inherited), a.At(1))
		}),

		"objc_allocateProtocol": Known(0).Gives(func(rt *Machine, a Arguments) Value {
			if p := rt.AllocateProtocol(a.Text(0)); p != nil {
				return p
			}
			return nil
		}),
		"objc_registerProtocol": Known(0).Does(func(_ *Machine, a Arguments) {
			if p := protocolOf(a.At(0)); p != nil {
				p.Register()
			}
		}),
		"protocol_addProtocol": Known(0, 1).Does(func(_ *Machine, a Arguments) {
			if p, other := protocolOf(a.At(0)), protocolOf(a.At(1)); p != nil && other != nil {
				p.AddProtocol(other)
			}
		}),
		"protocol_addMethodDescription": Known(0, 1, 3, 4).Does(func(_ *Machine, a Arguments) {
			if p := protocolOf(a.At(0)); p != nil {
				p.AddMethod(model.ProtocolMethod{Sel: model.Selector{Side: sideOf(a.At(4)), Name: a.Sel(1)}, Optional: IsNull(a.At(3)), Signature: model.Signature(a.Text(2))})
			}
		}),

		"class_conformsToProtocol": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.conforms(a.Class(0), protocolOf(a.At(1)), false) }),
		"class_copyProtocolList":   copyList("class_copyProtocolList", (*Class).Protocols),
		"class_addProtocol": Known(0, 1).Gives(func(_ *Machine, a Arguments) Value {
			return Boolean(a.Class(0) != nil && protocolOf(a.At(1)) != nil && a.Class(0).AddProtocol(protocolOf(a.At(1))))
		}),
	})
}
