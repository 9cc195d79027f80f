package judge

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// spoiledFrom is the step after which a launch shows the audit's own mistake, or its length if there is none.
// The mistake is to call a routine that swizzles, in a library that goes on to make the same call itself.
func (l *launch) spoiledFrom() int {
	byAudit, byProgram := map[*model.Imp]int{}, map[*model.Imp]int{}
	for _, change := range l.changes {
		var calls []int
		for i, s := range l.above(change) {
			if s.Kind == model.StepEnter && l.outline.Of(s.Imp) != nil {
				calls = append(calls, i)
			}
		}
		turn := l.TurnAt(change)
		for n, call := range calls {
			code, these, others := l.steps[call].Imp, byProgram, byAudit
			if n == len(calls)-1 && turn != model.None && l.Turns[turn].Task != nil && l.Turns[turn].Task.Supposed {
				these, others = byAudit, byProgram
			}
			if other, both := others[code]; both && !slices.Contains(calls, other) && len(l.steps[call].Args) == 0 && code.Name.Sel != model.Initialize && l.isSameReceiver(call, other) {
				return call
			}
			these[code] = call
		}
	}
	return len(l.steps)
}

// isSameReceiver takes two instances of a class for one, unless the method is a category's, which works on each.
func (l *launch) isSameReceiver(a, b int) bool {
	x, y := l.steps[a].Receiver, l.steps[b].Receiver
	return x == y || x.Text == y.Text && l.steps[a].Imp.Name.Category == ""
}
