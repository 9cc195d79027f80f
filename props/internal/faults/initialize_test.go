package faults

const (
	lookUpByAPI          = "m := lookUp(rt, c, sel)"
	initializeSuperclass = "rt.initializeFor(c.Superclass, used)"
	initializeReceiver   = "step := rt.host.LogMessage(start, self, sel, args)"
	sendInitialize       = "rt.Send(c.ISA, c, model.Initialize.Name, nil)"
)

var initializeFaults = []fault{{
	name: "subclass-initializes-first", what: "A subclass gets +initialize before its superclass.",
	caughtBy: by("superclass-first"),
	patches:  []patch{{initializeSuperclass, "if c.initializer == nil { defer func() { if r := recover(); r != nil { panic(r) }; rt.Initialize(c.Superclass) }() }"}},
}, {
	name: "superclass-is-not-initialized", what: "A message to a subclass leaves its superclass uninitialized.",
	caughtBy: by("initialize-before-first-message"),
	patches:  []patch{{initializeSuperclass, ""}},
}, {
	name: "initialize-is-eager", what: "The executable's classes are all initialized before main.",
	caughtBy: by("initialize-only-on-demand"),
	patches: []patch{after("rt.startImages(executable)",
		"for _, def := range executable.Definitions { if def.Class != nil { rt.Initialize(def.Class) } }")},
}, {
	name: "instances-initialize-again", what: "The first message to an instance sends +initialize once more.",
	caughtBy: by("initialize-once"),
	patches: []patch{field("Class", "used bool"), after(initializeReceiver,
		"if start == start.NonMeta && !start.used { start.used = true; rt.Send(start.ISA, start, \"initialize\", nil) }")},
}, {
	name: "initialize-is-not-inherited", what: "A class without +initialize runs none.", seenIn: "libobjc2, ObjFW",
	caughtBy: by("initialize-is-inherited"),
	patches:  []patch{before(sendInitialize, "if c.ISA.GetMethodNoSuper(model.Initialize.Name) == nil { return }")},
}, {
	name: "every-initialize-runs", what: "The +initializes that a category hides run after it.",
	caughtBy: by("last-category-initialize-wins"),
	patches: []patch{after(sendInitialize,
		"for m := c.ISA.GetMethod(model.Initialize.Name).Hides; m != nil; m = m.Hides { rt.host.Call(m.Imp, c, model.Initialize.Name, nil) }")},
}, {
	name: "no-initialize-during-load", what: "A message from a +load initializes nothing.",
	caughtBy: by("message-from-load-initializes"),
	patches:  []patch{after("func (rt *Runtime) initializeFor(c, used *Class) {", "if rt.loading { return }")},
}, {
	name: "initialize-lock-is-not-recursive", what: "A message to a class from inside its +initialize hangs.",
	caughtBy: by("initialize-cycle-ends", "dies-only-for-cause"),
	patches: []patch{after(initializeReceiver,
		`if c := start.NonMeta; c.initializer == rt.host.CurrentThread() && !c.initialized && sel != "initialize" { rt.host.Hang() }`),
		after("type Host interface {", "Hang()"), after("func (rt *Machine) Exit() { panic(exit{}) }\n", "func (rt *Machine) Hang() { rt.DieOf(model.Deadlock) }")},
}, {
	name: "initialize-by-hand-only-initializes", what: "A +initialize that the program sends does not run again.",
	caughtBy: by("initialize-by-hand-runs-again"),
	patches:  []patch{before("if sel.Side == model.ClassSide {\n\t\trt.Send(c, sel.Name)", "if sel == model.Initialize { rt.Initialize(c); return }")},
}, {
	name: "lookup-always-initializes", what: "class_getInstanceMethod initializes the class even if it finds the method.",
	caughtBy: by("only-failed-lookup-initializes"),
	patches:  []patch{before(lookUpByAPI, "rt.Initialize(c.NonMeta)")},
}, {
	name: "lookup-never-initializes", what: "class_getInstanceMethod does not initialize the class when it finds nothing.",
	caughtBy: by("only-failed-lookup-initializes"),
	patches:  []patch{{lookUpByAPI, "m := c.GetMethod(sel)"}},
}, {
	name: "self-test-passes-subclasses", what: "A test of self is true of subclasses too.",
	caughtBy: by("self-test-guards-body"),
	patches:  []patch{{"f.receiver() == Value(c)", "rt.ClassOf(f.receiver()).Side == model.ClassSide"}},
}, {
	name: "once-forgets", what: "A dispatch_once runs again once it has finished.",
	caughtBy: by("once-runs-once", "once-protects-swizzle"),
	patches:  []patch{{"token.Value = Number(-1)", ""}},
}, {
	name: "super-initializes-the-receiver", what: "A message to super initializes the receiver's class.",
	caughtBy: by("initialize-only-on-demand"),
	patches:  []patch{before("return rt.Send(start, self, sel, args)", "if c, ok := self.(*Class); ok { rt.Initialize(c.NonMeta) }")},
}}
