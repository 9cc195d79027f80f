package arm64

import "github.com/objcspec/objcspec/model"

// branch ends a block with a conditional jump.
func (f *function) branch(w word) {
	b := f.block
	b.branchPlace = f.current.place
	b.outcome = f.skipSwiftCheck(w, f.skipOnceTest(f.branchCondition(w)))
	for i, taken := range []bool{true, false} {
		if b.outcome.kind != number || b.outcome == truth(taken) {
			b.exits[i] = f.knowing(b.outcome, taken)
		}
	}
}

func (f *function) branchCondition(w word) value {
	if w.is(0xff000000, 0x54000000) { // b.cond
		return f.condition(f.flags, w.bits(3, 0))
	}
	tested, bit := f.get(w.rd()), w.bits(31, 31)<<5|w.bits(23, 19)
	var isSet value
	switch {
	case !w.bit(25): // cbz, cbnz
		isSet = f.binary(model.NotEqual, f.extend(tested, w.width(), false), constant(0))
	case bit == 31 || bit == 63:
		isSet = f.signed(model.Less, tested, constant(0), int64(bit+1)/8)
	default:
		isSet = f.binary(model.NotEqual, f.binary(model.BitAnd, tested, constant(1<<bit)), constant(0))
	}
	if w.bit(24) {
		return isSet
	}
	return f.not(isSet)
}

// testOf takes apart a condition that compares a variable with a number.
func (f *function) testOf(condition value, n int64) (tested value, ifEqual, ok bool) {
	o, ifEqual := f.operationOf(condition, model.Equal)
	if !ifEqual {
		o, _ = f.operationOf(condition, model.NotEqual)
	}
	return o.left, ifEqual, o.left.kind == local && o.right == constant(n)
}

// knowing is the state on one side of a branch, where a boolean that it tested is a
// constant. So is an error of Swift's that was not thrown.
func (f *function) knowing(condition value, holds bool) *state {
	tested, ifZero, ok := f.testOf(condition, 0)
	if !ok || !f.variable(tested).boolean && !(f.variable(tested).isError && ifZero == holds) {
		return f.state
	}
	return f.with(f.state, tested, truth(ifZero != holds))
}

// skipOnceTest takes out the test that libdispatch's header puts before each
// dispatch_once, which makes that test itself.
func (f *function) skipOnceTest(condition value) value {
	const done = -1
	token, ifDone, ok := f.testOf(condition, done)
	if !ok || f.variable(token).loadedFrom.kind != address {
		return condition
	}
	notDone := f.block.successors[0]
	if ifDone {
		notDone = f.block.successors[1]
	}
	if len(notDone.instructions) == 1 && len(notDone.successors) == 1 {
		notDone = notDone.successors[0]
	}
	for _, in := range notDone.instructions {
		switch f.Imports[in.target] {
		case "_dispatch_once", "_dispatch_once_f", "_swift_once":
			return truth(!ifDone)
		}
	}
	return condition
}
