package source

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// This file has what the compiler writes for a class: accessors, instance variables and the list of properties.

// isInherited reports whether a superclass has all the accessors of a property that is declared again.
func (p *parser) isInherited(super string, again *property) bool {
	covers := func(first *property) bool {
		return first != nil && first.name == again.name && (again.readonly || !first.readonly)
	}
	for _, c := range p.interfaces(super) {
		if covers(c.byName[again.name]) {
			return true
		}
		for _, adopted := range p.protocolsFrom(c.protocols...) {
			if slices.ContainsFunc(adopted.properties, covers) {
				return true
			}
		}
		super = cmp.Or(c.super, super)
	}
	isAccessor := func(name string) bool {
		m, found := system.Lookup(super, model.Minus(name))
		return found && m.Accessor
	}
	return super != model.Root && isAccessor(again.getter) && (again.readonly || isAccessor(again.setter))
}

func (in *implementation) declareIvar(class string, ivar field) {
	in.ivars[ivar.name] = &symbol{value: model.Member{Of: model.SelfVar, Name: ivar.name, Class: class}, typ: ivar.typ}
}

func (in *implementation) synthesize(property *property, ivar string) {
	in.ivarOf[property.name] = ivar
	if old := in.ivars[ivar]; old == nil || old.value.(model.Member).Class != in.def.Class {
		in.declareIvar(in.def.Class, field{ivar, property.typ})
	}
}

// propertyImplementations reads @synthesize or @dynamic.
func (p *parser) propertyImplementations() {
	if p.within == nil {
		p.fail()
	}
	isDynamic := p.is("@dynamic")
	p.at++
	p.skipParentheses()
	for more := true; more; more = p.accept(",") {
		name := p.word().text
		ivar := name
		if p.accept("=") {
			ivar = p.word().text
		}
		if isDynamic {
			p.within.ivarOf[name] = dynamicIvar
			continue
		}
		property := p.propertyToSynthesize(name)
		p.within.explicit = append(p.within.explicit, property)
		p.within.synthesize(property, ivar)
	}
	p.endStatement()
}

func (p *parser) propertyToSynthesize(name string) *property {
	if p.within.listed == nil {
		p.within.listed = map[string]*property{}
		for _, declared := range p.listedProperties(p.within) {
			p.within.listed[declared.name] = declared
		}
	}
	if found := p.within.listed[name]; found != nil {
		return found
	}
	found := p.property(p.within.def.Class, name)
	if found.typ.isUnknown() {
		return cmp.Or(p.declaredProperty(name), found)
	}
	return found
}

// listedProperties are in clang's order: those of extensions, the class's own, and those of its protocols.
func (p *parser) listedProperties(in *implementation) (listed []*property) {
	seen := map[string]bool{}
	add := func(properties []*property) {
		for _, declared := range properties {
			if (in.def.IsCategory() || !declared.inCategory) && !seen[declared.name] {
				seen[declared.name], listed = true, append(listed, declared)
			}
		}
	}
	add(in.added)
	add(in.properties)
	for _, adopted := range p.protocolsFrom(in.def.Protocols...) {
		add(adopted.properties)
	}
	return listed
}

func (p *parser) synthesizeProperties(in *implementation) {
	explicit, written := map[string]bool{}, map[string]bool{}
	for _, declared := range in.explicit {
		explicit[declared.name] = true
	}
	for _, ivar := range in.declaredIvars {
		written[ivar.name] = true
	}
	for _, declared := range in.properties {
		hasAccessors := in.implements[model.Minus(declared.getter)] && (declared.readonly || in.implements[model.Minus(declared.setter)])
		if hasAccessors && !explicit[declared.name] && in.ivarOf[declared.name] != dynamicIvar {
			delete(in.ivarOf, declared.name)
		}
	}
	for _, declared := range p.listedProperties(in) {
		if !declared.direct {
			in.def.PropertyList = append(in.def.PropertyList, declared.listed(p.ownershipOfProperty(declared), in.ivarOf[declared.name]))
		}
	}
	if in.def.IsCategory() {
		return
	}
	var synthesized []field
	for _, declared := range slices.Concat(in.explicit, in.properties) {
		ivar := in.ivarOf[declared.name]
		if ivar == "" || ivar == dynamicIvar {
			continue
		}
		delete(in.ivarOf, declared.name)
		accessors := declared.synthesized(ivar)
		accessors.Ownership = p.ownershipOfProperty(declared)
		in.def.Properties = append(in.def.Properties, accessors)
		if !written[ivar] {
			synthesized = append(synthesized, field{ivar, declared.typ})
		}
	}
	// Clang packs those that it makes by their size. One that is not known is most likely a word.
	size := func(ivar field) int { return cmp.Or(ivar.typ.size(), longType.size()) }
	slices.SortStableFunc(synthesized, func(a, b field) int { return cmp.Compare(size(a), size(b)) })
	for _, ivar := range slices.Concat(in.declaredIvars, synthesized) {
		t := ivar.typ
		in.def.Ivars = append(in.def.Ivars, model.Ivar{Name: ivar.name, Type: t.kind, Ownership: p.ownershipOf(t), Encoding: t.ivarEncoding()})
	}
}
