package rules

// These are the runtime's calls that read and change method lists. Each does
// nothing when its class, selector or method is null.

// GetInstanceMethod may return a superclass's entry. Only a search that fails
// initializes the class, because it goes on to message the class's resolver.
// Unlike the calls below, it never believes the cache.
func (rt *Runtime) GetInstanceMethod(c *Class, sel string) *Method {
	if c == nil || sel == "" {
		return nil
	}
	if m := rt.search(c, sel, (*Runtime).lookUpOrResolve); m != nil {
		return m
	}
	return rt.host.MissingMethod(c, sel)
}

// search tells the log of a lookup.
func (rt *Runtime) search(c *Class, sel string, lookUp func(*Runtime, *Class, string) *Method) *Method {
	step := rt.host.LogLookup(c, sel, false)
	m := lookUp(rt, c, sel)
	rt.host.LogFound(step, m)
	rt.host.LogEnd(step, nil)
	return m
}

// GetMethodImplementation always initializes the class, and gives
// _objc_msgForward in place of null.
func (rt *Runtime) GetMethodImplementation(c *Class, sel string, msgForward Imp) Imp {
	if c == nil || sel == "" {
		return nil
	}
	rt.Initialize(c.NonMeta)
	m := rt.search(c, sel, (*Runtime).lookUpTryCache)
	if m == nil {
		m = rt.host.MissingMethod(c, sel)
	}
	if imp := m.Implementation(); imp != nil {
		return imp
	}
	return msgForward
}

// RespondsToSelector counts a method that holds _objc_msgForward, but not one that holds null.
func (rt *Runtime) RespondsToSelector(c *Class, sel string) bool {
	return c != nil && sel != "" && rt.search(c, sel, (*Runtime).lookUpTryCache).Implementation() != nil
}

// SetImplementation returns the old implementation. It refuses a null one.
func (rt *Runtime) SetImplementation(m *Method, imp Imp) (old Imp) {
	if m == nil || imp == nil {
		return nil
	}
	old, m.Imp = m.Imp, imp
	rt.host.LogChange(m, old, false)
	noticeCustomRR(m)
	rt.flushCaches(nil)
	return old
}

// ExchangeImplementations of a null implementation is unspecified, and usually crashes.
func (rt *Runtime) ExchangeImplementations(a, b *Method) {
	if a == nil || b == nil {
		return
	}
	if a.Imp == nil || b.Imp == nil {
		rt.host.Crash()
	}
	a.Imp, b.Imp = b.Imp, a.Imp
	rt.host.LogChange(a, b.Imp, false)
	rt.host.LogChange(b, a.Imp, false)
	noticeCustomRR(a)
	noticeCustomRR(b)
	rt.flushCaches(nil)
}

// AddMethod leaves an entry of the class itself alone, and asks no resolver. As
// objc4 tells failure by that entry's implementation, a null one passes for success.
func (rt *Runtime) AddMethod(c *Class, sel string, imp Imp) bool {
	if c == nil || sel == "" {
		return false
	}
	if own := rt.OwnMethod(c, sel); own != nil {
		return own.Imp == nil
	}
	rt.addEntry(c, sel, imp)
	return true
}

// ReplaceMethod sets the class's own front entry, or adds one and returns null.
func (rt *Runtime) ReplaceMethod(c *Class, sel string, imp Imp) Imp {
	if c == nil || sel == "" {
		return nil
	}
	if own := rt.OwnMethod(c, sel); own != nil {
		return rt.SetImplementation(own, imp)
	}
	rt.addEntry(c, sel, imp)
	return nil
}

// OwnMethod searches the class alone.
func (rt *Runtime) OwnMethod(c *Class, sel string) *Method {
	step := rt.host.LogLookup(c, sel, true)
	own := c.GetMethodNoSuper(sel)
	rt.host.LogFound(step, own)
	rt.host.LogEnd(step, nil)
	return own
}

func (rt *Runtime) addEntry(c *Class, sel string, imp Imp) {
	inherited := c.Superclass.GetMethod(sel).Implementation()
	rt.host.LogChange(c.Prepend(sel, imp), inherited, true)
	rt.flushCaches(c)
}
