package faults

import "github.com/objcspec/objcspec/gen"

var lifetimes = gen.Options{With: gen.Lifetimes | gen.FunctionHooks}

const sendDealloc = `rt.Send(h.ISA, o, "dealloc", nil)`

var lifeFaults = []fault{{
	name: "dealloc-runs-twice", what: "The last release sends -dealloc twice.",
	caughtBy: by("last-release-deallocates"), options: lifetimes,
	patches: []patch{after(sendDealloc, "h.Freed = false; "+sendDealloc)},
}, {
	name: "dealloc-skips-super", what: "A -dealloc under ARC does not call its superclass's.",
	caughtBy: by("dealloc-runs-subclass-first"), options: lifetimes,
	patches: []patch{{`rt.sendSuper(code, f.self, "dealloc")`, ""}},
}, {
	name: "dealloc-is-called-as-compiled", what: "The last release calls -dealloc as it was compiled, whatever has hooked it.",
	caughtBy: by("hooks-on-dealloc-compose"), options: lifetimes,
	patches: []patch{field("Method", "compiled Imp"), before(settingEntry, "if m.compiled == nil { m.compiled = m.Imp }"),
		before(sendDealloc, `if m := h.ISA.GetMethod("dealloc"); m != nil && m.compiled != nil { rt.host.Call(m.compiled, o, "dealloc", nil); return }`)},
}, {
	name: "associations-go-first", what: "A dying object releases its associations before its instance variables.",
	caughtBy: by("dealloc-sees-a-whole-object"), options: lifetimes,
	patches: []patch{before("rt.cxxDestruct(o)", "rt.RemoveAssociatedObjects(o)")},
}, {
	name: "weak-is-cleared-last", what: "A weak reference reads its object until the memory is freed.",
	caughtBy: by("weak-is-nil-once-dying"), options: lifetimes,
	patches: []patch{{"ok && o.header().IsDeallocating()", "ok && o.header().Freed"}},
}, {
	name: "association-releases-first", what: "An association releases its old value before it retains the new.",
	caughtBy: by("store-retains-before-it-releases"), options: lifetimes,
	patches: []patch{before("added := association{key,", "if v != nil { rt.SetAssociatedObject(owner, key, nil, policy) }")},
}, {
	name: "associations-ignore-keys", what: "An object has one association, whatever the key.",
	caughtBy: by("associations-go-by-key"), options: lifetimes,
	patches: []patch{{"return a.key == key", "return true"}},
}, {
	name: "pool-drains-oldest-first", what: "A pool releases its oldest object first.",
	caughtBy: by("pool-drains-newest-first"), options: lifetimes,
	patches: []patch{before("for len(p.objects) > token {", "for i, j := token, len(p.objects)-1; i < j; i, j = i+1, j-1 { p.objects[i], p.objects[j] = p.objects[j], p.objects[i] }")},
}, {
	name: "block-leaks-its-captures", what: "A block that dies keeps what it captured.",
	caughtBy: by("block-owns-its-captures"), options: lifetimes,
	patches: []patch{{"rt.releaseCaptured(v.Code)", ""}},
}, {
	name: "custom-counting-is-not-inherited", what: "An override of -retain or -release counts only for its own class.",
	caughtBy: by("overridden-retain-is-sent"), options: lifetimes,
	patches: []patch{after("func (c *Class) HasCustomRR() bool {", "if c != nil { return c.customRR }")},
}, {
	name: "weak-store-does-not-initialize", what: "A weak reference to a class leaves it uninitialized.",
	caughtBy: by("keeping-a-class-initializes-it"), options: lifetimes,
	patches: []patch{after("func (rt *Runtime) StoreWeak(v Value) {", "if _, isClass := v.(*Class); isClass { return }")},
}}

var exceptions = gen.Options{With: gen.Exceptions}

var exceptionFaults = []fault{{
	name: "catch-needs-the-exact-class", what: "A @catch passes over the subclasses of the class that it names.",
	caughtBy: by("first-matching-catch-wins"), options: exceptions,
	patches: []patch{{"return thrown.IsSubclassOf(caught)", "return thrown == caught"}},
}, {
	name: "return-skips-finally", what: "A return or a break leaves a @try without its @finally.",
	caughtBy: by("finally-runs-once"), options: exceptions,
	patches: []patch{before("if instead := rt.execute(s.Finally, f);", "if pending == nil && ended != normally { return ended }")},
}, {
	name: "exception-keeps-the-lock", what: "An exception leaves @synchronized locked.",
	caughtBy: by("synchronized-always-unlocks"), options: exceptions,
	patches: []patch{{"rt.cleanUpTo(handlers[len(handlers)-1].cleanups)", "rt.Current.cleanups = rt.Current.cleanups[:handlers[len(handlers)-1].cleanups]"}},
}, {
	name: "initialize-is-retried", what: "A +initialize that throws is sent again.",
	caughtBy: by("initialize-that-throws-is-done"), options: exceptions,
	patches: []patch{{"defer rt.finishInitializing(c)", "defer func() { rt.finishInitializing(c); if r := recover(); r != nil { c.initialized, c.initializer = false, nil; panic(r) } }()"}},
}}
