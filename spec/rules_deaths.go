package spec

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

var diesOnlyForCause = Invariant[*Launch]{
	Rule{
		Name: "dies-only-for-cause",
		Sentence: "A program dies when, and only when, a selector has no method, an implementation is null, " +
			"calls pass the depth limit, a dispatch_once is entered from inside itself, or every thread waits.",
		Precondition: "The program dies, or the text shows that it has to. Of a free-form program, only the depth is checked.",
		Standing:     Observed,
		Source:       inRuntime("lookUpImpOrForward") + "; " + traceFormat,
		Needs:        feature.UnknownSelectors,
	},
	func(l *Launch, v *Verdict) {
		if death := l.death(); death == nil && l.mainLine == Never && !l.mayExit {
			v.Reject(lines(len(l.Trace)), "the program neither reached main nor died")
		} else if death != nil && !l.FreeForm && !death.inUnread() {
			v.Expect(l.mayDie(death), "the program had no cause to end with %q", death)
		}
		for _, send := range l.Sends {
			if send.findsNothing && send.happened() {
				v.Expect(false, "%v finds no method, yet the program went on", send)
			}
		}
		limit := l.Program.DepthLimit()
		for i := range l.lines {
			line := &l.lines[i]
			if line.Kind == model.Call && line.Depth >= limit {
				v.Expect(false, "%v began past the depth limit", line)
			} else if line.Kind.Fatal() && i < len(l.lines)-1 {
				v.Expect(false, "the program went on after %q", line)
			}
		}
	},
}

// death is the fatal line that ends the trace, or nil.
func (l *Launch) death() *Call {
	if !l.Trace.Died() {
		return nil
	}
	return &l.lines[len(l.lines)-1]
}

func (l *Launch) mayDie(death *Call) bool {
	switch death.Kind {
	case model.Unrecognized:
		send := death.Send
		if send == nil {
			return death.sel != nil && (l.sentByRoot(death.Cmd) || l.holds(death.sel))
		}
		return send.Finds == nil || send.unclear
	case model.Crash:
		return l.mayHoldNull || death.mayReenterOnce() || death.Caller != nil && death.Caller.mayCrash
	case model.Runaway:
		// NSObject's methods, once swizzled, may go round without a line.
		return death.Depth >= l.Program.DepthLimit() || l.movesSilentCode
	}
	return death.Kind == model.Deadlock && l.mayDeadlock(death)
}

// mayReenterOnce reports whether a line stands in a method with a dispatch_once that is
// open twice. Today's libdispatch crashes there, and the recordings' stand-in hung.
func (c *Call) mayReenterOnce() bool {
	in := c.Caller
	return in != nil && in.hasOnce && in.Caller.isInside(in.Impl)
}

// mayDeadlock reports whether a method with a dispatch_once is open twice, or
// every thread that has not ended is blocked.
func (l *Launch) mayDeadlock(death *Call) bool {
	if death.mayReenterOnce() {
		return true
	}
	blocked := false
	for _, t := range l.threads {
		if t.blocked == nil && t.open != nil {
			return false
		}
		blocked = blocked || t.blocked != nil
	}
	return blocked
}
