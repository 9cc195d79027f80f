package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// A cast of a function's type converts nothing. Floating numbers have registers of their own, a float has other
// bits than a double, and arm64 has variadic arguments on the stack. Where the two sides disagree, the value is lost.

const castToAnotherType = "a value that a cast of a function's type passes in another way than the function takes it"

// callThroughCast loses the arguments and the result on which a call and its callee disagree.
func (rt *Machine) callThroughCast(e model.FunctionCall, callee Value, args Arguments, f *frame) Value {
	code, taken := rt.reachedBy(callee, args)
	if len(taken) == 0 {
		return rt.callEvaluated(e, callee, args, f)
	}
	passed, shifted := e.Signature.Parts(), false
	for i := range args {
		var isLost bool
		switch passedAsVariadic, hasParameter := i >= len(args)-e.Variadic, 1+i < len(taken); {
		case !hasParameter:
			isLost = !passedAsVariadic && code.written != nil && slices.Contains(model.MentionsOf(code.written.Body).Called, string(model.VaStart))
		case passedAsVariadic:
			isLost = true
		case 1+i < len(passed) && differInFloating(passed[1+i], taken[1+i]):
			// One that takes the other kind of register moves all that follow.
			isLost, shifted = true, shifted || passed[1+i].Scalar().IsFloating() != taken[1+i].Scalar().IsFloating()
		default:
			isLost = shifted
		}
		if isLost {
			args[i] = rt.UnknownBecause(castToAnotherType)
		}
	}
	result := rt.callEvaluated(e, callee, args, f)
	if differInFloating(passed[0], taken[0]) {
		return rt.UnknownBecause(castToAnotherType)
	}
	return result
}

// reachedBy is the code that a call will run, also by way of objc_msgSend, and the
// types of its result and of what it takes for each argument. There are none if they are not known.
func (rt *Machine) reachedBy(callee Value, args Arguments) (*Code, []model.Encoding) {
	if block, isBlock := callee.(*Block); isBlock {
		return block.Code, withoutBlock(block.Code.written.Signature.Parts())
	}
	code, _ := callee.(*Code)
	switch code {
	case functions["objc_msgSend"]:
		code = CodeOf(rt.ClassOf(args.At(0)).GetMethod(args.Sel(1)).Implementation())
	case functions["method_invoke"]:
		code = CodeOf(args.Method(1).Implementation())
	}
	switch {
	case code == nil || code.written == nil:
		return code, rt.accessorTypes[code].Parts()
	case code.Name.Block == 0:
		return code, code.written.Signature.Parts()
	}
	// As an implementation, a block gets no _cmd.
	parts := withoutBlock(code.written.Signature.Parts())
	if len(parts) < 2 {
		return code, parts
	}
	return code, slices.Insert(parts, 2, ":")
}

func withoutBlock(parts []model.Encoding) []model.Encoding {
	if len(parts) < 2 {
		return nil
	}
	return slices.Delete(parts, 1, 2)
}

// differInFloating reports whether one type is floating, and the other is another number or a pointer.
func differInFloating(a, b model.Encoding) bool {
	a, b = a.Unqualified(), b.Unqualified()
	isPlain := func(e model.Encoding) bool { return e != model.UnknownEncoding && e != "v" && !e.IsStruct() }
	return a != b && isPlain(a) && isPlain(b) && (a.Scalar().IsFloating() || b.Scalar().IsFloating())
}
