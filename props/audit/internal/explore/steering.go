package explore

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// steering finds, in one launch, all the unknown conditions that must be flipped
// to get to a swizzle. One at a time, a row of twenty guards would take too long.
type steering struct {
	// visits counts the launches that took each side of an if which decides about a swizzle.
	visits map[side]int
	tried  map[string]bool
	// avoided are the conditions after which a task died on its way.
	avoided []model.Site
}

type side struct {
	site model.Site
	then bool
}

// These bound the steered launches of one slice. It gets more while it misses an awaited swizzle.
const (
	mostSteered          = 8
	mostSteeredToAwaited = 32
)

func (e *Explorer) awaits(s side) bool {
	sides := e.outline.SidesAt(s.site)
	if s.then {
		return slices.ContainsFunc(sides.Then, e.Awaits)
	}
	return slices.ContainsFunc(sides.Else, e.Awaits)
}

func newSteering() *steering { return &steering{visits: map[side]int{}, tried: map[string]bool{}} }

// steer answers for the condition of an if. A steered launch heads for the side with an awaited swizzle, or else with one that was visited least.
func (l *Launch) steer(site model.Site, usual bool) (otherWay bool) {
	detour := l.takesDetour(site)
	return l.chooseSide(site, usual != detour) != detour
}

func (l *Launch) chooseSide(site model.Site, usual bool) (otherWay bool) {
	otherWay = slices.Contains(l.Flipped, site)
	sides := l.explorer.outline.SidesAt(site)
	if len(sides.Then)+len(sides.Else) == 0 || slices.ContainsFunc(l.sides, func(s side) bool { return s.site == site }) {
		return otherWay
	}
	if st := l.steering; st != nil && !otherWay {
		then := len(sides.Else) == 0 || len(sides.Then) > 0 && st.visits[side{site, true}] <= st.visits[side{site, false}]
		if isAwaited := l.explorer.awaits(side{site, true}); isAwaited != l.explorer.awaits(side{site, false}) {
			then = isAwaited
		}
		if otherWay = then != usual; otherWay {
			l.Flipped = append(l.Flipped, site)
		}
	}
	taken := side{site, usual != otherWay}
	l.sides = append(l.sides, taken)
	if taken.then && len(sides.Else) > 0 || !taken.then && len(sides.Then) > 0 {
		l.missed = append(l.missed, side{site, !taken.then})
	}
	return otherWay
}

// next is a set of flips that leads to a side which no launch of the slice has taken, or nil.
func (st *steering) next(s *slice, last *Exploration) ([]model.Site, error) {
	for _, taken := range last.sides {
		st.visits[taken]++
	}
	for _, missed := range last.missed {
		if last.metSite[missed.site] {
			st.visits[missed] += 0
		}
	}
	isLeft := false
	if site := last.beforeDeath; site != nil && s.only != nil && !slices.Contains(last.Flipped, *site) {
		st.avoided, isLeft = append(st.avoided, *site), true
	}
	missesAwaited := false
	for side, visits := range st.visits {
		missesAwaited = missesAwaited || visits == 0 && s.awaits(side)
		isLeft = isLeft || visits == 0 && !s.isSparing(last)
	}
	if !(isLeft && len(st.tried) < mostSteered || missesAwaited && len(st.tried) < mostSteeredToAwaited) || s.Budget.IsExhausted() {
		return nil, nil
	}
	l, f, err := s.run(Trial{Linker: s.Linkers[0], Flipped: slices.Clone(st.avoided), steering: st})
	if err != nil || st.tried[fmt.Sprint(l.Flipped)] {
		return nil, err
	}
	st.tried[fmt.Sprint(l.Flipped)], l.steering = true, nil
	s.steered = &steered{l, f}
	return l.Flipped, nil
}

// steered is the last steered launch. The exploration of its flips begins with it, and need not run it again.
type steered struct {
	launch     *Launch
	footprints *footprints
}

// isSparing reports whether the slice is only steered to the awaited swizzles.
func (s *slice) isSparing(last *Exploration) bool {
	return s.OnlySteers && last.cost > longRun && s.Budget.spent > leastTotal/4
}
