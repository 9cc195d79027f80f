package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// branching is what a process keeps for its choices on unknown conditions, and for its limits.
type branching struct {
	// ways has those of the branches in machine code that the run has had to guess.
	ways guess.Ways
	work
}

// executeIf leaves the rest of the call conditional if one of the bodies would have left it.
func (rt *Machine) executeIf(s model.If, at *model.Stmt, f *frame) flow {
	was, body := rt.setConditional(f, true), s.Else
	if rt.test(s.Cond, branchOf(s, at), f) {
		body = s.Then
	}
	if rt.counting {
		rt.endExpression(rt.Current.statement, f)
	}
	ended := rt.execute(body, f)
	if f.depth > 0 {
		rt.setConditional(f, was || mayLeave(s.Then) || mayLeave(s.Else))
	}
	return ended
}

func mayLeave(body []model.Stmt) bool {
	return slices.ContainsFunc(body, func(s model.Stmt) bool {
		nested, isIf := s.(model.If)
		return jumps(s) || isIf && (mayLeave(nested.Then) || mayLeave(nested.Else))
	})
}
