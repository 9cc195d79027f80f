package source

import (
	"github.com/objcspec/objcspec/model"
)

// What the reader assumes where the source leaves something out. A [Note] names the row that it tells of.
var (
	snippetSuperclass = &model.Guess{Name: "snippet-superclass", Sentence: "A class with no @interface descends from NSObject, unless its name or its messages to super suggest a class of the system."}
	snippetClass      = &model.Guess{Name: "snippet-class", Sentence: "Methods outside any @implementation belong to one class, which is a view controller if one of them is viewDidLoad."}
	emptyClass        = &model.Guess{Name: "empty-implementation", Sentence: "A subclass of the program's own class that has an @interface and no @implementation has no +load, and its methods are unknown code."}
	templateMain      = &model.Guess{Name: "template-main", Sentence: "A program with a class named AppDelegate and no main starts with UIApplicationMain."}
	storyboardScreen  = &model.Guess{Name: "storyboard-screen", Sentence: "A class named ViewController that no code makes is shown by a storyboard."}
	firstDefinition   = &model.Guess{Name: "first-definition", Sentence: "Of two definitions of one name in a folder, the first is the one that is linked."}
	lonePrefixHeader  = &model.Guess{Name: "lone-prefix-header", Sentence: "The only .pch file of a folder without a project is the prefix header of all its files."}
	memberByName      = &model.Guess{Name: "cxx-member-by-name", Sentence: "A call of a C++ member function reaches the only definition of that name in the input, and all objects of its class share their members."}
)

// These are too common for notes.
var commonGuesses = []*model.Guess{
	{Name: "nearest-header", Sentence: "An import that is neither beside its file nor in a search path means the nearest header of that name in the input."},
	{Name: "tests-by-name", Sentence: "A folder or a target whose name says tests, example or demo is no part of the program."},
	{Name: "undeclared-class", Sentence: "A capitalized name that is not declared is a class, if it is sent a message or a pointer to it is declared."},
	{Name: "undeclared-type", Sentence: "A type that is not declared changes no number that is stored in it, and under ARC keeps an object alive."},
	{Name: "undeclared-ivar", Sentence: "In a class with no @interface, a name that begins with an underscore is an instance variable."},
	{Name: "undeclared-macro", Sentence: "A name in capitals beside a declaration is a macro that changes nothing, but for making it static, extern or a constructor if the name says so."},
	{Name: "member-by-name", Sentence: "Where the class of a receiver is not known, a property or a method has the accessors and the types of those with its name in the input."},
	{Name: "subscript-kind", Sentence: "A subscript of an object is an index if it is a number or the class's name ends in Array, and else a key."},
	{Name: "forgotten-superclass", Sentence: "An @interface with no superclass means NSObject, unless it is marked as a root class or begins with an isa."},
	{Name: "weakify", Sentence: "@weakify, @unsafeify and @strongify mean what they do in libextobjc."},
	{Name: "arc-by-default", Sentence: "A file is compiled with ARC, unless it uses what ARC forbids or its project turns ARC off."},
	{Name: "printed-file", Sentence: "A file with the printer's marks or a saved counterexample's name, and no pragma for its memory, frees nothing."},
}

// Guesses lists what the reader assumes about source that is not there.
func Guesses() []*model.Guess {
	return append([]*model.Guess{snippetSuperclass, snippetClass, emptyClass, templateMain, storyboardScreen, firstDefinition, lonePrefixHeader, memberByName}, commonGuesses...)
}
