package gen

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// Forwarders draws p with categories that deal with a selector which their class
// lacks: by a resolver, a forwarding target, an invocation, or several of these.
// Main logs whether the receiver responds, and sends the message. Unless o leaves
// out [UnknownSelectors], now and then nobody answers it.
//
// The message may carry an argument and give a result, which are logged. A
// forwarding target may be the receiver itself, which counts as none.
//
// p must be valid. It gets a class if it has none.
func Forwarders(o Options, p model.Program) *rapid.Generator[model.Program] {
	return extending(o, Forwarding, p, (*extension).addForwarders)
}

type forwarderSketch struct {
	class, target int
	side          model.Side
	// A resolver may add the method or not, and say YES or NO whatever it did.
	resolver, resolverAdds, resolverSaysYes bool
	namesTarget, takesInvocation            bool
	// Before the message, main may add the method: as an empty one, or as one that forwards.
	mainAdds, addsForwarder bool
	mayGoUnanswered, block  bool
	// carries gives the message an argument and a result.
	carries, targetsSelf, sendsTwice bool
}

func (e *extension) drawForwarder() forwarderSketch {
	s := forwarderSketch{
		class: e.below(16), target: e.below(4), resolver: e.oneIn(2), resolverAdds: e.oneIn(2), resolverSaysYes: e.oneIn(2),
		namesTarget: e.oneIn(2), takesInvocation: e.oneIn(2), mainAdds: e.oneIn(4), addsForwarder: e.oneIn(2),
		mayGoUnanswered: e.oneIn(4) && e.has(UnknownSelectors), block: e.oneIn(2),
		carries: e.oneIn(2), targetsSelf: e.oneIn(4), sendsTwice: e.oneIn(4),
	}
	if e.oneIn(4) {
		s.side = model.ClassSide
	}
	resolved := s.resolver && s.resolverAdds && !s.mainAdds
	if !resolved && !s.takesInvocation && !(s.mayGoUnanswered && (s.resolver || s.mainAdds && s.addsForwarder)) {
		s.namesTarget = true
	}
	// Only a target that is sure to answer has a result to give.
	s.carries = s.carries && (s.namesTarget || s.takesInvocation) && !(s.resolver && s.resolverAdds) && (!s.mainAdds || s.addsForwarder)
	s.targetsSelf = s.targetsSelf && s.takesInvocation
	return s
}

func (e *extension) addForwarders() {
	// A second category on a class would hide the first.
	var sketches []forwarderSketch
	for _, s := range list(e.dice, e.Categories, e.drawForwarder) {
		s.class %= len(e.classes)
		if !slices.ContainsFunc(sketches, func(earlier forwarderSketch) bool { return earlier.class == s.class }) {
			sketches = append(sketches, s)
		}
	}
	for _, s := range sketches {
		e.addForwarder(e.classes[s.class], s)
	}
}

// resolvers has the resolver of each side.
var resolvers = [...]model.Selector{
	model.InstanceSide: model.Plus("resolveInstanceMethod:"), model.ClassSide: model.Plus("resolveClassMethod:"),
}

func (e *extension) addForwarder(c *classInfo, s forwarderSketch) {
	f, sel := e.beginFile("Forwarder", c), model.Selector{Side: s.side, Name: e.fresh("extra")}
	if s.carries {
		sel.Name += ":"
	}
	at := entry{holder(c.name, s.side), sel.Name}
	if s.resolver {
		var body []model.Stmt
		if s.resolverAdds {
			body = append(body, do(at.add(f.emptyImp(sel.Name, s.block))))
		}
		f.answerFor(sel, resolvers[s.side], model.BoolType, append(body, returns(model.Number(bit(s.resolverSaysYes))))...)
	}
	if s.namesTarget || s.takesInvocation {
		f.forward(sel, f.addTarget(c, sel, s.target), s)
	}
	var body []model.Stmt
	if s.mainAdds && s.addsForwarder {
		body = append(body, do(at.add(forwarder)))
	} else if s.mainAdds {
		body = append(body, do(at.add(f.emptyImp(sel.Name, s.block))))
	}
	body = append(body, logs("responds: %d", model.MessageTo(receiver(c.name, s.side), "respondsToSelector:", model.SelectorRef(sel.Name))))
	send := do(model.MessageTo(receiver(c.name, s.side), sel.Name))
	if s.carries {
		there := holder(c.name, model.InstanceSide)
		send = logs("came back: %d", equal(model.MessageTo(receiver(c.name, s.side), sel.Name, there), there))
	}
	if s.sendsTwice {
		body = append(body, send)
	}
	f.endWithFunction("send", append(body, send))
}

// echo is the method of a target. It gives back its argument, if it has one.
func echo(sel model.Selector) model.Method {
	if takesNothing(sel) {
		return sel.Does()
	}
	const argument model.Var = "argument"
	return model.Method{Sel: sel, Params: []model.Param{{Name: string(argument), Type: model.ObjectType}}, Result: model.ObjectType, Body: []model.Stmt{returns(argument)}}
}

// addTarget gives an object that implements sel, and cannot forward it back: one
// of an unrelated class if there is any, or else the other side of c.
func (f *newFile) addTarget(c *classInfo, sel model.Selector, choice int) model.Expr {
	unrelated := slices.DeleteFunc(slices.Clone(f.classes), func(other *classInfo) bool {
		return other.inherits(c.name) || c.inherits(other.name)
	})
	if len(unrelated) == 0 {
		sel.Side = model.ClassSide - sel.Side
		f.addMethod(echo(sel))
		return receiver(c.name, sel.Side)
	}
	target := pick(unrelated, choice)
	f.Defs = append(f.Defs, model.Category(target.name, f.category.Category, echo(sel)))
	return receiver(target.name, sel.Side)
}

func (f *newFile) forward(sel model.Selector, target model.Expr, s forwarderSketch) {
	onThisSide := func(name string) model.Selector { return model.Selector{Side: sel.Side, Name: name} }
	if s.targetsSelf {
		f.answerFor(sel, onThisSide("forwardingTargetForSelector:"), model.ObjectType, returns(model.SelfVar))
	} else if s.namesTarget {
		f.answerFor(sel, onThisSide("forwardingTargetForSelector:"), model.ObjectType, returns(target))
	}
	if s.takesInvocation {
		types := model.CString("v@:")
		if s.carries {
			types = "@@:@"
		}
		signature := model.MessageTo(model.ClassRef("NSMethodSignature"), "signatureWithObjCTypes:", types)
		f.answerFor(sel, onThisSide("methodSignatureForSelector:"), model.ObjectType, returns(signature))
		invocation := model.Var("invocation")
		f.addMethod(model.Method{
			Sel: onThisSide("forwardInvocation:"), Params: []model.Param{{Name: string(invocation), Type: model.ObjectType}}, Result: model.VoidType,
			Body: []model.Stmt{ifThen(
				equal(model.MessageTo(invocation, "selector"), model.SelectorRef(sel.Name)),
				do(model.MessageTo(invocation, "invokeWithTarget:", target)))},
		})
	}
}

// answerFor adds a method that is asked about a selector. It runs body for sel,
// and leaves the others to super, or else refuses them.
func (f *newFile) answerFor(sel, method model.Selector, result model.Type, body ...model.Stmt) {
	asked := model.Var("sel")
	var otherwise model.Expr = model.Number(0)
	if f.has(SuperCalls) {
		otherwise = model.Message{Sel: method.Name, Args: []model.Expr{asked}}
	}
	f.addMethod(model.Method{
		Sel: method, Params: []model.Param{{Name: string(asked), Type: model.SelectorType}}, Result: result,
		Body: []model.Stmt{ifThen(equal(asked, model.SelectorRef(sel.Name)), body...), returns(otherwise)},
	})
}
