package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// A cast of a function's type converts nothing. Floating numbers have registers of their own,
// and a float has other bits than a double, so where the two sides disagree the value is lost.

const castToAnotherType = "a number that a cast of a function's type passes as another type than the function has"

// castCall has the result and then the parameters, as the caller passes them and as the callee takes them.
type castCall struct{ passed, taken []model.Encoding }

// castOf is the zero castCall, which changes nothing, unless the types of both sides are known.
func (rt *Machine) castOf(passed model.Signature, callee Value, args Arguments) castCall {
	taken := rt.typesTaken(callee, args)
	if len(taken) == 0 {
		return castCall{}
	}
	return castCall{passed.Parts(), taken}
}

// typesTaken follows objc_msgSend and its like to the method that they will find.
func (rt *Machine) typesTaken(callee Value, args Arguments) []model.Encoding {
	if block, isBlock := callee.(*Block); isBlock {
		return withoutBlock(block.Code.written.Signature.Parts())
	}
	code, _ := callee.(*Code)
	switch code {
	case functions["objc_msgSend"]:
		code = CodeOf(rt.ClassOf(args.At(0)).GetMethod(args.Sel(1)).Implementation())
	case functions["method_invoke"]:
		code = CodeOf(args.Method(1).Implementation())
	}
	switch {
	case code == nil:
		return nil
	case code.Kind == model.AccessorImp:
		return rt.accessorTypes[code].Parts()
	case code.written == nil:
		return nil
	case code.Name.Block == 0:
		return code.written.Signature.Parts()
	}
	// As an implementation, a block gets no _cmd.
	parts := withoutBlock(code.written.Signature.Parts())
	return slices.Insert(parts, min(2, len(parts)), model.UnknownEncoding)
}

func withoutBlock(parts []model.Encoding) []model.Encoding {
	if len(parts) < 2 {
		return nil
	}
	return slices.Delete(parts, 1, 2)
}

// differs reports whether a part is floating on one side, and is another type on the other.
func (c castCall) differs(part int) bool {
	if part >= min(len(c.passed), len(c.taken)) {
		return false
	}
	passed, taken := c.passed[part].Unqualified(), c.taken[part].Unqualified()
	isPlain := func(e model.Encoding) bool { return e != model.UnknownEncoding && e != "v" && !e.IsStruct() }
	return passed != taken && isPlain(passed) && isPlain(taken) && (passed.Scalar().IsFloating() || taken.Scalar().IsFloating())
}

// callThroughCast loses the arguments and the result on whose types the two sides disagree.
func (rt *Machine) callThroughCast(c castCall, args Arguments, call func() Value) Value {
	shifted := false
	for i := range args {
		if c.differs(1 + i) {
			// One that takes the other kind of register moves all that follow.
			shifted = shifted || c.passed[1+i].Scalar().IsFloating() != c.taken[1+i].Scalar().IsFloating()
		}
		if shifted || c.differs(1+i) {
			args[i] = rt.UnknownBecause(castToAnotherType)
		}
	}
	result := call()
	if c.differs(0) {
		return rt.UnknownBecause(castToAnotherType)
	}
	return result
}
