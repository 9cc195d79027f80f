package explore

import (
	"math/big"
	"math/bits"
	"slices"
)

// condition is one way of deciding a pair, or one linker, with the results that meet it.
type condition struct {
	// first comes before second, unless the condition is a linker.
	first, second item
	isLinker      bool
	linker        Linker
	results       *big.Int
}

// Past these sizes the search for conditions settles for a good answer.
const (
	mostConditions = 4000
	mostEffort     = 1_000_000 // machine words
)

func (x *Exploration) resultsWhere(test func(Result) bool) *big.Int {
	words := make([]big.Word, len(x.Results)/bits.UintSize+1)
	for i, r := range x.Results {
		if test(r) {
			words[i/bits.UintSize] |= 1 << (i % bits.UintSize)
		}
	}
	return new(big.Int).SetBits(words)
}

// conditions are both ways of each pair, and each linker.
func (x *Exploration) conditions(pairs []pair) (conditions []condition) {
	all := x.resultsWhere(func(Result) bool { return true })
	for _, p := range pairs[:min(len(pairs), mostConditions/2)] {
		kept := x.resultsWhere(func(r Result) bool { return r.order.keeps(p) })
		conditions = append(conditions,
			condition{first: p.a, second: p.b, results: kept},
			condition{first: p.b, second: p.a, results: new(big.Int).AndNot(all, kept)})
	}
	for _, linker := range x.linkers {
		conditions = append(conditions, condition{isLinker: true, linker: linker, results: x.resultsWhere(func(r Result) bool { return r.Linker == linker })})
	}
	return conditions
}

// separation seeks conditions that some result meets, and only results that trigger a finding.
type separation struct {
	conditions []condition
	triggered  *big.Int
	effort     int
}

// fewest returns the conditions, and the results that meet them. If those at hand
// cannot tell the results apart, they leave as few clean ones as they can.
func (s *separation) fewest(all *big.Int) (chosen []condition, meeting *big.Int) {
	chosen = s.greedy(all)
	for size := range chosen {
		if fewer, found := s.search(all, size); found {
			chosen = fewer
			break
		}
	}
	meeting = meetingAll(all, chosen)
	return chosen, meeting.And(meeting, s.triggered)
}

func meetingAll(all *big.Int, conditions []condition) *big.Int {
	meeting := new(big.Int).Set(all)
	for _, c := range conditions {
		meeting.And(meeting, c.results)
	}
	return meeting
}

func (s *separation) clean(results *big.Int) *big.Int {
	return new(big.Int).AndNot(results, s.triggered)
}

// greedy keeps to the first result that triggers, takes whatever condition leaves
// the fewest clean results, and then drops what has become needless.
func (s *separation) greedy(all *big.Int) (chosen []condition) {
	example := int(s.triggered.TrailingZeroBits())
	for clean := s.clean(all); clean.Sign() != 0; {
		var best condition
		left := size(clean)
		for _, c := range s.conditions {
			if n := size(new(big.Int).And(clean, c.results)); c.results.Bit(example) == 1 && n < left {
				best, left = c, n
			}
		}
		if best.results == nil {
			return chosen
		}
		chosen = append(chosen, best)
		clean.And(clean, best.results)
	}
	for i := len(chosen) - 1; i >= 0; i-- {
		if rest := slices.Delete(slices.Clone(chosen), i, i+1); s.clean(meetingAll(all, rest)).Sign() == 0 {
			chosen = rest
		}
	}
	return chosen
}

// search tries every set of at most n conditions: one of them must rule out the first clean result.
func (s *separation) search(meeting *big.Int, n int) ([]condition, bool) {
	clean := s.clean(meeting)
	switch {
	case clean.Cmp(meeting) == 0:
		return nil, false
	case clean.Sign() == 0:
		return nil, true
	}
	first := int(clean.TrailingZeroBits())
	for _, c := range s.conditions {
		if n == 0 || s.effort > mostEffort {
			break
		}
		if c.results.Bit(first) == 0 {
			s.effort += 20 + len(meeting.Bits())
			if rest, found := s.search(new(big.Int).And(meeting, c.results), n-1); found {
				return append(rest, c), true
			}
		}
	}
	return nil, false
}

func size(set *big.Int) (n int) {
	for _, word := range set.Bits() {
		n += bits.OnesCount(uint(word))
	}
	return n
}
