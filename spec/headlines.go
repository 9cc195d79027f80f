package spec

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var superclassFirst = Invariant[*Launch]{
	Rule{
		Name:         "superclass-first",
		Sentence:     "The runtime begins a superclass's +load before its subclass's, and likewise its +initialize.",
		Precondition: "A class's +load or +initialize runs, and a superclass has one too.",
		Standing:     Documented,
		Source:       loadReference + "; " + initializeReference + "; " + inRuntime("schedule_class_load"),
	},
	func(l *Launch, v *Verdict) {
		for _, load := range l.Loads {
			above := load.Method.Class.Above(func(c *Class) bool { return c.Load != nil && !c.Load.runUnclear && !c.Load.hasTwin })
			if above != nil && !load.Method.InCategory {
				v.Expect(above.Load.Run.Before(load), "%v began before %v of its superclass", load, above.Load)
			}
		}
		for _, init := range l.Initializes {
			above := init.Receiver.Above(func(c *Class) bool { return c.Initialized != nil })
			if above != nil && !l.movesClasses {
				v.Expect(above.Initialized.Before(init), "%v began before %v of its superclass", init, above.Initialized)
			}
		}
	},
}

var classesBeforeCategories = Invariant[*Launch]{
	Rule{
		Name:          "classes-before-categories",
		Sentence:      "Within an image, every class's +load begins before any category's.",
		Precondition:  "A class's +load and a category's run in one image.",
		Standing:      Observed,
		Source:        inObjc4("objc-loadmethod.mm", "call_load_methods") + "; Apple promises only that a category follows its own class",
		Needs:         feature.Categories,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for earlier, later := range l.InSameImage(l.Loads, nil) {
			if earlier.Method.InCategory != later.Method.InCategory {
				v.Expect(later.Method.InCategory, "a category's %v began before the class's %v in the same image", earlier, later)
			}
		}
	},
}

var loadExactlyOnce = Invariant[*Launch]{
	Rule{
		Name:         "load-exactly-once",
		Sentence:     "The runtime calls every +load of a started image exactly once, used or not: before main, or during a dlopen.",
		Precondition: "A +load is defined, and the program lives until it is due.",
		Standing:     Observed,
		Source:       inRuntime("load_images") + "; " + loadReference + " says neither once nor before main",
	},
	func(l *Launch, v *Verdict) {
		for _, load := range l.Loads {
			if load.Receiver == load.Method.Class {
				l.expectFirstAndInTime(v, load)
			}
		}
		for _, m := range l.Methods {
			if m.Sel == model.Load {
				l.expectRun(v, m)
			}
		}
	},
}

var lastCategoryInitializeWins = Invariant[*Launch]{
	Rule{
		Name:         "last-category-initialize-wins",
		Sentence:     "The +initialize of an image's last-compiled category runs, and neither the class's nor an earlier category's does.",
		Precondition: "A class is initialized, one image has two versions of its +initialize, and no swizzle can have touched that selector.",
		Standing:     Observed,
		Source:       inRuntime("attachCategories") + "; Apple does not promise which category wins",
		Needs:        feature.Categories,
		BrokenByLD64: true,
	},
	func(l *Launch, v *Verdict) {
		for _, init := range l.Initializes {
			if init.LookedUp() && init.Method.HasRivals {
				last := init.Method.LastCompiled
				v.Expect(init.Method == last, "%v ran, although %v hides it", init, last)
			}
		}
	},
}

var swizzleChainsCompose = Invariant[*Launch]{
	Rule{
		Name: "swizzle-chains-compose",
		Sentence: "Hooks that call the original run newest first, once each, and end in the method that was hooked, " +
			"for chains of any length.",
		Precondition:  "A message meets a method entry that the program has changed.",
		Standing:      Observed,
		Source:        inRuntime("method_exchangeImplementations", "method_setImplementation", "class_replaceMethod"),
		Needs:         feature.Categories | feature.Swizzles,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for _, c := range l.changes {
			expectHandedOn(v, c)
		}
		// After an exchange, a hook calls the original by such a message too.
		for _, call := range l.hookedCalls {
			if call.met.newest != nil {
				v.Expect(call.Impl == call.met.impl(), "%v ran where %v was next in the chain", call.Call, call.met.code())
			}
		}
		for _, send := range l.Sends {
			if send.sel.lastChange != nil {
				l.expectNextRunsOnce(v, send)
			}
		}
	},
}
