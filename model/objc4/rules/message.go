package rules

// Send is objc_msgSend to a receiver that is not nil. It initializes the class
// where the search starts, and only then looks.
func (rt *Runtime) Send(start *Class, self Value, sel string, args []Value) Value {
	step := rt.host.LogMessage(start, self, sel, args)
	rt.Initialize(start.nonMetaFor(self))
	m := rt.lookUpTryCache(start, sel)
	rt.host.LogFound(step, m)
	var result Value
	if m != nil {
		result = rt.host.Call(m.Imp, self, sel, args)
	} else {
		result = rt.host.Forward(start, self, sel, args)
	}
	rt.host.LogEnd(step, result)
	return result
}

// SendSuper starts above the class or metaclass in which the running method was
// written, whatever class the receiver has. So that is not the one it initializes.
func (rt *Runtime) SendSuper(writtenIn *Class, self Value, sel string, args []Value) Value {
	start := writtenIn.Superclass
	if start == nil {
		rt.host.Crash()
	}
	return rt.Send(start, self, sel, args)
}

// nonMetaFor prefers the receiver, since a duplicated class shares its metaclass with the original.
func (c *Class) nonMetaFor(receiver Value) *Class {
	if class, ok := receiver.(*Class); ok && class.ISA == c && class == class.NonMeta {
		return class
	}
	return c.NonMeta
}
