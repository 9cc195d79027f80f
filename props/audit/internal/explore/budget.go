package explore

import (
	"github.com/objcspec/objcspec/model"
)

// Budget is the work that all the explorers of an audit may do together. It is counted
// in short runs and not in seconds, so that every machine gives the same report.
type Budget struct {
	// Limit is the work past which only the present order is run, and each condition goes one way.
	Limit int
	spent int
}

// stepsOfARun is the size of a short run, in steps of its log. One takes about a tenth of a millisecond to run and judge.
const stepsOfARun = 100

// Spent is the work so far.
func (b *Budget) Spent() int { return b.spent }

// IsSpent reports whether the limit has been reached.
func (b *Budget) IsSpent() bool { return b.spent >= b.Limit }

// leastTotal lets a small limit cut down the search without leaving code unchecked.
const leastTotal = 20_000

// IsExhausted reports whether even the present order is no longer run.
func (b *Budget) IsExhausted() bool { return b.spent >= max(b.Limit+b.Limit/3, leastTotal) }

// left is what one slice may take for its orders. It leaves some for the slices after it.
func (b *Budget) left() int { return max(b.Limit-b.spent, 0) * 2 / 3 }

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
	for d := range l.Program.Defs() {
		size += 1 + len(d.Methods)/2
	}
	// A long log fits in no cache, and each of its steps takes three times as long.
	const longLog = 1000
	size += 2 * max(len(l.Log.Steps)-longLog, 0)
	b.spent += 1 + size/stepsOfARun
}
