package explore

import (
	"math/rand/v2"
	"slices"
)

// testsShare is the part of the limit that one exploration may spend on testing conditions.
const testsShare = 400

// tested replaces conditions that fit only some of the orders, and may do so by
// chance. It begins with all that the example decides, which is enough, and drops
// each condition whose opposite shows the finding too.
func (x *Exploration) tested(fitting []condition, example Trial, shows func(Outcome) bool) []condition {
	if len(x.races.unpaired) > 0 || (x.tests+2*len(x.races.pairs))*max(x.cost/longRun, 1) > x.slice.Limit/testsShare {
		return fitting
	}
	var kept []condition
	for _, p := range x.races.pairs {
		if !example.order.keeps(p) {
			p.a, p.b = p.b, p.a
		}
		kept = append(kept, condition{first: p.a, second: p.b})
	}
	// Neighbours come first, since the others may follow from them.
	gap := func(c condition) int { return example.order.place(c.second) - example.order.place(c.first) }
	slices.SortStableFunc(kept, func(a, b condition) int { return gap(a) - gap(b) })
	items, random := itemsOf(x.races.pairs), rand.New(rand.NewPCG(1, 1))
	showsUnder := func(conditions []condition) bool {
		o, possible := randomOrder(items, conditions, random)
		if !possible {
			return true // It follows from the rest.
		}
		x.tests++
		l, _, err := x.slice.run(Trial{order: o, Linker: example.Linker, Flipped: example.Flipped})
		return err == nil && shows(x.slice.Judge(l))
	}
	for i := 0; i < len(kept); i++ {
		rest := slices.Delete(slices.Clone(kept), i, i+1)
		opposite := append(slices.Clone(rest), condition{first: kept[i].second, second: kept[i].first})
		if showsUnder(opposite) && showsUnder(rest) {
			kept, i = rest, i-1
		}
	}
	return append(kept, slices.DeleteFunc(fitting, func(c condition) bool { return !c.isLinker })...)
}

// randomOrder meets the conditions, unless they contradict each other.
func randomOrder(items []item, conditions []condition, random *rand.Rand) (o order, possible bool) {
	ranks, waiting := map[item]int{}, map[item]int{}
	for _, c := range conditions {
		waiting[c.second]++
	}
	for rest := slices.Clone(items); len(rest) > 0; {
		random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		next := slices.IndexFunc(rest, func(it item) bool { return waiting[it] == 0 })
		if next < 0 {
			return nil, false
		}
		for _, c := range conditions {
			if c.first == rest[next] {
				waiting[c.second]--
			}
		}
		ranks[rest[next]] = len(items) - len(rest)
		rest = slices.Delete(rest, next, next+1)
	}
	return ranked(items, func(i int) int { return ranks[items[i]] }), true
}
