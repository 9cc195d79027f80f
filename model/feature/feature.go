// Package feature names the things that a program may do. A generator can leave
// them out, a runtime can lack them, and an invariant can need them.
package feature

import (
	"fmt"
	"slices"
	"strings"
)

// Set is a set of features.
type Set uint32

// The features that the shorthand statements of a program can show.
const (
	Categories       Set = 1 << iota // categories of any kind, so swizzle chains too
	RootCategories                   // categories on NSObject
	RootOverrides                    // overrides of NSObject's +alloc and +class
	Constructors                     // constructor functions
	SuperCalls                       // messages to super
	Guards                           // tests of self, and dispatch_once
	Lists                            // list statements
	SendsByHand                      // +load and +initialize sent by the program
	UnknownSelectors                 // messages chosen to be unrecognized
	CodeBeforeMain                   // statements in +loads and constructors
	Swizzles                         // swizzles in any of the six idioms
	Libraries                        // images beside the executable
	Plugins                          // images that dlopen brings in
	CyclicLinks                      // libraries that link each other, and upward links
	WeakLinks                        // libraries that are missing
	Threads                          // threads beside the main thread
)

// The features that need free-form Objective-C, with variables, conditions and NSLog.
const (
	RuntimeCalls  Set = Threads << (iota + 1) // the runtime's own calls, which the other four use too
	FunctionHooks                             // C functions as implementations
	BlockHooks                                // blocks as implementations
	Subclasses                                // classes made at run time, and object_setClass
	Forwarding                                // resolvers, and the forwarding of unanswered messages

	// FreeForm is all five.
	FreeForm = RuntimeCalls | FunctionHooks | BlockHooks | Subclasses | Forwarding
)

// The features that go beyond launching and hooking. They need [RuntimeCalls] too.
const (
	Lifetimes  Set = Forwarding << (iota + 1) // ARC, -dealloc, weak references, associations and pools
	Reflection                                // class lists, instance variables, and disposing of classes
	Exceptions                                // @throw, @try and @synchronized
	Queues                                    // libdispatch's queues, groups and semaphores

	// Optional is every feature that a program has only on request.
	Optional = FreeForm | Lifetimes | Reflection | Exceptions | Queues
)

// All is every feature.
const All = Queues<<1 - 1

// bitNames are in the order of the bits.
var bitNames = []string{
	"categories", "root-categories", "root-overrides", "constructors", "super-calls", "guards", "lists", "sends-by-hand",
	"unknown-selectors", "code-before-main", "swizzles", "libraries", "plugins", "cyclic-links", "weak-links", "threads",
	"runtime-calls", "function-hooks", "block-hooks", "subclasses", "forwarding",
	"lifetimes", "reflection", "exceptions", "queues",
}

// String names the features, with commas between them: "swizzles,threads".
func (f Set) String() string {
	var names []string
	for bit, name := range bitNames {
		if f>>bit&1 == 1 {
			names = append(names, name)
		}
	}
	if unknown := f &^ All; unknown != 0 {
		names = append(names, fmt.Sprintf("%#x", uint32(unknown)))
	}
	return strings.Join(names, ",")
}

// Parse reads what [Set.String] writes, "free-form" for [FreeForm], and "all" for [Optional].
func Parse(text string) (Set, error) {
	var f Set
	for _, name := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		switch bit := slices.Index(bitNames, name); {
		case bit >= 0:
			f |= 1 << bit
		case name == "free-form":
			f |= FreeForm
		case name == "all":
			f |= Optional
		default:
			return 0, fmt.Errorf("no feature is named %q; choose from %s, free-form, all", name, strings.Join(bitNames, ", "))
		}
	}
	return f, nil
}

// dependents has, for a feature, those that cannot occur without it.
var dependents = map[Set]Set{
	Categories:   RootCategories,
	Libraries:    Plugins | CyclicLinks | WeakLinks,
	RuntimeCalls: Optional,
}

// WithDependents adds the features that cannot occur without those of f.
func (f Set) WithDependents() Set {
	for base, above := range dependents {
		if f&base != 0 {
			f |= above
		}
	}
	return f
}

// OfFunction is [Reflection] or [Queues] if a call of the system's function of that name shows that feature.
func OfFunction(name string) Set {
	switch {
	case strings.HasPrefix(name, "dispatch_") && name != "dispatch_once":
		return Queues
	case slices.Contains(reflectionFunctions, name):
		return Reflection
	}
	return 0
}

var reflectionFunctions = strings.Fields(`objc_getClassList objc_copyClassList objc_disposeClassPair objc_duplicateClass class_setSuperclass
	class_addIvar class_getInstanceVariable class_copyIvarList class_copyPropertyList class_copyProtocolList class_conformsToProtocol`)
