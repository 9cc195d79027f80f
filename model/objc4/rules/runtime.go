// Package rules is the model: what Apple's runtime does, and nothing else. It
// sees no syntax, makes no guess, and does not know whether code came from
// source or from a binary. All that is the business of its [Host].
//
// It is written to be read beside objc4-951.1 and dyld. Each rule is one
// function, named after the step that it stands for. Read in this order:
//
//	class.go       classes, metaclasses and method lists
//	mapping.go     images are mapped, and categories attached
//	loading.go     images start: +load, then constructors
//	initialize.go  +initialize
//	message.go     a message finds its method
//	resolving.go   what happens when it finds none
//	swizzle.go     the calls that read and change method lists
//	pairs.go       classes that are made and changed at run time
//	ivars.go       instance variables; beside it lists.go and protocols.go
//	object.go      the life of an object: count.go, weak.go, pool.go, associations.go
//	exceptions.go  @catch and @synchronized
//
// To run a program, use package objc4. This package is public to be read, and
// its names may change in any release.
package rules

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/arena"
)

// Runtime is the state of the Objective-C runtime in one process.
type Runtime struct {
	host Host
	// classes are those that can be found by name.
	classes map[string]*Class
	// unread are the classes of the batch of images that is being mapped.
	unread map[string]*Definition
	// initializing counts the +initializes that are under way.
	initializing int
	// failures are those that the method caches remember.
	failures map[failure]bool
	loader
	// newestClass leads to all the others.
	newestClass  *Class
	protocols    map[string]*Protocol
	associations map[Value][]association
	syncLocks    map[Value]syncLock
	// hasTrampolines says that a block has been made an implementation.
	hasTrampolines bool

	newClasses         arena.Arena[Class]
	newMethods         arena.Arena[Method]
	newInitializations arena.Arena[initialization]
}

// Start begins a process that has only NSObject, and room for so many classes.
// A Runtime may be started again, which ends the life of all that it gave out.
func (rt *Runtime) Start(host Host, classes int) {
	if rt.classes == nil || classes > arena.Size {
		rt.classes, rt.unread = make(map[string]*Class, classes), make(map[string]*Definition, classes)
	} else {
		clear(rt.classes)
		clear(rt.unread)
		rt.newClasses.Empty()
		rt.newMethods.Empty()
		rt.newInitializations.Empty()
	}
	*rt = Runtime{host: host, classes: rt.classes, unread: rt.unread, newClasses: rt.newClasses, newMethods: rt.newMethods, newInitializations: rt.newInitializations}
	root := rt.realizeClass(model.Root, nil)
	root.initialized = true
	rt.classes[model.Root] = root
}

// Launch is what dyld does before main.
func (rt *Runtime) Launch(executable *Image) {
	rt.mapImages(executable)
	rt.startImages(executable)
}

// put stores into a map that is made at its first use.
func put[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}
