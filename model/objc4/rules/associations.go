package rules

import "slices"

// Policy says what an association does for its value.
type Policy uint8

// The policies. Atomic or not makes no difference here.
const (
	Assign Policy = iota
	Retain
	Copy
)

type association struct {
	key, value Value
	policy     Policy
}

// GetAssociatedObject works on any value, also on a class. A change of class keeps it.
func (rt *Runtime) GetAssociatedObject(owner, key Value) Value {
	if i := rt.findAssociation(owner, key); i >= 0 {
		return rt.associations[owner][i].value
	}
	return nil
}

func (rt *Runtime) findAssociation(owner, key Value) int {
	return slices.IndexFunc(rt.associations[owner], func(a association) bool { return a.key == key })
}

// SetAssociatedObject retains or copies the new value before it releases the
// old. A nil value removes the association, and a value for nil crashes.
func (rt *Runtime) SetAssociatedObject(owner, key, v Value, policy Policy) {
	if owner == nil && v != nil {
		rt.host.Crash()
	}
	added := association{key, rt.acquire(v, policy), policy}
	var old association
	if i := rt.findAssociation(owner, key); i >= 0 {
		old = rt.associations[owner][i]
		rt.associations[owner] = slices.Delete(rt.associations[owner], i, i+1)
	}
	if v != nil {
		put(&rt.associations, owner, append(rt.associations[owner], added))
	}
	rt.releaseHeld(old)
}

func (rt *Runtime) acquire(v Value, policy Policy) Value {
	if policy == Copy {
		v = rt.host.Copy(v)
	}
	if policy != Assign {
		rt.host.Retain(v)
	}
	return v
}

func (rt *Runtime) releaseHeld(a association) {
	if a.policy != Assign {
		rt.host.Release(a.value)
	}
}

// RemoveAssociatedObjects releases them in an order that nothing promises. It
// goes round once, so one that is added meanwhile stays, even at the death of its owner.
func (rt *Runtime) RemoveAssociatedObjects(owner Value) {
	removed := rt.associations[owner]
	delete(rt.associations, owner)
	for _, a := range removed {
		rt.releaseHeld(a)
	}
}

// OwnedAssociations lists the values that an object's associations keep alive.
func (rt *Runtime) OwnedAssociations(owner Value) (values []Value) {
	for _, a := range rt.associations[owner] {
		if a.policy != Assign {
			values = append(values, a.value)
		}
	}
	return values
}
