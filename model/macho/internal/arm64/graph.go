package arm64

import "slices"

// block is a basic block. One that ends in a branch has two successors, of
// which the first is the branch's target.
type block struct {
	start uint64
	// instructions last only as long as the analysis. branchPlace is that of the last, if it is a branch.
	instructions []instruction
	branchPlace  uint64
	successors   []*block
	predecessors []edge
	// order is its place in reverse postorder.
	order int
	// seenBy stands for the last search that came to it.
	seenBy *bool
	evaluation
	layout
}

// edge leads to one of the successors of a block.
type edge struct {
	from      *block
	successor int
}

// maxInstructions is the size past which a function is opaque.
const maxInstructions = 1 << 16

// graph gives the blocks of the function at an address, in reverse postorder.
func (img *image) graph(start uint64) []*block {
	end := img.functionEnd(start)
	// A jump to the function's own start is a recursive call.
	g := grapher{image: img, first: start + instructionSize, end: end, blocks: map[uint64]*block{start: {start: start}}}
	if !g.findStarts(start) {
		return nil
	}
	blocks := reversePostorder(g.blocks[start], g.successorsOf)
	for _, b := range blocks {
		for s, successor := range b.successors {
			successor.predecessors = append(successor.predecessors, edge{b, s})
		}
	}
	return blocks
}

// reversePostorder also sets the order of each block.
func reversePostorder(entry *block, successors func(*block) []*block) []*block {
	var blocks []*block
	seen := new(bool)
	var visit func(*block)
	visit = func(b *block) {
		b.seenBy = seen
		for _, successor := range successors(b) {
			if successor.seenBy != seen {
				visit(successor)
			}
		}
		blocks = append(blocks, b)
	}
	visit(entry)
	slices.Reverse(blocks)
	for i, b := range blocks {
		b.order = i
	}
	return blocks
}

type grapher struct {
	*image
	first, end uint64
	blocks     map[uint64]*block
}

func (g *grapher) staysInside(in instruction) bool {
	return (in.flow == jumps || in.flow == branches) && !in.indirect && g.holds(in.target)
}

func (g *grapher) holds(pc uint64) bool { return g.first <= pc && pc < g.end }

func (g *grapher) targetsOf(in instruction) []uint64 {
	switch {
	case g.staysInside(in):
		return []uint64{in.target}
	case in.indirect:
		return g.switches[in.pc]
	}
	return nil
}

// findStarts makes an empty block for each target of a jump. It is false for a function that is too large.
func (g *grapher) findStarts(start uint64) bool {
	count := 0
	for work := []uint64{start}; len(work) > 0; work = work[1:] {
		for pc := work[0]; pc < g.end && (pc == work[0] || g.blocks[pc] == nil); pc += instructionSize {
			in := g.instructionAt(pc)
			for _, target := range g.targetsOf(in) {
				if g.holds(target) && g.blocks[target] == nil {
					g.blocks[target], work = &block{start: target}, append(work, target)
				}
			}
			count++
			if count > maxInstructions || !g.spend(1) {
				return false
			}
			if in.flow != goesOn && in.flow != calls && in.flow != branches {
				break
			}
		}
	}
	return true
}

func (g *grapher) successorsOf(b *block) []*block {
	if b.instructions == nil {
		g.fill(b)
	}
	return b.successors
}

func (g *grapher) blockAt(pc uint64) *block {
	if g.blocks[pc] == nil {
		g.blocks[pc] = &block{start: pc}
	}
	return g.blocks[pc]
}

// fill puts the instructions of a block on the reader's stack.
func (g *grapher) fill(b *block) {
	below := len(g.decoded)
	b.instructions = g.decoded
	defer func() { g.decoded, b.instructions = b.instructions, b.instructions[below:] }()
	for pc := b.start; ; pc += instructionSize {
		in := g.instructionAt(pc)
		switch {
		case pc >= g.end:
			b.instructions = append(b.instructions, instruction{flow: unreadable, pc: pc, place: pc})
			return
		case pc != b.start && g.blocks[pc] != nil:
			b.successors = []*block{g.blocks[pc]}
			return
		case in.flow == branches:
			b.instructions, b.successors = append(b.instructions, in), []*block{g.targetOf(in), g.blockAt(pc + instructionSize)}
			return
		case g.switches[pc] != nil:
			g.expandSwitch(b, in)
			return
		case g.staysInside(in):
			b.instructions, b.successors = append(b.instructions, instruction{word: nop, pc: pc, place: pc}), []*block{g.blockAt(in.target)}
			return
		}
		b.instructions = g.appendInlined(b.instructions, in, 0)
		if in.flow != goesOn && in.flow != calls {
			return
		}
	}
}

const nop word = 0xd503201f

// targetOf makes a branch out of the function lead to a tail call.
func (g *grapher) targetOf(branch instruction) *block {
	if g.staysInside(branch) {
		return g.blockAt(branch.target)
	}
	branch.flow = jumps
	return &block{start: branch.pc, instructions: g.appendInlined(nil, branch, 0)}
}
