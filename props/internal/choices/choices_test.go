package choices_test

import (
	"fmt"
	"hash/maphash"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/props/internal/choices"
)

func outsideATest[V any](g *rapid.Generator[V]) choices.Generator[V] {
	return choices.Generator[V]{Generator: g}
}

func TestAGeneratorGetsAsManyChoicesAsItNeedsAndAContext(t *testing.T) {
	long := rapid.Custom(func(t *rapid.T) []int {
		require.NoError(t, t.Context().Err())
		return rapid.SliceOfN(rapid.Int(), 5000, 5000).Draw(t, "numbers")
	})
	first, err := choices.Draw(choices.Generator[[]int]{Generator: long, Test: t}, 1)
	require.NoError(t, err)
	again, err := choices.Draw(choices.Generator[[]int]{Generator: long, Test: t}, 1)
	require.NoError(t, err)
	assert.Equal(t, first, again)
	_, err = choices.Draw(outsideATest(long), 1)
	assert.ErrorContains(t, err, "asked for a Context")
}

func TestARejectionIsNoPanic(t *testing.T) {
	_, err := choices.Draw(outsideATest(rapid.Int().Filter(func(int) bool { return false })), 1)
	assert.ErrorIs(t, err, choices.ErrRejected)
	_, err = choices.Draw(outsideATest(rapid.Custom(func(*rapid.T) int { panic("a slip") })), 1)
	assert.EqualError(t, err, "the generator panicked: a slip")
}

func TestAListShrinksToItsOneLeastElement(t *testing.T) {
	lists, hashSeed, shrunk := outsideATest(rapid.SliceOf(rapid.IntRange(0, 1000))), maphash.MakeSeed(), 0
	key := func(list []int) uint64 { return maphash.String(hashSeed, fmt.Sprint(list)) }
	hasLarge := func(list []int) bool { return slices.ContainsFunc(list, func(n int) bool { return n >= 300 }) }
	for seed := range uint64(30) {
		smallest, err := choices.Draw(lists, seed)
		require.NoError(t, err)
		if !hasLarge(smallest) {
			continue
		}
		shrunk++
		choices.Shrink(t.Context(), lists, seed, key, func(list []int) bool {
			if hasLarge(list) {
				smallest = list
			}
			return hasLarge(list)
		})
		assert.Equal(t, []int{300}, smallest, "seed %d", seed)
	}
	assert.Greater(t, shrunk, 10)
}
