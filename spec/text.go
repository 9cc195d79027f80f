package spec

import "github.com/objcspec/objcspec/model"

// Class is a class of the program, or NSObject.
type Class struct {
	Name  string
	Super *Class
	// Image is nil for NSObject.
	Image *Image
	// Missing means that it, or a superclass, is in a library that is absent.
	Missing bool
	// Load is the class's own +load, or nil.
	Load *Method
	// Initialized is the runtime's first +initialize for it, or nil if none printed.
	Initialized *Call

	index int
	// listedAt is its position in compile order if its image lists it among the +loads, and else 0.
	listedAt int
	slots    [16]*slot
	// initialize is the nearest +initialize, plugins aside. hasInitialize means that
	// the runtime's call of it must print, and inherited that both are worked out.
	initialize               *Method
	hasInitialize, inherited bool
	// initializeUnclear means that the runtime's +initialize cannot be told from
	// one that the program sent.
	initializeUnclear bool
	// usedBy is the latest call to be read whose body uses it or a subclass.
	usedBy *Call
	use    use
}

func (c *Class) String() string { return c.Name }

// Inherits reports whether c is ancestor or one of its subclasses.
func (c *Class) Inherits(ancestor *Class) bool {
	for c != nil && c != ancestor {
		c = c.Super
	}
	return c != nil
}

// Above is the nearest superclass that meets a condition, or nil.
func (c *Class) Above(meets func(*Class) bool) *Class {
	above := c.Super
	for above != nil && !meets(above) {
		above = above.Super
	}
	return above
}

// Method is a method as it is written, or a constructor, which has no Class.
type Method struct {
	*model.Method
	Def   *model.Def
	Class *Class
	Image *Image
	// Position is the place of its definition in the image's compile order.
	Position int
	// LastCompiled is the version of this method in the last category of the image
	// that has one, or else the class's own.
	LastCompiled *Method
	// Run is the runtime's first call of a +load or a constructor, or nil.
	Run        *Call
	InCategory bool
	// HasRivals means that the image has two versions of this method.
	HasRivals bool

	// category is the one in its name, which a linker does not change.
	category string
	// silent marks a method of the system, which prints nothing.
	silent bool
	// runUnclear means that some line may or may not be the runtime's call of it.
	runUnclear bool
	// called means that a line names it, and secondCall is the next that does, or nil.
	called     bool
	secondCall *Call
	file       *model.File
	versions   *versions
	// previous is the version that was declared before it.
	previous *Method
	// hasTwin means that another method prints the same line, as in two copies of a category.
	hasTwin bool
}

// Impl is the name under which it appears in a trace.
func (m *Method) Impl() model.Impl {
	if m.Def.IsConstructor() {
		return model.Impl{Function: m.Def.Constructor}
	}
	return m.Def.Impl(*m.Method)
}

func (m *Method) String() string { return m.Impl().String() }

// selector is what is known of a name, on both sides and in all classes.
type selector struct {
	name string
	id   int
	// methods counts those of this name, and inLateCategory says that one of them
	// arrives by dlopen.
	methods        int
	inLateCategory bool
	// Some message in the text has this name, or some message to super has.
	sent, sentToSuper bool
	// held means that code names it as a value.
	held bool
	// hooked means that what it leads to may have changed, at any time.
	hooked bool
	// maybeSilent means that a change may have led it to code whose line does not name it.
	maybeSilent bool
	// returns is whether some method of this name has a return statement.
	returns truth

	// Its first change was over by the line firstChangeBy. From the line unsureFrom
	// on, not all of its changes are known.
	firstChangeBy, unsureFrom int
	lastChange                *change
	partners                  []partnership
	// installs counts the swizzles in shorthand whose hook has this name. installedBy is the last.
	installs    int
	installedBy *swizzle
}
