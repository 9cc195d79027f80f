package faults

import "github.com/objcspec/objcspec/gen"

var freeForm = gen.Options{With: gen.FreeForm}

// writtenChains have function and block hooks.
var writtenChains = gen.Options{Always: gen.BlockHooks, With: gen.FunctionHooks}

const (
	addingMethod    = "func (rt *Runtime) AddMethod(c *Class, sel string, imp Imp) bool {"
	changingClass   = "old, h.ISA = h.ISA, c"
	askingResolver  = "rt.resolveMethod(c, sel)\n"
	askingForTarget = `if target := p.sendIfItResponds(self, "forwardingTargetForSelector:"`
	rootNew         = `return rt.Send(rt.Send(self, "alloc"), "init") `
	copyingBlock    = "code := *b.Code"
)

var callFaults = []fault{{
	name: "add-replaces-own-method", what: "class_addMethod overwrites a method that the class has.",
	caughtBy: by("add-method-keeps-own-method"), options: freeForm,
	patches: []patch{before("return own.Imp == nil", "rt.SetImplementation(own, imp)")},
}, {
	name: "add-refuses-inherited", what: "class_addMethod fails if a superclass has the method.",
	caughtBy: by("add-method-keeps-own-method"), options: freeForm,
	patches: []patch{after(addingMethod, `if m := c.GetMethod(sel); m != nil && m.Class.Superclass != nil { return false }`)},
}, {
	name: "replace-returns-inherited", what: "class_replaceMethod returns the inherited implementation when it adds.",
	caughtBy: by("replace-returns-null-if-it-adds"), options: freeForm,
	patches: []patch{{"rt.addEntry(c, sel, imp)\n\treturn nil", "defer rt.addEntry(c, sel, imp); return c.GetMethod(sel).Implementation()"}},
}, {
	name: "added-method-misses-cache", what: "A method that is added does not cover an inherited one that was sent before.",
	caughtBy: by("calls-take-effect-at-once"), options: freeForm,
	patches: append(methodCache("true"),
		after(settingEntry, "clear(rt.cache)"), after(exchange, "clear(rt.cache)"),
		after("rt.readClasses(batch)", "clear(rt.cache)")),
}, {
	name: "exchange-initializes", what: "method_exchangeImplementations initializes the class.",
	caughtBy: by("hooking-initializes-nothing"), options: freeForm,
	patches: []patch{before("a.Imp, b.Imp = b.Imp, a.Imp", "rt.Initialize(a.Class.NonMeta)")},
}, {
	name: "registering-initializes", what: "objc_registerClassPair initializes the new class.",
	caughtBy: by("hooking-initializes-nothing"), options: freeForm,
	patches: []patch{after("rt.host.LogNewClass(c)", "rt.Initialize(c)")},
}, {
	name: "blocks-share-a-trampoline", what: "Each block that becomes an implementation takes the place of the one before.",
	caughtBy: by("swizzle-chains-compose"), options: writtenChains,
	patches: []patch{field("Machine", "trampoline Code"), after(copyingBlock, "if rt.trampoline = code; true { return &rt.trampoline }")},
}, {
	name: "function-hook-is-not-saved", what: "Setting a method that holds a function or a block returns the method as written.",
	caughtBy: by("swizzle-chains-compose"), options: writtenChains,
	patches: []patch{field("Method", "written Imp"), after("old, m.Imp = m.Imp, imp",
		"if old != nil && old.(interface{ IsMethod() bool }).IsMethod() { m.written = old } else if m.written != nil { old = m.written }"),
		after("func (*Code) IsImp() {}\n", "func (c *Code) IsMethod() bool { return c.Name.IsMethod() }")},
}, {
	name: "block-captures-nothing", what: "A block that becomes an implementation loses what it captured.",
	caughtBy: by("new-hooks-wrap-the-old-method"), options: freeForm,
	patches: []patch{after(copyingBlock, "code.captured = nil")},
}, {
	name: "set-class-does-not-initialize", what: "object_setClass leaves the new class uninitialized.",
	caughtBy: by("set-class-changes-one-object"), options: freeForm,
	patches: []patch{{"rt.Initialize(c.NonMeta)\n\trt.host.LogSetClass", "rt.host.LogSetClass"}},
}, {
	name: "set-class-changes-the-class", what: "object_setClass changes what every object of the old class does.",
	caughtBy: by("set-class-changes-one-object"), options: freeForm,
	patches: []patch{after(changingClass, "if c.Superclass == old { for m := range c.Methods() { old.Prepend(m.Sel, m.Imp) } }")},
}, {
	name: "disguised-class-is-refused", what: "An object whose new class overrides -class keeps its old one.",
	caughtBy: by("set-class-changes-one-object"), options: freeForm,
	patches: []patch{after(changingClass, `if c.GetMethodNoSuper("class") != nil { h.ISA = old }`)},
}, {
	name: "null-replaces-a-method", what: "method_setImplementation accepts null.",
	caughtBy: by("null-arguments-do-nothing"), options: freeForm,
	patches: []patch{{"if m == nil || imp == nil {", "if m == nil {"}},
}}

var messageFaults = []fault{{
	name: "resolver-is-believed", what: "A lookup does not look again after the resolver has said NO.",
	caughtBy: by("failed-lookup-asks-resolver"), options: freeForm,
	patches: []patch{before(askingResolver,
		`if c == c.NonMeta && rt.host.IsNull(rt.Send(c.ISA, c, "resolveInstanceMethod:", []Value{Selector(sel)})) { return nil }`),
		after("type Host interface {", "IsNull(Value) bool"), after("type exit struct{}", "func (*Machine) IsNull(v Value) bool { return IsNull(v) }")},
}, {
	name: "only-messages-resolve", what: "class_getInstanceMethod and class_respondsToSelector ask no resolver.",
	caughtBy: by("failed-lookup-asks-resolver"), options: freeForm,
	patches: []patch{{lookUpByAPI, "m := c.GetMethod(sel)"}},
}, {
	name: "add-asks-resolver", what: "class_addMethod asks the resolver first.",
	caughtBy: by("failed-lookup-asks-resolver"), options: freeForm,
	patches: []patch{after(addingMethod, "if c != nil && c == c.NonMeta && !rt.resolving { rt.resolving = true; rt.lookUpOrResolve(c, sel); rt.resolving = false }"),
		field("Runtime", "resolving bool")},
}, {
	name: "class-resolver-is-not-asked", what: "A missing class method is not offered to resolveClassMethod:.",
	caughtBy: by("failed-lookup-asks-resolver"), options: freeForm,
	patches: []patch{{`rt.askResolver(c.NonMeta, "resolveClassMethod:", sel)`, ""}},
}, {
	name: "signature-comes-first", what: "Forwarding asks for a signature before it asks for a target.",
	caughtBy: by("forwarding-goes-in-order"), options: freeForm,
	patches: []patch{before(askingForTarget, `p.rt.Send(self, "methodSignatureForSelector:", selector(sel))`)},
}, {
	name: "refusal-is-not-sent", what: "A message without a signature ends the program before doesNotRecognizeSelector: is sent.",
	caughtBy: by("forwarding-goes-in-order"), options: freeForm,
	patches: []patch{{`p.sendIfItResponds(self, "doesNotRecognizeSelector:", selector(sel))`, ""}},
}, {
	name: "new-skips-alloc", what: "+new calls allocWithZone: without sending alloc.",
	caughtBy: by("new-sends-alloc-then-init"), options: freeForm,
	patches: []patch{{rootNew, `return rt.Send(rt.Send(self, "allocWithZone:", nil), "init") `}},
}, {
	name: "new-ignores-init", what: "+new returns what alloc gave, whatever init returns.",
	caughtBy: by("new-sends-alloc-then-init"), options: freeForm,
	patches: []patch{{rootNew, `o := rt.Send(self, "alloc"); rt.Send(o, "init"); return o `}},
}, {
	name: "missing-method-is-null", what: "class_getMethodImplementation gives null for a missing method.",
	caughtBy: by("missing-method-is-forwarded"), options: freeForm,
	patches: []patch{{"return msgForward", "return nil"}},
}, {
	name: "metaclass-has-no-second-try", what: "A missing class method is offered only to resolveClassMethod:.",
	caughtBy: by("class-method-is-resolved-twice"), options: freeForm,
	patches: []patch{{"if c.GetMethod(sel).Implementation() != nil {", "if true {"}},
}, {
	name: "failure-is-kept", what: "A class that has missed a method never finds it.",
	caughtBy: by("failure-is-forgotten-on-a-change"), options: freeForm,
	patches: []patch{after("func (rt *Runtime) flushCaches(c *Class) {", "if c != nil { delete(rt.failures, failure{c, c.lastCached}); return }"),
		after("func (rt *Runtime) lookUpTryCache(c *Class, sel string) *Method {", "if rt.failures[failure{c, sel}] { return nil }")},
}, {
	name: "target-loses-the-arguments", what: "A forwarding target gets the message without its arguments.",
	caughtBy: by("forwarding-goes-in-order"), options: freeForm,
	patches: []patch{{"rt.Send(target, sel, args...)", "rt.Send(target, sel)"}},
}, {
	name: "forwarding-to-self-goes-round", what: "A receiver that names itself as the target is sent the message again, for ever.",
	caughtBy: by("forwarding-goes-in-order"), options: freeForm,
	patches: []patch{{"!eval.IsNull(target) && target != self", "!eval.IsNull(target)"}},
}}
