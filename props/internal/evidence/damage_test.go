package evidence

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// damage changes the call at a line. It is nil where it does not apply.
type damage func(r model.Recording, line int, choice *rand.Rand) model.Trace

// after is the end of the call at a line, with all the calls inside it.
func after(t model.Trace, line int) int {
	end := line + 1
	for end < len(t) && t[end].Depth > t[line].Depth {
		end++
	}
	return end
}

func swapWithNext(r model.Recording, line int, _ *rand.Rand) model.Trace {
	t, next := r.Trace, after(r.Trace, line)
	if next == len(t) || t[next].Depth != t[line].Depth {
		return nil
	}
	return slices.Concat(t[:line], t[next:after(t, next)], t[line:next], t[after(t, next):])
}

func drop(r model.Recording, line int, _ *rand.Rand) model.Trace {
	return slices.Concat(r.Trace[:line], r.Trace[after(r.Trace, line):])
}

func repeat(r model.Recording, line int, _ *rand.Rand) model.Trace {
	return slices.Concat(r.Trace[:after(r.Trace, line)], r.Trace[line:])
}

// otherReceiver takes another of the program's classes.
func otherReceiver(r model.Recording, line int, choice *rand.Rand) model.Trace {
	var others []model.Event
	for d := range r.Program.Defs() {
		if e := r.Trace[line]; d.IsClass() && d.Class != e.Class {
			e.Class = d.Class
			others = append(others, e)
		}
	}
	return replaced(r.Trace, line, others, choice)
}

// otherImplementation takes another of the program's methods for the same selector.
func otherImplementation(r model.Recording, line int, choice *rand.Rand) model.Trace {
	var others []model.Event
	for d := range r.Program.Defs() {
		for _, m := range d.Methods {
			if e := r.Trace[line]; d.Impl(m) != e.Impl && (m.Sel.Name == e.Cmd || m.Sel == e.Impl.Sel) {
				e.Impl = d.Impl(m)
				others = append(others, e)
			}
		}
	}
	return replaced(r.Trace, line, others, choice)
}

func replaced(t model.Trace, line int, others []model.Event, choice *rand.Rand) model.Trace {
	if others == nil {
		return nil
	}
	return slices.Concat(t[:line], model.Trace{others[choice.IntN(len(others))]}, t[line+1:])
}

func swizzles(p model.Program) bool {
	return slices.ContainsFunc(slices.Collect(p.Statements()), func(s model.Stmt) bool { _, ok := s.(model.Swizzle); return ok })
}

type tally struct{ damaged, rejected int }

func (c tally) percent() float64 { return 100 * float64(c.rejected) / float64(c.damaged) }

func (c tally) String() string { return fmt.Sprintf("%.2f%% of %d", c.percent(), c.damaged) }

// damageAll damages recordings in so many places, one at a time. A campaign takes them all.
func damageAll(t *testing.T, harm damage, places int) map[bool]tally {
	bySwizzles, choice := map[bool]tally{}, rand.New(rand.NewPCG(1, 1))
	for i, r := range recordings.All() {
		if i%suite.Size(4, 1) != 0 {
			continue
		}
		calls, swizzled := r.Trace.Find(model.Is(model.Call)), swizzles(r.Program)
		choice.Shuffle(len(calls), func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
		count := bySwizzles[swizzled]
		for _, line := range calls[:min(places, len(calls))] {
			damaged := harm(r, line, choice)
			if damaged == nil || damaged.FirstDifference(r.Trace) < 0 {
				continue
			}
			violations, err := spec.Verify(r.Program, damaged)
			require.NoError(t, err)
			if count.damaged++; violations != nil {
				count.rejected++
			}
		}
		bySwizzles[swizzled] = count
	}
	return bySwizzles
}

func TestInvariantsRejectDamagedTraces(t *testing.T) {
	rows := [][]string{{"damage to one call", "rejected, without swizzles", "rejected, with swizzles"}}
	for _, kind := range []struct {
		name string
		harm damage
	}{
		{"swapped with the next", swapWithNext}, {"dropped", drop}, {"repeated", repeat},
		{"another receiver", otherReceiver}, {"another implementation", otherImplementation},
	} {
		counts := damageAll(t, kind.harm, suite.Size(1, 3))
		t.Logf("%s: rejected %s without swizzles, and %s with", kind.name, counts[false], counts[true])
		assert.GreaterOrEqual(t, counts[false].percent(), 50.0, kind.name)
		assert.GreaterOrEqual(t, counts[true].percent(), 40.0, kind.name)
		rows = append(rows, []string{kind.name, counts[false].String(), counts[true].String()})
	}
	if suite.Campaign() {
		suite.Section(t, "docs/invariants.md", "damage", manual.Table(rows...))
	}
}
