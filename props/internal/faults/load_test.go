package faults

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

const callLoad = "rt.host.Call(l.Imp, l.Class, model.Load.Name, nil)"

var loadFaults = []fault{{
	name: "subclass-loads-first", what: "A subclass does not pull its superclass's +load forward.",
	caughtBy: by("superclass-first"),
	patches:  []patch{{"rt.scheduleClassLoad(c.Superclass, listed, start)", ""}},
}, {
	name: "superclass-loads-again", what: "A superclass loads once more for each subclass.",
	caughtBy: by("load-exactly-once"),
	patches:  []patch{{"c.scheduled = true", ""}},
}, {
	name: "category-load-never-runs", what: "A category's +load never runs.", seenIn: "libobjc2, ObjFW",
	caughtBy: by("load-exactly-once", "swizzle-in-load-is-not-hidden"),
	rewrite: func(p *model.Program) {
		for d := range p.Defs() {
			d.Methods = slices.DeleteFunc(d.Methods, func(m model.Method) bool { return d.IsCategory() && m.Sel == model.Load })
		}
	},
}, {
	name: "categories-load-first", what: "Categories load before classes.",
	caughtBy: by("classes-before-categories", "category-follows-its-class"),
	patches:  []patch{before("for rt.loadableClasses != nil {", "rt.callLoads(&rt.loadableCategories)")},
}, {
	name: "files-go-backward", what: "Compile order is read from its end.",
	caughtBy: by("classes-load-in-compile-order", "categories-load-in-compile-order", "last-category-initialize-wins"),
	rewrite: func(p *model.Program) {
		for _, img := range p.Images {
			slices.Reverse(img.Files)
		}
	},
}, {
	name: "every-class-pulls", what: "A class without +load pulls its superclass forward too.",
	caughtBy: by("classes-load-in-compile-order"),
	patches:  []patch{{"case def.Class == nil || def.load == nil:", "case def.Class == nil || def.load == nil && def.IsCategory:"}},
}, {
	name: "load-is-inherited", what: "A class without +load runs its superclass's.",
	caughtBy: by("load-is-not-inherited"),
	patches:  []patch{before("rt.classes[name] = c\n\trt.attachMethods", "if c.load == nil && super != nil { c.load, def.load = super.load, super.load }")},
}, {
	name: "load-initializes", what: "A class gets +initialize before its +load.",
	caughtBy: by("load-is-called-directly"),
	patches:  []patch{before(callLoad, "rt.Initialize(l.Class)")},
}, {
	name: "load-is-looked-up", what: "+load is found as a message's method is, so a category hides it.",
	caughtBy: by("load-is-called-directly"),
	patches:  []patch{before(callLoad, "l.Imp = l.Class.ISA.GetMethod(model.Load.Name).Imp")},
}, {
	name: "load-by-hand-is-ignored", what: "A +load that the program sends does nothing.",
	caughtBy: by("load-by-hand-is-a-message"),
	rewrite: func(p *model.Program) {
		*p = p.Without(func(s model.Stmt) bool { send, ok := s.(model.Send); return ok && send.Sel == model.Load })
	},
}, {
	name: "constructors-run-first", what: "An image's constructors run before its +loads.",
	caughtBy: by("constructors-follow-loads"),
	patches:  []patch{{"rt.loadImage(img)\n\trt.callConstructors(img)", "rt.callConstructors(img); rt.loadImage(img)"}},
}, {
	name: "load-is-read-late", what: "A +load's implementation is read when it is called, and not when it is queued.",
	caughtBy: by("load-is-called-directly"),
	patches:  []patch{before(callLoad, "l.Imp = l.Entry.Imp")},
}}
