package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// findClass is GetClass for a name that the program has as a string.
func (rt *Machine) findClass(name string) *Class {
	c := rt.GetClass(oneWord(name))
	rt.logFindClass(name, c)
	return c
}

// Field is an instance variable or a field of a struct. It is nil until it is set.
func (rt *Machine) Field(o *Object, name string) *Variable {
	const few = 4
	i := slices.IndexFunc(o.fields, func(v *Variable) bool { return v.Name == name })
	if i >= 0 {
		return o.fields[i]
	}
	if o.fields == nil {
		o.fields = rt.newLocals.Make(few)[:0]
	}
	v := rt.newVariables.New(Variable{Name: name})
	if o.ISA != nil {
		v.lasting = &Lasting{model.Storage{Kind: model.IvarStorage, Name: name}, o}
	}
	o.fields = append(o.fields, v)
	return v
}

// association is the key of an associated object. A change of class keeps it.
type association struct{ owner, key Value }

func (rt *Machine) Associated(owner, key Value) *Variable {
	if IsNull(key) {
		key = nil
	}
	at := association{owner, key}
	if rt.associations[at] == nil {
		storage := model.Storage{Kind: model.AssociatedStorage, Name: keyName(key)}
		put(&rt.associations, at, &Variable{lasting: &Lasting{storage, owner}})
	}
	return rt.associations[at]
}

func keyName(key Value) string {
	if v, ok := key.(*Variable); ok {
		return v.Name
	}
	return Describe(key)
}

// setAssociatedObject crashes on a value for nil.
func (rt *Machine) setAssociatedObject(owner, key, v Value) {
	if IsNull(owner) && !IsNull(v) {
		rt.Crash()
	}
	rt.Write(rt.Associated(owner, key), v)
}

// allocateClassPair does not know what comes of a metaclass or an empty name.
func (rt *Machine) allocateClassPair(super *Class, name string) Value {
	if rt.findClass(name) == nil && (super == nil || super.Side == model.ClassSide || name == "") {
		return rt.CallUnknown("objc_allocateClassPair", nil, nil)
	}
	return pointer(rt.AllocateClassPair(super, oneWord(name)))
}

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

// NewObject makes an instance, and sends no message.
func (rt *Machine) NewObject(c *Class) *Object {
	o := rt.newObjects.New(Object{Header: rules.Header{ISA: c}})
	if c.System {
		rt.System.Created(o)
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
