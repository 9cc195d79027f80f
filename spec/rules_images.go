package spec

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var linksStartFirst = Invariant[*Launch]{
	Rule{
		Name:          "links-start-first",
		Sentence:      "An image's +loads and constructors run after those of the images that it links, which start in link order; so a library's category loads before the app's classes. An image that is linked only upward starts after the executable.",
		Precondition:  "Two images have a +load or a constructor at launch, and no dlopen before main reaches either. In a cycle, an image that has begun starting is not waited for.",
		Standing:      Observed,
		Source:        inDyld("Loader.cpp", "runInitializersBottomUp") + "; " + loadReference + " promises only that libraries come before their users",
		Needs:         feature.Libraries,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		turns := l.loadTurns()
		var earlier *Call
		for _, later := range l.Startups {
			m := later.Method
			pulled := m.Class != nil && !m.InCategory && turns[m.Class.index] == pulledAcross
			if m.Image.AtLaunch && m.Image.linkOrder == Never && later.Caller == nil && !l.hasDlopen {
				v.Expect(false, "%v ran, although its image lies behind three upward links", later)
			}
			if m.Image.linkOrder == Never || m.Image.outOfTurn || pulled {
				continue
			}
			if earlier != nil && earlier.Method.Image != m.Image {
				v.Expect(earlier.Method.Image.startsBefore(m.Image), "%v began before %v, whose image starts first", earlier, later)
			}
			earlier = later
		}
	},
}

var firstImageCategoryWins = Invariant[*Launch]{
	Rule{
		Name:          "first-image-category-wins",
		Sentence:      "Among the categories of the images at launch, that of the image listed first wins, so the executable beats its libraries.",
		Precondition:  "A message meets a method of which two images at launch have a version, and no swizzle can have touched that selector.",
		Standing:      Observed,
		Source:        inRuntime("loadAllCategoriesIfNeeded") + "; " + inDyld("JustInTimeLoader.cpp", "loadDependents"),
		Needs:         feature.Categories | feature.Libraries,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for _, call := range l.Calls {
			if call.LookedUp() && call.Method.versions.contested && !call.Method.isLate() {
				front := call.Method.versions.front
				v.Expect(call.Method.Image == front.Image, "%v ran, although %v in %v hides it", call, front, front.Image)
			}
		}
	},
}

var lateCategoryTakesEffect = Invariant[*Launch]{
	Rule{
		Name:         "late-category-takes-effect",
		Sentence:     "A category that arrives by dlopen answers at once, for subclasses too, whatever was sent before.",
		Precondition: "A plugin has printed a line or the call that opened it has ended, a message meets a method of its category, and no swizzle can have touched that selector.",
		Standing:     Observed,
		Source:       inRuntime("attachCategories", "flushCaches"),
		Needs:        feature.Categories | feature.Libraries | feature.Plugins,
	},
	func(l *Launch, v *Verdict) {
		for _, call := range l.Calls {
			if !call.sel.inLateCategory || !call.LookedUp() {
				continue
			}
			if call.Method.isLate() {
				v.Expect(call.Method.Image.mappedFrom < call.Line, "%v ran although nothing had opened its image", call)
			}
			if late := l.lateOverride(call); late != nil {
				v.Expect(false, "%v ran, although %v had arrived", call, late)
			}
		}
	},
}

// lateOverride is a plugin's method that had surely arrived in front of the one that ran, or nil.
func (l *Launch) lateOverride(call *Call) *Method {
	ran := call.Method
	for c := call.searched(); c != nil && c != ran.Class.Super && call.side == ran.Sel.Side; c = c.Super {
		late := l.slot(c, call.sel).sides[call.side].late
		if late != nil && late.Image.mappedBy <= call.Line && (c != ran.Class || !ran.isLate()) {
			return late
		}
	}
	return nil
}

var loadingIsNotReentered = Invariant[*Launch]{
	Rule{
		Name:          "loading-is-not-reentered",
		Sentence:      "An image opened from inside a +load only queues its +loads, and the outermost call finishes the queue, waiting classes before categories.",
		Precondition:  "A +load opens an image that has a +load.",
		Standing:      Observed,
		Source:        inObjc4("objc-loadmethod.mm", "call_load_methods"),
		Needs:         feature.CodeBeforeMain | feature.Libraries | feature.Plugins,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		var previous, category *Call
		for _, load := range l.Loads {
			if previous != nil && previous.Encloses(load) && previous.Thread == load.Thread {
				v.Expect(false, "the runtime called %v inside %v", load, previous)
			}
			if opener := l.openingLoad(load.Method.Image); opener != nil && !load.Method.InCategory {
				overtaken := !opener.Method.InCategory && category != nil && opener.Before(category)
				v.Expect(!overtaken, "%v began while %v was waiting in the queue", category, load)
			}
			if load.Method.InCategory {
				category = load
			}
			previous = load
		}
	},
}

// openingLoad is the runtime's call of the +load during which an image was surely mapped, or nil.
func (l *Launch) openingLoad(img *Image) *Call {
	if img.mappedFrom < 0 || img.mappedFrom == Never || l.hasThreads() {
		return nil
	}
	if c := &l.lines[img.mappedFrom]; c.ByRuntime && c.sel == l.load && c.Method != nil && img.mappedBy <= c.End {
		return c
	}
	return nil
}

var missingClassIsSkipped = Invariant[*Launch]{
	Rule{
		Name:         "missing-class-is-skipped",
		Sentence:     "A weak-linked class that is missing is nil, and so are its subclasses: nothing runs for them, not even their categories' +loads.",
		Precondition: "An image at launch has a +load for a missing class or for a subclass of one.",
		Standing:     Observed,
		Source:       inRuntime("readClass", "prepare_load_methods"),
		Needs:        feature.Libraries | feature.WeakLinks,
	},
	func(l *Launch, v *Verdict) {
		for _, m := range l.Methods {
			v.Exercised = v.Exercised || m.Class != nil && m.Class.Missing && m.Image.AtLaunch && m.Sel == model.Load
		}
		for _, call := range l.Calls {
			if call.Receiver != nil && call.Receiver.Missing {
				v.Expect(false, "%v ran, although %v is missing", call, call.Receiver)
			}
		}
	},
}
