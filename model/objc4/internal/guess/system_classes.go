package guess

// These are about the system's classes, whose code is not known, and those of a dependency that was not given.
var (
	SystemHasMethod      = row("system-has-method", "A class whose code is not there has a method that no header declares for it.")
	SystemLacksMethod    = row("system-lacks-method", "A class whose code is not there lacks an undeclared method that is named like an SDK's, is a delegate's, or would be forwarded.")
	SystemOverrides      = row("system-overrides", "A class has its own version of a method of which headers say nothing: -dealloc, -init and their like, or any method of a private class.")
	SystemAncestry       = row("system-ancestry", "A class of unknown ancestry descends from the class whose category has the method that is asked of it.")
	SystemClassExists    = row("system-class-exists", "A class that is in no header and begins as Apple's do exists.")
	SystemProtocolExists = row("system-protocol-exists", "A protocol of Apple's headers is loaded.")
	SystemSuperclass     = row("system-superclass", "A class that is not given, and whose name ends in ViewController, descends from UIViewController.")
	AnotherSDKAdded      = row("another-sdk-added", "No other SDK has added a prefixed selector that the program spells only in a string.")
	SharedInstance       = row("shared-instance", "A class method named like +shared… or +currentDevice gives the same instance each time, of that very class.")
	CollectionOrder      = row("collection-order", "A set or a dictionary gives its elements in the order in which they were added.")
)
