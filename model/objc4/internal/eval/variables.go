package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Variable is a place that holds a value. A nil *Variable is a place that is
// not known: it reads as unknown, and a write to it is lost.
type Variable struct {
	Name  string
	Value Value
	// These are set in an element of a C array: all its elements, and those from this one on.
	array, rest []Variable
	// lasting is set in what outlives a call, and so is logged.
	lasting *Lasting
	hold    hold
	// scalar is the type of the number that it holds, once a pointer to it has said so.
	scalar model.Scalar
	// sharers counts the blocks that share a __block variable with its scope.
	sharers int32
	// ivarOffset is the place of a declared instance variable in its object.
	ivarOffset int32
}

// Lasting names a variable for the log.
type Lasting struct {
	model.Storage
	// Owner is the object of an instance variable or an associated object.
	Owner Value
}

// Read gives what a variable holds.
func (rt *Machine) Read(v *Variable) Value {
	if v == nil {
		return &Unknown{}
	}
	rt.LogAccess(model.StepRead, v.lasting, v.Value)
	if v.hold == holdsWeakly {
		return rt.loadWeak(v.Value)
	}
	return byValue(v.Value)
}

// Write stores into a variable, with the retain and release that it asks for.
func (rt *Machine) Write(v *Variable, to Value) {
	if v == nil {
		rt.Keep(to)
		return
	}
	rt.LogAccess(model.StepWrite, v.lasting, to)
	rt.store(v, to)
}

// declare reuses the place of a local that a goto has come back to.
func (rt *Machine) declare(s model.Declare, scope int, f *frame) {
	v := rt.newVariables.New(Variable{Name: s.Name, hold: f.code.file.holdFor(s.Ownership)})
	if s.Shared {
		v.lasting = f.code.file.storage(model.SharedStorage, f.code.Name.String()+" "+s.Name)
	}
	// Only a __block variable can be of use in its own initializer.
	if !s.Shared {
		rt.store(v, rt.firstValue(&s, f))
	}
	if f.locals == nil {
		f.locals = rt.newLocals.Make(2)[:0]
	}
	if i := slices.IndexFunc(f.locals[scope:], func(old *Variable) bool { return old.Name == s.Name }); i >= 0 {
		rt.letGo(f.locals[scope+i])
		f.locals[scope+i] = v
	} else {
		f.locals = append(f.locals, v)
	}
	if s.Shared {
		rt.store(v, rt.firstValue(&s, f))
	}
	if s.Cleanup != nil && rt.counting {
		function := rt.evaluate(s.Cleanup, f)
		rt.Current.cleanups = append(rt.Current.cleanups, cleanup{v, func() { rt.CallPointer(function, Arguments{v}) }})
	}
}

func (rt *Machine) firstValue(s *model.Declare, f *frame) Value {
	v := rt.evaluate(s.Value, f)
	if s.Unset {
		return rt.unset(s.Encoding, v)
	}
	return v
}

// local finds a local variable, a parameter or what a block captured.
func (f *frame) local(name string) *Variable {
	for _, v := range slices.Backward(f.locals) {
		if v.Name == name {
			return v
		}
	}
	if f.parameters == nil {
		f.bindParameters()
	}
	for i := range f.parameters {
		if f.parameters[i].Name == name {
			return &f.parameters[i]
		}
	}
	for _, v := range f.code.captured {
		if v.Name == name {
			return v
		}
	}
	return nil
}

func (f *frame) bindParameters() {
	if f.code.Name.IsMethod() {
		f.parameters = append(f.memory.newVariables.Make(2 + len(f.code.written.Params))[:0],
			Variable{Name: string(model.SelfVar), Value: f.self}, Variable{Name: string(model.CmdVar), Value: Selector(f.cmd)})
	} else {
		f.parameters = f.memory.newVariables.Make(len(f.code.written.Params))[:0]
	}
	for i, p := range f.code.written.Params {
		f.parameters = append(f.parameters, Variable{Name: p.Name, Value: f.args.At(i)})
	}
}

// receiver is the self of a shorthand statement.
func (f *frame) receiver() Value {
	if f.code.Name.IsMethod() && f.parameters == nil {
		return f.self
	}
	if v := f.local(string(model.SelfVar)); v != nil {
		return v.Value
	}
	return nil
}

func (rt *Machine) variableNamed(name string, f *frame) *Variable {
	if v := f.local(name); v != nil {
		return v
	}
	return rt.globalNamed(name, f.code.file)
}

func (rt *Machine) readNamed(name string, f *frame) Value {
	v := rt.variableNamed(name, f)
	if f.cmd != "" && f.code.Name.Block == 0 && len(f.parameters) > 1 && v == &f.parameters[1] {
		rt.logReadCmd(f.cmd)
	}
	return rt.Read(v)
}

// put stores into a map that is made at its first use.
func put[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}
