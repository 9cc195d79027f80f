package spec

import "github.com/objcspec/objcspec/model/isa"

var countIsAPlainCounter = Invariant[isa.Life]{
	Rule{
		Name:         "count-is-a-plain-counter",
		Sentence:     "The retain count is one, plus the retains, less the releases, wherever it is stored.",
		Precondition: "An object is retained.",
		Standing:     Observed,
		Source:       inObject("rootRetainCount"),
	},
	func(l isa.Life, v *Verdict) {
		if n := len(l.States); n > 0 && n != len(l.Steps)+1 {
			v.Reject(nil, "there must be %d states, for alloc and each step, not %d", len(l.Steps)+1, n)
		}
		for s := range stages(l) {
			v.Exercised = v.Exercised || s.peak > 1
			if s.alive() && s.Count != s.owners {
				v.Reject(lines(s.at), "the count must be %d, not %d", s.owners, s.Count)
			}
		}
	},
}

var extraRCHoldsTheCount = Invariant[isa.Life]{
	Rule{
		Name:         "extra-rc-holds-the-count",
		Sentence:     "Until it first overflows, extra_rc is the retain count; up to objc4-787 it was the count minus one.",
		Precondition: "An object is retained, and extra_rc has room for it.",
		Standing:     Observed,
		Source:       inObject("initIsa", "rootRetainCount") + ", and " + beforeTheChange,
	},
	func(l isa.Life, v *Verdict) {
		for s := range stages(l) {
			if s.alive() && !s.spilled(l.Layout) {
				v.Exercised = v.Exercised || s.peak > 1
				s.expectField(v, l.Layout, isa.ExtraRC, stored(l.Layout, s.owners))
			}
		}
	},
}

var overflowSpillsHalf = Invariant[isa.Life]{
	Rule{
		Name:         "overflow-spills-half",
		Sentence:     "A retain adds one to extra_rc; when that overflows, half its range stays and half spills into the side table.",
		Precondition: "extra_rc overflows.",
		Standing:     Observed,
		Source:       inObject("rootRetain"),
	},
	func(l isa.Life, v *Verdict) {
		bits := bitsOf(l.Layout, isa.ExtraRC)
		for s := range stages(l) {
			if s.step.Op != isa.Retain || !s.alive() || !bits.exists() {
				continue
			}
			due := bits.read(s.before.ISA) + s.step.Times
			if half := bits.values() / 2; due >= bits.values() {
				v.Exercised, due = true, half+due%half
			}
			s.expectField(v, l.Layout, isa.ExtraRC, due)
		}
	},
}

var underflowBorrowsHalf = Invariant[isa.Life]{
	Rule{
		Name:         "underflow-borrows-half",
		Sentence:     "A release takes one from extra_rc; only when that would go below zero is half its range borrowed back from the side table.",
		Precondition: "An object is released more often than extra_rc can pay for, and lives on.",
		Standing:     Observed,
		Source:       inObject("rootRelease"),
	},
	func(l isa.Life, v *Verdict) {
		bits := bitsOf(l.Layout, isa.ExtraRC)
		for s := range stages(l) {
			if s.step.Op != isa.Release || !s.alive() || !bits.exists() {
				continue
			}
			inline := bits.read(s.before.ISA)
			due := inline - s.step.Times
			if half := bits.values() / 2; inline < s.step.Times {
				// The subtraction has wrapped round, which a power of two divides.
				v.Exercised, due = true, due%half
			}
			s.expectField(v, l.Layout, isa.ExtraRC, due)
		}
	},
}

var sideTableFlagFollowsSpills = Invariant[isa.Life]{
	Rule{
		Name:         "side-table-flag-follows-spills",
		Sentence:     "has_sidetable_rc is set while the side table holds part of the count; up to objc4-787 it stayed set once extra_rc had overflowed.",
		Precondition: "The side table is used and then emptied, and the object lives on.",
		Standing:     Observed,
		Source:       inObject("rootRelease") + ", and " + beforeTheChange,
	},
	func(l isa.Life, v *Verdict) {
		bits := bitsOf(l.Layout, isa.ExtraRC)
		for s := range stages(l) {
			if s.alive() && bits.exists() {
				inUse := stored(l.Layout, s.owners) > bits.read(s.ISA)
				v.Exercised = v.Exercised || s.spilled(l.Layout) && !inUse
				s.expectFlag(v, l.Layout, isa.HasSidetableRC, inUse || s.flagIsStuck(l.Layout))
			}
		}
	},
}

func (s stage) flagIsStuck(l isa.Layout) bool {
	return l.Convention == isa.CountMinusOne && s.spilled(l)
}

var freedExactlyAtZero = Invariant[isa.Life]{
	Rule{
		Name: "freed-exactly-at-zero",
		Sentence: "An object is deallocated by the release that takes its count to zero, and by no other step. " +
			"Its word then says so: by holding no count, or up to objc4-787 by the deallocating bit.",
		Precondition: "The count reaches zero.",
		Standing:     Observed,
		Source:       inObject("rootRelease") + "; " + inObjc4("objc-private.h", "isDeallocating"),
	},
	func(l isa.Life, v *Verdict) {
		for s := range stages(l) {
			if zero := s.owners == 0; zero != (s.Fate != isa.Alive) {
				v.Reject(lines(s.at), "at a count of %d the object is %v", s.owners, s.Fate)
			} else if zero {
				v.Exercised = true
				s.expectField(v, l.Layout, isa.ExtraRC, 0)
				s.expectFlag(v, l.Layout, isa.HasSidetableRC, s.flagIsStuck(l.Layout))
			}
			s.expectFlag(v, l.Layout, isa.Deallocating, s.owners == 0)
		}
	},
}

var fastPathNeedsNoCleanUp = Invariant[isa.Life]{
	Rule{
		Name: "fast-path-needs-no-clean-up",
		Sentence: "An object is freed by the fast path if, and only if, its isa is no plain pointer and it has had " +
			"no weak reference, no associated object and no C++ destructor, and has_sidetable_rc is clear.",
		Precondition: "An object is freed.",
		Standing:     Observed,
		Source:       inObject("rootDealloc"),
	},
	func(l isa.Life, v *Verdict) {
		for s := range stages(l) {
			if s.Fate == isa.Alive {
				continue
			}
			v.Exercised = true
			due := isa.FreedFast
			if !bitsOf(l.Layout, isa.Nonpointer).exists() || s.weak || s.associated || l.CxxDtor || s.flagIsStuck(l.Layout) {
				due = isa.FreedSlow
			}
			if s.Fate != due {
				v.Reject(lines(s.at), "the object must be %v, and was %v", due, s.Fate)
			}
		}
	},
}
