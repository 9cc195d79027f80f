package faults

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

var imageFaults = []fault{{
	name: "image-starts-before-links", what: "An image loads before the libraries that it links.",
	caughtBy: by("links-start-first"),
	patches:  []patch{{"rt.loadImage(img)\n", ""}, after("img.started = true", "rt.loadImage(img)")},
}, {
	name: "links-go-backward", what: "Link order is read from its end.",
	caughtBy: by("links-start-first"),
	rewrite: func(p *model.Program) {
		for _, img := range p.Images {
			slices.Reverse(img.Links)
		}
	},
}, {
	name: "library-category-wins", what: "A library's category beats the executable's.",
	caughtBy: by("first-image-category-wins"),
	patches:  []patch{{"slices.Backward(batch)", "slices.All(batch)"}},
}, {
	name: "late-category-misses-subclasses", what: "A late category misses the subclasses that were messaged before.", seenIn: "libobjc2",
	caughtBy: by("late-category-takes-effect"),
	patches: append(methodCache("true"),
		after(settingEntry, "clear(rt.cache)"), after(addingEntry, "clear(rt.cache)"), after(exchange, "clear(rt.cache)"),
		before("def.Class = c\n", "delete(rt.cache, c); delete(rt.cache, c.ISA)")),
}, {
	name: "dlopen-starts-again", what: "Each dlopen of an image runs its +loads and constructors again.",
	caughtBy: by("load-exactly-once"),
	patches:  []patch{before("rt.mapImages(img)", "if rt.host.CurrentThread().(interface{ Depth() int }).Depth() == 1 && !rt.loading { img.started = false }")},
}, {
	name: "loading-is-reentered", what: "A dlopen inside a +load calls the new +loads at once.",
	caughtBy: by("loading-is-not-reentered"),
	patches:  []patch{{"rt.loading = true", ""}},
}, {
	name: "missing-class-appears", what: "A class of a missing library exists all the same.",
	caughtBy: by("missing-class-is-skipped"),
	rewrite: func(p *model.Program) {
		for i := range p.Images {
			p.Images[i].Missing = false
		}
	},
}, {
	name: "upward-link-starts-first", what: "An upward link starts like any other.",
	caughtBy: by("links-start-first"),
	patches:  []patch{{"slices.Contains(img.Upward, link)", "slices.Contains(img.Upward[:0], link)"}},
}}

const otherInitializer = "case c.initializer != nil:"

var threadFaults = []fault{{
	name: "threads-pass-initialize", what: "A thread does not wait for another's +initialize.",
	caughtBy: by("threads-wait-for-initialize"),
	patches:  []patch{after(otherInitializer, "if c.initializer != nil { return }")},
}, {
	name: "threads-race-to-initialize", what: "A thread that meets an unfinished +initialize runs it too.",
	caughtBy: by("initialize-once"),
	patches: []patch{field("Runtime", "racing []Thread"), {otherInitializer, "case c.initializer != nil && rt.isRacing():"},
		before("c.initializer = rt.host.CurrentThread()\n", "if c.initializer != nil { rt.racing = append(rt.racing, rt.host.CurrentThread()) }"),
		after("type recursiveLock struct{ holder Thread }", "func (rt *Runtime) isRacing() bool { for _, t := range rt.racing { if t == rt.host.CurrentThread() { return true } }; return false }")},
}, {
	name: "one-initialize-lock", what: "One lock serves the +initialize of every class.",
	caughtBy: by("threads-wait-only-for-cause"),
	patches: []patch{field("Runtime", "initializeLock recursiveLock"),
		{"rt.callInitialize(c)\n", "rt.withLock(&rt.initializeLock, model.WaitForOnce, func() { rt.callInitialize(c) })\n"}},
}, {
	name: "wait-returns-early", what: "A thread that waits is woken before the work is done.",
	caughtBy: by("waits-last-until-done"),
	patches:  []patch{{"t.until, t.deadline = until, Never", ""}},
}, {
	name: "launch-takes-no-lock", what: "A dlopen on another thread does not wait for running +loads or dlopens.",
	caughtBy: by("waits-last-until-done"),
	patches:  []patch{{"if l.holder != nil && l.holder != current {", "if false {"}},
}}
