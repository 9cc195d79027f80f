package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// privateClassOf names the class that a block, a number or a string tells when it is asked.
// It is empty for other values, and in code that counts no references, whose stored traces name others.
func (rt *Machine) privateClassOf(v Value) string {
	if rt.runningMemory() == model.NeverFreed {
		return ""
	}
	switch v := v.(type) {
	case *Block:
		return rt.classOfBlock(v.Code)
	case Boxed:
		if v.Type == model.Bool {
			return "__NSCFBoolean"
		}
		return "__NSCFNumber"
	case Text:
		if rt.wasBuilt(v) {
			rt.LogGuess(guess.StringClass, string(v))
		}
	}
	return ""
}

func (rt *Machine) classOfBlock(block *Code) string {
	switch {
	case block.captured == nil:
		return "__NSGlobalBlock__"
	case block.isOnStack():
		return "__NSStackBlock__"
	}
	rt.LogGuess(guess.BlockOnHeap, block.Name.String())
	return "__NSMallocBlock__"
}
