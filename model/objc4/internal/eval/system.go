package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// System is all that lies beneath the program besides the runtime: libSystem,
// Foundation and UIKit. Package shims stands in for it. Each process has its own.
type System interface {
	// Function, Variable, Class and Method give what the system has of that name, or nil.
	Function(name string) *Code
	Variable(name string) Value
	Class(name string) *Class
	Method(c *Class, sel string) *Code
	// Attach gives a class the methods that a definition of the System image declares.
	Attach(c *Class, def Definition)
	// Inspect comes before each call of the runtime that reads or changes an entry.
	Inspect(c *Class, sel string)
	// InspectAll comes before a class's entries are listed.
	InspectAll(c *Class)

	// These are asked about a method that no list has: whether the system answers
	// the message, what a lookup finds, and what class_respondsToSelector says.
	Answers(start *Class, self Value, sel string) bool
	Lookup(c *Class, sel string) *Method
	Responds(c *Class, sel string) Value

	// Call runs a method of the system whose code is not known. Its name has no class if no list shows it.
	Call(name model.Impl, self Value, cmd string, args Arguments) Value
	// Forward handles a message that nobody answers, and Unrecognized is the exception that ends that.
	Forward(self Value, sel string, args Arguments) Value
	Unrecognized(self Value, sel string) Value

	// MainEnded is told when main's statements have run. inApp says that they stand for
	// code in an app, whose run loop goes on; otherwise a main function has returned.
	MainEnded(inApp bool)

	// Collection is an array or dictionary literal, and Elements what a for-in loop meets.
	Collection(kind model.CollectionKind, elements []Value) Value
	Elements(collection Value) (elements []Value, known bool)
	Watch(collection Value) (check func())
}

// SystemClass implements [rules.Host].
func (rt *Machine) SystemClass(name string) *Class { return rt.System.Class(name) }

// SystemMethod implements [rules.Host]. NSObject's own methods come before Foundation's.
func (rt *Machine) SystemMethod(c *Class, sel string) rules.Imp {
	if c.Name == model.Root {
		if code := nsObject[c.Side][sel]; code != nil {
			return code
		}
	}
	return ImpOf(rt.System.Method(c, sel))
}

// MissingMethod implements [rules.Host].
func (rt *Machine) MissingMethod(c *Class, sel string) *Method { return rt.System.Lookup(c, sel) }

// systemVariable is the value of a variable that no file defines.
func (rt *Machine) systemVariable(name string) Value {
	if v := rt.System.Variable(name); v != nil {
		return v
	}
	return &Unknown{}
}

// inspect gives the class back, which may be nil.
func (rt *Machine) inspect(c *Class, sel string) *Class {
	if c != nil && sel != "" {
		rt.System.Inspect(c, sel)
	}
	return c
}

// callSystem runs a method of the system. The code is nil if no list shows it.
func (rt *Machine) callSystem(code *Code, self Value, cmd string, args Arguments) Value {
	if code == nil {
		return rt.System.Call(model.Impl{Sel: model.Minus(cmd)}, self, cmd, args)
	}
	if code.Name.Sel == model.Minus("dealloc") {
		rt.deallocAbove(code.Name.Class, self)
		return nil
	}
	return rt.System.Call(code.Name, self, cmd, args)
}
