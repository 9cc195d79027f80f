package rules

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
