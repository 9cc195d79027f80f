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
// Its maps are made at their first use, as most runs need none.
type process struct {
	rt      *runtime
	names   programNames
	reached reachedNames
	// attaching says that a definition of the System image is giving a class its methods.
	attaching bool
	// guessedAncestry is the class that has just been given a superclass, so that a message finds its method.
	guessedAncestry *class
	// unanswered is the last message that went to forwarding.
	unanswered model.Impl
	// noted has the classes that a swizzle has inspected.
	noted      map[*class]bool
	singletons map[string]value

	pool          pool
	threads       map[*eval.Thread]*threadState
	threadKeys    number
	unknownQueues map[value]*queue
	locks         map[value]*lock
	delayed       map[value][]*delayed

	// launched says that the application has told of its launch.
	launched     bool
	observations map[*object]*observations
	// notifying has each class that KVO has made.
	notifying map[*class]*notifyingClass
}

// New makes the system for a process.
func New(rt *eval.Machine) eval.System { return &process{rt: rt} }

// processOf also drops the pool's workers if they were stopped with the last run.
func processOf(rt *runtime) *process {
	p := rt.System.(*process)
	if p.pool.resumption != rt.Resumptions {
		p.pool = pool{resumption: rt.Resumptions}
	}
	return p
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

// gives and does make the row of a function that needs the process.
func gives(run func(p *process, a arguments) value) function {
	return known().Gives(func(rt *runtime, a arguments) value { return run(processOf(rt), a) })
}

func does(do func(p *process, a arguments)) function {
	return known().Does(func(rt *runtime, a arguments) { do(processOf(rt), a) })
}

// standIn is a method that needs the process, and rowsOf a table of them by selector.
type (
	standIn func(p *process, self value, a arguments) value
	rowsOf  map[string]standIn
)

func defineInstanceMethods(class string, rows rowsOf) { rows.define(class, model.InstanceSide) }
func defineClassMethods(class string, rows rowsOf)    { rows.define(class, model.ClassSide) }

func (rows rowsOf) define(class string, side model.Side) {
	for sel, do := range rows {
		defineMethods(class, side, map[string]nativeMethod{sel: func(rt *runtime, self value, a arguments) value { return do(processOf(rt), self, a) }})
	}
}

// defineOn defines a function whose first argument is an object with a payload. For any other it is an unknown call.
func defineOn[P eval.Payload](name string, do func(p *process, payload P, a arguments) value) {
	functions.Define(map[string]function{name: gives(func(p *process, a arguments) value {
		if payload, ok := payloadOf[P](a.At(0)); ok {
			return do(p, payload, a)
		}
		return p.rt.CallUnknown(name, nil, a)
	})})
}

// defineOnPayload defines instance methods that are unknown calls for an object without that payload.
func defineOnPayload[P eval.Payload](class string, rows map[string]func(p *process, payload P, a arguments) value) {
	for sel, do := range rows {
		defineInstanceMethods(class, rowsOf{sel: func(p *process, self value, a arguments) value {
			if payload, ok := payloadOf[P](self); ok {
				return do(p, payload, a)
			}
			return p.rt.CallUnknown(sel, self, a)
		}})
	}
}

// payloadOf is the inside of an object, if it is of that type.
func payloadOf[P eval.Payload](v value) (payload P, ok bool) {
	if o, isObject := v.(*object); isObject {
		payload, ok = o.Payload.(P)
	}
	return payload, ok
}

// insideOf is the payload of an object, which it gets at the first use. For any other value it is a new one.
func insideOf[T any, P interface {
	*T
	eval.Payload
}](v value) P {
	payload, has := payloadOf[P](v)
	if !has {
		payload = new(T)
		if o, isObject := v.(*object); isObject && o.Payload == nil {
			o.Payload = payload
		}
	}
	return payload
}

func (p *process) newObject(class string, payload eval.Payload) *object {
	o := p.rt.NewObject(p.rt.GetClass(class))
	o.Payload = payload
	return o
}

func (p *process) newLastingObject(class string, payload eval.Payload) value {
	o := p.newObject(class, payload)
	p.rt.Keep(o)
	return o
}

func (p *process) singleton(name string, create func() value) value {
	if p.singletons[name] == nil {
		put(&p.singletons, name, create())
	}
	return p.singletons[name]
}

// put stores into a map that is made at its first use.
func put[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}

// isYes takes an unknown answer for no.
func isYes(v value) bool { return !eval.IsNull(v) && !eval.IsUnknown(v) }
