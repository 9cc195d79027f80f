package eval

import (
	"strconv"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// Unknown is a value that the model does not have. Once a branch has taken it
// for true or false, it stays so.
type Unknown struct {
	Settled, Truth bool
	// isClass says that the value is some class, and standIn takes that one's place in the runtime's calls.
	isClass bool
	standIn *Class
	// class is the class of the value, once that has been asked for.
	class *Unknown
}

func IsUnknown(v Value) bool {
	_, is := v.(*Unknown)
	return is
}

// CallUnknown calls code that is not there. It may store through any pointer that it is given.
func (rt *Machine) CallUnknown(name string, self Value, args Arguments) Value {
	result := &Unknown{}
	rt.logUnknown(name, self, args, result)
	for _, arg := range args {
		if target, ok := arg.(*Variable); ok && target.rest == nil {
			rt.Write(target, &Unknown{})
		}
	}
	return result
}

func (rt *Machine) sendToUnknown(self Value, sel string, args Arguments) Value {
	if u, ok := self.(*Unknown); ok && sel == "class" {
		if u.isClass {
			return u
		}
		return rt.classOfUnknown(u)
	}
	return rt.CallUnknown(sel, self, args)
}

// classOfUnknown gives the same class each time, so that calls on it meet.
func (rt *Machine) classOfUnknown(u *Unknown) Value {
	if u.isClass {
		return rt.standIn(u).ISA
	}
	if u.class == nil {
		u.class = &Unknown{isClass: true}
	}
	return u.class
}

const standInPrefix = "?"

// standIn is the class for an unknown one, so that a hook on it can be seen. Like
// a system class, it may have any method. Its name is "?" and a number.
func (rt *Machine) standIn(u *Unknown) *Class {
	if u.standIn == nil {
		rt.standIns++
		rt.LogGuess(guess.UnknownClass, standInPrefix+strconv.Itoa(rt.standIns))
		u.isClass, u.standIn = true, rt.NewSystemClass(standInPrefix+strconv.Itoa(rt.standIns), rt.GetClass(model.Root))
	}
	return u.standIn
}

// target is the class of a call that reads or changes a method list.
func (rt *Machine) target(a Arguments) *Class {
	if u, ok := a.At(0).(*Unknown); ok {
		return rt.standIn(u)
	}
	return a.Class(0)
}

// unknowns is what a process has made of its unknown values.
type unknowns struct{ standIns int }

// withStandIns gives the arguments for a function of the table.
func (rt *Machine) withStandIns(_ string, a Arguments) Arguments { return a }
