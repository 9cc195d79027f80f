package objc4

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// System answers for the system's frameworks, from what Apple's headers declare.
var System systemFacts

type systemFacts struct{}

// SystemImage is the name of the image that holds the system's classes.
const SystemImage = system.ImageName

type (
	// Answer is [Yes], [No] or [Unknown].
	Answer = system.Answer
	// SystemMethod is a declaration in Apple's headers: its owner, and the kinds of its result and parameters.
	SystemMethod = system.Method
	// TypeKind is as much of a type as is known of a [SystemMethod].
	TypeKind = system.Kind
)

// The answers.
const Unknown, Yes, No = system.Unknown, system.Yes, system.No

// The kinds of type.
const (
	UnknownKind  = system.UnknownKind
	VoidKind     = system.Void
	ObjectKind   = system.Object   // also a Class, or a CF type
	InstanceKind = system.Instance // an object of the declaring class
	TextKind     = system.Text     // an NSString, a SEL or a C string
	PointerKind  = system.Pointer  // also a block
	BoolKind     = system.Bool
	IntegerKind  = system.Integer
	NumberKind   = system.Number // an integer or a floating-point number
	StructKind   = system.Struct
)

// Add returns p with an image of the system classes that it uses, and of the declared ones.
func (systemFacts) Add(p model.Program, declared ...model.Def) model.Program {
	return system.Add(p, declared...)
}

// Classes lists the classes that are known, in alphabetical order. They are thousands.
func (systemFacts) Classes() []string { return system.Classes() }

// Knows reports whether the headers declare a class, or it is a concrete class of a cluster, such as __NSArrayM.
func (systemFacts) Knows(class string) bool { return system.Knows(class) }

// Superclass is empty for a root class, and for one that is not known.
func (systemFacts) Superclass(class string) string { return system.Superclass(class) }

// Declares reports whether a class's own header declares a method.
func (systemFacts) Declares(class string, sel model.Selector) bool {
	return system.Declares(class, sel)
}

// Has says whether a class has or inherits a method.
func (systemFacts) Has(class string, sel model.Selector) Answer { return system.Has(class, sel) }

// Overrides says whether a class has a method of its own for one that it would inherit.
func (systemFacts) Overrides(class string, sel model.Selector) Answer {
	return system.Overrides(class, sel)
}

// IsObserved reports whether devices are known to have a method in a class whose header leaves it out.
func (systemFacts) IsObserved(class string, sel model.Selector) bool {
	return system.IsObserved(class, sel)
}

// IsObservedToInherit reports whether devices are known to have no override of a method in a class.
func (systemFacts) IsObservedToInherit(class string, sel model.Selector) bool {
	return system.IsObservedToInherit(class, sel)
}

// Lookup finds the declaration of a method in a class or the nearest of its superclasses.
func (systemFacts) Lookup(class string, sel model.Selector) (SystemMethod, bool) {
	return system.Lookup(class, sel)
}

// Declarations lists what every class and protocol declares under a name, on either side.
func (systemFacts) Declarations(name string) []SystemMethod {
	return slices.Collect(system.Declarations(name))
}

// KnowsSelector reports whether any class or protocol declares a method of that name.
func (systemFacts) KnowsSelector(name string) bool { return system.KnowsSelector(name) }
