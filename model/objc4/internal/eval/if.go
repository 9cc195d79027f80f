package eval

import "github.com/objcspec/objcspec/model"

// branching is what a process keeps for its choices on unknown conditions.
type branching struct{}

// testIf evaluates the condition of an if, which stands at the given place.
func (rt *Machine) testIf(s model.If, _ *model.Stmt, f *frame) bool {
	return rt.test(s.Cond, branchOf(s), f)
}
