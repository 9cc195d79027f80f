package explore

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// actor is something that runs of itself: a +load, a constructor, main or a task.
type actor struct {
	number  int
	routine *outline.Routine
	task    *Task
	// began is its first step in the first launch that ran it.
	began int
	// cells is all that it was ever seen to read or write, and names all that it sought.
	cells map[cell]bool
	names []name
	// eventful means that it may differ from launch to launch, or ends the launch.
	eventful bool
	covered  bool
}

// hasPlace reports whether the order of files decides when the actor runs.
func (a *actor) hasPlace() bool { return a.routine != nil && a.routine.RunsAtStart() }

// installs reports whether the actor was seen to change a method.
func (a *actor) installs() bool {
	for c, writes := range a.cells {
		if writes && c.kind == entryCell {
			return true
		}
	}
	return false
}

func (a *actor) leadsToSwizzle(o *outline.Outline) bool {
	return a.routine != nil && o.LeadsToSwizzle(a.routine) || a.task != nil && a.task.Assumes != ""
}

func (e *Explorer) newActor(r *outline.Routine, t *Task) *actor {
	a := &actor{number: len(e.actors), routine: r, task: t}
	e.actors = append(e.actors, a)
	if r != nil {
		e.byRoutine[r] = a
	}
	return a
}

// name is a class or a selector that an actor sought.
type name struct {
	isClass bool
	text    string
}

// cell is a piece of state that actors can share.
type cell struct {
	kind    cellKind
	entry   model.Entry
	storage model.Storage
}

type cellKind uint8

const (
	entryCell   cellKind = iota // what a class has for a selector
	storageCell                 // a variable
	classCell                   // whether the class of the entry exists
	loadCell                    // whether the +load of the entry's class has begun
	objectCell                  // the classes of objects
	// Every actor reads the process. One that opens an image or starts a thread
	// writes it, since any other may then run in its midst.
	processCell
)

func cellOf(kind cellKind, class string) cell {
	return cell{kind: kind, entry: model.Entry{Class: class}}
}

// registry is who touched what, in any launch so far.
type registry struct {
	readers, writers map[cell][]*actor
	seekers          map[name][]*actor
	sought           map[seeking]bool
	// changed has the selectors of which some entry was written. Reads of the others are not kept.
	changed map[string]bool
}

type seeking struct {
	actor *actor
	name  name
}

func newRegistry() registry {
	return registry{
		readers: map[cell][]*actor{}, writers: map[cell][]*actor{}, seekers: map[name][]*actor{},
		sought: map[seeking]bool{}, changed: map[string]bool{},
	}
}

// register takes in the footprints of a launch. An actor outside the slice that
// may be affected by a write not seen before must be explored again.
func (e *Explorer) register(f *footprints, s *slice) {
	for _, sel := range f.newlyChanged {
		e.uncover(e.seekers[name{text: sel}], s)
	}
	for _, seek := range f.seekings {
		if !e.sought[seek] {
			e.sought[seek] = true
			seek.actor.names = append(seek.actor.names, seek.name)
			e.seekers[seek.name] = append(e.seekers[seek.name], seek.actor)
		}
	}
	for _, use := range f.uses {
		a := use.actor
		wrote, known := a.cells[use.cell]
		if a.cells == nil {
			a.cells = map[cell]bool{}
		}
		a.cells[use.cell] = wrote || use.writes
		if !known {
			e.readers[use.cell] = append(e.readers[use.cell], a)
		}
		if use.writes && !wrote {
			e.writers[use.cell] = append(e.writers[use.cell], a)
			e.uncover(e.readers[use.cell], s)
		}
	}
}

func (e *Explorer) uncover(actors []*actor, s *slice) {
	if s == nil {
		return
	}
	for _, a := range actors {
		if a.covered && !s.members[a] {
			a.covered, e.pending = false, append(e.pending, a)
		}
	}
}

// markEventful marks the actors of a survey whose order, conditions or end matter.
func (e *Explorer) markEventful(f *footprints) {
	for _, c := range f.conflicts {
		if !e.isRace(c) {
			continue
		}
		for _, a := range c.writers {
			a.eventful = true
		}
	}
	for _, a := range f.varying {
		a.eventful = true
	}
	if f.fatal != nil {
		f.fatal.eventful = true
	}
}

// spreadEventful marks those that use what an eventful actor writes.
func (e *Explorer) spreadEventful() {
	var pending []*actor
	for _, a := range e.actors {
		if a.eventful {
			pending = append(pending, a)
		}
	}
	spread := map[cell]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		for c, writes := range pending[0].cells {
			if !writes || spread[c] {
				continue
			}
			spread[c] = true
			for _, reader := range e.readers[c] {
				if !reader.eventful {
					reader.eventful, pending = true, append(pending, reader)
				}
			}
		}
	}
}
