package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/props/audit/report"
)

// Exploration is what one slice did in the orders that were tried, with each
// unknown condition going one way.
type Exploration struct {
	// Results begin with those of the present order.
	Results  []Result
	Coverage report.Coverage
	// LeftOut says what makes the coverage sampled.
	LeftOut []string
	Flipped []model.Site
	// IsSteeredNext means that the next exploration heads for a swizzle which this one has missed.
	IsSteeredNext bool
	// Cut is a limit of the interpreter that some launch ran into, or nil.
	Cut error

	slice *slice
	races *races
	// linkers are those that are run, and standsFor has the one of them that does as each of the others.
	linkers   []Linker
	standsFor map[Linker]Linker
	// began is the spending at its start, and limit that at which to stop. cost is that of the last launch.
	began, limit, cost int
	// stale means that actors have joined, so the results cannot be compared with later ones.
	stale         bool
	forks         []fork
	sides, missed []side
	// beforeDeath is the last unknown condition of the task that is tried, if that died.
	beforeDeath *model.Site
	metSite     map[model.Site]bool

	tests, witnesses int
	example          Example
	replayed         *Launch
}

// Result is one order under one linker, with an outcome for each schedule that differs.
type Result struct {
	Trial
	Outcomes []Outcome
	// schedules has one that leads to each of the outcomes.
	schedules [][]int
}

// explore yields an exploration for each way through the unknown conditions.
func (s *slice) explore(yield func(*Exploration, error) bool) {
	ways, steering, start := newWays(func(site model.Site) bool { return s.Detours[site] || s.Matters(site) }), newSteering(), 0
	var flipped []model.Site
	for {
		limit := min(s.Limit, s.Budget.left())
		if flipped != nil {
			limit /= 100
		}
		x, err := s.exploreOrders(flipped, limit)
		if flipped == nil {
			start = s.Budget.spent
		}
		ways.learn(flipped, x.forks)
		flipped = nil
		if err == nil && steering != nil {
			flipped, err = steering.next(s, x)
		}
		// The more of the budget is gone, the less a slice gets.
		share := min(s.Limit, s.Budget.left()*3/2)
		if x.cost > longRun && s.only == nil && *s.IsLarge {
			share = min(share, (s.share()-x.cost)*mattersShare)
		}
		if flipped != nil {
			x.IsSteeredNext, ways.combining = true, false
		} else if used := s.Budget.spent - start; used < share/mattersShare && !s.isSparing(x) {
			steering, flipped = nil, ways.next(used < share/restShare && !s.AsGiven && s.only == nil)
		}
		if flipped == nil && ways.someLeft() {
			x.leaveOut(report.Sampled, SomeConditions)
		}
		if !yield(x, err) || err != nil || flipped == nil {
			return
		}
	}
}

// These are the clauses of [Exploration.LeftOut].
const (
	SomeConditions = "some ways through the unknown conditions"
	someSchedules  = "some schedules of the threads"
	someOrders     = "some orders and linkers, for which the budget had no room"
)

func (x *Exploration) leaveOut(coverage report.Coverage, clause string) {
	x.Coverage = x.Coverage.Worse(coverage)
	if !slices.Contains(x.LeftOut, clause) {
		x.LeftOut = append(x.LeftOut, clause)
	}
}

// These parts of the limit go to the unknown conditions of one slice: to those that matter, and to the rest.
const (
	mattersShare = 200
	restShare    = 1000
)

func (s *slice) exploreOrders(flipped []model.Site, limit int) (x *Exploration, err error) {
	races, began := newRaces(), s.Budget.spent
	for x == nil || x.stale && err == nil {
		x = &Exploration{Coverage: report.Complete, Flipped: flipped, slice: s, races: races, began: began, limit: s.Budget.spent + limit, metSite: map[model.Site]bool{}}
		err = x.run(limit)
	}
	return x, err
}

// run goes on until the orders that were tried stand for all, by the races that they have shown.
func (x *Exploration) run(limit int) error {
	if err := x.tryPresent(); err != nil {
		return err
	}
	if x.cost > longRun {
		limit = min(limit, x.limit-x.began)
	}
	for known := 0; known < x.races.size() && !x.stale && !x.slice.AsGiven && x.slice.only == nil; {
		if x.slice.isSparing(x) || x.slice.Budget.IsSpent() && (x.slice.Budget.spent > leastTotal/2 || x.Flipped != nil) {
			x.leaveOut(report.Sampled, someOrders)
			break
		}
		known = x.races.size()
		if err := x.tryOrders(limit); err != nil {
			return err
		}
	}
	return nil
}

// tryPresent also chooses the linkers: those that make the slice into something new.
func (x *Exploration) tryPresent() error {
	x.linkers = x.slice.Linkers[:1]
	x.standsFor = map[Linker]Linker{x.linkers[0]: x.linkers[0]}
	if err := x.try(nil); err != nil || x.stale || len(x.slice.Linkers) == 1 || x.slice.only != nil {
		return err
	}
	hasRoom := !*x.slice.IsLarge && x.Flipped == nil && x.slice.Budget.spent < x.slice.Limit/4
	if x.slice.Budget.spent > x.hardLimit() && !hasRoom || x.slice.isSparing(x) {
		for _, linker := range x.slice.Linkers {
			x.standsFor[linker] = x.linkers[0]
		}
		x.leaveOut(report.Sampled, someOrders)
		return nil
	}
	p := x.slice.layout().arranged(nil)
	programs := []model.Program{ld64.Linked(p, x.linkers[0])}
	for _, linker := range x.slice.Linkers[1:] {
		linked := ld64.Linked(p, linker)
		if same := slices.IndexFunc(programs, func(other model.Program) bool { return sameDefs(linked, other) }); same >= 0 {
			x.standsFor[linker] = x.linkers[same]
			continue
		}
		programs, x.linkers, x.standsFor[linker] = append(programs, linked), append(slices.Clip(x.linkers), linker), linker
		if err := x.tryOne(Trial{Linker: linker, Flipped: x.Flipped}); err != nil {
			return err
		}
	}
	return nil
}

// sameDefs is for two links of one program. Several absorbed +loads may stand alike in this order and not in another.
func sameDefs(a, b model.Program) bool {
	type summary struct {
		class, category string
		methods         int
	}
	absorbs := 0
	summarize := func(p model.Program) (all []summary) {
		for d := range p.Defs() {
			if slices.ContainsFunc(d.Methods, func(m model.Method) bool {
				return m.Sel == model.Load && m.Origin != nil && m.Origin.Category != d.Category
			}) {
				absorbs++
			}
			all = append(all, summary{d.Class, d.Category, len(d.Methods)})
		}
		return all
	}
	return slices.Equal(summarize(a), summarize(b)) && absorbs <= 2
}
