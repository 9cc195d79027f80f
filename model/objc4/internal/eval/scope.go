package eval

import (
	"github.com/objcspec/objcspec/model"
)

// beginCounted gives a call its references: an initializer takes over the one to
// self, and ARC retains the parameters.
func (rt *Machine) beginCounted(f *frame) {
	in := f.code.file
	if in.memory() == model.NeverFreed {
		return
	}
	f.bindParameters()
	first := len(f.parameters) - len(f.code.written.Params)
	if first > 0 {
		f.parameters[0].hold = holdsNothing
	}
	if f.code.family() == initFamily {
		rt.own(f.self)
		if in.Memory == model.ARC {
			f.parameters[0].hold = holdsStrongly
		}
	}
	for i, p := range f.code.written.Params {
		v := &f.parameters[first+i]
		if v.hold = in.holdFor(p.Ownership); v.hold == holdsStrongly {
			retainSilently(v.Value)
		}
	}
}

// holdsResult reports whether a frame owns a reference to its result, from its return statement on.
func (f *frame) holdsResult() bool { return f.code.file.memory() == model.ARC }

// endCounted lets go of the parameters, and makes the result a temporary of the
// caller. ARC's -dealloc ends by calling that of the superclass.
func (rt *Machine) endCounted(f *frame) {
	for i := len(f.parameters) - 1; i >= 0; i-- {
		if v := &f.parameters[i]; v.hold == holdsStrongly {
			rt.releaseSilently(v.Value)
		}
	}
	memory, code := f.code.file.memory(), f.code
	if f.hasResult && (f.holdsResult() || memory == model.Manual && code.family() != noFamily) {
		rt.adoptTemporary(f.result)
	}
	if memory == model.ARC && code.Name.IsMethod() && code.Name.Sel == model.Minus("dealloc") && code.class.Superclass != nil {
		rt.sendSuper(code, f.self, "dealloc")
	}
}

// endScope ends the locals from the one with that index on, the last first.
func (rt *Machine) endScope(scope int, f *frame) {
	for rt.counting && len(f.locals) > scope {
		last := f.locals[len(f.locals)-1]
		if t := rt.Current; len(t.cleanups) > 0 && t.cleanups[len(t.cleanups)-1].of == last {
			rt.cleanUpTo(len(t.cleanups) - 1)
		}
		f.locals = f.locals[:len(f.locals)-1]
		rt.letGo(last)
	}
	f.locals = f.locals[:scope]
}

// letGo ends one use of a variable. A __block variable lives until its scope and all its blocks have let go.
func (rt *Machine) letGo(v *Variable) {
	if v.sharers > 0 {
		v.sharers--
	} else if v.hold == holdsStrongly {
		old := v.Value
		v.Value = nil
		rt.Release(old)
	}
}
