package search

import (
	"context"
	"time"
)

// Runner draws and runs inputs as [Search.Run] does, for a caller that judges them in its own way.
type Runner[In, Out any] struct{ loop *loop[In, Out] }

// Runner uses only the search's Subject, Cases and Seed.
func (s Search[In, Out]) Runner(ctx context.Context) Runner[In, Out] {
	return Runner[In, Out]{&loop[In, Out]{Search: s, ctx: ctx, seen: map[uint64]bool{}}}
}

// Draw gives up to n inputs that it has not given before; none once the generator seems to have no more.
func (r Runner[In, Out]) Draw(n int) ([]Case[In], error) { return r.loop.draw(n) }

// Batches reports whether many inputs cost little more than one.
func (r Runner[In, Out]) Batches() bool { return r.loop.RunBatch != nil }

// RunAll gives an outcome for each input. With patience above zero, a run that takes longer has hung.
func (r Runner[In, Out]) RunAll(inputs []In, patience time.Duration) (outcomes []Outcome[Out]) {
	for _, outcome := range r.loop.withPatience(patience).runAll(inputs) {
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

type patienceKey struct{}

// withPatience is a copy of the loop whose runs get that [Patience], if it is above zero.
func (l loop[In, Out]) withPatience(patience time.Duration) *loop[In, Out] {
	if patience > 0 {
		l.ctx = context.WithValue(l.ctx, patienceKey{}, patience)
	}
	return &l
}

// Patience is limit, or less while a hang is being shrunk. It is for a subject that
// builds before it runs, since a deadline of the context would cut the build short.
func Patience(ctx context.Context, limit time.Duration) time.Duration {
	if patience, ok := ctx.Value(patienceKey{}).(time.Duration); ok {
		return min(patience, limit)
	}
	return limit
}
