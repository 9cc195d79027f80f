package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model/feature"
)

var failedLookupAsksResolver = methodLaw(oneMethod, Rule{
	Name:     "failed-lookup-asks-resolver",
	Sentence: "A lookup that fails asks the class's resolver, and then looks again whatever the answer. Adding and replacing ask nobody.",
	Standing: Observed,
	Source:   inRuntime("resolveMethod_locked", "resolveInstanceMethod", "resolveClassMethod"),
	Needs:    feature.Forwarding,
})

var forwardingGoesInOrder = methodLaw(oneMethod, Rule{
	Name: "forwarding-goes-in-order",
	Sentence: "An unanswered message goes to forwardingTargetForSelector:, and if that names no other object, to methodSignatureForSelector:. " +
		"With a signature it goes on to forwardInvocation:, and without one to doesNotRecognizeSelector:. A target gets the arguments, and gives the result.",
	Standing: StandIn,
	Source:   forwardingGuide,
	Needs:    feature.Forwarding,
})

const forwardingGuide = "Apple's guide to [message forwarding]" +
	"(https://developer.apple.com/library/archive/documentation/Cocoa/Conceptual/ObjCRuntimeGuide/Articles/ocrtForwarding.html)"

var newSendsAllocThenInit = func() Invariant[*Launch] {
	law := methodLaw(oneMethod, Rule{
		Name:     "new-sends-alloc-then-init",
		Sentence: "+new sends alloc, which sends allocWithZone:, and then sends init to the result.",
		Standing: Observed,
		Source:   inObjc4("NSObject.mm", "+new", "callAlloc"),
	})
	law.Precondition += " The program neither overrides nor can hook +new or +alloc."
	probes, overrides := law.Predicate, func(m *Method) bool { return m.Sel.Name == "new" || m.Sel.Name == "alloc" }
	law.Predicate = func(l *Launch, v *Verdict) {
		if l.Runtime != nil && !l.MayBeHooked("new") && !l.MayBeHooked("alloc") && !slices.ContainsFunc(l.Methods, overrides) {
			probes(l, v)
		}
	}
	return law
}()

var missingMethodIsForwarded = methodLaw(oneMethod, Rule{
	Name:     "missing-method-is-forwarded",
	Sentence: "For a missing method, class_getMethodImplementation gives _objc_msgForward, and class_getInstanceMethod gives null.",
	Standing: Observed,
	Source:   inObjc4("objc-class.mm", "class_getMethodImplementation"),
	Needs:    feature.Forwarding,
})

var classMethodIsResolvedTwice = methodLaw(oneMethod, Rule{
	Name:     "class-method-is-resolved-twice",
	Sentence: "A class method that resolveClassMethod: does not add is offered to resolveInstanceMethod: of the metaclass, which is NSObject's.",
	Standing: Observed,
	Source:   inRuntime("resolveMethod_locked"),
	Needs:    feature.Forwarding,
})

var failureIsForgottenOnAChange = methodLaw(oneMethod, Rule{
	Name:     "failure-is-forgotten-on-a-change",
	Sentence: "A cache may remember that a lookup failed, but only for that class, never for class_getInstanceMethod, and not once the method is added.",
	Standing: Observed,
	Source:   inRuntime("class_getInstanceMethod", "addMethods_finish", "flushCaches"),
	Needs:    feature.Forwarding,
})
