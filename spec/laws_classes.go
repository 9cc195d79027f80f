package spec

import "github.com/objcspec/objcspec/model/feature"

var readingAClassInitializesNothing = probeLaw(feature.Reflection, Rule{
	Name: "reading-a-class-initializes-nothing",
	Sentence: "Finding a class by name, listing the classes, making a subclass, and reading a class's own lists of variables, " +
		"properties, protocols and methods initialize nothing.",
	Standing: Observed,
	Source:   inRuntime("look_up_class", "objc_copyClassList", "class_copyIvarList"),
})

var classPairIsNamedByRegistering = probeLaw(feature.Reflection, Rule{
	Name: "class-pair-is-named-by-registering",
	Sentence: "objc_allocateClassPair gives Nil for a name that is registered, and for a superclass that is not. " +
		"A new pair is in the class list at once, but is found by name only when it is registered.",
	Standing: Observed,
	Source:   inRuntime("objc_allocateClassPair", "objc_registerClassPair", "objc_getRealizedClassList_nolock"),
})

var ivarsAreAddedBeforeRegistering = probeLaw(feature.Reflection, Rule{
	Name: "ivars-are-added-before-registering",
	Sentence: "class_addIvar works only before a class is registered, and refuses only the class's own names. " +
		"A lookup finds the nearest variable of a name, and each class's code uses its own.",
	Standing: Observed,
	Source:   inRuntime("class_addIvar", "_class_getVariable"),
})

var disposedClassIsGone = probeLaw(feature.Reflection, Rule{
	Name:     "disposed-class-is-gone",
	Sentence: "objc_disposeClassPair takes a class that was made at run time out of the class list, and frees its name. It leaves a compiled class alone.",
	Standing: Observed,
	Source:   inRuntime("objc_disposeClassPair"),
})

var duplicateSharesTheMetaclass = probeLaw(feature.Reflection, Rule{
	Name:     "duplicate-shares-the-metaclass",
	Sentence: "objc_duplicateClass copies the instance methods and shares the metaclass, so only the first of the two to be messaged gets +initialize.",
	Standing: Observed,
	Source:   inRuntime("objc_duplicateClass"),
})

var setSuperclassMovesBothSides = probeLaw(feature.Reflection, Rule{
	Name:     "set-superclass-moves-both-sides",
	Sentence: "class_setSuperclass moves a class and its metaclass at once, and messages to super follow.",
	Standing: Observed,
	Source:   inRuntime("setSuperclass"),
})

var conformanceFollowsProtocols = probeLaw(feature.Reflection, Rule{
	Name:     "conformance-follows-protocols",
	Sentence: "class_conformsToProtocol follows the inheritance of protocols, but not that of classes; +conformsToProtocol: follows both.",
	Standing: Observed,
	Source:   inRuntime("class_conformsToProtocol", "class_addProtocol") + "; " + inObjc4("NSObject.mm", "+conformsToProtocol:"),
})

var methodListHasEveryMethod = probeLaw(feature.Reflection, Rule{
	Name:     "method-list-has-every-method",
	Sentence: "class_copyMethodList has every method that the class was given, however many, and a lookup finds each that no category hides.",
	Standing: Observed,
	Source:   inRuntime("class_copyMethodList", "getMethodNoSuper_nolock"),
})

var propertiesAreInherited = probeLaw(feature.Reflection, Rule{
	Name:     "properties-are-inherited",
	Sentence: "class_getProperty finds the properties of superclasses and categories. class_addProperty refuses their names, and class_replaceProperty changes them where they are.",
	Standing: Observed,
	Source:   inRuntime("class_getProperty", "_class_addProperty"),
})
