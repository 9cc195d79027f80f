package explore

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
)

// Budget is the work that all the explorers of an audit may do together. It is counted
// in short runs and not in seconds, so that every machine gives the same report.
type Budget struct {
	// Limit is the work past which only the present order is run, and each condition goes one way.
	Limit            int
	spent, raisedEnd int
}

// stepsOfARun is the size of a short run, in steps of its log. One takes about a tenth of a millisecond to run and judge.
const stepsOfARun = 100

// Spent is the work so far.
func (b *Budget) Spent() int { return b.spent }

// IsSpent reports whether the limit has been reached.
func (b *Budget) IsSpent() bool { return b.spent >= b.Limit }

// Ensure raises the limit until so much work is left before the budget is exhausted.
func (b *Budget) Ensure(left int) {
	if b.spent+left > b.end() {
		b.Limit, b.raisedEnd = b.spent+left/2, b.spent+left
	}
}

// leastTotal lets a small limit cut down the search without leaving code unchecked.
const leastTotal = 20_000

// IsExhausted reports whether even the present order is no longer run.
func (b *Budget) IsExhausted() bool { return b.spent >= b.end() }

func (b *Budget) end() int { return cmp.Or(b.raisedEnd, max(b.Limit+b.Limit/10, leastTotal)) }

// left is what one slice may take for its orders. It leaves some for the slices after it.
func (b *Budget) left() int { return max(b.Limit-b.spent, 0) * 2 / 3 }

// longRun is the cost past which a slice is taken for one of many in a large program.
const longRun = 8

// share is what a slice with such runs may take, so that the slices and the scenarios after it get as much.
func (e *Explorer) share() int {
	const fewest, forLaterScenarios = 25, 8
	waiting := 0
	for _, a := range e.pending {
		if !a.covered {
			waiting++
		}
	}
	return min(e.Limit, e.Budget.left()) / max(fewest, forLaterScenarios*waiting)
}

// ChargeFor counts a pass over the text of a program.
func (b *Budget) ChargeFor(p model.Program) {
	const routinesOfARun = 10
	routines := 0
	for file := range p.Files() {
		routines += len(file.Functions)
		for _, d := range file.Defs {
			routines += 1 + len(d.Methods)
		}
	}
	b.spent += routines / routinesOfARun
}

// charge counts a launch, a long one as several.
func (b *Budget) charge(l *Launch) {
	size := len(l.Log.Steps) + l.unlogged
	for file := range l.Program.Files() {
		size += len(file.Functions) + len(file.Variables)
		for i := range file.Defs {
			d := &file.Defs[i]
			size += 1 + 2*len(d.Methods) + 4*len(d.Properties) + len(d.Ivars)
		}
	}
	// A long log fits in no cache, and is judged for many hooks: each of its steps takes six times as long.
	const longLog = 1000
	size += 5 * max(len(l.Log.Steps)-longLog, 0)
	l.cost = 1 + size/stepsOfARun
	b.spent += l.cost
}
