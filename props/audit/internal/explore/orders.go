package explore

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// signature is equal for two orders that decide each pair alike.
func (o order) signature(pairs []pair) string {
	decided := make([]byte, len(pairs)/8+1)
	for i, p := range pairs {
		if o.keeps(p) {
			decided[i/8] |= 1 << (i % 8)
		}
	}
	return string(decided)
}

// keeps reports whether the pair is in its present order.
func (o order) keeps(p pair) bool { return o.place(p.a) < o.place(p.b) }

// itemsOf lists the items of some pairs, list by list.
func itemsOf(pairs []pair) []item {
	items := make([]item, 0, 2*len(pairs))
	for _, p := range pairs {
		items = append(items, p.a, p.b)
	}
	slices.SortFunc(items, compareItems)
	return slices.Compact(items)
}

// ranked is the order in which sorted items share out their present places by rank, within each list.
func ranked(items []item, rank func(i int) int) order {
	o := make(order, len(items))
	for from, to := 0, 0; from < len(items); from = to {
		var byRank []int
		for to = from; to < len(items) && items[to].inListOf(items[from]); to++ {
			byRank = append(byRank, to)
		}
		slices.SortStableFunc(byRank, func(a, b int) int { return rank(a) - rank(b) })
		for n, i := range byRank {
			o[items[i]] = items[from+n].index
		}
	}
	return o
}

// orientation has, for each item, a bit for itself and for each item that must precede it.
type orientation []uint64

func (o orientation) decides(a, b int) bool { return (o[a]>>b|o[b]>>a)&1 == 1 }

func (o orientation) with(first, second int) orientation {
	next := slices.Clone(o)
	for i, earlier := range o {
		if earlier>>second&1 == 1 {
			next[i] |= o[first]
		}
	}
	return next
}

// everyOrder has one order for each way of deciding the pairs without a cycle, or
// is nil if there are more than limit. Those that wanted refuses only count.
func everyOrder(pairs []pair, limit int, wanted func(rank func(item) int) bool) []order {
	items := itemsOf(pairs)
	if len(items) > 64 || fewestOrders(pairs, items) > float64(limit) {
		return nil
	}
	number, free := map[item]int{}, make(orientation, len(items))
	for i, it := range items {
		number[it], free[i] = i, 1<<i
	}
	numbered := make([][2]int, len(pairs))
	for i, p := range pairs {
		numbered[i] = [2]int{number[p.a], number[p.b]}
	}
	// With the pairs of early items first, most later ones are decided already.
	slices.SortFunc(numbered, func(x, y [2]int) int { return (x[1]-y[1])*64 + x[0] - y[0] })
	orders, count := []order{}, 0
	var decide func(rest [][2]int, o orientation) bool
	decide = func(rest [][2]int, o orientation) bool {
		for len(rest) > 0 && o.decides(rest[0][0], rest[0][1]) {
			rest = rest[1:]
		}
		if len(rest) > 0 {
			return decide(rest[1:], o.with(rest[0][0], rest[0][1])) && decide(rest[1:], o.with(rest[0][1], rest[0][0]))
		}
		rank := func(i int) int { return bits.OnesCount64(o[i]) }
		if wanted == nil || wanted(func(it item) int { return rank(number[it]) }) {
			orders = append(orders, ranked(items, rank))
		}
		count++
		return count <= limit
	}
	if !decide(numbered, free) {
		return nil
	}
	return orders
}

// fewestOrders is a quick lower bound: an item has a place before, between or after any of its
// earlier partners that all race each other.
func fewestOrders(pairs []pair, items []item) float64 {
	known := map[pair]bool{}
	for _, p := range pairs {
		known[p] = true
	}
	orders := 1.0
	for i, it := range items {
		var clique []item
		for _, earlier := range items[:i] {
			if known[pair{earlier, it}] && !slices.ContainsFunc(clique, func(member item) bool { return !known[pair{member, earlier}] }) {
				clique = append(clique, earlier)
			}
		}
		orders *= float64(len(clique) + 1)
	}
	return orders
}

// coveringOrders has every order of any three files, and of any three links, in each combination.
func (r *races) coveringOrders() []order {
	items := slices.AppendSeq(itemsOf(r.pairs), maps.Keys(r.unpaired))
	slices.SortFunc(items, compareItems)
	items = slices.Compact(items)
	links := slices.DeleteFunc(slices.Clone(items), func(it item) bool { return !it.isLink })
	files := slices.DeleteFunc(items, func(it item) bool { return it.isLink })
	var orders []order
	for _, ofLinks := range covering(links) {
		for _, ofFiles := range covering(files) {
			maps.Copy(ofFiles, ofLinks)
			orders = append(orders, ofFiles)
		}
	}
	return orders
}

// covering is a sequence covering array of strength three. To get a, b, c, take a
// bit in which the numbers of a and c differ. It splits the items into two
// halves, one of which has b too; then put the halves, and the items in each, the
// right way round. That makes four orders for each bit.
func covering(items []item) []order {
	if len(items) < 2 {
		return []order{{}}
	}
	var orders []order
	for bit := range bits.Len(uint(len(items) - 1)) {
		for _, halves := range []int{1, -1} {
			for _, within := range []int{1, -1} {
				orders = append(orders, ranked(items, func(i int) int { return halves*(i>>bit&1)*len(items) + within*i }))
			}
		}
	}
	return orders
}

// likelyOrders go beyond the covering ones: every order of the files that race
// with only a few others, and some random ones, which are the same on every call.
func (r *races) likelyOrders(limit int) (orders []order) {
	degree := map[item]int{}
	for _, p := range r.pairs {
		degree[p.a]++
		degree[p.b]++
	}
	for most := 4; most > 0 && orders == nil; most-- {
		sparse := slices.DeleteFunc(slices.Clone(r.pairs), func(p pair) bool { return min(degree[p.a], degree[p.b]) > most })
		orders = everyOrder(sparse, limit, nil)
	}
	random, items := rand.New(rand.NewPCG(1, 1)), itemsOf(r.pairs)
	for range min(limit, 64) {
		ranks := random.Perm(len(items))
		orders = append(orders, ranked(items, func(i int) int { return ranks[i] }))
	}
	return orders
}
