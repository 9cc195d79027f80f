package shims

import (
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// Key-value coding rests on Apple's documents: accessors first, then instance
// variables. Collection accessors and operators such as @count are not modelled.
func init() {
	defineInstanceMethods(model.Root, rowsOf{
		"valueForKey:": (*process).valueForKey, "setValue:forKey:": (*process).setValueForKey,
		"valueForKeyPath:": func(p *process, self value, a arguments) value {
			if first, rest, isPath := strings.Cut(a.Text(0), "."); isPath {
				return p.rt.Send(p.rt.Send(self, "valueForKey:", text(first)), "valueForKeyPath:", text(rest))
			}
			return p.rt.Send(self, "valueForKey:", a.At(0))
		},
		"setValue:forKeyPath:": func(p *process, self value, a arguments) value {
			if first, rest, isPath := strings.Cut(a.Text(1), "."); isPath {
				return p.rt.Send(p.rt.Send(self, "valueForKey:", text(first)), "setValue:forKeyPath:", a.At(0), text(rest))
			}
			return p.rt.Send(self, "setValue:forKey:", a...)
		},
		"valueForUndefinedKey:":     func(p *process, _ value, a arguments) value { return p.refuseKey(a.Text(0)) },
		"setValue:forUndefinedKey:": func(p *process, _ value, a arguments) value { return p.refuseKey(a.Text(1)) },
		"setNilValueForKey:": func(p *process, _ value, a arguments) value {
			return p.raise(invalidArgument, "cannot set nil for "+a.Text(0))
		},
	})
	defineClassMethods(model.Root, rowsOf{"accessInstanceVariablesDirectly": func(*process, value, arguments) value { return eval.Boolean(true) }})
}

func (p *process) refuseKey(key string) value {
	return p.raise("NSUnknownKeyException", "this class is not key value coding-compliant for the key "+key)
}

func capitalized(word string) string {
	if word == "" || word[0] < 'a' || word[0] > 'z' {
		return word
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

func encodingIn(m *method, index int) model.Encoding {
	if parts := m.Types.Parts(); index < len(parts) {
		return parts[index]
	}
	return model.UnknownEncoding
}

// ivarFor is nil if the class has none for the key, or forbids its use.
func (p *process) ivarFor(o *object, key string) *rules.Ivar {
	for _, name := range []string{"_" + key, "_is" + capitalized(key), key, "is" + capitalized(key)} {
		if ivar := o.ISA.GetInstanceVariable(name); ivar != nil && !eval.IsNull(p.rt.Send(o.ISA, "accessInstanceVariablesDirectly")) {
			return ivar
		}
	}
	return nil
}

// hasAllKeys reports whether the model sees every accessor and instance variable that an object has.
func hasAllKeys(o *object, key string) bool {
	return o.IsCounted() && key != "" && key[0] != '@' && !systemClassOf(o.ISA).System
}

func (p *process) valueForKey(self value, a arguments) value {
	rt, key := p.rt, a.Text(0)
	o, isObject := self.(*object)
	if !isObject || key == "" {
		return rt.CallUnknown("valueForKey:", self, a)
	}
	for _, getter := range []string{"get" + capitalized(key), key, "is" + capitalized(key), "_" + key} {
		if m := o.ISA.GetMethod(getter); m != nil {
			return p.box(rt.Send(o, getter), encodingIn(m, 0))
		}
	}
	if ivar := p.ivarFor(o, key); ivar != nil {
		return p.box(rt.Read(rt.Field(o, ivar.Name)), ivar.Encoding)
	}
	if hasAllKeys(o, key) || isWritten(o.ISA, "valueForUndefinedKey:") && !systemClassOf(o.ISA).System {
		return rt.Send(o, "valueForUndefinedKey:", a.At(0))
	}
	return rt.CallUnknown("valueForKey:", self, a)
}

func (p *process) setValueForKey(self value, a arguments) value {
	rt, key := p.rt, a.Text(1)
	o, isObject := self.(*object)
	if !isObject || key == "" {
		return rt.CallUnknown("setValue:forKey:", self, a)
	}
	for _, setter := range []string{"set" + capitalized(key) + ":", "_set" + capitalized(key) + ":"} {
		if m := o.ISA.GetMethod(setter); m != nil {
			return p.withUnboxed(o, a, encodingIn(m, 3), func(v value) { rt.Send(o, setter, v) })
		}
	}
	if ivar := p.ivarFor(o, key); ivar != nil {
		return p.withUnboxed(o, a, ivar.Encoding, func(v value) {
			isObserved := p.notifying[o.ISA] != nil
			if isObserved {
				rt.Send(o, "willChangeValueForKey:", text(key))
			}
			rt.Write(rt.Field(o, ivar.Name), v)
			if isObserved {
				rt.Send(o, "didChangeValueForKey:", text(key))
			}
		})
	}
	if hasAllKeys(o, key) || isWritten(o.ISA, "setValue:forUndefinedKey:") && !systemClassOf(o.ISA).System {
		return rt.Send(o, "setValue:forUndefinedKey:", a...)
	}
	return rt.CallUnknown("setValue:forKey:", self, a)
}

func (p *process) withUnboxed(o *object, a arguments, as model.Encoding, set func(value)) value {
	if a.At(0) == nil && isNumeric(as) {
		return p.rt.Send(o, "setNilValueForKey:", a.At(1))
	}
	set(p.unbox(a.At(0), as))
	return nil
}

func isNumeric(e model.Encoding) bool { return e.Scalar() != model.AnyScalar }

// box makes an object of what an accessor or an instance variable gives.
func (p *process) box(v value, as model.Encoding) value {
	_, isNumber := eval.NumericOf(v)
	switch {
	case isNumeric(as) || isNumber && !eval.IsNull(v):
		return eval.Box(v, as.Scalar())
	case as.IsStruct():
		return &unknown{Settled: true, Truth: true}
	case eval.IsNull(v):
		return nil
	}
	return v
}

func (p *process) unbox(v value, as model.Encoding) value {
	if isNumeric(as) {
		return eval.Unbox(v, as.Scalar())
	} else if as.IsStruct() {
		return &unknown{}
	}
	return v
}
