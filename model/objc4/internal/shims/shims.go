// Package shims stands in for libSystem, libdispatch, Foundation and UIKit, a
// file each. None of it is Apple's runtime, and none could be recorded: each
// file says what it rests on. A stand-in does what a hook can notice, and no more.
package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// Short names for the evaluator's types.
type (
	runtime      = eval.Machine
	value        = eval.Value
	arguments    = eval.Arguments
	number       = eval.Number
	text         = eval.Text
	selector     = eval.Selector
	object       = eval.Object
	class        = eval.Class
	method       = eval.Method
	imp          = eval.Code
	unknown      = eval.Unknown
	variable     = eval.Variable
	function     = eval.Function
	nativeMethod = eval.Native
)

// process is the system's side of one process. It implements [eval.System].
type process struct {
	rt *runtime
	// ownSelectors and quotedSelectors are nil until a system class lacks a method.
	ownSelectors, quotedSelectors map[string]bool
}

// New makes the system for a process.
func New(rt *eval.Machine) eval.System {
	return &process{rt: rt, ownSelectors: rt.Options.OwnSelectors}
}

// functions and methods are the tables that each file adds its rows to.
var (
	functions = eval.Functions{}
	methods   = map[string]*eval.Methods{}
)

func known(arguments ...int) eval.Needs { return arguments }

func defineMethods(class string, side model.Side, rows map[string]nativeMethod) {
	if methods[class] == nil {
		methods[class] = new(eval.Methods)
	}
	methods[class].Define(class, side, rows)
}

func (*process) Function(name string) *imp { return functions[name] }

func (*process) Method(c *class, sel string) *imp {
	if table := methods[c.Name]; table != nil {
		return table[c.Side][sel]
	}
	return nil
}

// Class makes a class of Foundation when it is first asked for.
func (p *process) Class(name string) *class {
	if super, known := foundationClasses[name]; known {
		return p.rt.NewSystemClass(name, p.rt.GetClass(super))
	}
	return nil
}

// payloadOf is the inside of an object, if it is of that type.
func payloadOf[P eval.Payload](v value) (payload P, ok bool) {
	if o, isObject := v.(*object); isObject {
		payload, ok = o.Payload.(P)
	}
	return payload, ok
}
