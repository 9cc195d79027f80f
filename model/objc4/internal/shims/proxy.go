package shims

import (
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// NSProxy is a root class with few methods, so that nearly every message is forwarded. It rests on Apple's documents.
func init() {
	const both = "self class superclass retain release autorelease retainCount hash isEqual: description debugDescription doesNotRecognizeSelector: " +
		"performSelector: performSelector:withObject: performSelector:withObject:withObject: "
	for side, asInNSObject := range []string{
		model.InstanceSide: both + "dealloc",
		model.ClassSide:    both + "initialize alloc allocWithZone: respondsToSelector: isSubclassOfClass: instancesRespondToSelector: conformsToProtocol:",
	} {
		for sel := range strings.FieldsSeq(asInNSObject) {
			rowsOf{sel: func(p *process, self value, a arguments) value {
				root := p.rt.GetClass(model.Root).Holder(model.Side(side))
				return eval.CodeOf(p.rt.SystemMethod(root, sel)).Native(p.rt, self, a)
			}}.define("NSProxy", model.Side(side))
		}
	}
	// These go straight to -forwardInvocation:, and ask for no forwarding target.
	for _, sel := range []string{"isKindOfClass:", "isMemberOfClass:", "respondsToSelector:", "conformsToProtocol:"} {
		defineInstanceMethods("NSProxy", rowsOf{sel: func(p *process, self value, a arguments) value {
			if _, isClass := self.(*class); isClass {
				return p.rt.CallUnknown(sel, self, a)
			}
			return p.forwardInvocation(self, sel, a)
		}})
	}
	defineInstanceMethods("NSProxy", rowsOf{
		"isProxy": func(*process, value, arguments) value { return eval.Boolean(true) },
		"methodSignatureForSelector:": func(p *process, self value, a arguments) value {
			p.rt.DieUnrecognized(self, a.Sel(0))
			return nil
		},
		"forwardInvocation:": func(p *process, _ value, _ arguments) value {
			return p.raise(invalidArgument, "-[NSProxy forwardInvocation:] called")
		},
	})
}
