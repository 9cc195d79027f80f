package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// makeBlock copies the local variables that the block names, in that order, but
// shares those that are __block. Under ARC the literal owns the block until its scope ends.
func (rt *Machine) makeBlock(e model.Block, f *frame) Value {
	code := &Code{Name: f.code.Name, written: &model.Method{Params: e.Params, Body: e.Body, Pos: e.Pos, Signature: e.Signature}, file: f.code.file, class: f.code.class}
	code.Name.Block = max(e.Number, 1)
	for _, name := range freeVariables(e) {
		if v := f.local(name); v != nil {
			code.captured = append(code.captured, rt.capture(v, f))
		}
	}
	b := &Block{Code: code}
	if f.code.file.memory() == model.ARC && code.captured != nil {
		code.closure = rules.NewCount()
		f.locals = append(f.locals, &Variable{Name: "^", Value: b, hold: holdsStrongly})
	}
	return b
}

// capture retains what a strong variable holds. ARC's self is one for this purpose.
func (rt *Machine) capture(v *Variable, f *frame) *Variable {
	if v.lasting != nil {
		v.sharers++
		return v
	}
	captured := &Variable{Name: v.Name, hold: v.hold, Value: rt.readNamed(v.Name, f)}
	switch memory := f.code.file.memory(); {
	case memory == model.NeverFreed:
		rt.Keep(captured.Value)
	case memory == model.ARC && (v.hold == holdsStrongly || v.Name == string(model.SelfVar)):
		captured.hold = holdsStrongly
		if countOf(captured.Value) != nil {
			rt.Retain(captured.Value)
		}
	}
	return captured
}

// isOnStack is true of a block of manual code while it has no copy. It then owns nothing.
func (block *Code) isOnStack() bool { return block.file.memory() == model.Manual && !block.isCopied }

// copyToHeap retains all that the block has captured, but for its __block variables.
func (block *Code) copyToHeap() {
	block.isCopied, block.closure = true, rules.NewCount()
	for _, v := range block.captured {
		if v.lasting == nil {
			retainSilently(v.Value)
		}
	}
}

// releaseCaptured follows the death of a block. That of manual code is back on the stack.
func (rt *Machine) releaseCaptured(block *Code) {
	for _, v := range slices.Backward(block.captured) {
		if !block.isCopied {
			rt.letGo(v)
		} else if v.lasting == nil {
			rt.releaseSilently(v.Value)
		}
	}
	if block.isCopied {
		block.isCopied, block.closure = false, rules.Count{}
	}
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
