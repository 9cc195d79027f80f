package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// KVO's subclass rests on Apple's documents and on public crash reports. It is made
// with the same calls as anyone's, so hooks meet it as they would on a device.

// notifyingClass is what Foundation keeps with a subclass that it has made.
type notifyingClass struct {
	original *class
	// keys has the key of each setter that the subclass overrides.
	keys map[string]string
}

func (p *process) originalClassOf(o *object) *class {
	if made := p.notifying[o.ISA]; made != nil {
		return made.original
	}
	return o.ISA
}

// notifyAutomatically moves the object into the subclass, and gives that a setter for the key.
func (p *process) notifyAutomatically(o *object, key string) {
	rt, subclass := p.rt, p.subclassFor(p.originalClassOf(o))
	if subclass == nil {
		rt.LogOpaque("the observing of a " + o.ISA.Name + ", as the name of KVO's subclass is taken")
		return
	}
	made := p.notifying[subclass]
	if setter := "set" + capitalized(key) + ":"; made.keys[setter] == "" && made.original.GetMethod(setter) != nil {
		made.keys[setter] = key
		rt.AddMethod(subclass, setter, setAndNotify)
		subclass.GetMethodNoSuper(setter).Types = made.original.GetMethod(setter).Types
	}
	if o.ISA != subclass {
		rt.SetClass(o, subclass)
	}
}

func (p *process) subclassFor(original *class) *class {
	rt, name := p.rt, model.KVOPrefix+original.Name
	if c := rt.GetClass(name); c != nil {
		if p.notifying[c] == nil {
			return nil
		}
		return c
	}
	c := rt.AllocateClassPair(original, name)
	if c == nil {
		return nil
	}
	put(&p.notifying, c, &notifyingClass{original: original, keys: map[string]string{}})
	rt.RegisterClassPair(c)
	rt.AddMethod(c, "_isKVOA", isAutonotifying)
	rt.AddMethod(c, "dealloc", deallocateObserved)
	rt.AddMethod(c, "class", disguisedClass)
	return c
}

// These are the implementations in the subclass, under Foundation's names. Each takes self and _cmd first.
var setAndNotify, disguisedClass, deallocateObserved, isAutonotifying *imp

func init() {
	own := eval.Functions{}
	own.Define(map[string]function{
		model.KVOSetter:        gives((*process).setAndNotify),
		"NSKVOIsAutonotifying": gives(func(*process, arguments) value { return eval.Boolean(true) }),
		"NSKVOClass":           gives(func(p *process, a arguments) value { return p.statedClass(a.At(0)) }),
		"NSKVODeallocate": gives(func(p *process, a arguments) value {
			if made := p.notifyingClassOf(a.At(0)); made != nil {
				return p.rt.SendFrom(made.original, a.At(0), "dealloc", nil)
			}
			return nil
		}),
	})
	setAndNotify, disguisedClass, deallocateObserved, isAutonotifying = own[model.KVOSetter], own["NSKVOClass"], own["NSKVODeallocate"], own["NSKVOIsAutonotifying"]
}

// notifyingClassOf is nil for an object that is in no subclass of KVO's.
func (p *process) notifyingClassOf(self value) *notifyingClass {
	for c := p.rt.ClassOf(self); c != nil; c = c.Superclass {
		if made := p.notifying[c]; made != nil {
			return made
		}
	}
	return nil
}

func (p *process) statedClass(self value) value {
	if made := p.notifyingClassOf(self); made != nil {
		return p.rt.Send(made.original, "class")
	}
	return eval.RealClass(p.rt, self, nil)
}

// setAndNotify finds both the key and the real setter by _cmd, so under another name it finds neither.
func (p *process) setAndNotify(a arguments) value {
	rt, self := p.rt, a.At(0)
	cmd, made := rt.ReadCmd(a.Sel(1)), p.notifyingClassOf(self)
	if made == nil {
		rt.Crash() // It reads what lies behind the object's class, and nothing does.
	}
	key := made.keys[cmd]
	if key == "" && made.original.GetMethod(cmd) == nil {
		rt.DieUnrecognized(self, cmd)
	}
	rt.Send(self, "willChangeValueForKey:", text(key))
	rt.SendFrom(made.original, self, cmd, a.From(2))
	rt.Send(self, "didChangeValueForKey:", text(key))
	return nil
}
