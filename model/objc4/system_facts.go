package objc4

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// System answers for the system's frameworks, from what Apple's headers declare.
var System systemFacts

type systemFacts struct{}

// SystemImage is the name of the image that holds the system's classes.
const SystemImage = system.ImageName

// Add returns p with an image of the system classes that it uses, and of the declared ones.
func (systemFacts) Add(p model.Program, declared ...model.Def) model.Program {
	return system.Add(p, declared...)
}

// Classes lists the classes that are known, in alphabetical order.
func (systemFacts) Classes() []string { return system.Classes() }

// Knows reports whether the headers declare a class.
func (systemFacts) Knows(class string) bool { return system.Knows(class) }

// Declares reports whether a class's own header declares a method.
func (systemFacts) Declares(class string, sel model.Selector) bool {
	return system.Declares(class, sel)
}

// KnowsSelector reports whether any known class declares a method of that name.
func (systemFacts) KnowsSelector(name string) bool { return system.KnowsSelector(name) }
