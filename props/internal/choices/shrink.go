package choices

import (
	"context"
	"math/bits"
	"slices"
)

// Shrink looks for simpler values than the seed's on which fails is true. The
// last such is the simplest. Values of one key count as the same, and are tested once.
func Shrink[V any](ctx context.Context, g Generator[V], seed uint64, key func(V) uint64, fails func(V) bool) {
	value, choices, err := drawSeeded(g, seed)
	if err != nil {
		return
	}
	s := shrinker[V]{ctx: ctx, generator: g, key: key, fails: fails, best: choices, bestKey: key(value), passed: map[uint64]bool{}}
	// Each pass has its turn only once the cheaper ones change nothing.
	passes := []func(){s.dropHalves, s.zeroEach, s.dropRuns, s.lowerEach, s.swapNeighbours, s.leaveMaximums}
	for next := 0; next < len(passes); {
		length, bestKey := len(s.best), s.bestKey
		passes[next]()
		next++
		if len(s.best) < length || s.bestKey != bestKey {
			next = 0
		}
	}
}

// shrinker relies on rapid's generators giving simpler values for fewer and lower choices.
type shrinker[V any] struct {
	ctx       context.Context
	generator Generator[V]
	key       func(V) uint64
	fails     func(V) bool

	best    []uint64
	bestKey uint64
	passed  map[uint64]bool
}

// try replaces best[from:to] with other choices, if the result is simpler and still fails.
func (s *shrinker[V]) try(from, to int, others ...uint64) bool {
	if to > len(s.best) || s.ctx.Err() != nil {
		return false
	}
	candidate := slices.Concat(s.best[:from], others, s.best[to:], make([]uint64, to-from-len(others)))
	value, used, err := draw(s.generator, candidate)
	if err != nil || len(used) == len(s.best) && slices.Compare(used, s.best) >= 0 {
		return false
	}
	key := s.key(value)
	if key != s.bestKey && (s.passed[key] || !s.fails(value)) {
		s.passed[key] = true
		return false
	}
	s.best, s.bestKey = used, key
	return true
}

// dropHalves drops or zeroes halves, then quarters, and so on.
func (s *shrinker[V]) dropHalves() {
	for size := len(s.best) / 2; size > 1; size /= 2 {
		for to := len(s.best); to >= size; to -= size {
			if !s.try(to-size, to) {
				s.try(to-size, to, make([]uint64, size)...)
			}
		}
	}
}

func (s *shrinker[V]) zeroEach() {
	for i := 0; i < len(s.best); i++ {
		if s.best[i] != 0 {
			s.try(i, i+1, 0)
		}
	}
}

// dropRuns finds the elements of lists, whose choices lie together. At the start
// it tries every length, for the attempts that a filter rejected.
func (s *shrinker[V]) dropRuns() {
	const longestElement = 48
	for from := 0; from < len(s.best); from++ {
		for size := 1; from+size <= len(s.best) && (size <= longestElement || from == 0); size++ {
			if s.try(from, from+size) {
				size = 0
			}
		}
	}
}

// lowerEach clears bits from the top, and tries the number below wherever one must stay.
// A generator reads only as many of a choice's low bits as it needs.
func (s *shrinker[V]) lowerEach() {
	for i := 0; i < len(s.best); i++ {
		lower := func(choice uint64) bool { return i < len(s.best) && choice < s.best[i] && s.try(i, i+1, choice) }
		if lower(1) {
			continue
		}
		for bit := bits.Len64(s.best[i]) - 1; bit >= 0 && i < len(s.best); bit-- {
			mask := uint64(1) << bit
			if s.best[i]&mask != 0 && !lower(s.best[i]&^mask) {
				lower(s.best[i]&^mask | (mask - 1))
			}
		}
	}
}

// leaveMaximums is for rapid's integers, where a very high choice stands for the
// maximum, and the next choice is not looked at. So both must change at once.
func (s *shrinker[V]) leaveMaximums() {
	const veryHigh = 3 << 51
	for i := 0; i+1 < len(s.best); i++ {
		for width := 0; width < 64 && i+1 < len(s.best) && s.best[i] >= veryHigh && s.best[i+1] == 0; width++ {
			s.try(i, i+2, s.best[i]-s.best[i]/8, 1<<width-1)
		}
	}
}

func (s *shrinker[V]) swapNeighbours() {
	for i := 0; i+1 < len(s.best); i++ {
		if s.best[i] > s.best[i+1] {
			s.try(i, i+2, s.best[i+1], s.best[i])
		}
	}
}
