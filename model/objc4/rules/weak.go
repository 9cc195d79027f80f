package rules

// StoreWeak is what happens when a weak reference is made. It initializes the
// object's class, and aborts if the object has begun to die.
func (rt *Runtime) StoreWeak(v Value) {
	switch v := v.(type) {
	case *Class:
		rt.Initialize(v.NonMeta)
	case Instance:
		rt.Initialize(v.header().ISA)
		if v.header().IsDeallocating() {
			rt.host.Abort()
		}
	}
}

// LoadWeak gives nil from the moment that death begins, which is before any -dealloc runs.
func LoadWeak(v Value) Value {
	if o, ok := v.(Instance); ok && o.header().IsDeallocating() {
		return nil
	}
	return v
}
