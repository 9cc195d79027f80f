package spec

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// None of these depends on when the compiler ends an ordinary local, or on whether
// a returned object enters the pool.

var lastReleaseDeallocates = probeLaw(feature.Lifetimes, Rule{
	Name:     "last-release-deallocates",
	Sentence: "The last release of an object sends it -dealloc, at once and only once. A cycle that nothing breaks never dies.",
	Standing: Observed,
	Source:   inObject("rootRelease"),
})

var deallocRunsSubclassFirst = Invariant[*Launch]{
	Rule{
		Name:         "dealloc-runs-subclass-first",
		Sentence:     "Under ARC, each -dealloc ends by calling its superclass's, so the bodies run from the subclass upward.",
		Precondition: "A -dealloc under ARC returns, and a superclass has one too.",
		Standing:     Documented,
		Source:       arcDocument("dealloc"),
		Needs:        feature.Lifetimes,
	},
	func(l *Launch, v *Verdict) {
		dealloc := l.selectors["dealloc"]
		if dealloc == nil || l.shows&feature.Exceptions != 0 || l.mayExit || l.movesClasses {
			return
		}
		for _, call := range l.Calls {
			m := call.Method
			if m == nil || m.Sel != model.Minus(dealloc.name) || m.file.Memory != model.ARC || m.Class.Super == nil || call.End == Never {
				continue
			}
			above := entry{m.Class.Super, dealloc, model.InstanceSide}
			next := l.find(above, call.Line)
			if !next.prints() || next != l.find(above, call.End) || dealloc.hooked && dealloc.lastChange == nil {
				continue
			}
			var last *Call
			for inner := range call.Inner() {
				if inner.Impl == next.impl() {
					last = inner
				}
			}
			v.Expect(last != nil, "%v returned without calling %v", call, next.impl())
		}
	},
}

var hooksOnDeallocCompose = probeLaw(feature.Lifetimes, Rule{
	Name:     "hooks-on-dealloc-compose",
	Sentence: "-dealloc is an ordinary message: hooks on it run newest first, in each class on the way up, and object_setClass counts.",
	Standing: Observed,
	Source:   inObject("performDealloc"),
})

var deallocSeesAWholeObject = probeLaw(feature.Lifetimes, Rule{
	Name: "dealloc-sees-a-whole-object",
	Sentence: "Only after the last body of -dealloc are the instance variables destroyed, the subclass's first, " +
		"and only then are the associations released.",
	Standing: Observed,
	Source:   inRuntime("objc_destructInstance") + "; " + arcDocument("dealloc") + " promises only that the variables outlive the bodies",
})

var weakIsNilOnceDying = probeLaw(feature.Lifetimes, Rule{
	Name:     "weak-is-nil-once-dying",
	Sentence: "A weak reference reads nil from the moment that its object begins to die, and to make a new one then ends the program.",
	Standing: Observed,
	Source:   inObjc4("NSObject.mm", "objc_loadWeakRetained") + "; " + inObjc4("objc-weak.mm", "weak_register_no_lock"),
})

var storeRetainsBeforeItReleases = probeLaw(feature.Lifetimes, Rule{
	Name: "store-retains-before-it-releases",
	Sentence: "A store into a variable, a property or an association retains or copies the new value before it releases the old. " +
		"Weak, unsafe and assigning ones own nothing.",
	Standing: Observed,
	Source: inObjc4("NSObject.mm", "objc_storeStrong") + "; " + inObjc4("objc-accessors.mm", "reallySetProperty") + "; " +
		inObjc4("objc-references.mm", "_object_set_associative_reference"),
})

var poolDrainsNewestFirst = probeLaw(feature.Lifetimes, Rule{
	Name:     "pool-drains-newest-first",
	Sentence: "An autorelease pool releases its own objects when its scope has ended, the newest first, and those that are added meanwhile.",
	Standing: Observed,
	Source:   inObjc4("NSObject.mm", "releaseUntil"),
})

var blockOwnsItsCaptures = probeLaw(feature.Lifetimes, Rule{
	Name:     "block-owns-its-captures",
	Sentence: "A block that is kept owns what it captured strongly until it dies itself, and nothing that it captured weakly.",
	Standing: Documented,
	Source:   arcDocument("blocks"),
})

var overriddenRetainIsSent = probeLaw(feature.Lifetimes, Rule{
	Name:     "overridden-retain-is-sent",
	Sentence: "The runtime counts references by sending -retain and -release as soon as a class or a superclass has its own.",
	Standing: Observed,
	Source:   inObject("retain", "release") + ", which ask `hasCustomRR`",
})

var associationsGoByKey = probeLaw(feature.Lifetimes, Rule{
	Name:     "associations-go-by-key",
	Sentence: "An object or a class has one associated value for each key. Nil removes it, and so does the death of the object, in one pass.",
	Standing: Observed,
	Source:   inObjc4("objc-references.mm", "_object_set_associative_reference", "_object_remove_associations"),
})

var keepingAClassInitializesIt = probeLaw(feature.Lifetimes, Rule{
	Name:     "keeping-a-class-initializes-it",
	Sentence: "To retain a class, or to make a weak reference to it, initializes it.",
	Standing: Observed,
	Source:   inObjc4("NSObject.mm", "objc_retain", "storeWeak"),
})
