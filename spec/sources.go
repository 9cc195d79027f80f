package spec

import "strings"

// Apple's documents. A rule counts as documented only if they promise all that it checks.
const (
	loadReference       = "Apple's reference for [+load](https://developer.apple.com/documentation/objectivec/nsobject-swift.class/load%28%29)"
	initializeReference = "Apple's reference for [+initialize](https://developer.apple.com/documentation/objectivec/nsobject-swift.class/initialize%28%29)"
	messagingGuide      = "Apple's guide to [messaging](https://developer.apple.com/library/archive/documentation/Cocoa/Conceptual/ObjCRuntimeGuide/Articles/ocrtHowMessagingWorks.html)"
	languageGuide       = "its guide to [classes](https://developer.apple.com/library/archive/documentation/Cocoa/Conceptual/ObjectiveC/Chapters/ocObjectsClasses.html), for the root class"
	onceManual          = "the manual page [dispatch_once(3)](https://man.archlinux.org/man/dispatch_once.3.en)"
	traceFormat         = "the [trace format](../docs/format.md#traces)"
)

// inObjc4 links names to their file in the release of objc4 that was recorded.
func inObjc4(file string, names ...string) string {
	return sourceLink("objc4/blob/objc4-951.1/runtime/", file, names) + " in objc4"
}

func inRuntime(names ...string) string { return inObjc4("objc-runtime-new.mm", names...) }

func inObject(names ...string) string { return inObjc4("objc-object.h", names...) }

// beforeTheChange is the last release in which extra_rc held the count minus one.
const beforeTheChange = "[in objc4-787.1](https://github.com/apple-oss-distributions/objc4/blob/objc4-787.1/runtime/objc-object.h)"

func inDyld(file string, names ...string) string {
	return sourceLink("dyld/blob/main/dyld/", file, names) + " in dyld"
}

func sourceLink(folder, file string, names []string) string {
	return "[`" + strings.Join(names, "`, `") + "`](https://github.com/apple-oss-distributions/" + folder + file + ")"
}

func inDispatch(file string, names ...string) string {
	return sourceLink("libdispatch/blob/main/", file, names) + " in libdispatch"
}

func arcDocument(section string) string {
	return "clang's document on [ARC](https://clang.llvm.org/docs/AutomaticReferenceCounting.html#" + section + ")"
}
