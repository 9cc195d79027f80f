package rules

// Instance is an object that is no class. The host makes one by embedding a [Header].
type Instance interface {
	Value
	header() *Header
}

// Header is what the runtime keeps in each instance.
type Header struct {
	ISA *Class
	Count
	// Freed says that the object's memory has been given back.
	Freed bool
}

func (h *Header) header() *Header { return h }

// IsValue marks a [Value], and makes whatever embeds a Header an [Instance].
func (*Header) IsValue() {}

// Retain is objc_retain. It is a message only if the class has its own way of
// counting. A class lives for ever, but to retain one initializes it.
func (rt *Runtime) Retain(v Value) {
	switch v := v.(type) {
	case *Class:
		rt.Initialize(v.NonMeta)
	case Instance:
		if h := v.header(); h.ISA.HasCustomRR() {
			rt.Send(h.ISA, v, "retain", nil)
		} else {
			h.Increment()
		}
	}
}

// Release is objc_release.
func (rt *Runtime) Release(o Instance) {
	if h := o.header(); h.ISA.HasCustomRR() {
		rt.Send(h.ISA, o, "release", nil)
	} else {
		rt.RootRelease(o)
	}
}

// HasCustomRR reports whether anyone but NSObject has a say in -retain or -release.
func (c *Class) HasCustomRR() bool {
	for ; c != nil; c = c.Superclass {
		if c.customRR {
			return true
		}
	}
	return false
}

// noticeCustomRR follows each change to an entry.
func noticeCustomRR(m *Method) {
	if m.Sel == "retain" || m.Sel == "release" {
		m.Class.customRR = true
	}
}

// RootRelease is NSObject's -release. The last one sends -dealloc at once, as
// an ordinary message, so categories, swizzles and object_setClass all count.
func (rt *Runtime) RootRelease(o Instance) {
	if h := o.header(); h.Decrement() {
		rt.Send(h.ISA, o, "dealloc", nil)
	}
}

// DestructInstance is NSObject's -dealloc, which comes after all the others. So
// they still see the instance variables, and the associated objects go last.
func (rt *Runtime) DestructInstance(o Instance) {
	rt.cxxDestruct(o)
	rt.RemoveAssociatedObjects(o)
	o.header().Freed = true
}

// CxxDestruct is the method in which the compiler destroys a class's instance variables.
const CxxDestruct = ".cxx_destruct"

// cxxDestruct goes from the subclass to the superclass.
func (rt *Runtime) cxxDestruct(o Instance) {
	for c := o.header().ISA; c != nil; c = c.Superclass {
		if m := c.methods.find(CxxDestruct); m != nil {
			rt.host.Call(m.Imp, o, CxxDestruct, nil)
		}
	}
}
