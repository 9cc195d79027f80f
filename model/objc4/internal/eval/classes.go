package eval

import (
	"github.com/objcspec/objcspec/model"
)

func init() {
	getClass := Known().Gives((*Machine).classFromString)
	functions.Define(map[string]Function{
		"objc_getClass":     getClass,
		"objc_lookUpClass":  getClass,
		"NSClassFromString": getClass,
		"objc_getRequiredClass": Known().Gives(func(rt *Machine, a Arguments) Value {
			c := rt.classFromString(a)
			if c == nil {
				rt.Abort()
			}
			return c
		}),
		"objc_getMetaClass":   Known(0).Gives(func(rt *Machine, a Arguments) Value { return pointer(metaclassOf(rt.findClass(a.Text(0)))) }),
		"class_getSuperclass": Known(0).Gives(func(_ *Machine, a Arguments) Value { return superclassOf(a.At(0)) }),
		"class_isMetaClass": Known(0).Gives(func(_ *Machine, a Arguments) Value {
			return Boolean(a.Class(0) != nil && a.Class(0).Side == model.ClassSide)
		}),
		"class_getName":     Known(0).Gives(func(_ *Machine, a Arguments) Value { return nameOr(a.At(0), Text("nil")) }),
		"NSStringFromClass": Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.Built(nameOr(a.At(0), nil)) }),

		"objc_allocateClassPair": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.allocateClassPair(a.Class(0), a.Text(1)) }),
		"objc_registerClassPair": Known(0).Does(func(rt *Machine, a Arguments) { rt.RegisterClassPair(a.Class(0)) }),
		"objc_disposeClassPair": Known(0).Does(func(rt *Machine, a Arguments) {
			rt.hasDisposed = true
			rt.DisposeClassPair(a.Class(0))
		}),
		"objc_duplicateClass": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value {
			if a.Class(0) == nil {
				rt.Crash()
			}
			return rt.DuplicateClass(a.Class(0).NonMeta, oneWord(a.Text(1)))
		}),
		"class_setSuperclass": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return pointer(rt.SetSuperclass(a.Class(0), a.Class(1))) }),
	})
}

// findClass is GetClass for a name that the program has as a string.
func (rt *Machine) findClass(name string) *Class {
	c := rt.GetClass(oneWord(name))
	rt.logFindClass(name, c)
	return c
}

// allocateClassPair does not know what comes of a metaclass or an empty name.
func (rt *Machine) allocateClassPair(super *Class, name string) Value {
	if rt.findClass(name) == nil && (super != nil && super.Side == model.ClassSide || name == "") {
		return rt.CallUnknown("objc_allocateClassPair", nil, nil)
	}
	return pointer(rt.AllocateClassPair(super, oneWord(name)))
}

func (rt *Machine) classFromString(a Arguments) Value {
	if IsUnknown(a.At(0)) {
		return &Unknown{isClass: true}
	}
	return pointer(rt.findClass(a.Text(0)))
}

func (rt *Machine) getClass(v Value) *Class {
	if IsNull(v) {
		return nil
	}
	return rt.ClassOf(v)
}

// metaclassOf gives a metaclass back as it is.
func metaclassOf(c *Class) *Class {
	if c == nil {
		return nil
	}
	return c.NonMeta.ISA
}

func superclassOf(v Value) Value {
	switch v := v.(type) {
	case *Class:
		return pointer(v.Superclass)
	case *Unknown:
		return &Unknown{isClass: true}
	}
	return nil
}
