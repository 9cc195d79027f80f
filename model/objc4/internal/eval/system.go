package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// System is all that lies beneath the program besides the runtime: libSystem,
// Foundation and UIKit. Package shims stands in for it. Each process has its own.
type System interface {
	// Function, Class and Method give what the system has of that name, or nil.
	Function(name string) *Code
	Class(name string) *Class
	Method(c *Class, sel string) *Code
	// Attach gives a class the methods that a definition of the System image declares.
	Attach(c *Class, def Definition)
	// Created is told of each new instance of a system class.
	Created(o *Object)

	// These are asked about a method that no list has: whether the system answers
	// the message, what a lookup finds, and what class_respondsToSelector says.
	Answers(start *Class, self Value, sel string) bool
	Lookup(c *Class, sel string) *Method
	Responds(c *Class, sel string) Value

	// Call runs a method of the system whose code is not known.
	Call(self Value, sel string, args Arguments) Value
	// Forward handles a message that nobody answers.
	Forward(self Value, sel string, args Arguments) Value

	// Collection is an array or dictionary literal, and Elements what a for-in loop meets.
	Collection(kind model.CollectionKind, elements []Value) Value
	Elements(collection Value) (elements []Value, known bool)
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
