package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// PointersTo lists the places that take a pointer to one of the runtime's functions. The text does not show where it is called.
func (o *Outline) PointersTo(function string) []*Place { return o.indexPlaces().pointers[function] }

func (o *Outline) findPointers(r *Routine) {
	m := r.Mentions()
	if len(m.Functions) == len(m.Called) && len(m.Strings) == 0 {
		return
	}
	for _, function := range model.SwizzlingFunctions {
		isSought := slices.Contains(m.Strings, function) && slices.Contains(m.Called, "dlsym")
		if (isSought || count(m.Functions, function) > count(m.Called, function)) && !o.isDead(r) {
			x, p := o.places, &Place{Kind: PointsToRuntime, Routine: r, Pos: r.Pos, Callee: function}
			x.all, x.byRoutine[r], x.pointers[function] = append(x.all, p), append(x.byRoutine[r], p), append(x.pointers[function], p)
		}
	}
}

func count(names []string, name string) (n int) {
	for _, other := range names {
		if other == name {
			n++
		}
	}
	return n
}
