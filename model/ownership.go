package model

// Memory is how a file manages the lives of objects.
type Memory uint8

// The ways to manage memory.
const (
	// NeverFreed code keeps every object that it touches alive. Shorthand is so,
	// and so are programs that were stored in versions 1 and 2 of the file format.
	NeverFreed Memory = iota
	// ARC code counts references by the [Ownership] of its variables, and each
	// of its -dealloc methods ends by calling the superclass's.
	ARC
	// Manual code sends retain, release and autorelease itself. Only its
	// properties and its weak variables have an Ownership.
	Manual
)

var memoryNames = []string{"never-freed", "arc", "manual"}

func (m Memory) String() string { return enumName(memoryNames, m) }

// ParseMemory reads "never-freed", "arc" or "manual".
func ParseMemory(text string) (Memory, error) { return parseEnum[Memory]("memory", memoryNames, text) }

// Ownership is what a variable does for the object that it holds.
type Ownership uint8

// The ownerships, as ARC has them.
const (
	Unowned       Ownership = iota // a C value, or __unsafe_unretained
	Strong                         // keeps the object alive
	Weak                           // reads nil once the object begins to die
	Autoreleasing                  // puts what is stored in it into the pool
)

var ownershipNames = []string{"__unsafe_unretained", "__strong", "__weak", "__autoreleasing"}

// String is the qualifier in source.
func (o Ownership) String() string { return enumName(ownershipNames, o) }
