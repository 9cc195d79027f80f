package eval

import "github.com/objcspec/objcspec/model"

// systemVariable is the value of a variable that no file defines.
func (rt *Machine) systemVariable(name string) Value { return &Unknown{} }

// inspect comes before each call of the runtime that reads or changes an entry. The class may be nil.
func (rt *Machine) inspect(c *Class, sel string) *Class { return c }

// callSystem runs a method of the system. The code is nil if no list shows it.
func (rt *Machine) callSystem(code *Code, self Value, cmd string, args Arguments) Value {
	if code == nil {
		return rt.System.Call(self, cmd, args)
	}
	result := rt.System.Call(self, code.Name.Sel.Name, args)
	if code.Name.Sel == model.Minus("dealloc") {
		rt.deallocAbove(code.Name.Class, self)
	}
	return result
}
