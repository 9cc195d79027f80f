package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

type association struct{ owner, key Value }

// Associated is a place of its own for each owner and key. Stand-ins keep values
// there, and the log names an associated object by it.
func (rt *Machine) Associated(owner, key Value) *Variable {
	at := association{owner, orNil(key)}
	if rt.associations[at] == nil {
		storage := model.Storage{Kind: model.AssociatedStorage, Name: keyName(at.key)}
		put(&rt.associations, at, &Variable{lasting: &Lasting{storage, owner}})
	}
	return rt.associations[at]
}

func keyName(key Value) string {
	if v, ok := key.(*Variable); ok {
		return v.Name
	}
	return Describe(key)
}

func (rt *Machine) logAssociation(kind model.StepKind, owner, key, holds Value) {
	if rt.logging() {
		rt.LogAccess(kind, rt.Associated(owner, key).lasting, holds)
	}
}

func (rt *Machine) getAssociatedObject(a Arguments) Value {
	v := rt.GetAssociatedObject(orNil(a.At(0)), orNil(a.At(1)))
	rt.logAssociation(model.StepRead, a.At(0), a.At(1), v)
	return v
}

func (rt *Machine) setAssociatedObject(a Arguments) {
	// The low two bits of an objc_AssociationPolicy are the setter's.
	const retains, copies = 1, 3
	bits, known := NumberOf(a.At(3))
	policy := rules.Assign
	switch {
	case !known || rt.runningMemory() == model.NeverFreed:
		rt.Keep(a.At(2))
	case bits&copies == copies:
		policy = rules.Copy
	case bits&copies == retains:
		policy = rules.Retain
	}
	rt.SetAssociatedObject(orNil(a.At(0)), orNil(a.At(1)), orNil(a.At(2)), policy)
	rt.logAssociation(model.StepWrite, a.At(0), a.At(1), a.At(2))
}

// noteAssociationOrder marks a guess if two of the objects that are about to be released could show their order.
func (rt *Machine) noteAssociationOrder(owner Value) {
	showing := 0
	for _, v := range rt.OwnedAssociations(owner) {
		if o, ok := v.(*Object); ok && o.IsCounted() && deathShows(o) {
			showing++
		}
	}
	if showing > 1 {
		rt.LogGuess(guess.AssociationOrder, Describe(owner))
	}
}

func init() {
	functions.Define(map[string]Function{
		"objc_getAssociatedObject": Known(0).Gives((*Machine).getAssociatedObject),
		"objc_setAssociatedObject": Known(0).Does((*Machine).setAssociatedObject),
		"objc_removeAssociatedObjects": Known(0).Does(func(rt *Machine, a Arguments) {
			rt.noteAssociationOrder(a.At(0))
			rt.RemoveAssociatedObjects(a.At(0))
		}),
	})
}
