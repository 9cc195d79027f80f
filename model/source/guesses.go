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

// Guesses lists what the reader assumes about source that is not there.
func Guesses() []*model.Guess {
	return []*model.Guess{snippetSuperclass, snippetClass, emptyClass, templateMain, storyboardScreen, firstDefinition, lonePrefixHeader, memberByName}
}
