package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// nsObject follows NSObject.mm. What matters is which messages it sends by itself.
var nsObject Methods

func init() {
	for _, side := range []model.Side{model.InstanceSide, model.ClassSide} {
		nsObject.Define(model.Root, side, map[string]Native{
			"self": Itself, "init": Itself, "retain": retain, "autorelease": autorelease,
			"release": release, "dealloc": (*Machine).dispose, "retainCount": (*Machine).retainCount,
			"isFault": nothing, "isProxy": nothing, "forwardingTargetForSelector:": nothing,
			"hash": something("hash"), "zone": something("zone"),
			"allowsWeakReference": something("allowsWeakReference"), "retainWeakReference": something("retainWeakReference"),
			"description":      func(_ *Machine, self Value, _ Arguments) Value { return Text(Describe(self)) },
			"debugDescription": func(rt *Machine, self Value, _ Arguments) Value { return rt.Send(self, "description") },
			"isEqual:":         func(_ *Machine, self Value, a Arguments) Value { return equal(self, a.At(0)) },

			"performSelector:":                       refusingNull((*Machine).performSelector),
			"performSelector:withObject:":            refusingNull((*Machine).performSelector),
			"performSelector:withObject:withObject:": refusingNull((*Machine).performSelector),
			"methodForSelector:":                     refusingNull(aboutMethods(RealClass, "class_getMethodImplementation")),
			"doesNotRecognizeSelector:":              (*Machine).doesNotRecognizeSelector,
			"forwardInvocation:":                     (*Machine).refuseInvocation,
		})
	}
	nsObject.Define(model.Root, model.InstanceSide, map[string]Native{
		"finalize":            nothing,
		"class":               RealClass,
		"superclass":          func(rt *Machine, self Value, a Arguments) Value { return superclassOf(statedClass(rt, self, a)) },
		"isKindOfClass:":      isSubclass(statedClass),
		"isMemberOfClass:":    func(rt *Machine, self Value, a Arguments) Value { return equal(statedClass(rt, self, a), a.At(0)) },
		"respondsToSelector:": aboutMethods(statedClass, "class_respondsToSelector"),
		"conformsToProtocol:": conformsToProtocol(statedClass),
		"copy":                func(rt *Machine, self Value, _ Arguments) Value { return rt.Send(self, "copyWithZone:", nil) },
		"mutableCopy":         func(rt *Machine, self Value, _ Arguments) Value { return rt.Send(self, "mutableCopyWithZone:", nil) },
	})
	nsObject.Define(model.Root, model.ClassSide, map[string]Native{
		// The system gives NSObject a +load, which only a message reaches.
		"load": nothing, "initialize": nothing, "resolveInstanceMethod:": nothing, "resolveClassMethod:": nothing,
		"class": Itself, "copy": Itself, "mutableCopy": Itself, "copyWithZone:": Itself, "mutableCopyWithZone:": Itself,
		"conformsToProtocol:": conformsToProtocol(Itself),
		"init":                refusedByFoundation("init"), "dealloc": refusedByFoundation("dealloc"),

		"new": func(rt *Machine, self Value, _ Arguments) Value { return rt.Send(rt.Send(self, "alloc"), "init") },
		"alloc": func(rt *Machine, self Value, _ Arguments) Value {
			return rt.Send(self, "allocWithZone:", rt.Arguments(nil)...)
		},
		"allocWithZone:": CreateInstance,

		"superclass":                  func(_ *Machine, self Value, _ Arguments) Value { return superclassOf(self) },
		"isSubclassOfClass:":          isSubclass(Itself),
		"isKindOfClass:":              isSubclass(RealClass),
		"isMemberOfClass:":            func(rt *Machine, self Value, a Arguments) Value { return equal(RealClass(rt, self, a), a.At(0)) },
		"respondsToSelector:":         aboutMethods(RealClass, "class_respondsToSelector"),
		"instancesRespondToSelector:": aboutMethods(Itself, "class_respondsToSelector"),
		"instanceMethodForSelector:":  refusingNull(aboutMethods(Itself, "class_getMethodImplementation")),
		"isAncestorOfObject:": func(rt *Machine, self Value, a Arguments) Value {
			return isSubclass(statedClass)(rt, a.At(0), Arguments{self})
		},
	})
}

// Itself is a method that gives its receiver.
func Itself(_ *Machine, self Value, _ Arguments) Value { return self }
func nothing(*Machine, Value, Arguments) Value         { return nil }

// something makes a method whose result the model does not have.
func something(sel string) Native {
	return func(rt *Machine, _ Value, _ Arguments) Value { return rt.CallUnknown(sel, nil, nil) }
}

func retain(_ *Machine, self Value, _ Arguments) Value {
	retainSilently(self)
	return self
}

func release(rt *Machine, self Value, _ Arguments) Value {
	rt.releaseSilently(self)
	return nil
}

func autorelease(rt *Machine, self Value, _ Arguments) Value {
	rt.Autorelease(self)
	return self
}

// refusedByFoundation makes a class method that does nothing in objc4, and that
// CoreFoundation replaces with one that raises. Shorthand runs on objc4 alone.
func refusedByFoundation(sel string) Native {
	return func(rt *Machine, self Value, _ Arguments) Value {
		if rt.runningMemory() != model.NeverFreed {
			rt.DieUnrecognized(self, sel)
		}
		return self
	}
}

// refusingNull makes a method that does not recognize a null selector.
func refusingNull(method Native) Native {
	return func(rt *Machine, self Value, a Arguments) Value {
		if len(a) > 0 && IsNull(a[0]) {
			rt.Send(self, "doesNotRecognizeSelector:", nil)
		}
		return method(rt, self, a)
	}
}

// RealClass is the class that an object has.
func RealClass(rt *Machine, self Value, _ Arguments) Value {
	if u, ok := self.(*Unknown); ok {
		return rt.classOfUnknown(u)
	}
	if name := rt.privateClassOf(self); name != "" {
		return pointer(rt.GetClass(name))
	}
	return pointer(rt.getClass(self))
}

// statedClass is the class that an object says it has.
func statedClass(rt *Machine, self Value, _ Arguments) Value { return rt.Send(self, "class") }

// aboutMethods hands a class and the selector on to a function of the runtime.
func aboutMethods(classOf Native, function string) Native {
	return func(rt *Machine, self Value, a Arguments) Value {
		return functions[function].Native(rt, nil, Arguments{classOf(rt, self, a), a.At(0)})
	}
}

func isSubclass(classOf Native) Native {
	return func(rt *Machine, self Value, a Arguments) Value {
		pair := Arguments{classOf(rt, self, a), a.At(0)}
		if IsUnknown(pair[0]) || IsUnknown(pair[1]) {
			return &Unknown{}
		}
		is := pair.Class(0).IsSubclassOf(pair.Class(1))
		if !is && mayDescend(pair.Class(0), pair.Class(1)) {
			return rt.CallUnknown("isKindOfClass:", nil, nil)
		}
		return Boolean(is)
	}
}

// mayDescend is true if c is below a private class of Apple's, whose ancestry is not known, and other could be among that.
func mayDescend(c, other *Class) bool {
	for ; c != nil && other != nil && other.System && c.Side == other.Side; c = c.Superclass {
		if c.System && system.HasPrefix(c.Name) && !system.Knows(c.Name) && other.IsSubclassOf(c.Superclass) {
			return true
		}
	}
	return false
}

// performSelector does nothing for a shorthand message, which has no arguments.
func (rt *Machine) performSelector(self Value, a Arguments) Value {
	return rt.Perform(self, a.At(0), a.From(1))
}

func (rt *Machine) refuseInvocation(self Value, a Arguments) Value {
	return rt.Send(self, "doesNotRecognizeSelector:", rt.Send(a.At(0), "selector"))
}

func (rt *Machine) doesNotRecognizeSelector(self Value, a Arguments) Value {
	sel := a.Sel(0)
	if sel == "" {
		sel = "nil"
	}
	rt.DieUnrecognized(self, sel)
	return nil
}
