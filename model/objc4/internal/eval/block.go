package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// makeBlock copies the local variables that the block names, in that order, but
// shares those that are __block. The literal owns the block until its scope ends.
func (rt *Machine) makeBlock(e model.Block, f *frame) Value {
	code := &Code{Name: f.code.Name, written: &model.Method{Params: e.Params, Body: e.Body, Pos: e.Pos, Signature: e.Signature}, file: f.code.file, class: f.code.class}
	code.Name.Block = max(e.Number, 1)
	for _, name := range freeVariables(e) {
		if v := f.local(name); v != nil {
			code.captured = append(code.captured, rt.capture(v, f))
		}
	}
	b := &Block{Code: code}
	if f.code.file.memory() != model.NeverFreed && code.captured != nil {
		code.closure = rules.NewCount()
		f.locals = append(f.locals, &Variable{Name: "^", Value: b, hold: holdsStrongly})
	}
	return b
}

// capture retains what a strong variable holds. ARC's self is one for this purpose,
// and in manual code each variable is.
func (rt *Machine) capture(v *Variable, f *frame) *Variable {
	if v.lasting != nil {
		v.sharers++
		return v
	}
	captured := &Variable{Name: v.Name, hold: v.hold, Value: rt.readNamed(v.Name, f)}
	switch memory := f.code.file.memory(); {
	case memory == model.NeverFreed:
		rt.Keep(captured.Value)
	case v.hold == holdsStrongly || v.hold == holdsNothing && (memory == model.Manual || v.Name == string(model.SelfVar)):
		captured.hold = holdsStrongly
		if countOf(captured.Value) != nil {
			rt.Retain(captured.Value)
		}
	}
	return captured
}

// implementationWithBlock gives a new implementation each time, which owns the
// block. Without ARC, to copy the block retains a class in it, and so initializes that.
func (rt *Machine) implementationWithBlock(v Value) Value {
	b, ok := v.(*Block)
	if !ok {
		return rt.CallUnknown("imp_implementationWithBlock", nil, Arguments{v})
	}
	for _, captured := range b.Code.captured {
		if c, isClass := captured.Value.(*Class); isClass && captured.lasting == nil && c.Side == model.InstanceSide && b.Code.file.memory() != model.ARC {
			rt.Initialize(c)
		}
	}
	if rt.runningMemory() != model.NeverFreed {
		rt.LoadTrampolines()
	}
	rt.Retain(b)
	code := *b.Code
	put(&rt.trampolines, &code, v)
	return &code
}

func init() {
	functions.Define(map[string]Function{
		"imp_implementationWithBlock": Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.implementationWithBlock(a.At(0)) }),
		"imp_getBlock":                Known(0).Gives(func(rt *Machine, a Arguments) Value { return rt.trampolines[CodeOf(a.Imp(0))] }),
		"imp_removeBlock": Known(0).Gives(func(rt *Machine, a Arguments) Value {
			b := rt.trampolines[CodeOf(a.Imp(0))]
			delete(rt.trampolines, CodeOf(a.Imp(0)))
			rt.Release(b)
			return Boolean(b != nil)
		}),
	})
}
