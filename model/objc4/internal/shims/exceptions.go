package shims

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// NSException and NSAutoreleasePool rest on Apple's documents. Throwing and the pools themselves are the runtime's.

type exception struct{ name, reason, userInfo value }

// Held is nothing, as what an exception is given is kept.
func (*exception) Held() []value { return nil }

type poolToken struct{ depth int }

func (*poolToken) Held() []value { return nil }

const (
	invalidArgument = "NSInvalidArgumentException"
	outOfRange      = "NSRangeException"
	inconsistency   = "NSInternalInconsistencyException"
)

func (p *process) fillException(o value, a arguments) value {
	for _, v := range a {
		p.rt.Keep(v)
	}
	*insideOf[exception](o) = exception{a.At(0), a.At(1), a.At(2)}
	return o
}

// raise is how a stand-in refuses what Foundation refuses. It does not return.
func (p *process) raise(name, reason string) value {
	return p.throw(p.newObject("NSException", &exception{name: text(name), reason: text(reason)}))
}

func (p *process) throw(thrown value) value {
	e := insideOf[exception](thrown)
	line := eval.Describe(e.name)
	if e.reason != nil {
		line += ": " + eval.Describe(e.reason)
	}
	p.rt.Raise(thrown, model.Event{Kind: model.Abort, Name: line})
	return nil
}

// Unrecognized has no reason that could be printed, as the real one holds an address.
func (p *process) Unrecognized(value, string) value {
	return p.newObject("NSException", &exception{name: text(invalidArgument), reason: &unknown{}})
}

// assertion is NSAssert, as in a debug build. Only a condition that is known to be false raises.
var assertion = does(func(p *process, a arguments) {
	if eval.IsNull(a.At(0)) {
		p.raise(inconsistency, cmp.Or(a.Text(1), "an assertion failed"))
	}
})

func init() {
	functions.Define(map[string]function{"NSAssert": assertion, "NSCAssert": assertion})
	defineClassMethods("NSException", rowsOf{
		"exceptionWithName:reason:userInfo:": func(p *process, self value, a arguments) value {
			return p.rt.Send(p.rt.Send(self, "alloc"), "initWithName:reason:userInfo:", a...)
		},
		"raise:format:": func(p *process, self value, a arguments) value {
			return p.rt.Send(p.rt.Send(self, "exceptionWithName:reason:userInfo:", a.At(0), p.formatted(a.From(1)), nil), "raise")
		},
		"raise:format:arguments:": func(p *process, self value, a arguments) value {
			return p.rt.Send(self, "raise:format:", a.At(0), text("%@"), p.formatted(withList(p.rt, a.From(1))))
		},
	})
	defineInstanceMethods("NSException", rowsOf{
		"initWithName:reason:userInfo:": (*process).fillException,
		"raise":                         func(p *process, self value, _ arguments) value { return p.throw(self) },
	})
	reason := func(_ *process, e *exception, _ arguments) value { return e.reason }
	defineOnPayload("NSException", map[string]func(*process, *exception, arguments) value{
		"name":     func(_ *process, e *exception, _ arguments) value { return e.name },
		"userInfo": func(_ *process, e *exception, _ arguments) value { return e.userInfo },
		"reason":   reason, "description": reason,
	})

	defineInstanceMethods("NSAutoreleasePool", rowsOf{"init": func(p *process, self value, _ arguments) value {
		p.rt.Keep(self)
		insideOf[poolToken](self).depth = p.rt.Pool().Push()
		return self
	}})
	drain := func(p *process, token *poolToken, _ arguments) value {
		p.rt.PopPool(p.rt.Pool(), token.depth)
		return nil
	}
	defineOnPayload("NSAutoreleasePool", map[string]func(*process, *poolToken, arguments) value{"drain": drain, "release": drain})
}
