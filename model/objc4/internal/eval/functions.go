package eval

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// functions is the table of the runtime's C functions. A row turns values into
// a call of package rules. To add a function, add a row.
var functions = Functions{MsgForward.Name.Function: MsgForward, "_objc_msgForward_stret": MsgForward}

func init() {
	getClass := Known().Gives((*Machine).classFromString)
	registerName := Known(0).Gives(func(_ *Machine, a Arguments) Value { return selectorNamed(a.Text(0)) })
	sendSuper := Known().Gives((*Machine).msgSendSuper)
	functions.Define(map[string]Function{
		"objc_getClass":         getClass,
		"objc_lookUpClass":      getClass,
		"objc_getRequiredClass": getClass,
		"NSClassFromString":     getClass,
		"objc_getMetaClass":     Known(0).Gives(func(rt *Machine, a Arguments) Value { return pointer(metaclassOf(rt.findClass(a.Text(0)))) }),
		"object_getClass":       Known().Gives(func(rt *Machine, a Arguments) Value { return RealClass(rt, a.At(0), nil) }),
		"object_getClassName":   Known(0).Gives(func(rt *Machine, a Arguments) Value { return Text(rt.ReceiverName(a.At(0))) }),
		"object_isClass":        Known(0).Gives(func(_ *Machine, a Arguments) Value { return Boolean(a.Class(0) != nil) }),
		"object_setClass":       Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.setClass(a.At(0), a.Class(1)) }),
		"class_getSuperclass":   Known(0).Gives(func(_ *Machine, a Arguments) Value { return superclassOf(a.At(0)) }),
		"class_isMetaClass": Known(0).Gives(func(_ *Machine, a Arguments) Value {
			return Boolean(a.Class(0) != nil && a.Class(0).Side == model.ClassSide)
		}),
		"class_getName":          Known(0).Gives(func(_ *Machine, a Arguments) Value { return nameOr(a.At(0), Text("nil")) }),
		"NSStringFromClass":      Known(0).Gives(func(_ *Machine, a Arguments) Value { return nameOr(a.At(0), nil) }),
		"class_createInstance":   Known(0).Gives(func(rt *Machine, a Arguments) Value { return CreateInstance(rt, a.At(0), nil) }),
		"objc_allocateClassPair": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.allocateClassPair(a.Class(0), a.Text(1)) }),
		"objc_registerClassPair": Known(0).Does(func(rt *Machine, a Arguments) { rt.RegisterClassPair(a.Class(0)) }),

		"sel_registerName":     registerName,
		"sel_getUid":           registerName,
		"NSSelectorFromString": registerName,
		"sel_getName":          Known(0).Gives(func(_ *Machine, a Arguments) Value { return nameOr(a.At(0), Text("<null selector>")) }),
		"NSStringFromSelector": Known(0).Gives(func(_ *Machine, a Arguments) Value { return nameOr(a.At(0), nil) }),
		"sel_isEqual":          Known(0, 1).Gives(func(_ *Machine, a Arguments) Value { return Boolean(Same(a.At(0), a.At(1))) }),

		"class_getInstanceMethod": Known(1).Gives(func(rt *Machine, a Arguments) Value { return pointer(rt.GetInstanceMethod(rt.target(a), a.Sel(1))) }),
		"class_getClassMethod": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value {
			return pointer(rt.GetInstanceMethod(metaclassOf(a.Class(0)), a.Sel(1)))
		}),
		"class_getMethodImplementation": Known(1).Gives(func(rt *Machine, a Arguments) Value {
			return rt.GetMethodImplementation(rt.target(a), a.Sel(1), MsgForward)
		}),
		"class_respondsToSelector": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.respondsToSelector(a.Class(0), a.Sel(1)) }),
		"class_addMethod":          Known(1).Gives(func(rt *Machine, a Arguments) Value { return rt.addMethod(rt.target(a), a.Sel(1), a.Imp(2)) }),
		"class_replaceMethod": Known(1).Gives(func(rt *Machine, a Arguments) Value {
			return rt.replaceMethod(rt.target(a), a.Sel(1), a.Imp(2))
		}),
		"class_copyMethodList":           Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.copyMethodList(a.Class(0), a.At(1)) }),
		"method_getName":                 Known(0).Gives(ofMethod(func(m *Method) Value { return Selector(m.Sel) })),
		"method_getImplementation":       Known(0).Gives(ofMethod(func(m *Method) Value { return m.Imp })),
		"method_getNumberOfArguments":    Known(0).Gives(ofMethod(func(m *Method) Value { return Number(2 + strings.Count(m.Sel, ":")) })),
		"method_getTypeEncoding":         Known(0).Gives(ofMethod(func(*Method) Value { return &Unknown{Settled: true, Truth: true} })),
		"method_setImplementation":       Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.setImplementation(a.Method(0), a.Imp(1)) }),
		"method_exchangeImplementations": Known(0, 1).Does(func(rt *Machine, a Arguments) { rt.exchangeImplementations(a.Method(0), a.Method(1)) }),
		"method_invoke":                  Known(1).Gives(func(rt *Machine, a Arguments) Value { return rt.invokeMethod(a.At(0), a.Method(1), a.From(2)) }),
		"imp_implementationWithBlock":    Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.implementationWithBlock(a.At(0)) }),

		"objc_getAssociatedObject": Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.Read(rt.Associated(a.At(0), a.At(1))) }),
		"objc_setAssociatedObject": Known(0).Does(func(rt *Machine, a Arguments) { rt.setAssociatedObject(a.At(0), a.At(1), a.At(2)) }),

		"objc_msgSend":       Known().Gives(func(rt *Machine, a Arguments) Value { return rt.Perform(a.At(0), a.At(1), a.From(2)) }),
		"objc_msgSendSuper":  sendSuper,
		"objc_msgSendSuper2": Known().Gives((*Machine).msgSendSuper2),
	})
}

func ofMethod(get func(*Method) Value) func(*Machine, Arguments) Value {
	return func(_ *Machine, a Arguments) Value {
		if a.Method(0) == nil {
			return nil
		}
		return get(a.Method(0))
	}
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

func selectorNamed(name string) Value {
	if name == "" {
		return nil
	}
	return Selector(oneWord(name))
}

// nameOr is the name of a class or a selector.
func nameOr(v, otherwise Value) Value {
	switch v := v.(type) {
	case *Class:
		return Text(v.Name)
	case Selector:
		return Text(v)
	}
	return otherwise
}

func (rt *Machine) respondsToSelector(c *Class, sel string) Value {
	switch {
	case rt.RespondsToSelector(c, sel):
		return Boolean(true)
	case c.GetMethod(sel) != nil:
		return Boolean(false) // The entry holds null.
	}
	return rt.System.Responds(c, sel)
}

// copyMethodList gives a C array of the class's own entries, and stores their
// number. One unknown entry stands for the rest of a system class's.
func (rt *Machine) copyMethodList(c *Class, count Value) Value {
	var methods []Value
	if c != nil {
		for m := range c.Methods() {
			methods = append(methods, m)
		}
		if c.System || c.Name == model.Root {
			methods = append(methods, rt.CallUnknown("class_copyMethodList", nil, Arguments{c}))
		}
		rt.logMethodList(c)
	}
	return rt.copiedList(methods, count)
}

// copiedList is what a function such as class_copyMethodList gives and stores.
func (rt *Machine) copiedList(elements []Value, count Value) Value {
	if count, ok := count.(*Variable); ok {
		rt.Write(count, Number(len(elements)))
	}
	return NewCArray(elements)
}
