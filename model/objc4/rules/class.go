package rules

import (
	"iter"

	"github.com/objcspec/objcspec/model"
)

// Class is a class or a metaclass.
type Class struct {
	Name string
	// Side is that of the methods that it holds: a metaclass holds class methods.
	Side model.Side
	// System marks a class of the system, whose lists may not show all its methods.
	System bool

	customRR bool

	// These are set in a class, not in its metaclass. Image is nil if it was made at run time.
	Disposed, constructing, scheduled bool
	Image                             *Image
	load                              *Method
	*initialization
	instanceSize int
	older        *Class

	ISA, Superclass *Class
	// NonMeta is the class itself, or the class that a metaclass belongs to.
	NonMeta *Class

	methods methodList
	// lastCached is the newest selector in the method cache.
	lastCached string
	*classLists
	runtime *Runtime
}

// Method is an entry of a method list. Swizzling changes its Imp.
type Method struct {
	Class *Class
	Side  model.Side
	Sel   string
	Imp   Imp
	// Types is what the compiler wrote, if that is known.
	Types model.Signature
	// Hides is the next entry of the same class for the same selector.
	Hides *Method
	next  *Method
	// cachedBy is the last class whose cache took this entry.
	cachedBy *Class
}

// realizeClass builds a class and its metaclass. A root class ties the knot: its
// metaclass is its own class, and inherits from the root class.
func (rt *Runtime) realizeClass(name string, super *Class) *Class {
	pair := rt.newClasses.Make(2)
	c, meta := &pair[0], &pair[1]
	*c = Class{Name: name, ISA: meta, Superclass: super, NonMeta: c, runtime: rt}
	*meta = Class{Name: name, Side: model.ClassSide, ISA: meta, Superclass: c, NonMeta: c, runtime: rt}
	c.initialization, c.instanceSize = rt.newInitializations.New(initialization{}), wordSize
	if super != nil {
		meta.ISA, meta.Superclass, c.instanceSize = super.ISA.ISA, super.ISA, super.instanceSize
	}
	c.older, rt.newestClass = rt.newestClass, c
	return c
}

// NewSystemClass builds a class for the host to give out as the system's.
func (rt *Runtime) NewSystemClass(name string, super *Class) *Class {
	c := rt.realizeClass(name, super)
	c.System, c.ISA.System = true, true
	return c
}

// GetClass is objc_getClass, which sends no message.
func (rt *Runtime) GetClass(name string) *Class {
	c := rt.classes[name]
	if c == nil {
		if c = rt.host.SystemClass(name); c != nil {
			rt.classes[name] = c
		}
	}
	return c
}

// NamedClasses yields the classes that can be found by name, in no order.
func (rt *Runtime) NamedClasses(yield func(*Class) bool) {
	for _, c := range rt.classes {
		if !yield(c) {
			return
		}
	}
}

// Holder is the class or the metaclass, whichever has the methods of a side.
func (c *Class) Holder(side model.Side) *Class {
	if side == model.ClassSide {
		return c.NonMeta.ISA
	}
	return c.NonMeta
}

// IsSubclassOf is also true of the class itself.
func (c *Class) IsSubclassOf(other *Class) bool {
	for ; c != nil; c = c.Superclass {
		if c == other {
			return true
		}
	}
	return false
}

// GetMethodNoSuper is the class's own front entry for sel. The entries of
// NSObject and of the system's classes are made when they are first asked for.
func (c *Class) GetMethodNoSuper(sel string) *Method {
	m := c.methods.find(sel)
	if m == nil && (c.System || c.Name == model.Root) {
		if imp := c.runtime.host.SystemMethod(c, sel); imp != nil {
			m = c.runtime.newMethods.New(Method{Class: c, Side: c.Side, Sel: sel, Imp: imp})
			c.methods.push(m)
		}
	}
	return m
}

// GetMethod takes the first entry in the class, then in each superclass.
func (c *Class) GetMethod(sel string) *Method {
	for ; c != nil; c = c.Superclass {
		if m := c.GetMethodNoSuper(sel); m != nil {
			return m
		}
	}
	return nil
}

// Prepend puts a new entry in front. Nothing is ever removed.
func (c *Class) Prepend(sel string, imp Imp) *Method {
	m := c.runtime.newMethods.New(Method{Side: c.Side, Sel: sel, Imp: imp})
	c.attach(m)
	return m
}

func (c *Class) attach(m *Method) {
	m.Class, m.Hides = c, c.GetMethodNoSuper(m.Sel)
	c.methods.push(m)
	noticeCustomRR(m)
}

// Methods is class_copyMethodList: the class's own entries, front first, hidden ones too.
func (c *Class) Methods() iter.Seq[*Method] {
	return func(yield func(*Method) bool) {
		for m := c.methods.front; m != nil && yield(m); {
			m = m.next
		}
	}
}

// Implementation is method_getImplementation. It is null for a null entry.
func (m *Method) Implementation() Imp {
	if m == nil {
		return nil
	}
	return m.Imp
}
