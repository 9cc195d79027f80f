package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// A recursion that an unknown condition keeps going is one of two things. If it moves on to
// other values, as a walk up a chain of views does, it ends some time, and the run cuts it short.
// If it comes back with the same receiver and arguments, it will choose the same way for ever.

// openCall is a call of the program's code that has not returned.
type openCall struct {
	code    *Code
	self    Value
	args    Arguments
	nesting int
	// conditional says that what the call does now depends on some condition.
	conditional bool
	// These are the process's counts when the call began.
	steps, choices, mutations int
}

// These many calls of one routine may be open: on unknown values, and on known ones.
const (
	deepestOnUnknowns = 2
	deepestOnKnowns   = 12
)

// longestCircle bounds the search for an earlier call of the same code.
const longestCircle = 16

// beginCall reports whether a call is to be made. Calls are kept only once a choice has been made.
func (rt *Machine) beginCall(f *frame) bool {
	if rt.choices == 0 {
		return true
	}
	t := rt.Current
	calls := rt.openCalls[t]
	// A death or an exception leaves calls without ending them.
	for len(calls) > 0 && calls[len(calls)-1].nesting >= t.nesting {
		calls = calls[:len(calls)-1]
	}
	call := openCall{code: f.code, self: f.self, args: f.args, nesting: t.nesting, steps: rt.steps, choices: rt.choices, mutations: rt.mutations}
	if call.endsWalk(calls) {
		rt.LogGuess(guess.RecursionEnds, f.code.Name.String())
		return false
	}
	put(&rt.openCalls, t, append(calls, call))
	f.depth = len(calls) + 1
	return true
}

func (rt *Machine) endCall(f *frame) {
	if f.depth > 0 {
		rt.openCalls[rt.Current] = rt.openCalls[rt.Current][:f.depth-1]
	}
}

// setConditional notes whether what a call does from here on depends on a condition, and returns what held before.
func (rt *Machine) setConditional(f *frame, conditional bool) (was bool) {
	if f.depth > 0 {
		call := &rt.openCalls[rt.Current][f.depth-1]
		was, call.conditional = call.conditional, conditional
	}
	return was
}

// noteAge counts it as a change if a call chooses anew on a value that was stored before it began, as in a cache.
func (rt *Machine) noteAge(u *Unknown, f *frame) {
	if f.depth > 0 && u.born > 0 && u.born < rt.openCalls[rt.Current][f.depth-1].steps {
		rt.mutations++
	}
}

// endsWalk reports whether a call would be one round too many of a recursion that moves on.
func (c openCall) endsWalk(open []openCall) bool {
	rounds, allowed := 0, deepestOnKnowns
	conditional, distance := false, 0
	for _, outer := range slices.Backward(open) {
		conditional, distance = conditional || outer.conditional, distance+1
		if distance > longestCircle {
			break
		}
		if outer.code.Name != c.code.Name {
			continue
		}
		moved, onUnknowns := c.movedFrom(outer)
		if !moved || !conditional || c.choices == outer.choices {
			break
		}
		if onUnknowns {
			allowed = deepestOnUnknowns
		}
		if rounds++; rounds >= allowed {
			return true
		}
		c, conditional, distance = outer, false, 0
	}
	return false
}

// movedFrom reports whether a call has other values than an outer one, and whether those are unknown.
// Unknown code that was told to change something counts as such a value.
func (c openCall) movedFrom(outer openCall) (moved, onUnknowns bool) {
	moved, onUnknowns = c.mutations != outer.mutations, c.mutations != outer.mutations
	compare := func(now, before Value) {
		if !Same(now, before) {
			moved, onUnknowns = true, onUnknowns || IsUnknown(now)
		}
	}
	compare(c.self, outer.self)
	for i, arg := range c.args {
		compare(arg, outer.args.At(i))
	}
	return moved, onUnknowns
}
