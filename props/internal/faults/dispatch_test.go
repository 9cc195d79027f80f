package faults

const (
	lookUpForMessage = "m := rt.lookUpTryCache(start, sel)"
	settingEntry     = "rt.host.LogChange(m, old, false)"
	addingEntry      = "rt.host.LogChange(c.Prepend(sel, imp), inherited, true)"
	exchange         = "a.Imp, b.Imp = b.Imp, a.Imp"
)

// methodCache gives the runtime the cache that the reference does without.
// Nothing empties it unless a further patch does.
func methodCache(only string) []patch {
	return []patch{
		field("Runtime", "cache map[*Class]map[string]Imp"),
		after("rt.classes[model.Root] = root", "rt.cache = map[*Class]map[string]Imp{}"),
		after(lookUpForMessage, `if m != nil && `+only+` {
			if rt.cache[start] == nil { rt.cache[start] = map[string]Imp{} }
			if rt.cache[start][sel] == nil { rt.cache[start][sel] = m.Imp }
			m = &Method{Class: m.Class, Sel: sel, Imp: rt.cache[start][sel]}
		}`),
	}
}

var categoryFaults = []fault{{
	name: "class-beats-category", what: "A class's own method answers in place of its category's.", seenIn: "libobjc2",
	caughtBy: by("last-category-wins", "last-category-initialize-wins"),
	patches: []patch{after(lookUpForMessage,
		`for own := m; own != nil; own = own.Hides { if own.ofClass { m = own } }`),
		field("Method", "ofClass bool"), after("c.Holder(m.Side).attach(m)", "m.ofClass = !def.IsCategory")},
}, {
	name: "categories-attach-backward", what: "An image's categories attach from the last compiled to the first.",
	caughtBy: by("last-category-initialize-wins", "last-category-wins"),
	patches: []patch{{"def := &img.Definitions[i]\n\t\tif !def.IsCategory {\n\t\t\tcontinue",
		"def := &img.Definitions[len(img.Definitions)-1-i]\nif !def.IsCategory { continue"}},
}, {
	name: "category-replaces-entry", what: "A category overwrites the entry that it should hide.",
	caughtBy: by("method-list-keeps-every-version"),
	patches:  []patch{{"m.Class, m.Hides = c, c.GetMethodNoSuper(m.Sel)", "m.Class = c"}},
}, {
	name: "lookup-skips-to-the-top", what: "Lookup takes the farthest superclass's method, not the nearest's.",
	caughtBy: by("lookup-climbs-superclasses"),
	patches: []patch{before("if m := c.GetMethodNoSuper(sel); m != nil {",
		"if m := c.Superclass.GetMethod(sel); m != nil && m.Class.Name != model.Root { return m }")},
}, {
	name: "super-is-dynamic", what: "super starts above the receiver's class, not above the method's.",
	caughtBy: by("lookup-climbs-superclasses"),
	patches: []patch{before("return rt.SendSuper(from.class.",
		"if c := rt.ClassOf(self); c == nil || c.NonMeta.Superclass == nil { return nil } else { from = &Code{Name: from.Name, class: c.NonMeta} }")},
}, {
	name: "unrecognized-is-ignored", what: "A message that finds no method does nothing.",
	caughtBy: by("dies-only-for-cause"),
	patches:  []patch{{"result = rt.host.Forward(start, self, sel, args)", ""}},
}, {
	name: "class-lookup-stops-short", what: "Lookup for a class never reaches NSObject's instance methods.",
	caughtBy: by("dies-only-for-cause"),
	patches:  []patch{after(lookUpForMessage, "if m != nil && m.Side != start.Side { m = nil }")},
}}

var swizzleFaults = []fault{{
	name: "api-prefers-class", what: "Lookup by API finds the class's own method, while messages find its category's.", seenIn: "ObjFW",
	caughtBy: by("swizzle-chains-compose"),
	patches:  []patch{after(lookUpByAPI, "for m != nil && m.Hides != nil { m = m.Hides }")},
}, {
	name: "class-method-exchange-is-cached", what: "An exchange of class methods has no effect once they were sent.", seenIn: "libobjc2",
	caughtBy: by("swizzle-takes-effect-at-once"),
	patches: append(methodCache("start != start.NonMeta"),
		after(settingEntry, "clear(rt.cache)"), after(addingEntry, "clear(rt.cache)"),
		after("rt.readClasses(batch)", "clear(rt.cache)")),
}, {
	name: "exchange-goes-one-way", what: "An exchange installs the hook, and does not give it the old implementation.",
	caughtBy: by("swizzle-chains-compose"),
	patches:  []patch{{exchange, "a.Imp = b.Imp"}},
}, {
	name: "exchange-is-idempotent", what: "The same exchange made again is ignored.",
	caughtBy: by("exchange-twice-undoes-itself"),
	patches:  []patch{field("Method", "partner *Method"), before(exchange, "if a.partner == b { return }; a.partner = b")},
}, {
	name: "set-returns-the-first", what: "method_setImplementation returns the method as written, so older hooks drop out.",
	caughtBy: by("swizzle-chains-compose"),
	patches:  []patch{field("Method", "first Imp"), {"old, m.Imp = m.Imp, imp", "if m.first == nil { m.first = m.Imp }; old, m.Imp = m.first, imp"}},
}, {
	name: "replace-reaches-superclass", what: "class_replaceMethod changes an inherited method in the superclass.",
	caughtBy: by("swizzle-takes-effect-at-once"),
	patches: []patch{after("func (rt *Runtime) ReplaceMethod(c *Class, sel string, imp Imp) Imp {",
		"if m := c.GetMethod(sel); m != nil { return rt.SetImplementation(m, imp) }")},
}, {
	name: "original-changes-cmd", what: "A saved implementation is called with the hook's selector.",
	caughtBy: by("swizzle-chains-compose"),
	patches:  []patch{{"f.receiver(), Selector(f.cmd))", "f.receiver(), Selector(hook))"}},
}}
