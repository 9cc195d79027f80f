package explore

import (
	"slices"

	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// manyOrders is the number past which it pays to begin with a few well-chosen ones.
const manyOrders = 120

func (x *Exploration) tryOrders(limit int) error {
	if x.slice.Budget.spent > x.hardLimit() {
		x.leaveOut(report.Sampled, someOrders)
		return nil
	}
	pairs, most := x.races.pairs, limit/len(x.linkers)/x.cost
	if few := everyOrder(pairs, min(most, manyOrders), nil); few != nil && len(x.races.unpaired) == 0 {
		return x.tryNew(few, true)
	}
	known := x.races.size()
	if err := x.tryNew(x.races.coveringOrders(), false); err != nil || x.stale || known < x.races.size() {
		return err
	}
	var all []order
	if len(x.races.unpaired) == 0 {
		all = everyOrder(pairs, most, x.breakingSymmetry())
	}
	if all == nil {
		x.Coverage, all = x.Coverage.Worse(report.Bounded), x.races.likelyOrders(most/100)
	}
	return x.tryNew(all, true)
}

// breakingSymmetry wants twins in their present order only. If all launches come out
// alike, swapping twins cannot show more; so it wants any order once two differ.
func (x *Exploration) breakingSymmetry() func(rank func(item) int) bool {
	if !x.isUniform() || x.cost > longRun {
		return nil
	}
	twins := x.slice.twins(itemsOf(x.races.pairs))
	twins = slices.DeleteFunc(twins, func(p pair) bool { return !x.races.known[p] })
	return func(rank func(item) int) bool {
		return !slices.ContainsFunc(twins, func(p pair) bool { return rank(p.a) > rank(p.b) })
	}
}

func (x *Exploration) isUniform() bool {
	return !slices.ContainsFunc(x.Results, func(r Result) bool { return len(r.Outcomes) != 1 || r.Outcomes[0] != x.Results[0].Outcomes[0] })
}

// tryNew runs the orders that none so far stands for. If they are optional and the
// limit comes first, the covering ones are run in their place.
func (x *Exploration) tryNew(orders []order, optional bool) error {
	pairs, tried := x.races.pairs, map[string]bool{}
	for _, r := range x.Results {
		tried[r.order.signature(pairs)] = true
	}
	for _, o := range orders {
		signature := o.signature(pairs)
		if tried[signature] && len(x.races.unpaired) == 0 {
			continue
		}
		if optional && x.slice.Budget.spent > x.limit {
			x.Coverage = x.Coverage.Worse(report.Bounded)
			return x.tryNew(x.races.coveringOrders(), false)
		}
		if x.slice.Budget.IsExhausted() || x.slice.Budget.spent > x.hardLimit() {
			x.leaveOut(report.Sampled, someOrders)
			return nil
		}
		tried[signature] = true
		if err := x.try(o); err != nil || x.stale {
			return err
		}
	}
	return nil
}

// hardLimit ends even the covering orders, where each run is long. A flip gets less, as there are many.
func (x *Exploration) hardLimit() int {
	switch {
	case x.cost > longRun*longRun:
		return x.limit
	case x.Flipped != nil:
		return x.limit + leastTotal/100
	}
	return x.limit + leastTotal/10
}

func (x *Exploration) try(o order) error {
	for _, linker := range x.linkers {
		if err := x.tryOne(Trial{order: o, Linker: linker, Flipped: x.Flipped}); err != nil {
			return err
		}
	}
	return nil
}

// tryOne runs a trial under each schedule.
func (x *Exploration) tryOne(t Trial) error {
	result := Result{Trial: t}
	err := x.eachSchedule(t, func(l *Launch) {
		if outcome := x.slice.Judge(l); !slices.Contains(result.Outcomes, outcome) {
			result.Outcomes, result.schedules = append(result.Outcomes, outcome), append(result.schedules, l.schedule)
		}
	})
	if result.Outcomes != nil {
		x.Results = append(x.Results, result)
	}
	return err
}

// launch runs a trial, and learns its races.
func (x *Exploration) launch(t Trial) (*Launch, error) {
	s, actors := x.slice, len(x.slice.actors)
	l, f, err := s.run(t)
	if err != nil {
		return nil, err
	}
	if x.cost <= longRun && l.cost > longRun {
		x.limit = min(x.limit, x.began+s.share())
	}
	x.cost = l.cost
	x.stale = x.stale || len(s.actors) > actors && x.Results != nil
	s.learn(x.races, f)
	if x.Results == nil {
		x.sides, x.missed = l.sides, l.missed
		for _, turn := range l.Turns {
			if !turn.Died || turn.actor == nil || turn.actor != s.only {
				continue
			}
			if sites := l.lastChoices(turn.From, turn.To); len(sites) > 0 {
				x.beforeDeath = &sites[0]
			}
		}
	}
	if l.sampledScan {
		x.leaveOut(report.Sampled, "some of the classes that a scan meets")
	}
	if l.Cut != nil {
		x.leaveOut(report.Sampled, "the rest of a run that met a limit")
		x.Cut = l.Cut
	}
	for _, met := range f.forks {
		if !x.metSite[met.site] && (s.probed == nil || s.probed[met.lane.actor]) {
			x.metSite[met.site], x.forks = true, append(x.forks, met)
		}
	}
	return l, nil
}

// run launches and probes the slice, again and again until it lacks nothing that was sought.
func (s *slice) run(t Trial) (*Launch, *footprints, error) {
	last := s.steered
	if s.steered = nil; last != nil && t.order == nil && t.schedule == nil && t.steering == nil && t.Linker == last.launch.Linker && slices.Equal(t.Flipped, last.launch.Flipped) {
		return last.launch, last.footprints, s.ctx.Err()
	}
	for {
		at := s.layout()
		l, err := s.launchAndProbe(at.arranged(t.order), t, cast{at.actors, s.probed})
		if err != nil {
			return nil, nil, err
		}
		f := s.read(l, func(r *outline.Routine) bool { return s.routines[r] })
		s.takeIn(l, f)
		if s.size > at.size {
			l.close()
			continue
		}
		if !s.apart {
			s.register(f, s)
			for _, a := range f.ran {
				a.covered = a.covered || f.fatal == nil && s.members[a] && (s.probed == nil || s.probed[a] || !a.installs() && !a.leadsToSwizzle(s.outline))
			}
		}
		return l, f, s.ctx.Err()
	}
}
