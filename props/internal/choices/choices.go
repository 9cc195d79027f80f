// Package choices draws from a rapid generator by a list of random choices, and
// shrinks a value by shrinking that list, so the value stays one that the
// generator can draw.
//
// rapid.Check does the same, but takes its seed only from a process-wide flag.
package choices

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// ErrRejected means that a filter, or a call of Skip, refused the choices.
var ErrRejected = errors.New("the generator rejected the draw")

var errTooFew = errors.New("the generator needs more choices")

// Generator is a rapid generator, with the test in which it draws.
type Generator[V any] struct {
	*rapid.Generator[V]
	// Test gives the generator its context. Outside a test it is nil, and there is none.
	Test *testing.T
}

// Draw is the value of a seed.
func Draw[V any](g Generator[V], seed uint64) (V, error) {
	value, _, err := drawSeeded(g, seed)
	return value, err
}

// drawSeeded offers ever more of the seed's choices, until they are enough.
func drawSeeded[V any](g Generator[V], seed uint64) (value V, used []uint64, err error) {
	const fewest, most = 256, 1 << 24
	random := rand.NewPCG(seed, seed)
	var choices []uint64
	for size := fewest; size <= most; size *= 4 {
		for len(choices) < size {
			choices = append(choices, random.Uint64())
		}
		value, used, err = draw(g, choices)
		if err != errTooFew {
			break
		}
	}
	return value, used, err
}

// draw gives the value of some choices, and those of them that it took.
func draw[V any](g Generator[V], choices []uint64) (value V, used []uint64, err error) {
	// Inside Custom, rapid logs no draws. Custom's own draw would be logged, so it ends in a panic.
	quietly := rapid.Custom(func(t *rapid.T) struct{} {
		err = attempt(func() { value = g.Draw(t, "") })
		left := countLeft(t)
		used = choices[:len(choices)-left]
		if err == ErrRejected && left == 0 {
			err = errTooFew
		}
		panic("drawn")
	})
	input := make([]byte, 0, 8*len(choices))
	for _, choice := range choices {
		input = binary.LittleEndian.AppendUint64(input, choice)
	}
	// MakeFuzz is told of no failure, so a T that belongs to no test will do.
	rapid.MakeFuzz(func(t *rapid.T) {
		_ = attempt(func() { quietly.Draw(t, "") })
	})(cmp.Or(g.Test, new(testing.T)), input)
	return value, used, err
}

// countLeft uses up the remaining choices, one for each coin.
func countLeft(t *rapid.T) (left int) {
	coin := rapid.Bool()
	_ = attempt(func() {
		for ; ; left++ {
			coin.Draw(t, "")
		}
	})
	return left
}

// attempt turns a panic into an error. rapid panics to reject a draw.
func attempt(f func()) (err error) {
	defer func() {
		switch r := recover(); {
		case fmt.Sprintf("%T", r) == "rapid.invalidData":
			err = ErrRejected
		case r == "cannot create context from nil parent":
			err = errors.New("the generator asked for a Context, which it has only in Check, Holds and Refute")
		case r != nil:
			err = fmt.Errorf("the generator panicked: %v", r)
		}
	}()
	f()
	return nil
}
