package spec

import "github.com/objcspec/objcspec/model/isa"

var isaIsFieldsOrAPointer = Invariant[isa.Life]{
	Rule{
		Name:         "isa-is-fields-or-a-pointer",
		Sentence:     "An instance's isa is a word of bit fields, marked for life by nonpointer and the magic; on old 32-bit systems it is the plain class pointer.",
		Precondition: "An object is allocated.",
		Standing:     Observed,
		Source:       inObject("initIsa"),
	},
	func(l isa.Life, v *Verdict) {
		for s := range stages(l) {
			v.Exercised = true
			s.expectField(v, l.Layout, isa.Nonpointer, 1)
			s.expectField(v, l.Layout, isa.Magic, l.Layout.Magic)
			s.expectField(v, l.Layout, isa.Unused, 0)
			s.expectField(v, l.Layout, isa.Cls, uint64(l.Class))
			if s.ISA>>l.Layout.Size != 0 {
				v.Reject(lines(s.at), "%v has more than %d bits", s.ISA, l.Layout.Size)
			}
		}
	},
}

var maskRecoversTheClass = Invariant[isa.Life]{
	Rule{
		Name:         "mask-recovers-the-class",
		Sentence:     "The layout's own mask gives the class's address, or on arm64_32 its index, whatever the other fields hold.",
		Precondition: "An object's word changes.",
		Standing:     Observed,
		Source:       inObjc4("isa.h", "ISA_MASK") + "; " + inObject("getDecodedClass"),
	},
	func(l isa.Life, v *Verdict) {
		bits, unit := classBits(l.Layout)
		for s := range stages(l) {
			v.Exercised = v.Exercised || s.ISA != l.States[0].ISA
			if masked := isa.Class(bits.read(s.ISA) * unit); masked != l.Class {
				v.Reject(lines(s.at), "%v holds the class %v, not %v", s.ISA, masked, l.Class)
			} else if s.Class != l.Class {
				v.Reject(lines(s.at), "%v holds the class %v, which was read as %v", s.ISA, l.Class, s.Class)
			}
		}
	},
}

// classBits is the field of the class, and what its lowest bit is worth.
func classBits(l isa.Layout) (bits bitRange, unit uint64) {
	if index := bitsOf(l, isa.IndexCls); index.exists() {
		return index, 1
	}
	bits = bitsOf(l, isa.ShiftCls, isa.ShiftClsAndSig, isa.Cls)
	return bits, 1 << bits.shift
}

var classAddressEndsIn0Or8 = Invariant[isa.Life]{
	Rule{
		Name:         "class-address-ends-in-0-or-8",
		Sentence:     "On 64-bit systems a class's address ends in hex 0 or 8, which leaves its three low bits to flags; any other is refused.",
		Precondition: "A 64-bit layout is offered an address that ends in another digit.",
		Standing:     Observed,
		Source:       inObject("setClass") + ", which drops those bits",
	},
	func(l isa.Life, v *Verdict) {
		digit := uint64(l.Class % 16)
		if v.Exercised = l.Layout.Size == 64 && digit != 0 && digit != 8; v.Exercised && len(l.States) > 0 {
			v.Reject(lines(0), "%v ends in %x, yet was accepted", l.Class, digit)
		}
	},
}

var unfitClassIsRefused = Invariant[isa.Life]{
	Rule{
		Name:         "unfit-class-is-refused",
		Sentence:     "A class is refused if, and only if, it is nil, is not aligned as a pointer, or is too large for its field; it is never cut short.",
		Precondition: "A layout is offered a class that is too large for it.",
		Standing:     Observed,
		Source:       inRuntime("chooseClassArrayIndex") + ", and its assertions on ISA_MASK, keep such a class out of the word; the refusal is the model's",
	},
	func(l isa.Life, v *Verdict) {
		bits, unit := classBits(l.Layout)
		tooLarge := uint64(l.Class)/unit >= bits.values()
		aligned := bitsOf(l.Layout, isa.IndexCls).exists() || l.Class%isa.Class(l.Layout.Size/8) == 0
		v.Exercised = tooLarge
		switch fits, refused := l.Class != 0 && aligned && !tooLarge, len(l.States) == 0; {
		case fits && refused:
			v.Reject(nil, "%v fits %v, yet was refused", l.Class, l.Layout.Name)
		case !fits && !refused:
			v.Reject(lines(0), "%v does not fit %v, yet was accepted", l.Class, l.Layout.Name)
		}
	},
}

var flagsRecordUse = Invariant[isa.Life]{
	Rule{
		Name: "flags-record-use",
		Sentence: "The first weak reference sets weakly_referenced for good, and the first associated object has_assoc; " +
			"neither touches extra_rc. has_cxx_dtor repeats what the class says.",
		Precondition: "An object with a word of bit fields is weakly referenced or gets an associated object.",
		Standing:     Observed,
		Source:       inObject("setWeaklyReferenced_nolock", "setHasAssociatedObjects", "initIsa"),
	},
	func(l isa.Life, v *Verdict) {
		for s := range stages(l) {
			v.Exercised = v.Exercised || (s.weak || s.associated) && bitsOf(l.Layout, isa.Nonpointer).exists()
			s.expectFlag(v, l.Layout, isa.WeaklyReferenced, s.weak)
			s.expectFlag(v, l.Layout, isa.HasAssoc, s.associated)
			s.expectFlag(v, l.Layout, isa.HasCxxDtor, l.CxxDtor)
			if s.step.Op == isa.Weak || s.step.Op == isa.Associate {
				s.expectField(v, l.Layout, isa.ExtraRC, bitsOf(l.Layout, isa.ExtraRC).read(s.before.ISA))
			}
		}
	},
}
