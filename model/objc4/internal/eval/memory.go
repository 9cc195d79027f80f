package eval

import (
	"sync"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/arena"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// memory is what a run allocates from, and hands on to the next. It has no part in any rule.
type memory struct {
	runtime rules.Runtime
	machine Machine

	newImages      arena.Arena[image]
	newLinks       arena.Arena[*rules.Image]
	newDefinitions arena.Arena[rules.Definition]
	newMethods     arena.Arena[Method]
	newCodes       arena.Arena[Code]
	newBodies      arena.Arena[model.Method]
	newFiles       arena.Arena[file]
	newVariables   arena.Arena[Variable]
	newLocals      arena.Arena[*Variable]
	newObjects     arena.Arena[Object]
	newValues      arena.Arena[Value]
	lines          model.Trace
	madeChanges    []model.Change

	images map[string]*image
	// saved holds what the idioms have saved for each hook.
	saved map[hookInFile]*Variable
	// tokens are those of the shorthand statements. A token is null until its
	// dispatch_once has ended, and has a runner while that is under way.
	tokens  map[place]*Variable
	runners map[*Variable]*Thread
}

var spareMemory = sync.Pool{New: func() any {
	return &memory{images: map[string]*image{}, saved: map[hookInFile]*Variable{}, tokens: map[place]*Variable{}, runners: map[*Variable]*Thread{}}
}}

// recycle empties the memory of a small run that has ended, and keeps it for another.
func (m *memory) recycle() {
	if len(m.images)+len(m.saved)+len(m.tokens) > arena.Size {
		return
	}
	m.newImages.Empty()
	m.newLinks.Empty()
	m.newDefinitions.Empty()
	m.newMethods.Empty()
	m.newCodes.Empty()
	m.newBodies.Empty()
	m.newFiles.Empty()
	m.newVariables.Empty()
	m.newLocals.Empty()
	m.newObjects.Empty()
	m.newValues.Empty()
	clear(m.images)
	clear(m.saved)
	clear(m.tokens)
	clear(m.runners)
	spareMemory.Put(m)
}

var spareTraces sync.Pool

// ReleaseTrace keeps the memory of a short trace for another.
func ReleaseTrace(t model.Trace) {
	const worthKeeping = 128
	if cap(t) <= worthKeeping {
		spareTraces.Put(new(t[:0]))
	}
}

func spareTrace() model.Trace {
	if t, released := spareTraces.Get().(*model.Trace); released {
		return *t
	}
	return nil
}
