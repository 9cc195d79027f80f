package guess

// These are about the system's classes, whose code is not known.
var (
	SystemHasMethod   = row("system-has-method", "A class of the system has any method that is asked of it, unless the name is plainly the program's own.")
	SystemLacksMethod = row("system-lacks-method", "A class of the system lacks a method whose name is plainly the program's own.")
	CompilerChecked   = row("compiler-checked", "A message in machine code is answered, unless it has a vendor's prefix or is a method's own selector sent to self.")
	AnotherSDKAdded   = row("another-sdk-added", "No other SDK has added a prefixed selector that the program spells only in a string.")
	SharedInstance    = row("shared-instance", "A class method of the system named like +shared… or +currentDevice gives the same instance each time.")
)
