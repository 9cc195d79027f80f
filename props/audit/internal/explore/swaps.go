package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// The explorer does not know which orders the runtime promises. To learn whether two +loads or constructors
// can swap, it launches just those two, without their bodies, with each put first in turn.

// swap is what those launches show. It is zero if the two start in one order under every linker.
type swap struct {
	isPossible bool
	// byFiles says that some linker leaves it to the order of their own files, and byClasses that it does
	// to that of two classes, whose subclasses may come first.
	byFiles, byClasses bool
}

// start is how one of the two began.
type start struct {
	step    int
	isClass bool
}

func (e *Explorer) swapOf(a, b *outline.Routine) swap {
	if a.Number > b.Number {
		a, b = b, a
	}
	switch {
	case a == b || a.File.Image == b.File.Image && a.File.Image.IsFixed():
		return swap{}
	case a.File.Image != b.File.Image && e.outline.MayStartOutOfTurn():
		return swap{isPossible: true}
	}
	key := [2]*outline.Routine{a, b}
	known, isKnown := e.swaps[key]
	if !isKnown {
		known = e.trySwap(a, b)
		e.swaps[key] = known
	}
	return known
}

func (e *Explorer) trySwap(a, b *outline.Routine) (found swap) {
	at, linkers := e.withoutBodies(a, b), e.Linkers
	if a.File.Image != b.File.Image || !a.Def.IsCategory() && !b.Def.IsCategory() {
		linkers = linkers[:1] // A linker only merges categories.
	}
	orders := [2]model.Program{startingWith(at, a, b), startingWith(at, b, a)}
	var winners []bool
	for i, linker := range linkers {
		if i > 0 && sameDefs(ld64.Linked(orders[0], linker), orders[0]) {
			continue
		}
		var x, y start
		for _, p := range orders {
			x, y = e.startsIn(ld64.Linked(p, linker), a, b)
			winners = append(winners, x.step < y.step)
		}
		if winners[len(winners)-1] != winners[len(winners)-2] {
			found.byFiles, found.byClasses = found.byFiles || !x.isClass, found.byClasses || x.isClass
		} else if x.isClass && y.isClass && !(a.Def.IsClass() && b.Def.IsClass()) {
			found.byClasses = true // The linker has placed a category's +load, and a subclass may still pull it forward.
		}
	}
	if found.isPossible = slices.Contains(winners, true) && slices.Contains(winners, false); !found.isPossible {
		return swap{}
	}
	return found
}

// withoutBodies is the least of the program in which two routines start as they do in the whole.
func (e *Explorer) withoutBodies(a, b *outline.Routine) *layout {
	s := e.emptySlice()
	s.addStub(a)
	s.addStub(b)
	at := s.layout()
	at.program.Threads, at.program.Schedule, at.program.Switches = nil, nil, nil
	for d := range at.program.Defs() {
		d.Body = nil
	}
	return at
}

// startingWith moves the file of one routine to the front, and each link that leads to its image.
func startingWith(at *layout, first, second *outline.Routine) model.Program {
	o, file := order{}, itemOf(first.Def.File)
	if file.canMove() {
		o[file] = -1
	}
	for _, link := range first.File.Image.Routes() {
		if it := (item{link.From, true, link.Index}); it.canMove() {
			o[it] = link.Index - len(link.From.Links)
		}
	}
	p := at.arranged(o)
	for _, r := range []*outline.Routine{first, second} {
		if r.File.Image.Kind != model.Executable {
			p.Main = append(p.Main, model.Dlopen{Image: r.File.Image.Name})
		}
	}
	return p
}

// startsIn reads from the log when two routines began.
func (e *Explorer) startsIn(p model.Program, a, b *outline.Routine) (x, y start) {
	process, _ := objc4.Launch(e.ctx, p, objc4.Options{Valid: true}) // Without code it can only be interrupted, which the next launch reports.
	defer process.Close()
	steps := process.Log().Steps
	for i := len(steps) - 1; i >= 0; i-- {
		s, code := &steps[i], steps[i].Imp
		if s.Kind == model.StepLoad {
			code = s.Old
		} else if s.Kind != model.StepEnter || s.Parent != model.None && steps[s.Parent].Kind == model.StepLoad {
			continue
		}
		switch began := (start{i, s.Kind == model.StepLoad && !s.Taken}); e.outline.Of(code) {
		case a:
			x = began
		case b:
			y = began
		}
	}
	return x, y
}
