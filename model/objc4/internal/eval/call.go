package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// Code is code that can be called: a method, a function or a block. A nil *Code
// is a null pointer.
type Code struct {
	Kind model.ImpKind
	// installed says that a function has been put into a method list.
	installed bool
	// isCopied says that a block of manual code has been copied to the heap.
	isCopied bool
	Name     model.Impl
	// written has the parameters, body and place of the program's own code, and is nil in other code.
	written *model.Method
	// file is nil for code that is not the program's, such as an idiom.
	file *file
	// class is where a method was written, which decides what super means.
	class *Class
	// hides is what a method covered when it was attached. Only the log reads it.
	hides *Code
	// captured is what a block took from the code around it.
	captured []*Variable
	// closure counts the references to a block that has captured something.
	closure rules.Count
	// Native stands in place of a body.
	Native Native
}

// Native is an implementation that is written in Go.
type Native func(rt *Machine, self Value, a Arguments) Value

// IsImp marks a [rules.Imp].
func (*Code) IsImp() {}

// ImpOf and [CodeOf] turn the one form of an implementation into the other, and keep null as it is.
func ImpOf(code *Code) rules.Imp {
	if code == nil {
		return nil
	}
	return code
}

// CodeOf is the reverse of [ImpOf].
func CodeOf(imp rules.Imp) *Code {
	code, _ := imp.(*Code)
	return code
}

// Call implements [rules.Host].
func (rt *Machine) Call(imp rules.Imp, self Value, cmd string, args []Value) Value {
	return rt.call(CodeOf(imp), self, cmd, args)
}

// CallConstructor implements [rules.Host].
func (rt *Machine) CallConstructor(function rules.Imp) {
	code := CodeOf(function)
	step := rt.logEnter(code, nil, "", nil)
	rt.enter(model.Event{Kind: model.ConstructorCall, Name: code.Name.Function})
	rt.run(&frame{code: code})
	rt.leave()
	rt.LogEnd(step, nil)
}

// call jumps to an implementation. Only the program's own code prints a line.
func (rt *Machine) call(imp *Code, self Value, cmd string, args Arguments) Value {
	if imp == nil {
		rt.Crash()
	}
	if imp.Kind == model.WrittenImp && rt.Current.depth >= rt.depthLimit {
		rt.DieOf(model.Runaway)
	}
	rt.step()
	rt.descend()
	step := rt.logEnter(imp, self, cmd, args)
	var result Value
	switch {
	case imp.Kind == model.WrittenImp:
		result = rt.callWritten(imp, self, cmd, args)
	case imp.Kind == model.ForwardingImp:
		result = rt.System.Forward(self, cmd, args)
	case imp.Kind == model.SystemImp:
		result = rt.callSystem(imp, self, cmd, args)
	case imp.Name.Function != "" || imp.Kind == model.UnknownImp:
		result = rt.callFunction(imp, append(Arguments{self, Selector(cmd)}, args...))
	default:
		result = imp.Native(rt, self, args)
	}
	rt.LogEnd(step, result)
	rt.ascend()
	return result
}

// callWritten gives a method or a function self and _cmd, but a block only self.
func (rt *Machine) callWritten(imp *Code, self Value, cmd string, args Arguments) Value {
	f := frame{code: imp, self: self, cmd: cmd, args: args}
	switch {
	case imp.Name.Block > 0:
		f.cmd, f.args = "", append(Arguments{self}, args...)
	case imp.Name.Function != "":
		f.args = append(Arguments{self, Selector(cmd)}, args...)
	}
	rt.enterImplementation(&f)
	result := rt.run(&f)
	rt.leave()
	return result
}

func (rt *Machine) enterImplementation(f *frame) {
	rt.enter(model.Event{Kind: model.Call, Impl: f.code.Name, Class: rt.ReceiverName(f.self), Cmd: f.cmd})
}

// callFunction calls a function or a block as C does, which prints nothing.
func (rt *Machine) callFunction(code *Code, args Arguments) Value {
	switch code.Kind {
	case model.WrittenImp:
		rt.step()
		step := rt.logFunction(code, args)
		result := rt.run(&frame{code: code, args: args})
		rt.LogEnd(step, result)
		return result
	case model.BuiltInImp:
		step := rt.logCall(code.Name.Function, args)
		result := code.Native(rt, nil, args)
		rt.LogEnd(step, result)
		return result
	}
	return rt.CallUnknown(code.Name.Function, nil, args)
}

// CallPointer calls whatever an expression gave. A pointer that has been in a
// method list is an implementation, and takes self and _cmd first.
func (rt *Machine) CallPointer(callee Value, args Arguments) Value {
	if IsNull(callee) || isUnset(callee) {
		rt.Crash()
	}
	switch callee := callee.(type) {
	case *Block:
		rt.holdTemporarily(callee)
		return rt.callFunction(callee.Code, args)
	case *Code:
		if callee.Name.Function != "" && callee.Name.Block == 0 && !callee.installed && callee != MsgForward {
			return rt.callFunction(callee, args)
		}
		return rt.call(callee, args.At(0), cmdAmong(args, callee), args.From(2))
	}
	return rt.CallUnknown("", nil, args)
}

// cmdAmong falls back on the method's own name, as a call may leave _cmd out.
func cmdAmong(args Arguments, callee *Code) string {
	if cmd := args.Sel(1); cmd != "" {
		return cmd
	}
	return callee.Name.Sel.Name
}

func (rt *Machine) enter(e model.Event) {
	rt.Print(e)
	rt.Current.depth++
}

func (rt *Machine) leave() {
	rt.recordReturn()
	rt.Preempt(AfterLine)
}

func (rt *Machine) recordReturn() {
	rt.Current.depth--
	if len(rt.Program.Threads) > 0 {
		rt.record(model.Event{Kind: model.Return})
	}
}
