package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// setClass does not know what comes of changing the class of anything but an instance.
func (rt *Machine) setClass(self Value, c *Class) Value {
	if o, isInstance := self.(*Object); isInstance {
		return pointer(rt.SetClass(o, c))
	}
	if IsNull(self) {
		return nil
	}
	if c == nil {
		rt.Crash()
	}
	rt.Initialize(c.NonMeta)
	return rt.CallUnknown("object_setClass", nil, Arguments{self, c})
}

// NewObject makes an instance, and sends no message. It is a temporary of the statement that is running.
func (rt *Machine) NewObject(c *Class) *Object {
	o := rt.newObjects.New(Object{Header: rules.Header{ISA: c}})
	if rt.runningMemory() != model.NeverFreed {
		o.Count = rules.NewCount()
		rt.adoptTemporary(o)
	} else if rt.log != nil && c != nil && deathShows(o) {
		rt.LogGuess(guess.ObjectIsKept, c.Name)
	}
	return o
}

// CreateInstance is class_createInstance.
func CreateInstance(rt *Machine, self Value, _ Arguments) Value {
	if c, ok := self.(*Class); ok {
		return rt.NewObject(c)
	}
	return nil
}

func (rt *Machine) retainCount(self Value, _ Arguments) Value {
	if count := countOf(self); count != nil && rt.runningMemory() == model.Manual {
		return Number(count.References())
	}
	return rt.CallUnknown("retainCount", nil, nil)
}

// copyObject is object_copy: the instance variables, and not the associated objects.
func (rt *Machine) copyObject(v Value) Value {
	original, ok := v.(*Object)
	if !ok || original.ISA == nil || original.Payload != nil {
		return rt.CallUnknown("object_copy", nil, Arguments{v})
	}
	o := rt.NewObject(original.ISA)
	for _, field := range original.fields {
		copied := rt.addField(o, field.Name, field.ivarOffset, field.hold)
		rt.store(copied, rt.Read(field))
	}
	return rt.giveOwned(o)
}

func init() {
	retain := Known().Gives(func(rt *Machine, a Arguments) Value {
		rt.Retain(a.At(0))
		return a.At(0)
	})
	release := Known().Does(func(rt *Machine, a Arguments) { rt.Release(a.At(0)) })
	autorelease := Known().Gives(func(rt *Machine, a Arguments) Value {
		rt.Autorelease(a.At(0))
		return a.At(0)
	})
	dispose := Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.dispose(a.At(0), nil) })
	functions.Define(map[string]Function{
		"object_getClass":      Known().Gives(func(rt *Machine, a Arguments) Value { return RealClass(rt, a.At(0), nil) }),
		"object_getClassName":  Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.className(a.At(0)) }),
		"object_isClass":       Known(0).Gives(func(_ *Machine, a Arguments) Value { return Boolean(a.Class(0) != nil) }),
		"object_setClass":      Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.setClass(a.At(0), a.Class(1)) }),
		"class_createInstance": Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.giveOwned(CreateInstance(rt, a.At(0), nil)) }),
		"object_copy":          Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.copyObject(a.At(0)) }),
		"object_dispose":       dispose, "objc_destructInstance": dispose,

		"objc_retain": retain, "CFRetain": retain, "CFBridgingRetain": retain, "Block_copy": retain, "_Block_copy": retain,
		"objc_release": release, "CFRelease": release, "Block_release": release, "_Block_release": release,
		"objc_autorelease": autorelease, "CFAutorelease": autorelease,
		"CFBridgingRelease": Known().Gives(func(rt *Machine, a Arguments) Value { return rt.adoptTemporary(a.At(0)) }),
		"objc_loadWeak":     Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.loadWeak(rt.Read(variableAt(a.At(0)))) }),
		"objc_storeWeak": Known(0).Gives(func(rt *Machine, a Arguments) Value {
			if v := variableAt(a.At(0)); v != nil && v.hold == holdsNothing {
				v.hold = holdsWeakly
			}
			rt.Write(variableAt(a.At(0)), a.At(1))
			return a.At(1)
		}),
		"objc_autoreleasePoolPush": Known().Gives(func(rt *Machine, _ Arguments) Value { return Number(1 + rt.Pool().Push()) }),
		"objc_autoreleasePoolPop": Known(0).Does(func(rt *Machine, a Arguments) {
			if token, _ := NumberOf(a.At(0)); token > 0 {
				rt.PopPool(rt.Pool(), int(token-1))
			}
		}),
	})
}

// className does not know the private classes of strings and boxed values other than numbers.
func (rt *Machine) className(v Value) Value {
	if name := rt.privateClassOf(v); name != "" {
		return Text(name)
	}
	switch v.(type) {
	case nil, *Object, *Class:
	default:
		if !IsNull(v) && rt.runningMemory() != model.NeverFreed {
			return rt.CallUnknown("object_getClassName", nil, nil)
		}
	}
	return Text(rt.ReceiverName(v))
}

func variableAt(pointer Value) *Variable {
	v, _ := pointer.(*Variable)
	return v
}
