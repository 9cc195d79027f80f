package eval

import (
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// dispose is object_dispose, in which every -dealloc ends.
func (rt *Machine) dispose(self Value, _ Arguments) Value {
	o, ok := self.(*Object)
	if !ok || o.ISA == nil || !o.IsCounted() || o.Freed {
		return nil
	}
	rt.noteAssociationOrder(o)
	rt.DestructInstance(o)
	if o.Payload != nil {
		for _, v := range o.Payload.Held() {
			rt.Release(v)
		}
	}
	return nil
}

// deallocAbove is how the -dealloc of a system class ends.
func (rt *Machine) deallocAbove(class string, self Value) {
	if c := rt.GetClass(class); c != nil && c.Superclass != nil && countOf(self) != nil {
		rt.SendSuper(c, self, "dealloc", nil)
	}
}

// noteFreed marks a message that finds its receiver, or one of that one's classes, freed.
func (rt *Machine) noteFreed(start *Class, self Value) {
	if o, ok := self.(*Object); ok && o.Freed {
		rt.LogGuess(guess.FreedMemory, "an instance of "+o.ISA.Name)
	}
	for c := start; rt.hasDisposed && c != nil; c = c.Superclass {
		if c.NonMeta.Disposed {
			rt.LogGuess(guess.FreedMemory, "the class "+c.Name)
		}
	}
}
