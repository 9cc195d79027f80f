package rules

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// AllocateClassPair refuses a name that is registered, and a superclass that is
// not. Without a superclass it makes a root class.
func (rt *Runtime) AllocateClassPair(super *Class, name string) *Class {
	if rt.GetClass(name) != nil || super != nil && super.constructing {
		return nil
	}
	c := rt.realizeClass(name, super)
	c.constructing = true
	return c
}

// RegisterClassPair makes a class known by name, unless another has that name
// by now. It crashes on Nil, which is what a refused allocation gives.
func (rt *Runtime) RegisterClassPair(c *Class) {
	if c == nil {
		rt.host.Crash()
	}
	if !c.constructing {
		return
	}
	c.constructing = false
	if rt.classes[c.Name] == nil {
		rt.classes[c.Name] = c
	}
	rt.host.LogNewClass(c)
}

// SetClass is object_setClass. It changes one object, after it has initialized the new class.
func (rt *Runtime) SetClass(o Instance, c *Class) (old *Class) {
	if c == nil {
		rt.host.Crash()
	}
	rt.Initialize(c.NonMeta)
	rt.host.LogSetClass(o, c)
	h := o.header()
	old, h.ISA = h.ISA, c
	return old
}

// DisposeClassPair only warns about a class that was compiled, and does nothing.
// About one with subclasses it warns too, but frees it and leaves them dangling.
func (rt *Runtime) DisposeClassPair(c *Class) {
	if c == nil {
		rt.host.Crash()
	}
	rt.RemoveAssociatedObjects(c)
	if c.Image != nil || c.System || c != c.NonMeta || c.Name == model.Root {
		return
	}
	c.Disposed = true
	if rt.classes[c.Name] == c {
		delete(rt.classes, c.Name)
	}
}

// DuplicateClass copies the instance methods, and registers the copy at once. It
// shares the metaclass, so only the first of the two to be messaged gets +initialize.
func (rt *Runtime) DuplicateClass(original *Class, name string) *Class {
	c := rt.realizeClass(name, original.Superclass)
	c.ISA, c.initialization, c.Image = original.ISA, original.initialization, original.Image
	c.instanceSize, *c.lists() = original.instanceSize, original.orEmpty()
	for _, m := range slices.Backward(slices.Collect(original.Methods())) {
		c.Prepend(m.Sel, m.Imp).Types = m.Types
	}
	c.constructing = true
	rt.RegisterClassPair(c)
	return c
}

// SetSuperclass moves the class and its metaclass, and super follows. It initializes
// nothing, so the new superclass may be initialized after its subclass, or never.
// A circle of classes hangs or aborts the next lookup, and here aborts at once.
func (rt *Runtime) SetSuperclass(c, super *Class) (old *Class) {
	if c == nil || super == nil {
		rt.host.Crash()
	}
	if super.IsSubclassOf(c) {
		rt.host.Abort()
	}
	old, c.Superclass, c.ISA.Superclass = c.Superclass, super, super.ISA
	rt.flushCaches(c)
	rt.flushCaches(c.ISA)
	return old
}

// ClassList is objc_copyClassList, whose order nothing promises. It has the
// pairs that are not yet registered too, and initializes no class.
func (rt *Runtime) ClassList() (list []*Class) {
	for c := rt.newestClass; c != nil; c = c.older {
		if !c.Disposed {
			list = append(list, c)
		}
	}
	slices.Reverse(list)
	return list
}
