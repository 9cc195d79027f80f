package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// pair is two items of one list whose order may matter, the present first first.
type pair struct{ a, b item }

// races are the orders that matter in a slice.
type races struct {
	pairs []pair
	known map[pair]bool
	// unpaired has the items of conflicts that are too large to list by pairs.
	unpaired map[item]bool
}

// largestConflict is the number of writers past which a conflict is not listed by pairs.
const largestConflict = 32

func newRaces() *races { return &races{known: map[pair]bool{}, unpaired: map[item]bool{}} }

func (r *races) size() int { return len(r.pairs) + len(r.unpaired) }

func (r *races) add(a, b item) {
	if a.index > b.index {
		a, b = b, a
	}
	if p := (pair{a, b}); a != b && a.canMove() && !r.known[p] {
		r.known[p], r.pairs = true, append(r.pairs, p)
	}
}

// canMove is false inside a library that comes linked.
func (it item) canMove() bool { return !it.image.IsFixed() }

// isRace reports whether some order changes who comes first in a conflict.
func (e *Explorer) isRace(c conflict) bool {
	for _, writer := range c.writers {
		if slices.ContainsFunc(c.users, func(user *actor) bool { return e.swapOf(writer.routine, user.routine).isPossible }) {
			return true
		}
	}
	return false
}

// learn adds the races that a launch has shown.
func (s *slice) learn(r *races, f *footprints) {
	conflicts := f.conflicts
	if f.fatal != nil {
		// It cuts off all that follow, even those that it shares nothing with.
		placed := slices.DeleteFunc(slices.Clone(s.layout().actors), func(a *actor) bool { return !a.hasPlace() })
		conflicts = append(conflicts, conflict{[]*actor{f.fatal}, placed})
	}
	for _, c := range conflicts {
		if len(c.writers) > largestConflict && s.isRace(c) {
			for _, a := range c.users {
				r.addMovableFile(a.routine.Def.File)
			}
			continue
		}
		for _, writer := range c.writers {
			for _, user := range c.users {
				s.addStartupRaces(r, writer.routine, user.routine)
			}
		}
	}
	for _, competitors := range f.contests {
		s.addContest(r, competitors)
	}
}

func (r *races) addMovableFile(file *outline.File) {
	if it := itemOf(file); it.canMove() {
		r.unpaired[it] = true
	}
	for _, link := range file.Image.Users {
		if it := (item{link.From, true, link.Index}); it.canMove() {
			r.unpaired[it] = true
		}
	}
}

func (s *slice) addStartupRaces(r *races, a, b *outline.Routine) {
	swap := s.swapOf(a, b)
	if swap.isPossible && a.File.Image != b.File.Image {
		s.addLinks(r, a.File.Image, b.File.Image)
		return
	}
	if swap.byFiles {
		r.add(itemOf(a.Def.File), itemOf(b.Def.File))
	}
	if swap.byClasses {
		for _, x := range s.filesOfFamily(a) {
			for _, y := range s.filesOfFamily(b) {
				r.add(x, y)
			}
		}
	}
}

// filesOfFamily are those in which a +load's class, or a subclass of it, has a +load.
func (s *slice) filesOfFamily(load *outline.Routine) []item {
	var items []item
	for _, d := range s.outline.Classes[load.Name.Class].Loaders() {
		if s.defs[d] {
			items = append(items, itemOf(d.File))
		}
	}
	return items
}

// addContest pairs the categories that have one selector, with those that steer how a linker joins them.
func (s *slice) addContest(r *races, competitors []*outline.Routine) {
	if len(competitors) > largestConflict {
		for _, competitor := range competitors {
			r.addMovableFile(competitor.Def.File)
		}
		return
	}
	for i, a := range competitors {
		for _, b := range competitors[:i] {
			if a.File.Image == b.File.Image {
				r.add(itemOf(a.Def.File), itemOf(b.Def.File))
			} else if a.File.Image.Kind != model.Executable && b.File.Image.Kind != model.Executable {
				s.addLinks(r, a.File.Image, b.File.Image)
			}
		}
	}
	if len(s.Linkers) > 1 {
		s.addJoins(r, competitors)
	}
}

// addJoins is for ld64, which joins the categories without +load in the place of the first of them.
func (s *slice) addJoins(r *races, competitors []*outline.Routine) {
	for _, loading := range competitors {
		joins := func(other *outline.Routine) bool {
			return other.Def.Load == nil && other.File.Image == loading.File.Image
		}
		if loading.Def.Load == nil || !slices.ContainsFunc(competitors, joins) {
			continue
		}
		for _, d := range s.outline.Classes[loading.Name.Class].Categories {
			if s.defs[d] && d.Load == nil && d.File.Image == loading.File.Image {
				r.add(itemOf(loading.Def.File), itemOf(d.File))
			}
		}
	}
}

// addLinks pairs, in each image, the links that lead to one image with those that lead to the other.
func (s *slice) addLinks(r *races, a, b *outline.Image) {
	toB := b.Above()
	for _, via := range a.Routes() {
		for _, other := range toB[via.From] {
			r.add(item{via.From, true, via.Index}, item{via.From, true, other})
		}
	}
}
