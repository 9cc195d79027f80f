package arm64

import "slices"

// layout says where a block is written, by the method of Norman Ramsey's "Beyond
// Relooper". A block with one way in stands at that jump. Any other follows the
// block that dominates it, or the loop that it leads out of, so all jumps go forward.
type layout struct {
	// forward and backward are the predecessors that come before it, and the others.
	forward, backward []*block
	dominator         *block
	// weight counts the statements of the blocks that it dominates.
	weight int
	// loop is the header of the innermost loop that holds it. A header is in its
	// own loop, which is in outer.
	loop, outer *block
	// followers are written after the block, and afterLoop after the loop that it heads.
	followers, afterLoop []*block
	inPlace              bool
	// label is set once a goto leads to it, and nextRound once one leads to the end of its loop.
	label, nextRound string
}

// lay gives up on a jump into the middle of a loop, which no compiler makes of structured code.
func (f *function) lay() {
	f.bypassEmptyBlocks()
	blocks := f.findDominators()
	for _, b := range slices.Backward(blocks) {
		b.weight += 1 + len(b.effects)
		if b.dominator != nil {
			b.dominator.weight += b.weight
			b.dominator.activity.include(b.activity)
		}
		findLoop(b)
	}
	heaviestExit := map[*block]*block{}
	for _, b := range blocks[1:] {
		if left := loopLeft(b); left != nil && (heaviestExit[left] == nil || b.weight > heaviestExit[left].weight) {
			heaviestExit[left] = b
		}
	}
	for _, b := range blocks[1:] {
		left := loopLeft(b)
		switch {
		case left != nil && (len(b.forward) > 1 || heaviestExit[left] == b):
			left.afterLoop = append(left.afterLoop, b)
		case len(b.forward) > 1:
			b.dominator.followers = append(b.dominator.followers, b)
		default:
			b.inPlace = true
		}
	}
}

// bypassEmptyBlocks skips those that held only what was folded away, such as releases.
func (f *function) bypassEmptyBlocks() {
	for _, b := range slices.Backward(f.blocks) {
		b.effects = slices.DeleteFunc(b.effects, func(e *effect) bool { return !e.needed && f.variable(e.result).uses == 0 })
		for i, next := range b.successors {
			onward := next.taken()
			if next.order > b.order && len(next.effects)+len(next.copies[0])+len(next.copies[1]) == 0 && len(onward) == 1 {
				b.successors[i] = onward[0]
			}
		}
	}
}

// findDominators returns the blocks that can be reached.
func (f *function) findDominators() []*block {
	blocks := reversePostorder(f.blocks[0], (*block).taken)
	for _, b := range blocks {
		for _, successor := range b.taken() {
			if successor.order > b.order {
				successor.forward = append(successor.forward, b)
				successor.dominator = commonDominator(successor.dominator, b)
			} else {
				successor.backward = append(successor.backward, b)
			}
		}
	}
	return blocks
}

// taken are the successors that the evaluation did not rule out.
func (b *block) taken() []*block {
	switch {
	case b.exits[1] == nil && b.exits[0] == nil:
		return nil
	case b.exits[1] == nil:
		return b.successors[:1]
	case b.exits[0] == nil:
		return b.successors[1:]
	}
	return b.successors
}

func commonDominator(a, b *block) *block {
	for a != nil && a != b {
		if a.order > b.order {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	return b
}

func (b *block) dominates(other *block) bool {
	for other != nil && other.order > b.order {
		other = other.dominator
	}
	return other == b
}

// findLoop marks the blocks of the loop that header heads, if any. Inner loops are found first.
func findLoop(header *block) {
	var work []*block
	for _, b := range header.backward {
		if header.dominates(b) {
			header.loop, work = header, append(work, b)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		b := work[0]
		if b.loop == nil {
			b.loop, work = header, append(work, b.forward...)
			continue
		}
		inner := b.loop
		for inner.outer != nil {
			inner = inner.outer
		}
		if inner != header {
			inner.outer, work = header, append(work, inner.forward...)
		}
	}
}

// loopLeft is the outermost loop that holds b's dominator but not b.
func loopLeft(b *block) *block {
	var left *block
	for loop, own := b.dominator.loop, b.loop; loop != nil; loop = loop.outer {
		for own != nil && own.order > loop.order {
			own = own.outer
		}
		if own == loop {
			break
		}
		left = loop
	}
	return left
}

func (b *block) isIn(header *block) bool {
	loop := b.loop
	for loop != nil && loop != header {
		loop = loop.outer
	}
	return loop != nil
}
