package eval

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// functions is the table of the runtime's C functions. A row turns values into
// a call of package rules. Each file of this package adds the rows of its topic,
// and this one those on selectors, methods and messages.
var functions = Functions{MsgForward.Name.Function: MsgForward, "_objc_msgForward_stret": MsgForward}

func init() {
	registerName := Known(0).Gives(func(_ *Machine, a Arguments) Value { return selectorNamed(a.Text(0)) })
	send := Known().Gives(func(rt *Machine, a Arguments) Value { return rt.Perform(a.At(0), a.At(1), a.From(2)) })
	functions.Define(map[string]Function{
		"sel_registerName":     registerName,
		"sel_getUid":           registerName,
		"NSSelectorFromString": registerName,
		"sel_getName":          Known(0).Gives(func(_ *Machine, a Arguments) Value { return nameOr(a.At(0), Text("<null selector>")) }),
		"NSStringFromSelector": Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.Built(nameOr(a.At(0), nil)) }),
		"sel_isMapped":         Known(0).Gives(func(_ *Machine, a Arguments) Value { return Boolean(a.Sel(0) != "") }),
		"sel_isEqual":          Known(0, 1).Gives(func(_ *Machine, a Arguments) Value { return Boolean(Same(a.At(0), a.At(1))) }),

		"class_getInstanceMethod": Known(1).Gives(func(rt *Machine, a Arguments) Value {
			return pointer(rt.GetInstanceMethod(rt.inspect(rt.target(a), a.Sel(1)), a.Sel(1)))
		}),
		"class_getClassMethod": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value {
			return pointer(rt.GetInstanceMethod(rt.inspect(metaclassOf(a.Class(0)), a.Sel(1)), a.Sel(1)))
		}),
		"class_getMethodImplementation": Known(1).Gives(func(rt *Machine, a Arguments) Value {
			return rt.GetMethodImplementation(rt.inspect(rt.target(a), a.Sel(1)), a.Sel(1), MsgForward)
		}),
		"class_respondsToSelector": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.respondsToSelector(a.Class(0), a.Sel(1)) }),
		"class_addMethod": Known(1).Gives(func(rt *Machine, a Arguments) Value {
			return rt.addMethod(rt.inspect(rt.target(a), a.Sel(1)), a.Sel(1), a.Imp(2), a.At(3))
		}),
		"class_replaceMethod": Known(1).Gives(func(rt *Machine, a Arguments) Value {
			return rt.replaceMethod(rt.inspect(rt.target(a), a.Sel(1)), a.Sel(1), a.Imp(2), a.At(3))
		}),
		"class_copyMethodList":           Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.copyMethodList(a.Class(0), a.At(1)) }),
		"method_getName":                 Known(0).Gives(ofMethod(func(m *Method) Value { return Selector(m.Sel) })),
		"method_getImplementation":       Known(0).Gives(ofMethod(func(m *Method) Value { return m.Imp })),
		"method_getNumberOfArguments":    Known(0).Gives(ofMethod(func(m *Method) Value { return Number(2 + strings.Count(m.Sel, ":")) })),
		"method_setImplementation":       Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.setImplementation(a.Method(0), a.Imp(1)) }),
		"method_exchangeImplementations": Known(0, 1).Does(func(rt *Machine, a Arguments) { rt.exchangeImplementations(a.Method(0), a.Method(1)) }),
		"method_invoke":                  Known(1).Gives(func(rt *Machine, a Arguments) Value { return rt.invokeMethod(a.At(0), a.Method(1), a.From(2)) }),

		"objc_msgSend_fpret": send,
		"objc_msgSend":       send,
		"objc_msgSendSuper":  Known().Gives((*Machine).msgSendSuper),
		"objc_msgSendSuper2": Known().Gives((*Machine).msgSendSuper2),
	})
	// These differ only in how a struct comes back, which the model does not see.
	for _, name := range []string{"objc_msgSend", "objc_msgSendSuper", "class_getMethodImplementation", "method_invoke"} {
		functions[name+"_stret"] = functions[name]
	}
}

func ofMethod(get func(*Method) Value) func(*Machine, Arguments) Value {
	return func(_ *Machine, a Arguments) Value {
		if a.Method(0) == nil {
			return nil
		}
		return get(a.Method(0))
	}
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
		rt.System.InspectAll(c)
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
