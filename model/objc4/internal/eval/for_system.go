package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// These are what the stand-ins need of the machine, beyond what a program can do.

// Step counts a round of a stand-in's loop, as one of the program's is counted.
func (rt *Machine) Step() { rt.step() }

// ReadCmd gives _cmd to a stand-in that depends on it, and logs that.
func (rt *Machine) ReadCmd(cmd string) string {
	rt.logReadCmd(cmd)
	return cmd
}

// OpenStep is the innermost open step of the log, for [Machine.RunDeferred].
func (rt *Machine) OpenStep() rules.Step { return rt.Current.step }

// RunDeferred runs work that an earlier step has put off, below a StepCall whose Cause is that one.
func (rt *Machine) RunDeferred(cause rules.Step, work func()) {
	step := rt.logCall(model.DeferredWork, nil)
	if step != model.None {
		rt.log.steps[step].Cause = int(cause)
	}
	rt.step()
	work()
	rt.LogEnd(step, nil)
}

// noteCallbacks remembers that unknown code was handed something of the program's that it could call.
func (rt *Machine) noteCallbacks(args Arguments) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *Block, *Code:
			rt.MayBeCalledBack = true
		case *Object:
			rt.MayBeCalledBack = rt.MayBeCalledBack || arg.ISA != nil
		}
	}
}

// ElementAt is array[i] for a C array, or nil if that place is not known.
func (rt *Machine) ElementAt(array Value, i int) *Variable { return rt.element(array, Number(i)) }

// TypeEncoding is method_getTypeEncoding.
func (rt *Machine) TypeEncoding(m *Method) Value { return rt.typeEncoding(m) }

// WeakField is [Machine.Field] for one that does not keep its object alive.
func (rt *Machine) WeakField(o *Object, name string) *Variable {
	field := rt.Field(o, name)
	if field.Value == nil {
		field.hold = holdsWeakly
	}
	return field
}

// HoldTemporarily keeps a value alive for the rest of the statement that is running.
func (rt *Machine) HoldTemporarily(v Value) Value { return rt.holdTemporarily(v) }

// RunsTypedCode is false in machine code and in a program that counts no references, where @0 may be a plain zero.
func (rt *Machine) RunsTypedCode() bool { return rt.runningMemory() != model.NeverFreed }
