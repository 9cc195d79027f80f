package spec

import "github.com/objcspec/objcspec/model/feature"

var addMethodKeepsOwnMethod = methodLaw(eachSide, Rule{
	Name:     "add-method-keeps-own-method",
	Sentence: "class_addMethod never replaces the class's own method, and does cover an inherited one, which it leaves as it is.",
	Standing: Documented,
	Source:   inObjc4("runtime.h", "class_addMethod"),
})

var replaceReturnsNullIfItAdds = methodLaw(eachSide, Rule{
	Name:     "replace-returns-null-if-it-adds",
	Sentence: "class_replaceMethod returns the class's own old implementation, and null when it had to add the method.",
	Standing: Observed,
	Source:   inRuntime("class_replaceMethod", "addMethod") + "; Apple does not say what it returns when it adds",
})

var callsTakeEffectAtOnce = methodLaw(oneMethod, Rule{
	Name: "calls-take-effect-at-once",
	Sentence: "Adding, replacing, setting or exchanging a method takes effect at once, " +
		"also for a subclass that was sent the message before.",
	Standing: Observed,
	Source:   inRuntime("flushCaches"),
})

var hookingInitializesNothing = methodLaw(oneMethod, Rule{
	Name: "hooking-initializes-nothing",
	Sentence: "An exchange that a C function makes leaves the class uninitialized, as do adding, replacing and setting. " +
		"Made through a class method, it initializes the class first.",
	Standing: Observed,
	Source:   inRuntime("class_getInstanceMethod", "method_exchangeImplementations", "lookUpImpOrForward"),
})

var setClassChangesOneObject = methodLaw(oneMethod, Rule{
	Name:     "set-class-changes-one-object",
	Sentence: "object_setClass changes one object, returns its old class, and initializes the new one.",
	Standing: Observed,
	Source:   inObjc4("objc-class.mm", "object_setClass"),
})

var nullArgumentsDoNothing = methodLaw(oneMethod, Rule{
	Name:     "null-arguments-do-nothing",
	Sentence: "The calls that find and change methods do nothing when their class, selector or Method is null, and no existing method can be set to null.",
	Standing: Observed,
	Source:   inRuntime("class_getInstanceMethod", "class_addMethod", "_method_setImplementation"),
	Needs:    feature.Forwarding,
})
