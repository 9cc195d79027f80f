package spec

import "github.com/objcspec/objcspec/model"

// A runtime that gives only a trace reports no changes. The text still shows those
// that the shorthand must make, to within the call that holds each statement.

// swizzle is a shorthand statement of one call.
type swizzle struct {
	model.Swizzle
	guards
	in        *Call
	class     *Class
	sel, with *selector
}

func (l *Launch) addSwizzle(s swizzle) {
	s.with.installs++
	s.with.installedBy = l.swizzleStore.add(s)
	if l.Reported {
		return
	}
	own, ownHook := entry{s.class, s.sel, s.Sel.Side}, entry{s.class, s.with, s.Sel.Side}
	original, hook := l.latest(own), l.latest(ownHook)
	l.movesSilentCode = l.movesSilentCode || !original.prints() || !hook.prints()
	written, _ := l.nearest(s.class, s.sel, s.Sel.Side)
	l.mayHoldNull = l.mayHoldNull || s.Idiom == model.AddExchange && written == nil
	adds := s.Idiom == model.AddExchange || s.Idiom == model.Replace || s.Idiom == model.Dynamic
	switch {
	case !s.sure() || !s.follows(s.sel) || !s.follows(s.with) || !original.sure || !hook.sure || s.sel == s.with:
		l.loseTrackOf(s.sel, s.in.Line+1)
		l.loseTrackOf(s.with, s.in.Line+1)
	case hook.class == nil || original.class == nil && !adds:
	case original.class == nil && s.Idiom == model.AddExchange, original.newest != nil && !original.prints(), hook.newest != nil && !hook.prints():
		// A null implementation is refused, or crashes.
		l.loseTrackOf(s.sel, s.in.Line+1)
		l.loseTrackOf(s.with, s.in.Line+1)
	default:
		l.addChangesOf(s, original, hook)
	}
	s.with.partners = append(s.with.partners, partnership{s.sel, s.in})
	s.sel.partners = append(s.sel.partners, partnership{s.with, s.in})
}

// follows reports whether the swizzles so far that name a selector were all made before s.
func (s swizzle) follows(sel *selector) bool {
	if len(sel.partners) == 0 {
		return true
	}
	last := sel.partners[len(sel.partners)-1].in
	return last == s.in || last.End <= s.in.Line
}

// addChangesOf says what each idiom leaves in which entry.
func (l *Launch) addChangesOf(s swizzle, original, hook finding) {
	own, ownHook := entry{s.class, s.sel, s.Sel.Side}, entry{s.class, s.with, s.Sel.Side}
	put := func(kind model.ChangeKind, at entry, what finding) *change {
		return l.addChange(change{entry: at, kind: kind, from: s.in.Line + 1, to: s.in.End, in: s.in, hook: l.implStore.add(what.impl())})
	}
	exchange := func(a, b entry) {
		first, second := put(model.ByExchanging, a, hook), put(model.ByExchanging, b, original)
		first.partner, second.partner = second, first
	}
	switch {
	case s.Idiom == model.Exchange || s.Idiom == model.AddExchange && original.entry == own:
		exchange(original.entry, hook.entry)
	case s.Idiom == model.AddExchange:
		put(model.ByAdding, own, hook)
		put(model.ByReplacing, ownHook, original)
	case s.Idiom == model.CopyExchange:
		exchange(own, ownHook)
	case s.Idiom == model.Set:
		put(model.BySetting, original.entry, hook)
	default:
		put(model.ByReplacing, own, hook)
	}
}

// partnership says that a swizzle in some call named a selector together with another.
type partnership struct {
	sel *selector
	in  *Call
}

// loseTrackOf gives up on a selector from a line on, and on every selector whose
// swizzle with it may come later than that.
func (l *Launch) loseTrackOf(sel *selector, from int) {
	if sel.unsureFrom <= from {
		return
	}
	sel.unsureFrom, sel.maybeSilent = from, true
	for _, partner := range sel.partners {
		if partner.in.End >= from {
			l.loseTrackOf(partner.sel, max(from, partner.in.Line+1))
		}
	}
}

// surelyLacks reports whether a class never has a method for a selector.
func (l *Launch) surelyLacks(class *Class, sel *selector, side model.Side) bool {
	if sel.hooked {
		found := l.latest(entry{class, sel, side})
		return found.sure && found.class == nil
	}
	m, sure := l.nearest(class, sel, side)
	return sure && m == nil
}
