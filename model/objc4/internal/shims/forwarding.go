package shims

import (
	"slices"

	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// Forwarding and NSInvocation rest on Apple's documents: the recordings had only a stand-in for Foundation.

// Forward is what Foundation does with a message that found no method.
func (p *process) Forward(self value, sel string, args arguments) value {
	if eval.IsNull(self) {
		return nil
	}
	if target := p.sendIfItResponds(self, "forwardingTargetForSelector:", selector(sel)); !eval.IsNull(target) && target != self {
		return p.rt.Send(target, sel, args...)
	}
	return p.forwardInvocation(self, sel, args)
}

func (p *process) forwardInvocation(self value, sel string, args arguments) value {
	rt := p.rt
	if signature := p.sendIfItResponds(self, "methodSignatureForSelector:", selector(sel)); !eval.IsNull(signature) {
		rt.Retain(signature)
		message := &invocation{signature: signature, args: append(arguments{self, selector(sel)}, args...)}
		p.sendIfItResponds(self, "forwardInvocation:", p.newObject("NSInvocation", message))
		return message.result
	}
	p.sendIfItResponds(self, "doesNotRecognizeSelector:", selector(sel))
	rt.DieUnrecognized(self, sel)
	return nil
}

// sendIfItResponds keeps a root class that lacks the methods of forwarding from going round.
func (p *process) sendIfItResponds(self value, sel string, arg value) value {
	if c := p.rt.ClassOf(self); c != nil && c.GetMethod(sel) == nil {
		return nil
	}
	return p.rt.Send(self, sel, arg)
}

// invocation is the message that an NSInvocation holds. Its arguments begin with the target and the selector.
type invocation struct {
	signature, result value
	args              arguments
}

// Held leaves out the arguments, which an invocation does not retain unless it is asked to.
func (m *invocation) Held() []value { return []value{m.signature} }

func (m *invocation) set(i int, v value) value {
	for len(m.args) <= i {
		m.args = append(m.args, nil)
	}
	m.args[i] = v
	return nil
}

// setResult keeps the result for the caller, as the pool does.
func (p *process) setResult(m *invocation, result value) value {
	if _, isObject := result.(*object); isObject {
		p.rt.Retain(result)
		p.rt.Autorelease(result)
	}
	m.result = result
	return nil
}

func (p *process) invoke(m *invocation, _ arguments) value {
	return p.setResult(m, p.rt.Perform(m.args.At(0), m.args.At(1), slices.Clone(m.args.From(2))))
}

func pointee(v value) *variable {
	target, _ := v.(*variable)
	return target
}

// argumentIndex is false for an index that is not known, or that no method could have.
func argumentIndex(v value) (int, bool) {
	const most = 256
	i, known := eval.NumberOf(v)
	return int(i), known && i >= 0 && i < most
}

func init() {
	defineClassMethods("NSInvocation", rowsOf{"invocationWithMethodSignature:": func(p *process, _ value, a arguments) value {
		if eval.IsNull(a.At(0)) {
			p.raise(invalidArgument, "the method signature of an invocation is nil")
		}
		p.rt.Retain(a.At(0))
		return p.newObject("NSInvocation", &invocation{signature: a.At(0)})
	}})
	defineOnPayload("NSInvocation", map[string]func(*process, *invocation, arguments) value{
		"target":          func(_ *process, m *invocation, _ arguments) value { return m.args.At(0) },
		"selector":        func(_ *process, m *invocation, _ arguments) value { return m.args.At(1) },
		"methodSignature": func(_ *process, m *invocation, _ arguments) value { return m.signature },
		"setTarget:":      func(_ *process, m *invocation, a arguments) value { return m.set(0, a.At(0)) },
		"setSelector:":    func(_ *process, m *invocation, a arguments) value { return m.set(1, a.At(0)) },
		"setReturnValue:": func(p *process, m *invocation, a arguments) value { return p.setResult(m, p.rt.Read(pointee(a.At(0)))) },
		"getReturnValue:": func(p *process, m *invocation, a arguments) value { p.rt.Write(pointee(a.At(0)), m.result); return nil },
		"getArgument:atIndex:": func(p *process, m *invocation, a arguments) value {
			if i, known := argumentIndex(a.At(1)); known {
				p.rt.Write(pointee(a.At(0)), m.args.At(i))
				return nil
			}
			return p.rt.CallUnknown("getArgument:atIndex:", nil, a)
		},
		"setArgument:atIndex:": func(p *process, m *invocation, a arguments) value {
			if i, known := argumentIndex(a.At(1)); known {
				return m.set(i, p.rt.Read(pointee(a.At(0))))
			}
			return p.rt.CallUnknown("setArgument:atIndex:", nil, nil)
		},
		"retainArguments": func(p *process, m *invocation, _ arguments) value {
			for _, v := range m.args {
				p.rt.Keep(v)
			}
			return nil
		},
		"invoke":            (*process).invoke,
		"invokeWithTarget:": func(p *process, m *invocation, a arguments) value { m.set(0, a.At(0)); return p.invoke(m, nil) },
		"invokeUsingIMP:": func(p *process, m *invocation, a arguments) value {
			return p.setResult(m, p.rt.CallPointer(a.At(0), slices.Clone(m.args)))
		},
	})
}
