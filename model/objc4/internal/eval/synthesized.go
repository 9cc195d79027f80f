package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// synthesize adds the methods that the compiler writes: the accessors that the
// class does not have itself, and the destructor of its instance variables.
func (rt *Machine) synthesize(compiled *rules.Definition, def Definition) {
	add := func(name string, types model.Signature, direct bool, native Native) {
		if sel := model.Minus(name); name != "" && !def.Implements(sel) {
			code := &Code{Kind: model.AccessorImp, Name: model.Impl{Class: def.Class, Sel: sel}, file: def.file, Native: native}
			rt.listMethod(compiled, code, types, direct)
			put(&rt.accessorTypes, code, types)
		}
	}
	for _, p := range def.Properties {
		var getterTypes, setterTypes model.Signature
		if p.Encoding != "" {
			getterTypes, setterTypes = model.Signature(p.Encoding+"@:"), model.Signature("v@:"+p.Encoding)
		}
		add(p.Getter, getterTypes, p.Direct, def.getter(p))
		add(p.Setter, setterTypes, p.Direct, def.setter(p))
	}
	if def.file.Memory != model.NeverFreed && slices.ContainsFunc(def.Ivars, isManaged) {
		add(rules.CxxDestruct, "v@:", false, def.destroyIvars)
	}
}

func isManaged(ivar model.Ivar) bool {
	return ivar.Ownership == model.Strong || ivar.Ownership == model.Weak
}

func (def Definition) getter(p model.Property) Native {
	return func(rt *Machine, self Value, _ Arguments) Value {
		v := rt.Read(rt.ivar(self, def.Class, p.Ivar))
		switch {
		case def.file.Memory == model.ARC:
			rt.holdTemporarily(v)
		case p.Atomic && (p.Ownership == model.Strong || p.Copy) && countOf(v) != nil:
			// This is objc_getProperty, which retains and autoreleases.
			rt.Retain(v)
			rt.adoptTemporary(v)
		}
		return v
	}
}

// setter is reallySetProperty: it retains or copies the new value before it releases the old.
func (def Definition) setter(p model.Property) Native {
	return func(rt *Machine, self Value, a Arguments) Value {
		ivar, v := rt.ivar(self, def.Class, p.Ivar), a.At(0)
		if p.Copy && def.file.Memory != model.NeverFreed {
			v = rt.copyWithZone(v)
		}
		if def.file.Memory != model.Manual || ivar == nil || ivar.hold != holdsNothing || p.Ownership != model.Strong && !p.Copy {
			rt.Write(ivar, v)
		} else if old := ivar.Value; old != v || p.Copy {
			rt.Retain(v)
			rt.Write(ivar, v)
			rt.Release(old)
		}
		return nil
	}
}

// copyWithZone is how a setter copies. The stand-ins for the system's classes have only -copy.
func (rt *Machine) copyWithZone(v Value) Value {
	if o, ok := v.(*Object); ok && o.ISA != nil && !o.ISA.System {
		return rt.Send(v, "copyWithZone:", nil)
	}
	return rt.Copy(v)
}

// destroyIvars takes them from the last to the first, as clang does. Nothing promises that.
func (def Definition) destroyIvars(rt *Machine, self Value, _ Arguments) Value {
	for _, declared := range slices.Backward(def.Ivars) {
		if ivar := rt.ivar(self, def.Class, declared.Name); ivar != nil && isManaged(declared) {
			rt.store(ivar, nil)
		}
	}
	return nil
}
