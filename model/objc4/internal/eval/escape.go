package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// Keep makes an object immortal, for it has reached code that may hold on to it.
func (rt *Machine) Keep(v Value) {
	if b, ok := v.(*Block); ok && b.Code.isOnStack() {
		b.Code.copyToHeap()
	}
	if list, ok := v.(*VaList); ok {
		for _, arg := range list.Rest {
			rt.Keep(arg)
		}
	}
	count := countOf(v)
	if count == nil || count.IsDeallocating() {
		return
	}
	count.MakeImmortal()
	switch v := v.(type) {
	case *Object:
		if deathShows(v) {
			rt.LogGuess(guess.ObjectIsKept, v.ISA.Name)
		}
	case *Block:
		if slices.ContainsFunc(v.Code.captured, holdsMortal) {
			rt.LogGuess(guess.ObjectIsKept, v.Code.Name.String())
		}
	}
}

// deathShows reports whether an object runs code of the program when it dies, or lets go of something.
func deathShows(o *Object) bool {
	dealloc := CodeOf(o.ISA.GetMethod("dealloc").Implementation())
	return dealloc != nil && dealloc.Kind == model.WrittenImp || slices.ContainsFunc(o.fields, holdsMortal) ||
		o.Payload != nil && slices.ContainsFunc(o.Payload.Held(), func(v Value) bool { return countOf(v) != nil })
}

func holdsMortal(v *Variable) bool { return v.hold == holdsStrongly && countOf(v.Value) != nil }

// escape keeps what a call of unknown code is given. Its receiver is spared by an initializer and by -dealloc.
func (rt *Machine) escape(name string, self Value, args Arguments) {
	rt.noteCallbacks(args)
	if !rt.counting {
		return
	}
	if familyOf(name) != initFamily && name != "dealloc" {
		rt.Keep(self)
	}
	for _, arg := range args {
		rt.Keep(arg)
	}
}

// FromFactory autoreleases what a method such as +array has made, since Foundation counts references by hand.
func (rt *Machine) FromFactory(v Value) Value {
	if o, isObject := v.(*Object); isObject && o.IsCounted() && rt.runningMemory() == model.ARC {
		retainSilently(o)
		rt.Autorelease(o)
		if rt.log != nil && deathShows(o) {
			rt.LogGuess(guess.FactoryAutoreleases, o.ISA.Name)
		}
	}
	return v
}
