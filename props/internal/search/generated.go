package search

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/props/internal/choices"
)

// Generated is a subject whose inputs come from a rapid generator, and shrink
// only to others that it can draw. They are told apart by how they print.
func Generated[In, Out any](generator *rapid.Generator[In], run func(context.Context, In) (Out, error)) Subject[In, Out] {
	inputs := choices.Generator[In]{Generator: generator}
	hashSeed := maphash.MakeSeed()
	key := func(input In) uint64 { return maphash.String(hashSeed, fmt.Sprint(input)) }
	return Subject[In, Out]{
		Draw:   func(seed uint64) (In, error) { return Draw(inputs, seed) },
		Key:    key,
		Run:    run,
		Shrink: func(ctx context.Context, s Shrinker[In]) { ShrinkWithin(ctx, inputs, key, s) },
	}
}

// Draw is [Subject.Draw] for any generator, also one that filters.
func Draw[In any](inputs choices.Generator[In], seed uint64) (In, error) {
	input, err := choices.Draw(inputs, seed)
	if errors.Is(err, choices.ErrRejected) {
		err = errors.ErrUnsupported
	}
	return input, err
}

// ShrinkWithin shrinks what [Draw] drew, for as long as -rapid.shrinktime allows.
func ShrinkWithin[In any](ctx context.Context, inputs choices.Generator[In], key func(In) uint64, s Shrinker[In]) {
	if s.File != "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, shrinkTime())
	defer cancel()
	choices.Shrink(ctx, inputs, s.Seed, key, func(input In) bool { return s.FirstFailing([]In{input}) == 0 })
}
