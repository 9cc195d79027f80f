package arm64

import "github.com/objcspec/objcspec/model"

// maxCases is the most entries of a jump table.
const maxCases = 512

// jumpTable recognizes the jump of a switch statement: to a base plus an entry of a table.
func (f *function) jumpTable(target value) (index value, targets []uint64) {
	base, distance, _ := f.split(target)
	entry, scale := f.unscaled(distance)
	entry = f.low(entry, 1)
	if base.kind != address || entry.kind != local {
		return value{}, nil
	}
	table, offset, _ := f.split(f.variable(entry).loadedFrom)
	index, size := f.unscaled(offset)
	last := f.greatest(index)
	if table.kind != address || size > 4 || last.kind != number || last.n < 0 || last.n >= maxCases {
		return value{}, nil
	}
	for i := range last.n + 1 {
		entry := f.extend(constant(int64(f.numberAt(uint64(table.n+i*size), size))), size, size == 4)
		targets = append(targets, uint64(base.n+scale*entry.n))
	}
	return index, targets
}

// greatest is the bound of a table's index, by the last comparison or by a mask.
func (f *function) greatest(index value) value {
	mask, _ := f.operationOf(index, model.BitAnd)
	if f.low(f.flags.left, 1) == f.low(index, 1) {
		return f.flags.right
	}
	return mask.right
}

func (f *function) unscaled(v value) (unscaled value, scale int64) {
	if shift, ok := f.operationOf(v, model.ShiftLeft); ok && shift.right.kind == number && shift.right.n > 0 && shift.right.n < 8 {
		return shift.left, 1 << shift.right.n
	}
	return v, 1
}

// noteSwitch asks for another graph, in which the jump is a chain of comparisons.
func (f *function) noteSwitch(in *instruction, target value) {
	if _, targets := f.jumpTable(target); targets != nil && f.switches[in.pc] == nil {
		f.switches[in.pc] = targets
	}
}

// selectCase puts the index in place of the target, for the comparisons that follow.
func (f *function) selectCase(in *instruction) {
	register := in.word.rn()
	if f.get(register).kind != address {
		index, _ := f.jumpTable(f.get(register))
		f.set(register, orUnknown(index))
		return
	}
	for i, target := range f.switches[in.pc] {
		if f.get(register) == f.addressValue(target) {
			f.set(register, constant(int64(i)))
		}
	}
}

// expandSwitch ends a block with a test for each case.
func (g *grapher) expandSwitch(b *block, jump instruction) {
	const compare, branchIfEqual word = 0xf100001f, 0x54000000
	jump.flow = selects
	b.instructions = append(b.instructions, jump)
	targets := g.switches[jump.pc]
	for i, target := range targets {
		// Each test has a place of its own, as it is a choice of its own.
		branch := instruction{word: branchIfEqual, flow: branches, pc: jump.pc, place: target, target: target}
		test := &block{start: jump.pc, successors: []*block{g.targetOf(branch)}, instructions: []instruction{{word: nop, place: jump.pc}}}
		if i < len(targets)-1 {
			test.instructions = []instruction{{word: compare | word(i)<<10 | word(jump.word.rn())<<5}, branch}
		}
		b.successors, b = append(b.successors, test), test
	}
}
