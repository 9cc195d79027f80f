package guess

// These are about what becomes of objects in code that is not there, or is not counted.
var (
	UnknownCode         = row("unknown-code", "Code that is not there gives an unknown value, which prints as ?, calls nothing back, and changes only what it is given a pointer to.")
	ObjectIsKept        = row("object-is-kept", "An object that reaches code whose references are not counted lives for ever.")
	FactoryAutoreleases = row("factory-autoreleases", "What Foundation makes by a method such as +array lives until the pool is drained.")
	StringClass         = row("string-class", "A string that was built at run time has the class of a literal.")
	BlockOnHeap         = row("block-on-heap", "A block that captures something is on the heap under ARC, and otherwise from its first copy on.")
	UnknownException    = row("unknown-exception", "An exception of an unknown class is taken by the first @catch.")
	UnknownGlobal       = row("unknown-global", "A variable that no file defines holds some value of the system's.")
)
