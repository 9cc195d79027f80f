package rules

import "github.com/objcspec/objcspec/model"

// initialization is how far a class's +initialize has come.
type initialization struct {
	initializer Thread
	initialized bool
}

// Initialize sends +initialize once to each class, superclasses first. The class
// is marked beforehand, so its own thread goes on through a cycle; other threads wait.
func (rt *Runtime) Initialize(c *Class) { rt.initializeFor(c, c) }

func (rt *Runtime) initializeFor(c, used *Class) {
	if c.initialized && rt.initializing == 0 {
		return // Nothing above it can be unfinished.
	}
	// An initialized class may still have to wait for its superclass, but begins nothing.
	if c.Superclass != nil && (!c.initialized || c.Superclass.initializer != nil) {
		rt.initializeFor(c.Superclass, used)
	}
	switch {
	case c.initialized || c.initializer == rt.host.CurrentThread():
	case c.initializer != nil:
		rt.host.Wait(model.Event{Kind: model.WaitForInitialize, Name: c.initializer.Name(), Class: c.Name}, func() bool { return c.initialized })
	default:
		step := rt.host.LogInitialize(c, used)
		rt.callInitialize(c)
		rt.host.LogEnd(step, nil)
		// objc4 unlocks one class before it locks the next, so a waiting thread can overtake.
		rt.host.Yield()
	}
}

// callInitialize is an ordinary message, so it is inherited and overridden.
// One that throws an exception counts as done.
func (rt *Runtime) callInitialize(c *Class) {
	c.initializer = rt.host.CurrentThread()
	rt.initializing++
	defer rt.finishInitializing(c)
	rt.Send(c.ISA, c, model.Initialize.Name, nil)
}

func (rt *Runtime) finishInitializing(c *Class) {
	rt.initializing--
	c.initialized = true
}
