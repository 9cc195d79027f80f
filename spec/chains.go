package spec

import "github.com/objcspec/objcspec/model"

// expectHandedOn demands that a hook's installer gets what the entry held, since
// that is what the hook will call as the original.
func expectHandedOn(v *Verdict, c *change) {
	if c.reported == nil || !c.displaced.sure {
		return
	}
	var due model.Impl
	if c.displaced.entry == c.entry {
		due = c.displaced.impl()
	}
	if c.reported.Old != due {
		v.Expect(false, "%v gave %s as the old implementation, where the entry held %s", c, orNothing(c.reported.Old), orNothing(due))
		v.Violations[len(v.Violations)-1].mark(c.in)
	}
}

func orNothing(impl model.Impl) string {
	if impl == (model.Impl{}) {
		return "none of the program's"
	}
	return impl.String()
}

// expectNextRunsOnce counts the lines for a message under a hooked selector, or for a call of the original.
func (l *Launch) expectNextRunsOnce(v *Verdict, s *Send) {
	if s.saved && s.byOriginal {
		l.expectOriginal(v, s)
	}
	if s.Start == nil || s.Side == eitherSide || s.sel.maybeSilent || s.sel == l.load || s.sel == l.initialize {
		return
	}
	if m, _ := l.nearest(s.Start, s.sel, s.Side); m != nil && (s.Answers > s.Most || s.Answers < s.Least) && !l.movesSilentCode {
		var counts Verdict
		expectLines(&counts, s, nextInChain{})
		v.Exercised, v.Violations = v.Exercised || counts.Violations != nil, append(v.Violations, counts.Violations...)
	}
}

type nextInChain struct{}

func (nextInChain) String() string { return "the next in the chain" }

// expectOriginal follows the shorthand for a saved implementation, if just one swizzle saved it.
func (l *Launch) expectOriginal(v *Verdict, s *Send) {
	hook := s.Sender
	name := l.selectors[hook.Method.Sel.Name]
	by := name.installedBy
	if l.anyUnread || name.installs != 1 || by.Idiom.Exchanges() || by.in.Method == nil || by.in.Method.file != hook.Method.file || by.in.End > hook.Line {
		return
	}
	var install *change
	for c := l.find(entry{by.class, by.sel, by.Sel.Side}, hook.Line).newest; c != nil; c = c.displaced.newest {
		if c.in == by.in && *c.hook == hook.Impl {
			if install != nil {
				return
			}
			install = c
		}
	}
	if install == nil || !install.displaced.prints() || install.kind == model.ByExchanging {
		return
	}
	next := install.displaced
	if by.Idiom == model.Dynamic && next.entry != install.entry {
		if by.class.Super == nil {
			return
		}
		next = l.find(entry{by.class.Super, by.sel, by.Sel.Side}, hook.Line)
		if by.sel.lastChange.to > hook.Line || !next.prints() {
			return
		}
	}
	if next.impl().Block == 0 {
		expectLines(v, s, next.code())
	}
	for inner := range hook.Inner() {
		if inner.Send == s && inner.Kind == model.Call && !s.unclear {
			v.Expect(inner.Impl == next.impl(), "%v ran where %v was next in the chain", inner, next.code())
		}
	}
}
