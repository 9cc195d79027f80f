package faults

import "github.com/objcspec/objcspec/gen"

var reflection = gen.Options{With: gen.Reflection | gen.Subclasses}

var classFaults = []fault{{
	name: "class-list-initializes", what: "objc_copyClassList initializes every class.",
	caughtBy: by("reading-a-class-initializes-nothing"), options: reflection,
	patches: []patch{before("slices.Reverse(list)", "for _, c := range list { rt.Initialize(c) }")},
}, {
	name: "allocating-registers", what: "A pair can be found by name before it is registered.",
	caughtBy: by("class-pair-is-named-by-registering"), options: reflection,
	patches: []patch{before("c.constructing = true\n\treturn c", "rt.classes[name] = c")},
}, {
	name: "ivar-is-added-late", what: "class_addIvar works on a registered class.",
	caughtBy: by("ivars-are-added-before-registering"), options: reflection,
	patches: []patch{{"!c.constructing || c.ownIvar", "c.ownIvar"}},
}, {
	name: "disposed-name-stays", what: "A class that is disposed of keeps its name.",
	caughtBy: by("disposed-class-is-gone"), options: reflection,
	patches: []patch{{"delete(rt.classes, c.Name)", ""}},
}, {
	name: "duplicate-initializes-again", what: "A duplicate and its original each get +initialize.",
	caughtBy: by("duplicate-shares-the-metaclass"), options: reflection,
	patches: []patch{{"original.ISA, original.initialization,", "original.ISA, c.initialization,"}},
}, {
	name: "metaclass-stays-behind", what: "class_setSuperclass does not move the metaclass.",
	caughtBy: by("set-superclass-moves-both-sides"), options: reflection,
	patches: []patch{{"= c.Superclass, super, super.ISA", "= c.Superclass, super, c.ISA.Superclass"}},
}, {
	name: "conformance-is-inherited", what: "class_conformsToProtocol asks the superclasses too.",
	caughtBy: by("conformance-follows-protocols"), options: reflection,
	patches: []patch{{"return anyConforms(c.Protocols(), p)", "return anyConforms(c.Protocols(), p) || c.Superclass != nil && c.Superclass.ConformsTo(p)"}},
}, {
	name: "property-is-added-twice", what: "class_addProperty takes a name that the class inherits.",
	caughtBy: by("properties-are-inherited"), options: reflection,
	patches: []patch{{"if c.GetProperty(p.Name) != nil {", "if false {"}},
}, {
	name: "long-list-finds-the-hidden", what: "In a long method list, lookup finds the entry that a category hides.",
	caughtBy: by("method-list-has-every-method"), options: reflection,
	patches: []patch{{"if l.index[m.Sel] == nil {", "if true {"}},
}}
