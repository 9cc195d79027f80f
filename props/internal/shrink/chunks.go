package shrink

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Test is a test that costs far more than a run of the model, such as a build.
type Test struct {
	// Admits is cheap, and rules out what cannot fail or is not wanted. It sees only valid programs.
	Admits func(model.Program) bool
	// Width is the number of candidates that are now worth testing at once. It does not change the result.
	Width func() int
	// FirstFailing gives the index of the first candidate that fails, or -1.
	FirstFailing func([]model.Program) int
	// Ended ends the shrinking early.
	Ended func() bool
}

// InChunks is [Within] in few tests. It makes all the edits of a pass that the test admits,
// and only if the failure is then lost, searches by halves for the edit that loses it.
func InChunks(p model.Program, test Test) model.Program {
	valid := compilesLike(p)
	c := chunker{Test: test, valid: valid}
	for at := (cursor{size: everyEdit}); !test.Ended(); {
		var candidates []model.Program
		var onFailing []cursor
		// Each further candidate is the one to try if none before it fails.
		for len(candidates) < test.Width() && at.idle <= len(statementsFirst) {
			candidate, made, next := c.edit(p, at)
			if made == 0 {
				at = cursor{pass: (at.pass + 1) % len(statementsFirst), size: everyEdit, idle: at.idle + 1}
				continue
			}
			candidates, onFailing = append(candidates, candidate), append(onFailing, at.kept(made, next))
			at = at.refused(made, next)
		}
		if len(candidates) == 0 {
			break
		}
		if i := test.FirstFailing(candidates); i >= 0 {
			p, at = candidates[i], onFailing[i]
		}
	}
	return p
}

// statementsFirst lets a test that needs a line of the trace admit the removal of methods, as nothing calls them any more.
var statementsFirst = slices.Concat([]func(model.Program) []edit{emptyBodies, removeStatements}, passes)

const everyEdit = 1 << 20

// cursor says which edits to try next: size of them, from a position in a pass on.
type cursor struct {
	pass, position, size int
	// suspects is the number of coming edits of which one is known to lose the failure, or zero.
	suspects int
	// gap counts the edits that were kept since the last that was not. The next gap is likely as long.
	gap int
	// idle counts the passes that have ended since the program last changed.
	idle int
}

// kept follows edits that kept the failure. They took their positions with them, so the next is at the last one's.
func (at cursor) kept(made, last int) cursor {
	at.position, at.size, at.gap, at.idle = last, 2*made, at.gap+made, 0
	if at.suspects = max(0, at.suspects-made); at.suspects > 0 {
		at.size = max(1, at.suspects/2)
	}
	return at
}

// refused follows edits that lost the failure.
func (at cursor) refused(made, last int) cursor {
	if made > 1 {
		at.suspects, at.size = made, made/2
	} else {
		at.position, at.size, at.suspects, at.gap = last+1, max(1, at.gap), 0, 0
	}
	return at
}

type chunker struct {
	Test
	valid func(model.Program) bool
}

// edit makes as many of the cursor's edits as are admitted, and gives the position of the last.
func (c chunker) edit(p model.Program, at cursor) (_ model.Program, made, last int) {
	allowed := func(candidate model.Program) bool { return c.valid(candidate) && c.Admits(candidate) }
	for last = at.position; made < at.size && !c.Ended(); made++ {
		edited, positions := apply(p, statementsFirst[at.pass](p), last, 1, allowed)
		if len(edited) == 0 {
			break
		}
		p, last = edited[0], positions[0]
	}
	return p, made, last
}
