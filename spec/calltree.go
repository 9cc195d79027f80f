package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// wait is a line at which a thread blocks.
type wait struct {
	*Call
	// resumes is the next line of its thread, and awaited the innermost call that
	// was open on the other thread.
	resumes, awaited *Call
}

// thread is what the indentation says of one thread, so far.
type thread struct {
	outermost, open, lastClosed *Call
	// blocked is its last line, if that is a wait.
	blocked *wait
}

func (t *thread) closeTo(depth, line int) {
	for t.open != nil && t.open.Depth >= depth {
		t.open.End, t.lastClosed, t.open = line, t.open, t.open.Caller
	}
}

func (l *Launch) buildCallTree() {
	l.lines, l.Calls = zeroed(l.lines, len(l.Trace)), slices.Grow(l.Calls, len(l.Trace))
	var name string
	var t *thread
	for i := range l.Trace {
		e, c := &l.Trace[i], &l.lines[i]
		if t == nil || e.Thread != name {
			name, t = e.Thread, l.thread(e.Thread)
		}
		t.closeTo(e.Depth, i)
		c.Event, c.Line, c.End, c.Caller, c.launch, c.side = e, i, i+1, t.open, l, eitherSide
		t.add(c)
		if e.Kind.Waits() {
			t.blocked = &wait{Call: c, awaited: l.thread(e.Name).open}
			l.waits = append(l.waits, t.blocked)
		}
		l.identify(c)
	}
	if t != nil && !l.Trace.Died() {
		t.closeTo(0, len(l.Trace))
	}
}

func (l *Launch) thread(name string) *thread {
	if l.threads[name] == nil {
		l.threads[name] = &thread{}
	}
	return l.threads[name]
}

func (t *thread) add(c *Call) {
	if t.blocked != nil && c.Kind != model.Deadlock {
		t.blocked.resumes, t.blocked = c, nil
	}
	if c.Kind == model.MainCall || c.Kind == model.ThreadCall {
		t.outermost = c
	}
	if caller := c.Caller; caller != nil {
		c.InsideLoad = caller.InsideLoad || caller.Cmd == model.Load.Name
		if caller.firstInner == nil {
			caller.firstInner = c
		} else {
			t.lastClosed.nextSibling = c
		}
	}
	t.lastClosed = c
	if c.Kind.Opens() {
		t.open, c.End = c, Never
	}
}

// identify finds what the names in a line stand for.
func (l *Launch) identify(c *Call) {
	if c.Class != "" || c.Kind == model.Call {
		c.Receiver, c.sel = l.Class(c.Class), l.selector(c.Cmd)
	}
	if c.Kind == model.MainCall {
		l.mainLine = min(l.mainLine, c.Line)
	} else if c.Kind == model.Call {
		l.Calls, c.underOwnSelector = append(l.Calls, c), c.Impl.IsMethod() && c.Cmd == c.Impl.Sel.Name
		l.noteClass(c.Class)
	}
	if m := l.methodIn(c); m != nil && !m.hasTwin {
		if m.called && m.secondCall == nil {
			m.secondCall = c
		}
		c.Method, m.called = m, true
		m.Image.isMappedBy(c.Line)
	}
}

// methodIn is the method that a line names, or nil.
func (l *Launch) methodIn(c *Call) *Method {
	if c.Kind == model.ConstructorCall {
		return l.constructors[c.Name]
	}
	class, sel := c.Receiver, c.sel
	if c.Impl.Class != c.Class {
		class = l.Class(c.Impl.Class)
	}
	if c.Impl.Sel.Name != c.Cmd {
		sel = l.selectors[c.Impl.Sel.Name]
	}
	if c.Kind != model.Call || class == nil || sel == nil || c.Impl.Block != 0 || c.Impl.Sel.Side >= eitherSide {
		return nil
	}
	return l.inCategory(&l.slot(class, sel).sides[c.Impl.Sel.Side], c.Impl.Category)
}
