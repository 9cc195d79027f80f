package eval

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// family is what the name of a method promises about its result, by Cocoa's conventions.
type family uint8

const (
	noFamily family = iota
	// owningFamily gives a reference that the caller owns.
	owningFamily
	// initFamily does so too, and takes over the caller's reference to the receiver.
	initFamily
)

func familyOf(sel string) family {
	name := strings.TrimLeft(sel, "_")
	begins := func(word string) bool {
		rest, ok := strings.CutPrefix(name, word)
		return ok && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
	}
	switch {
	case begins("init"):
		return initFamily
	case begins("alloc") || begins("new") || begins("copy") || begins("mutableCopy"):
		return owningFamily
	}
	return noFamily
}

// family is noFamily for a function, a block, and a method like -initViews that gives no object.
func (code *Code) family() family {
	if code.written != nil && code.written.Result != model.Untyped && code.written.Result != model.ObjectType || !code.Name.IsMethod() {
		return noFamily
	}
	return familyOf(code.Name.Sel.Name)
}

// callManually makes a call for manual code, which expects to own the result of a family's method.
func (rt *Machine) callManually(self Value, sel string, call func() Value) Value {
	promised := familyOf(sel)
	if code := CodeOf(rt.getClass(self).GetMethod(sel).Implementation()); code != nil && code.Name.Sel.Name == sel {
		promised = code.family()
	}
	if promised == noFamily {
		return call()
	}
	mark := len(rt.Current.temporaries)
	if promised == initFamily {
		rt.adoptTemporary(self)
	}
	result := call()
	rt.own(result)
	rt.releaseTemporaries(mark)
	return result
}

// giveOwned is for a function whose result the caller owns. Only manual code has to be given that reference.
func (rt *Machine) giveOwned(v Value) Value {
	if rt.runningMemory() == model.Manual {
		rt.own(v)
	}
	return v
}
