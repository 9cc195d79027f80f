package spec

import (
	"fmt"
	"slices"
	"sort"

	"github.com/objcspec/objcspec/model"
)

// change is one change to a method entry: one that the runtime reported, or else
// one that a [swizzle] must have made.
type change struct {
	entry
	kind model.ChangeKind
	// It was made after the lines before from, and before the line to.
	from, to int
	// in is the call whose code made it, or nil.
	in *Call
	// hook is what it put in. It is zero if that prints no line.
	hook *model.Impl
	// displaced is what a message to the class would have met just before.
	displaced finding
	// partner is the other half of an exchange.
	partner *change
	// reported is nil if the runtime gave only a trace.
	reported *model.Change
}

func (c *change) String() string {
	return fmt.Sprintf("the %v on %v in %v", c.kind, model.Impl{Class: c.class.Name, Sel: model.Selector{Side: c.side, Name: c.sel.name}}, c.in)
}

// entry is a class's own place for a selector.
type entry struct {
	class *Class
	sel   *selector
	side  model.Side
}

// finding is the entry at which a lookup ends, by the text and the changes so far.
type finding struct {
	// Its class is nil if there is no such method.
	entry
	sure bool
	// written is the method that the text has there, and newest the last change since. Either may be nil.
	written *Method
	newest  *change
}

// impl is what the entry holds. It is zero if that prints no line.
func (f finding) impl() model.Impl {
	switch {
	case f.newest != nil:
		return *f.newest.hook
	case f.written != nil:
		return f.written.Impl()
	}
	return model.Impl{}
}

// code names what the entry holds in a message, without the copy that impl makes.
func (f finding) code() fmt.Stringer {
	if f.newest != nil {
		return f.newest.hook
	}
	return f.written
}

// prints reports whether it is sure to be code of the program.
func (f finding) prints() bool {
	if f.newest != nil {
		return f.sure && *f.newest.hook != model.Impl{}
	}
	return f.sure && f.written != nil
}

// find is what a lookup that begins at an entry meets just before a line.
func (l *Launch) find(at entry, line int) finding {
	if at.sel.inLateCategory || at.sel.unsureFrom <= line {
		return finding{}
	}
	for {
		versions := &l.slot(at.class, at.sel).sides[at.side]
		done := sort.Search(len(versions.changes), func(i int) bool { return versions.changes[i].to > line })
		found := finding{entry: at, sure: true, written: versions.front}
		if done > 0 {
			found.newest = versions.changes[done-1]
		}
		switch {
		case done < len(versions.changes) && versions.changes[done].from <= line:
			return finding{}
		case found.newest != nil || found.written != nil && !found.written.silent:
			return found
		case isSystems(at.class):
			return finding{}
		case at.class.Name == model.Root && model.RootImplements(model.Selector{Side: at.side, Name: at.sel.name}):
			return found
		case at.class.Super != nil:
			at.class = at.class.Super
		case at.side == model.ClassSide:
			at.side = model.InstanceSide
		default:
			return finding{sure: true}
		}
	}
}

// latest is [Launch.find] after all the changes that have been added.
func (l *Launch) latest(at entry) finding { return l.find(at, Never-1) }

func (l *Launch) addChange(c change) *change {
	c.displaced = l.latest(c.entry)
	added, versions := l.changeStore.add(c), &l.ownSlot(c.class, c.sel).sides[c.side]
	l.changes, versions.changes = append(l.changes, added), append(versions.changes, added)
	c.sel.lastChange, c.sel.firstChangeBy = added, min(c.sel.firstChangeBy, c.to)
	c.sel.maybeSilent = c.sel.maybeSilent || *c.hook == model.Impl{} || c.hook.Block > 0
	return added
}

// addReported takes the runtime's report, which is in the order of the calls.
func (l *Launch) addReported() {
	var firstHalf *change
	for i := range l.Changes {
		reported := &l.Changes[i]
		at := entry{l.classes[reported.Entry.Class], l.selector(reported.Entry.Sel.Name), reported.Entry.Sel.Side}
		at.sel.hooked = true
		if reported.New == (model.Impl{}) {
			l.mayHoldNull, l.movesSilentCode = true, true
		}
		if at.class == nil || at.side >= eitherSide {
			// No class of the text inherits from one that was made at run time.
			firstHalf = nil
			continue
		}
		if l.listsMethods && l.slot(at.class, at.sel).sides[at.side].hasHidden() {
			at.sel.unsureFrom = min(at.sel.unsureFrom, reported.Line)
		}
		c := l.addChange(change{
			entry: at, kind: reported.Kind, from: reported.Line, to: reported.Line, in: l.openAt(reported), hook: &reported.New, reported: reported,
		})
		switch {
		case c.kind != model.ByExchanging:
			firstHalf = nil
		case firstHalf == nil || firstHalf.reported.Old != reported.New:
			firstHalf = c
		default:
			c.partner, firstHalf.partner, firstHalf = firstHalf, c, nil
		}
	}
}

// openAt is the innermost call that was open when a change was made, or nil.
func (l *Launch) openAt(c *model.Change) *Call {
	for i := min(c.Line, len(l.lines)) - 1; i >= 0; i-- {
		if call := &l.lines[i]; call.Thread == c.Thread {
			for call != nil && (call.Depth >= c.Depth || !call.Kind.Opens()) {
				call = call.Caller
			}
			return call
		}
	}
	return nil
}

// markHooked says of each selector whether what it leads to may have changed.
func (l *Launch) markHooked() {
	if l.Reported && !l.movesClasses {
		l.addReported()
		return
	}
	for _, sel := range l.selectors {
		sel.hooked = sel.hooked || l.holds(sel)
	}
}

// lostTrack is for a run whose changes are not all known.
func (l *Launch) lostTrack() {
	l.changes, l.mayHoldNull, l.movesSilentCode = l.changes[:0], true, true
	for _, sel := range l.selectors {
		sel.unsureFrom, sel.maybeSilent = 0, true
	}
}

// hookedCall is the answer to a message, with the entry that the message must have met.
type hookedCall struct {
	*Call
	met finding
}

// listHookedCalls takes the messages whose selector some change had touched by then.
func (l *Launch) listHookedCalls() {
	if len(l.changes) == 0 {
		return
	}
	l.hookedCalls = slices.Grow(l.hookedCalls, len(l.Calls))
	for _, c := range l.Calls {
		if c.sel.firstChangeBy > c.Line || c.start == nil {
			continue
		}
		if met := l.met(c); met.prints() {
			l.hookedCalls = append(l.hookedCalls, hookedCall{c, met})
		}
	}
}

// met gives the benefit of the doubt to a line that does not show its side.
func (l *Launch) met(c *Call) finding {
	if c.side != eitherSide {
		return l.find(entry{c.start, c.sel, c.side}, c.Line)
	}
	both := []finding{l.find(entry{c.start, c.sel, model.InstanceSide}, c.Line), l.find(entry{c.start, c.sel, model.ClassSide}, c.Line)}
	if i := slices.IndexFunc(both, func(f finding) bool { return !f.sure || f.impl() == c.Impl }); i >= 0 {
		return both[i]
	}
	if both[0].class == nil {
		return both[1]
	}
	return both[0]
}
