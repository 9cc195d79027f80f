package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// Forward is what Foundation does with a message that found no method. This
// follows Apple's documents: the recordings had only a stand-in for Foundation.
func (p *process) Forward(self value, sel string, args arguments) value {
	rt := p.rt
	if eval.IsNull(self) {
		return nil
	}
	target := rt.Send(self, "forwardingTargetForSelector:", selector(sel))
	if !eval.IsNull(target) && target != self {
		return rt.Send(target, sel, args...)
	}
	if signature := rt.Send(self, "methodSignatureForSelector:", selector(sel)); !eval.IsNull(signature) {
		message := &invocation{target: self, sel: selector(sel), args: args}
		o := rt.NewObject(rt.GetClass("NSInvocation"))
		o.Payload = message
		rt.Send(self, "forwardInvocation:", o)
		return message.result
	}
	rt.Send(self, "doesNotRecognizeSelector:", selector(sel))
	rt.DieUnrecognized(self, sel)
	return nil
}

// invocation is the message that an NSInvocation holds.
type invocation struct {
	target, sel, result value
	args                arguments
}

// Held is nothing, as an invocation does not retain its arguments unless it is asked to.
func (*invocation) Held() []value { return nil }

func invoke(rt *runtime, message *invocation) value {
	message.result = rt.Perform(message.target, message.sel, message.args)
	return nil
}

func onInvocation(do func(rt *runtime, message *invocation, a arguments) value) nativeMethod {
	return func(rt *runtime, self value, a arguments) value {
		if message, ok := payloadOf[*invocation](self); ok {
			return do(rt, message, a)
		}
		return rt.CallUnknown("", self, a)
	}
}

func init() {
	defineMethods("NSMethodSignature", model.ClassSide, map[string]nativeMethod{
		"signatureWithObjCTypes:": eval.CreateInstance,
	})
	defineMethods("NSInvocation", model.InstanceSide, map[string]nativeMethod{
		"selector": onInvocation(func(_ *runtime, m *invocation, _ arguments) value { return m.sel }),
		"target":   onInvocation(func(_ *runtime, m *invocation, _ arguments) value { return m.target }),
		"invoke":   onInvocation(func(rt *runtime, m *invocation, _ arguments) value { return invoke(rt, m) }),
		"setSelector:": onInvocation(func(_ *runtime, m *invocation, a arguments) value {
			m.sel = a.At(0)
			return nil
		}),
		"setTarget:": onInvocation(func(_ *runtime, m *invocation, a arguments) value {
			m.target = a.At(0)
			return nil
		}),
		"invokeWithTarget:": onInvocation(func(rt *runtime, m *invocation, a arguments) value {
			m.target = a.At(0)
			return invoke(rt, m)
		}),
	})
}
