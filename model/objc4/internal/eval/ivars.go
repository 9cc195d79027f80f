package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// ivar is the instance variable that a class declares, or with no class the nearest of its name.
func (rt *Machine) ivar(of Value, class, name string) *Variable {
	o, ok := of.(*Object)
	if !ok || o.ISA == nil {
		return rt.member(of, name)
	}
	declarer := o.ISA
	if class != "" {
		declarer = rt.GetClass(class)
	}
	if declared := declarer.GetInstanceVariable(name); declared != nil {
		return rt.ivarAt(o, declared)
	}
	return rt.Field(o, name)
}

// Field is an instance variable or a field of a struct, by its name. It is nil until it is set.
func (rt *Machine) Field(o *Object, name string) *Variable {
	if declared := o.ISA.GetInstanceVariable(name); declared != nil {
		return rt.ivarAt(o, declared)
	}
	if i := slices.IndexFunc(o.fields, func(v *Variable) bool { return v.Name == name && v.ivarOffset == 0 }); i >= 0 {
		return o.fields[i]
	}
	return rt.addField(o, name, 0, holdsForever)
}

// ivarAt goes by offset, as compiled code does, also after the object has changed its class.
func (rt *Machine) ivarAt(o *Object, declared *rules.Ivar) *Variable {
	if declared.Offset == 0 {
		return &Variable{Name: declared.Name, Value: o.ISA, hold: holdsNothing}
	}
	if i := slices.IndexFunc(o.fields, func(v *Variable) bool { return int(v.ivarOffset) == declared.Offset }); i >= 0 {
		return o.fields[i]
	}
	if declared.Class.Image == nil {
		// The runtime knows no owner for one that class_addIvar made.
		return rt.addField(o, declared.Name, int32(declared.Offset), holdFor(rt.runningMemory(), model.Unowned))
	}
	return rt.addField(o, declared.Name, int32(declared.Offset), rt.definers[declared.Class.Name].holdFor(declared.Ownership))
}

func (rt *Machine) addField(o *Object, name string, offset int32, h hold) *Variable {
	const few = 4
	if o.fields == nil {
		o.fields = rt.newLocals.Make(few)[:0]
	}
	v := rt.newVariables.New(Variable{Name: name, ivarOffset: offset, hold: h})
	if o.ISA != nil {
		v.lasting = &Lasting{model.Storage{Kind: model.IvarStorage, Name: name}, o}
	}
	o.fields = append(o.fields, v)
	return v
}

// layoutIsKnown is false if a class or a superclass has instance variables that the model does not see.
func (rt *Machine) layoutIsKnown(c *Class) bool {
	for ; c != nil; c = c.Superclass {
		if !rt.listsAreKnown(c) || slices.ContainsFunc(c.Ivars(), func(ivar *rules.Ivar) bool {
			_, alignment := ivar.Encoding.Layout()
			return alignment == 0 && c.Image != nil
		}) {
			return false
		}
	}
	return true
}

func ivarOf(v Value) *rules.Ivar {
	ivar, _ := v.(*rules.Ivar)
	return ivar
}

// ivarIn is the place of an Ivar in an object. It is not known if either is null.
func (rt *Machine) ivarIn(object Value, ivar *rules.Ivar) *Variable {
	if o, ok := object.(*Object); ok && o.ISA != nil && ivar != nil {
		return rt.ivarAt(o, ivar)
	}
	return nil
}

func (rt *Machine) getInstanceVariable(c *Class, name string) Value {
	if ivar := c.GetInstanceVariable(name); ivar != nil {
		return ivar
	}
	return rt.unlessUnlisted(c, "class_getInstanceVariable", nil)
}

func (rt *Machine) addIvar(a Arguments) Value {
	const largestAlignment = 16
	size, _ := NumberOf(a.At(2))
	log2, _ := NumberOf(a.At(3))
	declared := model.Ivar{Name: a.Text(1), Encoding: model.Encoding(a.Text(4))}
	return Boolean(a.Class(0) != nil && size >= 0 && size < 1<<20 && a.Class(0).AddIvar(declared, int(size), 1<<min(uint64(log2), largestAlignment)))
}

func init() {
	ofIvar := func(get func(rt *Machine, ivar *rules.Ivar) Value) Function {
		return Known(0).Gives(func(rt *Machine, a Arguments) Value {
			if ivar := ivarOf(a.At(0)); ivar != nil {
				return get(rt, ivar)
			}
			return nil
		})
	}
	functions.Define(map[string]Function{
		"class_addIvar":             Known(0, 1, 2, 3).Gives((*Machine).addIvar),
		"class_getInstanceVariable": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.getInstanceVariable(a.Class(0), a.Text(1)) }),
		"class_copyIvarList":        copyList("class_copyIvarList", (*Class).Ivars),
		"class_getInstanceSize": Known(0).Gives(func(rt *Machine, a Arguments) Value {
			if a.Class(0) == nil {
				return Number(0)
			}
			return rt.ofLayout(a.Class(0), "class_getInstanceSize", a.Class(0).InstanceSize())
		}),
		"ivar_getName": ofIvar(func(_ *Machine, ivar *rules.Ivar) Value { return Text(ivar.Name) }),
		"ivar_getOffset": ofIvar(func(rt *Machine, ivar *rules.Ivar) Value {
			return rt.ofLayout(ivar.Class, "ivar_getOffset", ivar.Offset)
		}),
		"ivar_getTypeEncoding": ofIvar(func(rt *Machine, ivar *rules.Ivar) Value {
			if ivar.Encoding == "" || ivar.Encoding == model.UnknownEncoding {
				return rt.CallUnknown("ivar_getTypeEncoding", nil, nil)
			}
			return Text(ivar.Encoding)
		}),
		"object_getIvar": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value {
			if IsNull(a.At(0)) || IsNull(a.At(1)) {
				return nil
			}
			return rt.Read(rt.ivarIn(a.At(0), ivarOf(a.At(1))))
		}),
		"object_setIvar": Known(0, 1).Does(func(rt *Machine, a Arguments) { rt.Write(rt.ivarIn(a.At(0), ivarOf(a.At(1))), a.At(2)) }),
		"object_setIvarWithStrongDefault": Known(0, 1).Does(func(rt *Machine, a Arguments) {
			rt.Keep(a.At(2))
			rt.Write(rt.ivarIn(a.At(0), ivarOf(a.At(1))), a.At(2))
		}),
	})
}

// ofLayout is a size or an offset in a class, or else unknown.
func (rt *Machine) ofLayout(c *Class, function string, bytes int) Value {
	if !rt.layoutIsKnown(c) {
		return rt.CallUnknown(function, nil, nil)
	}
	return Number(bytes)
}
