package explore

import (
	"math"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// owner is an actor, its probes, or a section: a +initialize or a dispatch_once.
// A section is run by whichever actor gets there first, so what it does counts
// for each of them.
type owner struct {
	// actor ran it in this launch.
	actor *actor
	// probing means that it comes after the launch, whenever its actor runs.
	probing   bool
	isSection bool
	// initializes is the class of a +initialize.
	initializes string
	isOnce      bool
	// outer is the owner inside which a section ran.
	outer *owner
	// visitors are the owners that reached a section, each with the step from
	// which on it could count on the section to be over.
	visitors map[*owner]int
	inTurn   []*owner
}

// instance is a cell, or that part of it which belongs to one object or one call.
type instance struct {
	cell
	object int
	local  *model.Storage
}

type access struct {
	owner  *owner
	step   int
	writes bool
}

// sections gathers the accesses of a launch by their owners.
type sections struct {
	ofActor, ofProbes map[*actor]*owner
	// ofClass has the nearest +initialize at or above each initialized class.
	ofClass  map[string]*owner
	ofToken  map[model.Storage]*owner
	accesses map[instance][]access
	touched  []instance
}

func newSections() sections {
	return sections{
		ofActor: map[*actor]*owner{}, ofProbes: map[*actor]*owner{}, ofClass: map[string]*owner{},
		ofToken: map[model.Storage]*owner{}, accesses: map[instance][]access{},
	}
}

func (s *sections) probeOf(a *actor) *owner {
	if s.ofProbes[a] == nil {
		s.ofProbes[a] = &owner{actor: a, probing: true}
	}
	return s.ofProbes[a]
}

func (s *sections) access(o *owner, step int, c cell, writes bool) {
	s.add(instance{cell: c}, access{o, step, writes})
}

func (s *sections) add(at instance, a access) {
	known := s.accesses[at]
	if known == nil {
		s.touched = append(s.touched, at)
	}
	if n := len(known); n > 0 && known[n-1].owner == a.owner {
		known[n-1].writes = known[n-1].writes || a.writes
		return
	}
	s.accesses[at] = append(known, a)
}

func newSection(outer *owner) *owner {
	return &owner{actor: outer.actor, isSection: true, outer: outer, visitors: map[*owner]int{}}
}

func (s *sections) openInitialize(outer *owner, step int, class string, superOf func(string) string) *owner {
	section := newSection(outer)
	s.ofClass[class], section.initializes = section, class
	section.visit(outer, step)
	s.useClass(section, step, superOf(class), true, superOf)
	return section
}

// useClass notes that an owner would have initialized a class, surely or perhaps.
func (s *sections) useClass(o *owner, step int, class string, surely bool, superOf func(string) string) {
	for class != "" && s.ofClass[class] == nil {
		class = superOf(class)
	}
	if !surely {
		step = math.MaxInt
	}
	if class != "" {
		s.ofClass[class].visit(o, step)
	}
}

func (s *sections) reachOnce(o *owner, step int, once *model.Step) *owner {
	if s.ofToken[*once.Storage] == nil {
		s.ofToken[*once.Storage] = newSection(o)
		s.ofToken[*once.Storage].isOnce = true
	}
	section := s.ofToken[*once.Storage]
	section.visit(o, step)
	if once.Taken {
		return section
	}
	return o
}

func (section *owner) visit(visitor *owner, step int) {
	for inside := visitor; inside != nil; inside = inside.outer {
		if inside == section {
			step = math.MaxInt
		}
	}
	first, known := section.visitors[visitor]
	if !known {
		section.inTurn, first = append(section.inTurn, visitor), step
	}
	section.visitors[visitor] = min(first, step)
}

// actors are the owners, other than sections, that may set off o.
func (o *owner) actors() (found []*owner) {
	if !o.isSection {
		return []*owner{o}
	}
	met := map[*owner]bool{}
	for pending := slices.Clone(o.inTurn); len(pending) > 0; pending = pending[1:] {
		switch next := pending[0]; {
		case met[next]:
		case next.isSection:
			met[next], pending = true, append(pending, next.inTurn...)
		default:
			met[next], found = true, append(found, next)
		}
	}
	return found
}

// isSettled reports whether one section does all the writing, and everybody
// else waits for it. Then it does not matter who runs the section.
func isSettled(at instance, accesses []access) bool {
	first := slices.IndexFunc(accesses, func(a access) bool { return a.writes })
	if first < 0 || !accesses[first].owner.isSection {
		return false
	}
	section := accesses[first].owner
	if section.isOnce && at.kind != storageCell {
		// Its block may hook the class of whoever comes first.
		return false
	}
	return !slices.ContainsFunc(accesses, func(a access) bool {
		from, visited := section.visitors[a.owner]
		return a.owner != section && (a.writes || !visited || from > a.step)
	})
}

// settle turns the accesses into the uses and conflicts of actors.
func (s *sections) settle(f *footprints) {
	setOff := map[*owner][]*owner{}
	for _, at := range s.touched {
		settled := isSettled(at, s.accesses[at])
		if settled && at.kind == storageCell {
			continue
		}
		var uses []use
		var c conflict
		for _, a := range s.accesses[at] {
			if setOff[a.owner] == nil {
				setOff[a.owner] = a.owner.actors()
			}
			for _, o := range setOff[a.owner] {
				uses = append(uses, use{o.actor, at.cell, a.writes})
				c.add(o, a.writes)
			}
		}
		isPrivate := (at.object != 0 || at.local != nil) && !slices.ContainsFunc(uses, func(u use) bool { return u.actor != uses[0].actor })
		for _, u := range uses {
			u.writes = u.writes && !isPrivate
			f.uses = append(f.uses, u)
		}
		if !settled && len(c.writers) > 0 && len(c.users) > 1 {
			f.conflicts = append(f.conflicts, conflict{distinct(c.writers), distinct(c.users)})
		}
	}
}

// add leaves out those that run after the launch in any order.
func (c *conflict) add(o *owner, writes bool) {
	if o.probing || !o.actor.hasPlace() {
		return
	}
	c.users = append(c.users, o.actor)
	if writes {
		c.writers = append(c.writers, o.actor)
	}
}

func distinct(actors []*actor) []*actor {
	slices.SortFunc(actors, func(a, b *actor) int { return a.number - b.number })
	return slices.Compact(actors)
}
