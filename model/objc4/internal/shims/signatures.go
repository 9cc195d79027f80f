package shims

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// NSMethodSignature, and the methods of NSObject that give one, rest on Apple's documents.

// signature is the inside of an NSMethodSignature: the encodings of the result and of all arguments.
type signature struct{ parts []model.Encoding }

func (*signature) Held() []value { return nil }

// newSignature knows of a method with no encoding only how many arguments it has.
func (p *process) newSignature(types, sel string, returnsVoid bool) value {
	parts := model.Signature(types).Parts()
	if types == "" && sel != "" {
		parts = append([]model.Encoding{model.UnknownEncoding, "@", ":"}, slices.Repeat([]model.Encoding{model.UnknownEncoding}, strings.Count(sel, ":"))...)
		if returnsVoid {
			parts[0] = "v"
		}
	}
	if len(parts) == 0 {
		return p.newObject("NSMethodSignature", nil)
	}
	return p.newObject("NSMethodSignature", &signature{parts})
}

func (p *process) encodingAt(s *signature, i int) value {
	if i >= len(s.parts) || s.parts[i] == model.UnknownEncoding {
		return p.rt.CallUnknown("getArgumentTypeAtIndex:", nil, nil)
	}
	return text(s.parts[i])
}

// signatureIn also finds a method that the class only has in a protocol.
func (p *process) signatureIn(c *class, sel string) value {
	if c == nil {
		return &unknown{}
	}
	if m := p.rt.GetInstanceMethod(c, sel); m != nil {
		types, _ := eval.TextOf(p.rt.TypeEncoding(m))
		return p.newSignature(types, sel, ownMethod(m.Class, sel).Result() == system.Void)
	}
	if m, adopted := adoptedMethod(c, nil, sel); adopted {
		return p.newSignature(string(m.Signature), sel, m.returnsVoid)
	}
	return nil
}

type protocolMethod struct {
	model.ProtocolMethod
	returnsVoid bool
}

// adoptedMethod searches the protocols of a class and of its superclasses below end.
func adoptedMethod(c, end *class, sel string) (protocolMethod, bool) {
	for wanted := selectorIn(c, sel); c != nil && c != end; c = c.Superclass {
		if m, found := methodAmong(c.NonMeta.Protocols(), wanted); found {
			return m, true
		}
	}
	return protocolMethod{}, false
}

func methodAmong(protocols []*eval.Protocol, sel model.Selector) (protocolMethod, bool) {
	for _, protocol := range protocols {
		if i := slices.IndexFunc(protocol.Methods, func(m model.ProtocolMethod) bool { return m.Sel == sel }); i >= 0 {
			return protocolMethod{ProtocolMethod: protocol.Methods[i]}, true
		}
		if m, found := system.ProtocolMethod(protocol.Name, sel); found && !protocol.Declared {
			return protocolMethod{returnsVoid: m.Result() == system.Void}, true
		}
		if m, found := methodAmong(protocol.Inherited, sel); found {
			return m, true
		}
	}
	return protocolMethod{}, false
}

func init() {
	ofItself := rowsOf{"methodSignatureForSelector:": func(p *process, self value, a arguments) value {
		if eval.IsUnknown(a.At(0)) {
			return &unknown{}
		}
		return p.signatureIn(p.rt.ClassOf(self), a.Sel(0))
	}}
	defineInstanceMethods(model.Root, ofItself)
	defineClassMethods(model.Root, ofItself)
	defineClassMethods(model.Root, rowsOf{"instanceMethodSignatureForSelector:": func(p *process, self value, a arguments) value {
		if eval.IsUnknown(a.At(0)) {
			return &unknown{}
		}
		return p.signatureIn(arguments{self}.Class(0), a.Sel(0))
	}})
	defineClassMethods("NSMethodSignature", rowsOf{"signatureWithObjCTypes:": func(p *process, _ value, a arguments) value {
		return p.newSignature(a.Text(0), "", false)
	}})
	defineOnPayload("NSMethodSignature", map[string]func(*process, *signature, arguments) value{
		"numberOfArguments": func(_ *process, s *signature, _ arguments) value { return number(len(s.parts) - 1) },
		"methodReturnType":  func(p *process, s *signature, _ arguments) value { return p.encodingAt(s, 0) },
		"getArgumentTypeAtIndex:": func(p *process, s *signature, a arguments) value {
			if i, known := argumentIndex(a.At(0)); known {
				return p.encodingAt(s, i+1)
			}
			return p.encodingAt(s, len(s.parts))
		},
		"methodReturnLength": func(p *process, s *signature, _ arguments) value {
			if size, alignment := s.parts[0].Layout(); alignment > 0 || s.parts[0].Unqualified() == "v" {
				return number(size)
			}
			return p.rt.CallUnknown("methodReturnLength", nil, nil)
		},
	})
}
