package judge

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
)

// tellMissed is for a message that went past a hook.
func (l *launch) tellMissed(c *chain, in *install) {
	s, isNew := l.aboutChain(report.HookNeverRuns, in, c)
	if !isNew {
		return
	}
	s.Message, s.Fix = fmt.Sprintf("%s does not run for %s", in.hook.Name, sent(c)), "install the hook after the code that displaces it"
	switch below, over := l.frozenBelow(c, in), l.hookOver(c, in); {
	case in.undone != model.None && in.undone < c.step:
		l.explainUndone(&s, in)
	case !l.reaches(c.message.Sought, in.entry):
		s.Message += ": the +load was first sent to " + in.entry.Class + ", so that was its self"
		s.Fix = "name the class in the swizzle, not self, and never send load to super"
	case c.original.code != nil && in.original != c.original.code && c.message.Cause == model.None:
		s.Message += fmt.Sprintf(": %s is attached after the swizzle, and hides it", c.original.code.Name)
		s.Definitions, s.Fix = append(s.Definitions, define(c.original.code)), "rename the category's method, or swizzle after its image is loaded"
	case below != nil:
		s.Message += fmt.Sprintf(": %s was hooked first, and kept the method that it inherited then", below.target.Class)
		s.Cause, s.Fix = l.causeIn(below), "hook "+below.target.Class+" with the dynamic idiom, which asks the superclass at each call"
		l.involve(&s, below)
		l.weighOverride(&s, below, in)
		if below.hook != in.hook && below.hook.Name.IsMethod() && below.hook.Name.Sel == in.hook.Name.Sel && below.hook.Name.Class != in.hook.Name.Class {
			s.restsOn(setUpMatters, "%s is not meant to override it", below.hook.Name)
		}
	case over != nil:
		s.Message += fmt.Sprintf(": %s was installed over it, and calls past it", over.hook.Name)
		s.Cause, s.Fix = l.causeIn(over), "in "+over.hook.Name.String()+", call the implementation that was there when it was installed, and keep that apart from other hooks'"
		l.involve(&s, over)
	case l.isTangled(in) && in.hook.Pos.Line > 0:
		s.restsOn(hookHalfOfExchange, "%s is meant as a hook of %s", in.hook.Name, in.entry.Sel)
	}
	l.tell(s)
}

// frozenBelow is a hook on a subclass that was installed earlier.
func (l *launch) frozenBelow(c *chain, in *install) *install {
	for _, other := range l.bySelector[c.message.Name] {
		if other.step < in.step && other.entry != in.entry && l.reaches(c.message.Sought, other.entry) && l.reaches(other.entry, in.entry) {
			return other
		}
	}
	return nil
}

// hookOver is the last hook that ran of those that were installed later.
func (l *launch) hookOver(c *chain, in *install) (over *install) {
	for _, link := range c.links {
		if other := l.installFor(c, l.steps[link].Imp); other != nil && other.step > in.step {
			over = other
		}
	}
	return over
}

func (l *launch) explainUndone(s *Fault, in *install) {
	s.Definitions, s.Fix = append(s.Definitions, l.placeOfStep(in.undone)), twiceFix
	l.weighSecondInstall(s, in.step, in.undone)
	for _, change := range []int{in.undone, in.step} {
		if sender := l.senderOfLoad(change); sender != model.None {
			s.Message += fmt.Sprintf(": [super load] in %s runs %s once more, and the second exchange undoes the first", l.nameOf(l.caller(sender)), l.steps[sender].Imp.Name)
			s.Definitions = slices.Insert(s.Definitions, 0, l.placeOfStep(sender))
			s.Cause, s.Fix = l.causeInLoad(sender), "remove [super load], as the runtime calls each +load itself; and swizzle under dispatch_once"
			return
		}
	}
	s.Message += ": it is exchanged twice, and the second exchange undoes the first"
	if _, root := l.pathTo(in.undone); root != model.None && l.steps[root].Imp.Name.Sel == model.Initialize {
		s.Message += ", as " + l.steps[root].Receiver.Text + " inherits the +initialize"
		s.Cause = causeInInitialize(l.steps[root].Imp)
		s.Fix = fmt.Sprintf("swizzle only if self == [%s class], or under dispatch_once, or in +load", l.steps[root].Imp.Name.Class)
	}
}
