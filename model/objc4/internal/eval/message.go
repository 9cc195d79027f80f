package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// Send is objc_msgSend. A message to nil does nothing, and gives nil.
func (rt *Machine) Send(self Value, sel string, args ...Value) Value {
	return rt.SendFrom(rt.ClassOf(self), self, sel, args)
}

// SendFrom is Send with the class where the search starts, which is nil for an unknown receiver.
func (rt *Machine) SendFrom(start *Class, self Value, sel string, args Arguments) Value {
	switch {
	case IsNull(self):
		return nil
	case start == nil:
		if standIn := rt.standInReceiver(self, sel); standIn != nil {
			return rt.Send(standIn, sel, args...)
		}
		return rt.sendToUnknown(self, sel, args)
	}
	if rt.counting {
		rt.noteFreed(start, self)
	}
	return rt.Runtime.Send(start, self, sel, args)
}

// standInReceiver takes the place of an unknown receiver, if the options want the method to run. It is nil otherwise.
func (rt *Machine) standInReceiver(self Value, sel string) Value {
	u, isUnknown := self.(*Unknown)
	if !isUnknown || rt.Options.RunsOnUnknown == nil || !rt.Options.RunsOnUnknown(sel) {
		return nil
	}
	switch root := rt.GetClass(model.Root); {
	case !u.isClass && root.GetMethod(sel) != nil:
		return rt.standInFor(u, parameter{"object_setClass", 0})
	case root.ISA.GetMethod(sel) != nil:
		return rt.standIn(u)
	}
	return nil
}

func (rt *Machine) sendSuper(from *Code, self Value, sel string, args ...Value) Value {
	if IsNull(self) {
		return nil
	}
	return rt.SendSuper(from.class.Holder(from.Name.Sel.Side), self, sel, args)
}

// callDirect calls an objc_direct method of a class, with no lookup. A class method first sends +self, to initialize its receiver.
func (rt *Machine) callDirect(class string, self Value, sel string, args Arguments) Value {
	name := model.Impl{Class: class, Sel: model.Minus(sel)}
	if _, isClass := self.(*Class); isClass {
		name.Sel.Side, self = model.ClassSide, rt.Send(self, "self")
	}
	code := rt.direct[name]
	switch {
	case IsNull(self):
		return nil
	case code == nil:
		return rt.CallUnknown(sel, self, args)
	}
	code.class = rt.GetClass(class)
	return rt.call(code, self, sel, args)
}

// Perform sends a selector that is itself a value.
func (rt *Machine) Perform(self, sel Value, args Arguments) Value {
	if name, known := sel.(Selector); known {
		return rt.Send(self, string(name), args...)
	}
	if IsNull(self) {
		return nil
	}
	return rt.CallUnknown("", self, args)
}

// MsgForward is _objc_msgForward.
var MsgForward = &Code{Kind: model.ForwardingImp, Name: model.Impl{Function: "_objc_msgForward"}}

// Forward implements [rules.Host]. The system may have a method that no list shows.
func (rt *Machine) Forward(start *Class, self Value, sel string, args []Value) Value {
	if rt.System.Answers(start, self, sel) {
		return rt.callSystem(nil, self, sel, args)
	}
	return rt.call(MsgForward, self, sel, args)
}

// msgSendSuper takes a struct objc_super: a receiver, and the class where the search starts.
func (rt *Machine) msgSendSuper(a Arguments) Value {
	return rt.sendWithStruct(a, func(c *Class) *Class { return c })
}

// msgSendSuper2 is what the compiler calls. It starts above the class in the struct.
func (rt *Machine) msgSendSuper2(a Arguments) Value {
	return rt.sendWithStruct(a, func(c *Class) *Class { return c.Superclass })
}

func (rt *Machine) sendWithStruct(a Arguments, start func(*Class) *Class) Value {
	fields := rt.structFields(a.At(0), "receiver", "super_class")
	if fields.Class(1) == nil || a.Sel(1) == "" {
		return rt.CallUnknown("objc_msgSendSuper", nil, a)
	}
	return rt.SendFrom(start(fields.Class(1)), fields.At(0), a.Sel(1), a.From(2))
}

// invokeMethod calls a Method's implementation under the Method's own selector.
func (rt *Machine) invokeMethod(self Value, m *Method, args Arguments) Value {
	if m == nil {
		rt.Crash()
	}
	return rt.Call(m.Imp, self, m.Sel, args)
}

// CacheRemembers implements [rules.Host]. Only a resolver of the program's own can tell.
func (rt *Machine) CacheRemembers(c *Class, sel string, newest bool) bool {
	isOwn := func(resolver string) bool {
		code := CodeOf(c.NonMeta.ISA.GetMethod(resolver).Implementation())
		return code != nil && code.Kind == model.WrittenImp
	}
	switch {
	case !isOwn("resolveInstanceMethod:") && (c.Side == model.InstanceSide || !isOwn("resolveClassMethod:")):
		return false
	case rt.Options.Remembers != nil:
		return rt.Options.Remembers()
	case !newest:
		rt.LogGuess(guess.CacheForgets, entryOf(c, sel).String())
	}
	return newest
}
