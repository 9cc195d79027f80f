package spec

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var swizzleTakesEffectAtOnce = Invariant[*Launch]{
	Rule{
		Name: "swizzle-takes-effect-at-once",
		Sentence: "From the moment of a swizzle its hook answers, whatever was sent before: the method cache is invisible. " +
			"It answers for the class whose entry was changed, for the subclasses that inherit that entry, and for no other.",
		Precondition:  "A message is sent after the program has changed an entry for its selector, in whichever class.",
		Standing:      Observed,
		Source:        inRuntime("flushCaches") + "; Apple's headers do not say when a change takes effect",
		Needs:         feature.Swizzles,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for _, call := range l.hookedCalls {
			if due := call.met.impl(); call.met.newest != nil {
				v.Expect(call.Impl == due, "%v ran in place of %v, after %v", call.Call, call.met.code(), call.met.newest)
			} else {
				v.Expect(call.Impl == due, "%v ran in place of %v, although no change had reached that", call.Call, call.met.code())
			}
		}
	},
}

var exchangeTwiceUndoesItself = Invariant[*Launch]{
	Rule{
		Name:          "exchange-twice-undoes-itself",
		Sentence:      "The same exchange made twice leaves the method as it was before.",
		Precondition:  "A message meets an entry whose last two changes exchanged it with the same other entry.",
		Standing:      Documented,
		Source:        inObjc4("runtime.h", "method_exchangeImplementations"),
		Needs:         feature.Categories | feature.Swizzles,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for _, call := range l.hookedCalls {
			second := call.met.newest
			if second == nil || second.partner == nil {
				continue
			}
			first := second.displaced.newest
			if first != nil && first.entry == second.entry && first.partner != nil && second.partner.displaced.newest == first.partner &&
				first.partner.entry == second.partner.entry && first.displaced.prints() {
				v.Expect(call.Impl == first.displaced.impl(), "%v ran in place of %v, although %v was made twice", call.Call, first.displaced.code(), first)
			}
		}
	},
}

var onceProtectsSwizzle = Invariant[*Launch]{
	Rule{
		Name:          "once-protects-swizzle",
		Sentence:      "A swizzle inside dispatch_once stays in force when its method runs again, as a +load sent by hand does.",
		Precondition:  "A method that swizzles only inside a dispatch_once runs twice, and then a message meets what it changed.",
		Standing:      Documented,
		Source:        onceManual,
		Needs:         feature.Categories | feature.Swizzles | feature.Guards,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for _, call := range l.hookedCalls {
			newest := call.met.newest
			if newest == nil || newest.in == nil || newest.in.Method == nil {
				continue
			}
			if newest.in.isSpent() {
				v.Expect(false, "%v ran after %v, whose dispatch_once had run before in %v", call.Call, newest, newest.in.spentBy)
			} else if again := newest.in.Method.secondCall; again != nil && again.isSpent() && again.spentBy == newest.in && again.End <= call.Line {
				v.Expect(call.Impl == call.met.impl(), "%v ran in place of %v, after %v ran again", call.Call, call.met.code(), again)
			}
		}
	},
}

// isSpent reports whether all of a call's swizzles stand in a dispatch_once that has run before.
func (c *Call) isSpent() bool { return c.spentBy != nil && !c.swizzlesAgain }

var swizzleInLoadIsNotHidden = Invariant[*Launch]{
	Rule{
		Name:         "swizzle-in-load-is-not-hidden",
		Sentence:     "No category can hide a swizzle that stands in a +load, as it can one in a +initialize.",
		Precondition: "A due +load has a swizzle, and its image has another +load for the same class.",
		Standing:     Observed,
		Source:       inObjc4("objc-loadmethod.mm", "call_class_loads", "call_category_loads"),
		Needs:        feature.Categories | feature.Swizzles | feature.CodeBeforeMain,
		CorollaryOf:  []string{"load-exactly-once"},
	},
	func(l *Launch, v *Verdict) {
		for _, m := range l.Methods {
			if m.Sel == model.Load && m.HasRivals && len(m.Body) > 0 && swizzles(&l.mentions) && l.reaches(m.Body, swizzles) {
				l.expectRun(v, m)
			}
		}
	},
}

func swizzles(m *model.Mentions) bool { return len(m.Swizzles) > 0 }
