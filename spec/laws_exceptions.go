package spec

import "github.com/objcspec/objcspec/model/feature"

var firstMatchingCatchWins = probeLaw(feature.Exceptions, Rule{
	Name:     "first-matching-catch-wins",
	Sentence: "An exception goes to the first @catch that names its class or an ancestor, from the innermost @try outward. If there is none, the program ends.",
	Standing: Observed,
	Source:   inObjc4("objc-exception.mm", "_objc_default_exception_matcher", "_objc_terminate"),
})

var finallyRunsOnce = probeLaw(feature.Exceptions, Rule{
	Name:     "finally-runs-once",
	Sentence: "@finally runs once on every way out of its @try, and a throw from it replaces whatever was under way.",
	Standing: Observed,
	Source:   inObjc4("objc-exception.mm", "objc_begin_catch", "objc_exception_rethrow") + ", which the compiler's code calls",
})

var synchronizedAlwaysUnlocks = probeLaw(feature.Exceptions, Rule{
	Name:     "synchronized-always-unlocks",
	Sentence: "@synchronized takes a recursive lock on its object, and every way out of it unlocks.",
	Standing: Observed,
	Source:   inObjc4("objc-sync.mm", "objc_sync_enter", "objc_sync_exit"),
})

var initializeThatThrowsIsDone = probeLaw(feature.Exceptions, Rule{
	Name: "initialize-that-throws-is-done",
	Sentence: "A +initialize that throws counts as done, and the message that caused it is lost. " +
		"If it was a superclass's, the subclass waits for its next message.",
	Standing: Observed,
	Source:   inObjc4("objc-initialize.mm", "initializeNonMetaClass"),
})
