package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// By way of a void *, code can use memory as another type than its own. The model
// has no bytes, so a variable remembers its type, and such a use is unknown.

const usedAsAnotherType = "memory that is used as another type than its own"

// isPun reports whether a place holds something else than a number like this one.
// Memory that has no type yet, as from malloc, takes that of its first use.
func (v *Variable) isPun(as model.Scalar) bool {
	if v == nil || as == model.AnyScalar {
		return false
	}
	if _, isStruct := v.Value.(*Struct); isStruct {
		return true
	}
	if v.scalar == model.AnyScalar {
		v.scalar = as
	}
	return v.scalar.Size() != as.Size() || v.scalar.IsFloating() != as.IsFloating()
}

// isLowPart reports whether as is the first bytes of a lone integer, which a conversion gives.
func (v *Variable) isLowPart(as model.Scalar) bool {
	return v.array == nil && as.Size() < v.scalar.Size() && !as.IsFloating() && !v.scalar.IsFloating()
}

// isPun reports whether a field lies elsewhere in s, or is of another type, than in a struct of that layout.
func (s *Struct) isPun(layout model.Encoding, field int) bool {
	if s.layout == "" || s.layout == layout || !layout.IsStruct() {
		return false
	}
	own, other := s.layout.Fields(), layout.Fields()
	return field >= min(len(own), len(other)) || !slices.Equal(own[:field+1], other[:field+1])
}

// spoil makes unknown all that a store of another type may have reached.
func (rt *Machine) spoil(v *Variable) {
	if v.array == nil {
		v.Value = overwritten(v.Value, rt.UnknownBecause(usedAsAnotherType))
	}
	for i := range v.array {
		v.array[i].Value = rt.UnknownBecause(usedAsAnotherType)
	}
}
