package explore

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// slice is a part of the program in which some actors do just what they do in
// the whole. It grows whenever a launch seeks something that it lacks.
type slice struct {
	*Explorer
	// apart keeps what its launches show out of the registry.
	apart bool
	// only, if set, is the one actor whose unknown conditions are tried both ways.
	only *actor
	// probed, if set, has the actors whose hooks are probed. The others are there only because those need them.
	probed  map[*actor]bool
	actors  []*actor
	members map[*actor]bool
	cells   map[cell]bool

	// A method is kept if its class and its selector are.
	classes   map[*outline.Class]bool
	selectors map[string]bool
	routines  map[*outline.Routine]bool
	// stubs are methods that are kept without their bodies, as they steer a linker or the order of +loads.
	stubs          map[*outline.Routine]bool
	defs           map[*outline.Def]bool
	images, opened map[*outline.Image]bool
	// size grows with each addition that changes the program.
	size    int
	built   *layout
	steered *steered
}

func (e *Explorer) emptySlice() *slice {
	s := &slice{
		Explorer: e, members: map[*actor]bool{}, cells: map[cell]bool{}, classes: map[*outline.Class]bool{}, selectors: map[string]bool{},
		routines: map[*outline.Routine]bool{}, stubs: map[*outline.Routine]bool{}, defs: map[*outline.Def]bool{}, images: map[*outline.Image]bool{}, opened: map[*outline.Image]bool{},
	}
	s.addImage(e.outline.Executable)
	return s
}

// newSlice has what every launch needs.
func (e *Explorer) newSlice() *slice {
	s := e.emptySlice()
	s.addName(name{isClass: true, text: model.Root})
	for _, sel := range slices.Concat(outline.RuntimeSelectors, []string{"retain", "release", "autorelease"}) {
		s.addName(name{text: sel})
	}
	if len(e.outline.Program.Threads) > 0 {
		s.addActor(e.main)
	}
	return s
}

// key is equal for slices of the same actors.
func (s *slice) key() string {
	numbers := make([]int, len(s.actors))
	for i, a := range s.actors {
		numbers[i] = a.number
	}
	slices.Sort(numbers)
	return fmt.Sprint(numbers, s.actors[:min(len(s.probed), 1)])
}

// addActor brings in all that the actor is known to need.
func (s *slice) addActor(a *actor) {
	if s.members[a] {
		return
	}
	s.members[a], s.actors = true, append(s.actors, a)
	s.size++
	if a.routine != nil {
		s.addRoutine(a.routine)
	}
	if a.task != nil {
		s.addMentions(outline.MentionsOf(a.task.Body), nil)
	}
	if a == s.main {
		s.addMentions(outline.MentionsOf(s.mainBody), nil)
		for _, t := range s.outline.Program.Threads {
			s.addMentions(outline.MentionsOf(t.Body), nil)
		}
	}
	for _, n := range a.names {
		s.addName(n)
	}
	for c := range a.cells {
		s.addCell(c)
	}
}

func (s *slice) addCell(c cell) {
	if !s.cells[c] {
		s.cells[c] = true
		for _, writer := range s.writers[c] {
			s.addActor(writer)
		}
	}
}

// mostProbed bounds the actors whose hooks one slice of a large program probes.
const mostProbed = 8

// probedWith has an actor, and some that it needs and that still wait for a slice. Theirs would be much the same.
func (s *slice) probedWith(a *actor) map[*actor]bool {
	probed := map[*actor]bool{a: true}
	for _, other := range slices.SortedFunc(slices.Values(s.actors), func(a, b *actor) int { return b.number - a.number }) {
		if len(probed) < mostProbed && !other.covered && other.installs() {
			probed[other] = true
		}
	}
	return probed
}

// addTasksThatFit spares a slice for each task that needs no further actor.
func (s *slice) addTasksThatFit() {
	var fitting []*actor
	for c := range s.cells {
		if len(s.writers[c]) == 0 || c.kind == processCell || c.kind == loadCell {
			continue
		}
		for _, a := range s.readers[c] {
			if a.task != nil && !a.covered && s.hasWritersOf(a) {
				fitting = append(fitting, a)
			}
		}
	}
	for _, a := range fitting {
		s.addActor(a)
	}
}

func (s *slice) hasWritersOf(a *actor) bool {
	for c := range a.cells {
		if !s.cells[c] && len(s.writers[c]) > 0 {
			return false
		}
	}
	return true
}

// takeIn adds what a launch has shown to be needed.
func (s *slice) takeIn(l *Launch, f *footprints) {
	for _, t := range l.Turns {
		if t.Task == nil {
			s.addMentions(outline.MentionsOf(t.Body), nil)
		}
	}
	for _, a := range f.ran {
		if a != s.main {
			s.addActor(a)
		}
	}
	for _, seek := range f.seekings {
		s.addName(seek.name)
	}
	for _, u := range f.uses {
		s.addCell(u.cell)
	}
}
