package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// evaluate gives the value of an expression. A missing one is nil.
func (rt *Machine) evaluate(e model.Expr, f *frame) Value {
	switch e := e.(type) {
	case nil, model.Nil:
		return nil
	case model.Number:
		return Number(e)
	case model.String:
		return Text(e)
	case model.CString:
		return Text(e)
	case model.SelectorRef:
		return Selector(e)
	case model.ClassRef:
		return rt.classRef(string(e))
	case model.FunctionRef:
		return rt.functionNamed(string(e), f.code.file)
	case model.Var:
		return rt.readNamed(string(e), f)
	default:
	}
	rt.descend()
	result := rt.evaluateCompound(e, f)
	rt.ascend()
	return result
}

func (rt *Machine) evaluateCompound(e model.Expr, f *frame) Value {
	switch e := e.(type) {
	case model.Member, model.Index, model.Field, model.Deref:
		return rt.Read(rt.locate(e, forAccess, f))
	case model.AddressOf:
		return rt.addressOf(e, f)
	case model.Assign:
		v := rt.evaluate(e.Value, f)
		if e.Autoreleases {
			rt.Retain(v)
			rt.Autorelease(v)
		}
		rt.assign(e.To, v, f)
		return v
	case model.Not:
		return not(rt.evaluate(e.Of, f))
	case model.Binary:
		return rt.binary(e, f)
	case model.Conditional:
		return rt.conditional(e, f)
	case model.Message:
		return rt.message(e, f)
	case model.FunctionCall:
		return rt.functionCall(e, f)
	case model.Block:
		return rt.makeBlock(e, f)
	case model.Collection:
		if e.Kind == model.CArray {
			return rt.cArray(e, f)
		}
		return rt.System.Collection(e.Kind, rt.evaluateAll(e.Elements, f))
	case model.Float, model.Convert, model.Box, model.Struct, model.Unknown:
		return rt.evaluateCValue(e, f)
	case model.ProtocolRef:
		return rt.Protocol(string(e))
	case model.Nil, model.Number, model.String, model.CString, model.SelectorRef, model.ClassRef, model.FunctionRef, model.Var:
	}
	return &Unknown{}
}

// evaluateAll goes from left to right, as clang does.
func (rt *Machine) evaluateAll(list []model.Expr, f *frame) Arguments {
	values := Arguments(rt.newValues.Make(len(list)))
	for i, e := range list {
		values[i] = rt.evaluate(e, f)
	}
	return values
}

func (rt *Machine) classRef(name string) Value {
	if c := rt.GetClass(name); c != nil {
		return c
	}
	rt.logFindClass(name, nil)
	return nil
}

// message evaluates the receiver first, then the arguments, even for nil.
func (rt *Machine) message(e model.Message, f *frame) Value {
	receiver := e.Receiver
	if receiver == nil {
		receiver = model.SelfVar
	}
	self, args := rt.evaluate(receiver, f), rt.evaluateAll(e.Args, f)
	rt.reach(e.Pos)
	send := func() Value {
		switch {
		case e.Direct != "":
			return rt.callDirect(e.Direct, self, e.Sel, args)
		case e.Receiver == nil:
			return rt.sendSuper(f.code, self, e.Sel, args...)
		}
		return rt.Send(self, e.Sel, args...)
	}
	if f.code.file.memory() == model.Manual {
		return rt.callManually(self, e.Sel, send)
	}
	return send()
}

// cArray counts no references: an element that should be strong keeps its object for ever.
func (rt *Machine) cArray(e model.Collection, f *frame) Value {
	elements := rt.evaluateAll(e.Elements, f)
	for _, v := range elements {
		rt.Keep(v)
	}
	if len(elements)+e.Length == 0 {
		return nil
	}
	array := rt.newElements(elements, e.Length)
	for i := range array {
		array[i].scalar = e.As
	}
	return &array[0]
}

// functionCall prints nothing for a function that is called by its name.
func (rt *Machine) functionCall(e model.FunctionCall, f *frame) Value {
	callee, args := rt.evaluate(e.Function, f), Arguments(rt.newValues.Make(len(e.Args)))
	_, byName := e.Function.(model.FunctionRef)
	for i, arg := range e.Args {
		if name, isVar := arg.(model.Var); isVar && i == 1 && !byName {
			// To hand _cmd on to another implementation is not to read it.
			args[i] = rt.Read(rt.variableNamed(string(name), f))
		} else {
			args[i] = rt.evaluate(arg, f)
		}
	}
	rt.reach(e.Pos)
	if e.Signature != "" {
		return rt.callThroughCast(e, callee, args, f)
	}
	return rt.callEvaluated(e, callee, args, f)
}

func (rt *Machine) callEvaluated(e model.FunctionCall, callee Value, args Arguments, f *frame) Value {
	function, byName := e.Function.(model.FunctionRef)
	if f.code.file.memory() == model.Manual && familyOf(args.Sel(1)) != noFamily && (!byName || callee == Value(functions["objc_msgSend"])) {
		return rt.callManually(args.At(0), args.Sel(1), func() Value { return rt.CallPointer(callee, args) })
	}
	if function == model.VaStart {
		args = slices.Concat(args, f.variadicArguments())
	}
	if byName && callee != Value(MsgForward) {
		return rt.callFunction(callee.(*Code), args)
	}
	if f.code == original {
		// Its one definition serves hooks with any number of arguments.
		args = append(args, f.args.From(len(original.written.Params))...)
	}
	return rt.CallPointer(callee, args)
}

func (rt *Machine) conditional(e model.Conditional, f *frame) Value {
	b := branch{pos: e.Pos, usual: true}
	if e.Then == nil {
		if v := rt.evaluate(e.Cond, f); rt.truth(v, b, f) {
			return v
		}
	} else if rt.test(e.Cond, b, f) {
		return rt.evaluate(e.Then, f)
	}
	return rt.evaluate(e.Else, f)
}

// site is the place in the program's code that a thread has reached.
type site struct {
	Code *Code
	Pos  model.Pos
	Self Value
}

func (rt *Machine) reach(pos model.Pos) {
	if pos != (model.Pos{}) {
		rt.Current.Site.Pos = pos
	}
}

func (s site) describe() model.Site {
	return model.Site{Image: s.Code.file.image.Name, File: s.Code.file.Name, In: s.Code.Name, Pos: s.Pos}
}
