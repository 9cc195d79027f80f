package evidence

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// garble makes one senseless change, with parts from the trace or from a stranger.
func garble(t, stranger model.Trace, choice *rand.Rand) model.Trace {
	t, pool := slices.Clone(t), slices.Concat(t, t, stranger)
	other := pool[choice.IntN(len(pool))]
	if len(t) == 0 {
		return model.Trace{other}
	}
	i := choice.IntN(len(t))
	switch choice.IntN(9) {
	case 0:
		return slices.Delete(t, i, i+1)
	case 1:
		return slices.Insert(t, i, other)
	case 2:
		return t[:i]
	case 3:
		other.Depth, other.Thread = t[i].Depth, t[i].Thread
		t[i] = other
	case 4:
		t[i].Depth = other.Depth
	case 5:
		t[i].Thread = other.Thread
	case 6:
		t[i].Class = other.Class
	case 7:
		t[i].Impl = other.Impl
	case 8:
		t[i] = model.Event{Kind: model.Deadlock + model.Kind(choice.IntN(3)), Depth: t[i].Depth, Thread: t[i].Thread}
		return t[:i+1]
	}
	return t
}

// requireCorollariesFollow counts the corollaries that are broken, each of which
// must have brought down a rule that it follows from.
func requireCorollariesFollow(t *testing.T, violations []spec.Violation) (count int) {
	broken := func(name string) bool {
		return slices.ContainsFunc(violations, func(v spec.Violation) bool { return v.Invariant == name })
	}
	for _, inv := range spec.Invariants() {
		if inv.CorollaryOf != nil && broken(inv.Name) {
			require.True(t, slices.ContainsFunc(inv.CorollaryOf, broken), "%s failed alone", inv.Name)
			count++
		}
	}
	return count
}

// A broken runtime can print anything, and must get a verdict all the same.
func TestAGarbledTraceGetsAVerdict(t *testing.T) {
	programs, choice := gen.Programs(gen.Options{}), rand.New(rand.NewPCG(1, 1))
	var stranger model.Trace
	garbled, rejected, corollaries := 0, 0, 0
	for seed := range suite.Size(300, 3000) {
		p := programs.Example(seed)
		right, err := objc4.Run(t.Context(), p)
		require.NoError(t, err)
		trace := right
		for range 6 {
			if trace = garble(trace, slices.Concat(stranger, right), choice); trace.FirstDifference(right) < 0 {
				continue
			}
			require.NotPanics(t, func() {
				violations, err := spec.Verify(p, trace)
				require.NoError(t, err)
				if garbled++; violations != nil {
					rejected++
				}
				corollaries += requireCorollariesFollow(t, violations)
			}, "%#v\n%s", p, trace)
		}
		stranger = right
	}
	t.Logf("%d of %d garbled traces were rejected", rejected, garbled)
	require.Greater(t, rejected, garbled/2)
	require.Positive(t, corollaries)
}
