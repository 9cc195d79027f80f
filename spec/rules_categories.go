package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var lastCategoryWins = Invariant[*Launch]{
	Rule{
		Name:         "last-category-wins",
		Sentence:     "A category's method answers in place of the class's, the last compiled of an image's categories wins, and only that one runs.",
		Precondition: "A message meets a method of which one image has two versions, and no swizzle can have touched that selector.",
		Standing:     Observed,
		Source:       inRuntime("attachCategories") + "; Apple does not promise which category wins",
		Needs:        feature.Categories,
		BrokenByLD64: true,
	},
	func(l *Launch, v *Verdict) {
		for _, call := range l.Calls {
			if !call.ByRuntime && call.LookedUp() && call.Method.HasRivals {
				last := call.Method.LastCompiled
				v.Expect(call.Method == last, "%v ran, although %v hides it", call, last)
			}
		}
	},
}

var methodListKeepsEveryVersion = Invariant[*Launch]{
	Rule{
		Name:          "method-list-keeps-every-version",
		Sentence:      "A category removes nothing: the method list holds every version of a selector, the winner first and the class's own last.",
		Precondition:  "A list statement shows a selector that no swizzle can have touched, and that no plugin's category has.",
		Standing:      Observed,
		Source:        inRuntime("attachCategories", "class_copyMethodList"),
		Needs:         feature.Categories | feature.Lists,
		BrokenByLD64:  true,
		BrokenByXcode: true,
	},
	func(l *Launch, v *Verdict) {
		for i := range l.lines {
			list := &l.lines[i]
			if list.Kind != model.Listing || list.Receiver == nil || list.Side >= eitherSide || list.sel.hooked {
				continue
			}
			if versions := l.slot(list.Receiver, list.sel).sides[list.Side]; versions.late == nil {
				names := versions.frontFirst()
				v.Exercised = v.Exercised || len(names) > 1
				if !slices.Equal(list.Entries, names) {
					v.Reject(lines(list.Line), "%v must list %v", list.Receiver, names)
				}
			}
		}
	},
}

// frontFirst names the versions that print, in the order of a method list.
func (v *versions) frontFirst() (names []model.Impl) {
	var all []*Method
	for m := v.latest; m != nil; m = m.previous {
		if !m.silent {
			all = append(all, m)
		}
	}
	slices.SortStableFunc(all, func(a, b *Method) int {
		if a.hides(b) {
			return 1
		} else if b.hides(a) {
			return -1
		}
		return 0
	})
	for _, m := range slices.Backward(all) {
		names = append(names, m.Impl())
	}
	return names
}

var lookupClimbsSuperclasses = Invariant[*Launch]{
	Rule{
		Name:         "lookup-climbs-superclasses",
		Sentence:     "The nearest class that has the selector answers; class methods are sought through the metaclasses, and last among the root class's instance methods.",
		Precondition: "A message reaches a method of the program, and no swizzle can have touched that selector.",
		Standing:     Documented,
		Source:       messagingGuide + "; " + languageGuide + "; " + inRuntime("lookUpImpOrForward"),
	},
	func(l *Launch, v *Verdict) {
		for _, call := range l.Calls {
			inherited := call.ByRuntime && call.sel == l.initialize && call.Receiver.inheritsInitialize()
			if call.sel != l.load && !inherited {
				l.expectNearest(v, call)
			}
		}
		for _, send := range l.Sends {
			if send.sel != l.load && send.sel != l.initialize && !send.isCycle() {
				expectAnswers(v, send, send.Finds)
			}
		}
	},
}

// expectNearest demands an answer from the right class. Which of that class's
// categories gives it is left to other invariants.
func (l *Launch) expectNearest(v *Verdict, call *Call) {
	if call.sel.hooked {
		return
	}
	m, sure := l.finds(call)
	switch {
	case !sure:
	case m == nil:
		v.Expect(false, "%v answered, although %v has no such method", call, call.start)
	default:
		v.Expect(call.Impl.Class == m.Class.Name && call.Impl.Sel == m.Sel, "%v answered, although %v is the nearest", call, m)
	}
}
