package spec

import (
	"iter"

	"github.com/objcspec/objcspec/model"
)

// Call is a line of the trace, with its place in the tree of calls.
type Call struct {
	*model.Event
	// Line is its position in the trace. End is the first position at which it has
	// returned, or [Never] if the program died in it.
	Line, End int
	// Caller is nil on the outermost level.
	Caller *Call
	// Method is nil if the line names no method of the text, or could mean two.
	Method *Method
	// Receiver is nil if the text defines no such class.
	Receiver *Class
	// Send is what the caller's body has that could have caused it, or nil.
	Send *Send

	launch *Launch
	sel    *selector
	// start is where the lookup surely began, or nil.
	start                   *Class
	firstInner, nextSibling *Call
	body

	// ByRuntime means that it is surely the runtime's own +load or +initialize.
	ByRuntime bool
	// InsideLoad means that one of its callers is a +load, by hand or not.
	InsideLoad bool

	// side says whether self is a class or an instance, which no line shows.
	side model.Side
	// underOwnSelector means that it ran a method, with that method's selector as _cmd.
	underOwnSelector bool
	// originUnclear means that the runtime or the program may have made the call.
	originUnclear bool
	// use is how the caller's body uses the Receiver or a subclass.
	use use
}

// eitherSide is the side of a receiver that may be a class or an instance.
const eitherSide model.Side = 2

// String names the implementation, and the receiver where that is another class.
func (c *Call) String() string {
	switch {
	case c == nil:
		return "code that prints no line"
	case c.Kind == model.ConstructorCall:
		return c.Name + "()"
	case c.Kind != model.Call:
		return c.Event.String()
	case c.Class != c.Impl.Class:
		return c.Impl.String() + " for " + c.Class
	}
	return c.Impl.String()
}

// Inner yields the lines that stand directly inside c.
func (c *Call) Inner() iter.Seq[*Call] {
	return func(yield func(*Call) bool) {
		for inner := c.firstInner; inner != nil && yield(inner); {
			inner = inner.nextSibling
		}
	}
}

// Sends are those of its body.
func (c *Call) Sends() []*Send { return c.launch.Sends[c.firstSend:c.endOfSends] }

// Encloses reports whether c was open at another line, on whichever thread.
func (c *Call) Encloses(other *Call) bool { return c.Line <= other.Line && other.Line < c.End }

// Unhooked reports whether c ran under its method's own selector, which nothing
// can have swizzled.
func (c *Call) Unhooked() bool {
	return c.underOwnSelector && !c.sel.hooked && !c.mayBeByAddress()
}

// mayBeByAddress reports whether the program may have jumped to c through a pointer.
func (c *Call) mayBeByAddress() bool {
	return c.launch.holds(c.sel) && c.launch.mayCallByAddress(c.Caller)
}

// LookedUp reports whether c is an unhooked Method that a message found, as
// opposed to a +load that the runtime may have called by its address.
func (c *Call) LookedUp() bool {
	return c.Method != nil && c.Unhooked() && (c.sel != c.launch.load || !c.ByRuntime && !c.originUnclear)
}

// InSameImage yields each of the calls with the one before it whose method is in
// the same image, passing over those that do not meet keep.
func (l *Launch) InSameImage(calls []*Call, keep func(*Method) bool) iter.Seq2[*Call, *Call] {
	return func(yield func(earlier, later *Call) bool) {
		previous := make([]*Call, len(l.images))
		for _, c := range calls {
			if c.Method == nil || keep != nil && !keep(c.Method) {
				continue
			}
			earlier := previous[c.Method.Image.index]
			if earlier != nil && !yield(earlier, c) {
				return
			}
			previous[c.Method.Image.index] = c
		}
	}
}

// Before reports whether c, which may be nil, began before another line.
func (c *Call) Before(other *Call) bool { return c != nil && c.Line < other.Line }
