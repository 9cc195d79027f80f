package gen

import (
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// CallSequences draws p with a function that makes up to o.Messages of the
// runtime's calls on the classes of its executable: it looks methods up, adds,
// replaces, sets and exchanges them, logs the results, and sends messages between.
// It installs no null implementation, and sends only what the receiver responds to.
//
// p must be valid. It gets a class or a method if it has none.
func CallSequences(o Options, p model.Program) *rapid.Generator[model.Program] {
	return extending(o, RuntimeCalls, p, (*extension).addCallSequence)
}

type callKind uint8

const (
	sendIfItResponds callKind = iota
	addMethod
	replaceMethod
	setImplementation
	exchangeMethods
	keepMethod
	keepImp
	askForImp
)

var callKinds = []callKind{sendIfItResponds, addMethod, replaceMethod, setImplementation, exchangeMethods, keepMethod, keepImp, askForImp}

type callSketch struct {
	kind callKind
	// class and sel pick the entry. other picks a second one, or something that was kept.
	class, sel, other int
	// absent takes a selector that no class is compiled with.
	absent, useKept, block bool
}

// callSequence is the function as far as it is written.
type callSequence struct {
	*newFile
	body []model.Stmt
	// methods and imps are variables that earlier calls have filled.
	methods, imps []model.Expr
	absent        string
}

func (e *extension) addCallSequence() {
	sketches := list(e.dice, e.Messages, func() callSketch {
		return callSketch{
			kind: pick(callKinds, e.below(8)), class: e.below(16), sel: e.below(8), other: e.below(8),
			absent: e.oneIn(4), useKept: e.oneIn(2), block: e.oneIn(2),
		}
	})
	s := callSequence{newFile: e.beginFile("Calls", e.classes[0]), absent: e.fresh("extra")}
	for _, sketch := range sketches {
		s.addCall(sketch)
	}
	s.endWithFunction("calls", s.body)
}

func (s *callSequence) addCall(sketch callSketch) {
	c := pick(s.classes, sketch.class)
	sel := s.method(c, sketch.sel, takesNothing)
	if sketch.absent {
		sel.Name = s.absent
	}
	at, name := entry{holder(c.name, sel.Side), sel.Name}, model.Impl{Class: c.name, Sel: sel}.String()
	method := at.method()
	if sketch.useKept && s.methods != nil {
		method = pick(s.methods, sketch.other)
	}
	switch sketch.kind {
	case keepMethod:
		s.methods = append(s.methods, s.keep("method", model.MethodType, at.method()))
		return
	case askForImp:
		s.body = append(s.body, logs("has an implementation for "+name+": %d", isSet(at.ask("class_getMethodImplementation"))))
	case keepImp:
		s.imps = append(s.imps, s.keep("imp", model.ImpType, impOf(method)))
		return
	case addMethod:
		s.install(sketch, func(imp model.Expr) model.Stmt { return logs("added "+name+": %d", at.add(imp)) })
	case replaceMethod:
		s.install(sketch, func(imp model.Expr) model.Stmt { return logs("replaced "+name+": %d", isSet(at.replace(imp))) })
	case setImplementation:
		s.install(sketch, func(imp model.Expr) model.Stmt { return call("method_setImplementation", method, imp) })
	case exchangeMethods:
		partner := s.method(c, sketch.other, takesNothing)
		a := s.keep("method", model.MethodType, method)
		b := s.keep("method", model.MethodType, entry{holder(c.name, partner.Side), partner.Name}.method())
		// Exchanging a null implementation has no defined meaning.
		both := model.Binary{Op: model.And, Left: impOf(a), Right: impOf(b)}
		s.body = append(s.body, ifThen(both, call("method_exchangeImplementations", a, b)))
	}
	s.body = append(s.body, ifThen(at.ask("class_respondsToSelector"), do(model.MessageTo(receiver(c.name, sel.Side), sel.Name))))
}

func (s *callSequence) keep(stem string, t model.Type, value model.Expr) model.Expr {
	name := model.Var(s.fresh(stem))
	s.body = append(s.body, declare(name, t, value))
	return name
}

// install writes a call that takes a new implementation, or one that was kept.
func (s *callSequence) install(sketch callSketch, with func(imp model.Expr) model.Stmt) {
	if sketch.useKept && s.imps != nil {
		imp := pick(s.imps, sketch.other)
		s.body = append(s.body, ifThen(imp, with(imp)))
		return
	}
	s.body = append(s.body, with(s.emptyImp(s.absent, sketch.block)))
}
