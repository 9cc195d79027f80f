package rules

import (
	"maps"

	"github.com/objcspec/objcspec/model"
)

// The method cache is not modelled, as it changes no answer. But it also
// remembers failures, and so decides how often a resolver is asked.

// failure is a lookup that found nothing.
type failure struct {
	class *Class
	sel   string
}

// lookUpTryCache asks no resolver about a failure that the cache remembers. A
// cache drops all that it holds when it grows, so only its newest entry is sure to be there.
func (rt *Runtime) lookUpTryCache(c *Class, sel string) *Method {
	if len(rt.failures) > 0 && rt.failures[failure{c, sel}] && rt.host.CacheRemembers(c, sel, c.lastCached == sel) {
		return c.GetMethod(sel)
	}
	return rt.lookUpOrResolve(c, sel)
}

// fillCache remembers nothing until the class is initialized.
func (rt *Runtime) fillCache(c *Class, sel string, found *Method) {
	switch {
	case !c.NonMeta.initialized:
	case found == nil:
		c.lastCached = sel
		put(&rt.failures, failure{c, sel}, true)
	case found.cachedBy != c:
		c.lastCached, found.cachedBy = sel, c
	}
}

// flushCaches follows each change to the methods of a class, and reaches its
// subclasses. A call that is given no class flushes them all.
func (rt *Runtime) flushCaches(c *Class) {
	if len(rt.failures) > 0 {
		maps.DeleteFunc(rt.failures, func(f failure, _ bool) bool { return c == nil || f.class.IsSubclassOf(c) })
	}
}

// lookUpOrResolve asks the class's resolver when it finds nothing, and then
// looks again whatever the answer. Being a message, the question initializes the class.
func (rt *Runtime) lookUpOrResolve(c *Class, sel string) *Method {
	m := c.GetMethod(sel)
	if m == nil {
		rt.resolveMethod(c, sel)
		m = c.GetMethod(sel)
	}
	rt.fillCache(c, sel, m)
	return m
}

// resolveMethod has a second try for a class method: the metaclass is asked as
// if it were a class, which only NSObject's resolver can answer.
func (rt *Runtime) resolveMethod(c *Class, sel string) {
	if c.Side == model.ClassSide {
		rt.askResolver(c.NonMeta, "resolveClassMethod:", sel)
		if c.GetMethod(sel).Implementation() != nil {
			return
		}
	}
	rt.askResolver(c, "resolveInstanceMethod:", sel)
}

func (rt *Runtime) askResolver(c *Class, resolver, sel string) {
	if c.ISA.GetMethod(resolver).Implementation() != nil {
		rt.Send(c.ISA, c, resolver, []Value{Selector(sel)})
	}
}
