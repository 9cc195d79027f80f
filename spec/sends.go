package spec

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// Send stands for all the statements of one call's body that send one selector
// to one class or its instances. A trace cannot tell their lines apart.
type Send struct {
	Sender   *Call
	Receiver *Class
	// Start is where the lookup begins: the receiver, or for super a superclass.
	// It is nil if the statements differ in that, or call a saved implementation.
	Start *Class
	// Side is neither of the two if the statements differ in it.
	Side model.Side
	// By the time that the Sender returns, it has sent between Least and Most such
	// messages. Answers counts the lines that they caused.
	Least, Most, Answers int
	// Finds is the one method that the text gives for all of them. It is nil if
	// there is none, or a swizzle or a dlopen may interfere.
	Finds *Method

	sel *selector
	// once encloses them all, if it is set.
	once *model.Stmt
	// saved means that they all call a saved implementation, failedTest that they
	// all stand under a test of self that is false, and unclear that the runtime or
	// NSObject may have caused some of the lines.
	saved, failedTest, unclear bool
	// byOriginal means that one of them is the shorthand [model.Original].
	findsNothing, byOriginal bool
}

// String is the message as it would be written.
func (s *Send) String() string {
	switch {
	case s.saved:
		return "the call of the original in " + s.Sender.String()
	case s.Start != nil && s.Start != s.Receiver:
		return "[super " + s.sel.name + "] in " + s.Sender.String()
	case s.Side == model.InstanceSide:
		return "[[" + s.Receiver.Name + " alloc] " + s.sel.name + "]"
	}
	return "[" + s.Receiver.Name + " " + s.sel.name + "]"
}

// happened reports whether at least one of the messages was surely sent.
func (s *Send) happened() bool { return s.Least > 0 && s.Sender.End != Never }

// message notes a message to a class or an instance.
func (r *reader) message(to value, name string, g guards) {
	switch {
	case to.kind == null:
	case to.kind != anObject || to.meta:
		r.call.unread = true
	default:
		g.doubtful = g.doubtful || to.mayBeNil
		r.addSend(Send{Sender: r.call, Receiver: to.class, Start: to.class, Side: to.side}, name, g)
		r.usesUnless(g.skipped, to.class)
	}
}

// messageToSuper uses the superclass of the method's class, and not the receiver's class.
func (r *reader) messageToSuper(name string, g guards) {
	c := r.call
	if r.self().kind != anObject {
		c.unread = true
		return
	}
	send := Send{Sender: c, Receiver: c.Receiver, Side: c.side}
	if send.Side == c.Method.Sel.Side {
		send.Start = c.Method.Class.Super
	}
	r.addSend(send, name, g)
	r.usesUnless(g.skipped, c.Method.Class.Super)
	// NSObject's methods, and the way to a missing one, go on to message self.
	sel := r.selector(name)
	m, _ := r.nearest(c.Method.Class.Super, sel, c.Method.Sel.Side)
	leavesSelfAlone := m != nil || (sel == r.load || sel == r.initialize) && c.Method.Sel.Side == model.ClassSide
	r.usesUnless(g.skipped || leavesSelfAlone && !sel.hooked, c.Receiver)
}

func (r *reader) usesUnless(skipped bool, class *Class) {
	if !skipped {
		r.call.uses(class, mayInitialize)
	}
}

// callSaved notes the call of a saved implementation, with the same self and _cmd.
func (r *reader) callSaved(g guards) *Send {
	c := r.call
	c.callsSaved, c.usesAny = true, true
	if r.self().kind != anObject {
		c.unread = true
		return new(Send)
	}
	return r.addSend(Send{Sender: c, Receiver: c.Receiver, Side: c.side, saved: true}, c.Cmd, g)
}

// addSend notes one more statement of the sender's body.
func (l *Launch) addSend(send Send, name string, g guards) *Send {
	send.sel, send.once, send.failedTest = l.selector(name), g.once, g.skipped
	send.unclear = l.sentByRoot(name)
	slot := l.ownSlot(send.Receiver, send.sel)
	if slot.sendIn(send.Sender) == nil {
		slot.send = l.sendStore.add(send)
		l.Sends = append(l.Sends, slot.send)
	}
	s := slot.send
	s.merge(&send)
	if g.sure() {
		s.Least++
	}
	if !g.skipped {
		s.Most++
	}
	s.Finds, s.findsNothing = nil, false
	if s.Start != nil && s.Side != eitherSide && !s.sel.hooked {
		m, sure := l.nearest(s.Start, s.sel, s.Side)
		s.Finds, s.findsNothing = m, sure && m == nil
	}
	return s
}

// sendIn is the slot's send in the body that is being read, or nil.
func (s *slot) sendIn(sender *Call) *Send {
	if s.send == nil || s.send.Sender != sender {
		return nil
	}
	return s.send
}

// merge keeps what another statement has in common with those of s.
func (s *Send) merge(other *Send) {
	if s.Start != other.Start {
		s.Start = nil
	}
	if s.Side != other.Side {
		s.Side = eitherSide
	}
	if s.once != other.once {
		s.once = nil
	}
	s.saved, s.failedTest = s.saved && other.saved, s.failedTest && other.failedTest
}

// sentByRoot reports whether NSObject's methods or the shorthand may send a
// selector that no statement names.
func (l *Launch) sentByRoot(name string) bool {
	switch name {
	case "init":
		return l.selectors["new"] != nil
	case "description":
		return l.selectors["debugDescription"] != nil
	case "alloc", "allocWithZone:", "class", "copyWithZone:", "mutableCopyWithZone:":
		return true
	}
	return false
}

// finds is the method that the text gives for the message behind a line.
func (l *Launch) finds(c *Call) (m *Method, sure bool) {
	if c.start == nil || c.side == eitherSide {
		return nil, false
	}
	if c.Send != nil && c.Send.Finds != nil {
		return c.Send.Finds, true
	}
	return l.nearest(c.start, c.sel, c.side)
}

// expectAnswers demands a line for each message of a send that reaches m.
func expectAnswers(v *Verdict, s *Send, m *Method) {
	if m != nil {
		expectLines(v, s, m)
	}
}

func expectLines(v *Verdict, s *Send, m fmt.Stringer) {
	if s.unclear {
		return
	}
	if s.happened() {
		v.Expect(s.Answers >= s.Least, "%v must run %v, and a line for that is missing", s, m)
	}
	if s.Most > 0 {
		v.Expect(s.Answers <= s.Most, "%v was answered more often than it was sent", s)
	}
}
