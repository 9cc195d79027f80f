package spec

import (
	"fmt"

	"github.com/objcspec/objcspec/model/isa"
)

// Packing is an edit with what an implementation made of it.
type Packing struct {
	isa.Edit
	// Masks has, for each field, the empty word after that field was set to all ones.
	Masks map[isa.Field]isa.Word
	// Unpacked is Word's fields, and Repacked the word that was packed from them.
	Unpacked isa.Values
	Repacked isa.Word
	// Edited is Word after the edit.
	Edited isa.Word
}

func (p Packing) String() string {
	var masks []isa.Word
	for _, b := range p.Layout.Fields {
		masks = append(masks, p.Masks[b.Field])
	}
	return fmt.Sprintf("%v, which gives %v\n%v unpacked and packed again is %v\nthe fields' masks are %v", p.Edit, p.Edited, p.Word, p.Repacked, masks)
}

var isaHeader = inObjc4("isa.h", "ISA_BITFIELD")

var fieldsTileTheWord = Invariant[Packing]{
	Rule{
		Name:         "fields-tile-the-word",
		Sentence:     "Every bit of an isa word belongs to exactly one field: fields neither overlap nor leave gaps.",
		Precondition: "The layout has a field.",
		Standing:     Observed,
		Source:       isaHeader,
	},
	func(p Packing, v *Verdict) {
		var covered isa.Word
		for _, b := range p.Layout.Fields {
			v.Exercised = true
			if shared := covered & p.Masks[b.Field]; shared != 0 {
				v.Reject(nil, "%s shares the bits %v with a lower field", b.Field, shared)
			}
			covered |= p.Masks[b.Field]
		}
		if whole := isa.Word(1)<<p.Layout.Size - 1; covered != whole {
			v.Reject(nil, "the fields cover the bits %v, not %v", covered, whole)
		}
	},
}

var packingInvertsUnpacking = Invariant[Packing]{
	Rule{
		Name:         "packing-inverts-unpacking",
		Sentence:     "Unpacking a word gives each field's own bits, and packing those gives the word back.",
		Precondition: "The word is not zero.",
		Standing:     Observed,
		Source:       isaHeader,
	},
	func(p Packing, v *Verdict) {
		v.Exercised = p.Word != 0
		for _, b := range p.Layout.Fields {
			if due := bitsOf(p.Layout, b.Field).read(p.Word); p.Unpacked[b.Field] != due {
				v.Reject(nil, "%s of %v is %d, not %d", b.Field, p.Word, due, p.Unpacked[b.Field])
			}
		}
		if p.Repacked != p.Word {
			v.Reject(nil, "%v came back as %v", p.Word, p.Repacked)
		}
	},
}

var settingDisturbsNoOtherField = Invariant[Packing]{
	Rule{
		Name:         "setting-disturbs-no-other-field",
		Sentence:     "Setting a field stores as many low bits of the value as fit, and changes no other field.",
		Precondition: "The field held another value.",
		Standing:     Observed,
		Source:       isaHeader,
	},
	func(p Packing, v *Verdict) {
		for _, b := range p.Layout.Fields {
			bits := bitsOf(p.Layout, b.Field)
			due := bits.read(p.Word)
			if b.Field == p.Field {
				v.Exercised = v.Exercised || due != p.Value%bits.values()
				due = p.Value % bits.values()
			}
			if got := bits.read(p.Edited); got != due {
				v.Reject(nil, "after the edit %s must be %d, not %d", b.Field, due, got)
			}
		}
	},
}

// bitRange is the place of a field. Invariants take only the widths from a
// layout and do their own arithmetic, so that they can catch the model's out.
type bitRange struct{ shift, width int }

// bitsOf finds whichever of the fields the layout has. Without one the range is empty.
func bitsOf(l isa.Layout, anyOf ...isa.Field) bitRange {
	shift := 0
	for _, b := range l.Fields {
		for _, f := range anyOf {
			if b.Field == f {
				return bitRange{shift, b.Width}
			}
		}
		shift += b.Width
	}
	return bitRange{}
}

func (r bitRange) exists() bool           { return r.width > 0 }
func (r bitRange) values() uint64         { return 1 << r.width }
func (r bitRange) read(w isa.Word) uint64 { return uint64(w) >> r.shift % r.values() }
