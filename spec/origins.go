package spec

import "github.com/objcspec/objcspec/model"

// attribute says who made a call: a line that no statement of its caller could
// have caused is the runtime's.
func (l *Launch) attribute(c *Call) {
	if c.Kind != model.Call {
		return
	}
	mayBeSent := c.Send != nil || c.inUnread() && (c.sel.sent || l.holds(c.sel))
	switch {
	case c.sel == l.load:
		c.ByRuntime, c.originUnclear = !mayBeSent, mayBeSent && c.Caller.opens
	case c.sel == l.initialize && c.Receiver != nil:
		l.attributeInitialize(c, mayBeSent)
	}
	l.findStart(c)
}

func (c *Call) inUnread() bool { return c.Caller != nil && c.Caller.unread }

// findStart notes where the lookup behind a call began, and on which side.
func (l *Launch) findStart(c *Call) {
	switch {
	case c.ByRuntime:
		c.Send, c.side = nil, model.ClassSide
		if c.sel == l.initialize {
			c.start = c.Receiver
		}
	case c.originUnclear && c.Send != nil:
		c.Send.unclear = true
	case c.Send != nil:
		c.Send.Answers++
		if !c.Send.unclear {
			c.start, c.side = c.Send.Start, c.Send.Side
		}
	case c.inUnread() && !c.originUnclear && !c.sel.sentToSuper && c.Impl.Block == 0 && (c.Unhooked() || c.sel.hooked && !c.mayBeByAddress()):
		c.start = c.Receiver
	}
	if c.side == eitherSide && c.Unhooked() && c.Impl.Class != model.Root {
		c.side = c.Impl.Sel.Side
	}
}

// attributeInitialize relies on this: a +initialize sent straight to a class is
// a message like any other, so the runtime's own comes before it.
func (l *Launch) attributeInitialize(c *Call, mayBeSent bool) {
	class := c.Receiver
	if mayBeSent && class.Initialized == nil {
		straight := c.Send == nil && !c.sel.sentToSuper || c.Send != nil && c.Send.Start == class
		c.originUnclear = !straight || !class.hasInitialize || class.initializeUnclear || !c.Unhooked()
		class.initializeUnclear = c.originUnclear
	}
	c.ByRuntime = !mayBeSent || class.Initialized == nil && !c.originUnclear
	if c.ByRuntime {
		l.Initializes = append(l.Initializes, c)
		if class.Initialized == nil {
			class.Initialized = c
		}
	}
}

func (l *Launch) listStartups() {
	for i := range l.lines {
		c, m := &l.lines[i], l.lines[i].Method
		if m == nil {
			continue
		}
		m.runUnclear = m.runUnclear || c.originUnclear
		isLoad := !l.load.hooked && c.ByRuntime && c.sel == l.load && m.Sel == model.Load
		if isLoad {
			l.Loads = append(l.Loads, c)
		}
		if isLoad && m.Class == c.Receiver || c.Kind == model.ConstructorCall {
			l.Startups = append(l.Startups, c)
			if m.Run == nil {
				m.Run = c
			}
		}
	}
}

// dueBy is the position before which the runtime must have called a +load or a
// constructor, or Never if the trace does not show that it had to.
func (l *Launch) dueBy(m *Method) int {
	switch {
	case m.runUnclear || m.hasTwin || m.silent || m.Image.mayNotStart || m.Class != nil && (m.Class.Missing || l.load.hooked):
	case m.Image.AtLaunch && l.mainLine != Never && (!m.Image.outOfTurn || !l.hasThreads()):
		return l.mainLine
	case m.Image.mappedBy != Never && !l.Trace.Died() && !l.mayExit:
		return len(l.Trace)
	}
	return Never
}

// pulledAcross is the turn of a class that a subclass in another image may load.
const pulledAcross = -1

// loadTurns gives, for each class, the earliest position in compile order at
// which it or a subclass has a +load.
func (l *Launch) loadTurns() []int {
	turns := make([]int, len(l.Classes))
	for _, sub := range l.Classes {
		if sub.listedAt == 0 || sub.Missing {
			continue
		}
		for c := sub; c != nil && c.Image != nil; c = c.Super {
			turn := &turns[c.index]
			switch {
			case c.Image != sub.Image && !c.Image.startsBefore(sub.Image):
				*turn = pulledAcross
			case c.Image == sub.Image && (*turn == 0 || sub.listedAt < *turn):
				*turn = sub.listedAt
			}
		}
	}
	return turns
}
