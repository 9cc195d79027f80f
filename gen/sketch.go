package gen

import (
	"sync"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// A sketch is what is drawn: flat lists of records that refer to each other only
// by numbers that wrap round. rapid can delete any record, and what is left still
// builds a valid program.

type classSketch struct {
	defSketch
	// levelsUp places the superclass: 0 is NSObject, 1 the previous class, 2
	// that one's superclass, and so on.
	levelsUp   int
	categories []defSketch
}

type defSketch struct {
	placement
	methods []methodSketch
}

type placement struct {
	image int16
	// key sorts definitions into compile order.
	key        uint8
	sharesFile bool
	// twice puts a category into a second image, as a static library would be.
	twice bool
}

type methodSketch struct {
	sel  *model.Selector
	body []stmtSketch
}

type constructorSketch struct {
	placement
	body []stmtSketch
}

type stmtSketch struct {
	action action
	guard  guard
	class  uint16
	which  uint8
}

type guard uint8

const (
	unguarded guard = iota
	underOnce
	underSelfTest
)

// sketcher draws the sketches of one value.
type sketcher struct {
	*settings
	dice
	// methods holds those of all sketches, to save allocations.
	methods      []methodSketch
	statements   *lists[stmtSketch]
	categories   *lists[defSketch]
	classes      *lists[classSketch]
	hooks        *lists[hookSketch]
	images       *lists[imageSketch]
	constructors *lists[constructorSketch]
	builder      builder
}

func newSketcher() any {
	s := new(sketcher)
	s.statements, s.categories, s.classes = newLists(s.drawStatement), newLists(s.drawDef), newLists(s.drawClass)
	s.hooks, s.images, s.constructors = newLists(s.drawHook), newLists(s.drawImage), newLists(s.drawConstructor)
	return s
}

func (s *sketcher) reset(settings *settings, d dice) {
	s.settings, s.dice, s.methods = settings, d, s.methods[:0]
	s.statements.reset()
	s.categories.reset()
	s.classes.reset()
	s.hooks.reset()
	s.images.reset()
	s.constructors.reset()
	s.builder.reset(settings)
}

// sketchers keeps the room that a sketcher has grown for the next draw.
var sketchers = sync.Pool{New: newSketcher}

// sketched is a generator whose values keep no part of a sketch or of the builder.
func sketched[T any](settings *settings, draw func(*sketcher) T) *rapid.Generator[T] {
	return custom(func(d dice) T {
		s := sketchers.Get().(*sketcher)
		defer sketchers.Put(s)
		s.reset(settings, d)
		return draw(s)
	})
}

// sometimes is true once in so many times, unless the feature is left out.
func (s *sketcher) sometimes(f Features, oneIn int) bool { return s.has(f) && s.oneIn(oneIn) }

// wants decides whether the whole program has a feature.
func (s *sketcher) wants(f Features, oneIn int) bool { return s.Always&f != 0 || s.sometimes(f, oneIn) }

func (s *sketcher) drawClasses() []classSketch {
	// Chance alone seldom reaches the greatest depth.
	oneLine := s.oneIn(8)
	classes := s.classes.draw(s.dice, s.Classes)
	if oneLine {
		for i := range classes {
			classes[i].levelsUp = 1
		}
	}
	return classes
}

func (s *sketcher) drawClass() classSketch {
	c := classSketch{levelsUp: pick([]int{0, 0, 1, 1, 1, 1, 1, 3}, s.below(8)), defSketch: s.drawDef()}
	if s.sometimes(Categories, 2) {
		c.categories = s.drawCategories()
	}
	return c
}

func (s *sketcher) drawCategories() []defSketch { return s.categories.draw(s.dice, s.Categories) }

func (s *sketcher) drawPlacement() placement {
	at := placement{image: int16(s.below(8)), key: uint8(s.below(8))}
	if s.oneIn(4) {
		at.twice = s.oneIn(2)
		at.sharesFile = !at.twice
	}
	return at
}

// onlyCallsSuper is the commonest override.
var onlyCallsSuper = []stmtSketch{{action: sendToSuper}}

func (s *sketcher) drawDef() defSketch {
	at, first := s.drawPlacement(), len(s.methods)
	for i := range s.offers {
		offer := &s.offers[i]
		if !s.oneIn(offer.oneIn) {
			continue
		}
		m := methodSketch{sel: &offer.sel}
		if s.oneIn(2) && (offer.sel == model.Initialize || s.oneIn(2)) {
			m.body = s.drawBody()
		} else if !runtimeSends(offer.sel) && s.sometimes(SuperCalls, 4) {
			m.body = onlyCallsSuper
		}
		s.methods = append(s.methods, m)
	}
	return defSketch{at, s.methods[first:]}
}

func (s *sketcher) drawConstructor() constructorSketch {
	c := constructorSketch{placement: s.drawPlacement()}
	if s.oneIn(2) {
		c.body = s.drawBody()
	}
	return c
}

func (s *sketcher) drawBody() []stmtSketch { return s.statements.draw(s.dice, s.Statements) }

func (s *sketcher) drawScript() []stmtSketch { return s.statements.draw(s.dice, s.Messages) }

// drawClassChoice is a number that picks one of the classes.
func (s *sketcher) drawClassChoice() int { return s.below(max(16, s.Classes)) }

func (s *sketcher) drawStatement() stmtSketch {
	stmt := stmtSketch{action: pick(actions, s.below(len(actions))), class: uint16(s.drawClassChoice()), which: uint8(s.below(16))}
	if s.sometimes(Guards, 4) {
		stmt.guard = underOnce + guard(s.below(2))
	}
	return stmt
}
