package shrink

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// InLeaps is [Within] for a test that takes long to start, such as a build. It tries
// many edits side by side, and then all that succeeded together. failing says of each
// candidate whether it fails, or gives nil to end the shrinking.
func InLeaps(admits func(model.Program) bool, p model.Program, failing func([]model.Program) []bool) model.Program {
	valid := compilesLike(p)
	l := leaper{allowed: func(c model.Program) bool { return valid(c) && admits(c) }, failing: failing, best: p}
	for progress := true; progress; {
		progress = false
		for next := 0; next < len(passes) && !l.ended; {
			var shrunk bool
			next, shrunk = l.leap(next)
			progress = progress || shrunk
		}
	}
	return l.best
}

type leaper struct {
	allowed func(model.Program) bool
	failing func([]model.Program) []bool
	best    model.Program
	ended   bool
}

// move is one edit of one pass.
type move struct{ pass, edit int }

// enoughForATest is the number of candidates that is worth the start of a test.
const enoughForATest = 16

// leap tries the edits of some passes, from the given one on. It returns the pass to go on with.
func (l *leaper) leap(pass int) (next int, shrunk bool) {
	var candidates []model.Program
	var moves []move
	for next = pass; next < len(passes) && len(candidates) < enoughForATest; next++ {
		edits := passes[next](l.best)
		some, positions := apply(l.best, edits, 0, len(edits), l.allowed)
		candidates = append(candidates, some...)
		for _, position := range positions {
			moves = append(moves, move{next, position})
		}
	}
	fails := l.test(candidates)
	first := slices.Index(fails, true)
	if first < 0 {
		return next, false
	}
	var good []int
	for i, m := range moves {
		if fails[i] && m.pass == moves[first].pass {
			good = append(good, m.edit)
		}
	}
	steps := l.together(passes[moves[first].pass], good)
	l.best = candidates[first]
	if last := slices.Index(l.test(steps), true); last >= 0 {
		l.best = steps[last]
		if last == 0 {
			return moves[first].pass + 1, true
		}
	} else if len(good) == 1 {
		return moves[first].pass + 1, true
	}
	return moves[first].pass, true
}

// together makes several edits of a pass, the last first, so that the others keep their
// numbers. It gives the program after all of them, and then some of the steps before.
func (l *leaper) together(pass func(model.Program) []edit, edits []int) (steps []model.Program) {
	var all []model.Program
	p := l.best
	for _, position := range slices.Backward(edits) {
		if now := pass(p); position < len(now) {
			if edited, _ := apply(p, now[position:position+1], 0, 1, l.allowed); edited != nil {
				p, all = edited[0], append(all, edited[0])
			}
		}
	}
	for count := len(all); count > 1; count = min(count-1, count*3/4) {
		steps = append(steps, all[count-1])
	}
	return steps
}

func (l *leaper) test(candidates []model.Program) []bool {
	if len(candidates) == 0 {
		return nil
	}
	fails := l.failing(candidates)
	l.ended = fails == nil
	return fails
}

// CompilesLike reports whether a program that was cut down in another way is valid, and lacks no declaration that the original had.
func CompilesLike(original, smaller model.Program) bool { return compilesLike(original)(smaller) }
