package beliefs

import (
	"fmt"
	"strings"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

var (
	objectGraphs = drawnBy(gen.ObjectGraphs(gen.Options{}, oneClass))
	unwindings   = drawnBy(gen.Unwindings(gen.Options{Messages: 2}, oneClass))
)

// death is what a body of -dealloc logs.
type death struct {
	line                   string
	number, holds, watched int
	// wasWatched means that the weak reference was last set to this object.
	wasWatched bool
}

func deaths(trace model.Trace) (all []death) {
	watched := 0
	for _, line := range trace.Logs() {
		d := death{line: line}
		if _, err := fmt.Sscanf(line, "%d dies, holds %d, watched %d", &d.number, &d.holds, &d.watched); err == nil {
			d.wasWatched = d.number == watched
			all = append(all, d)
		} else if strings.HasSuffix(line, " is watched") {
			watched = d.number
		}
	}
	return all
}

var aboutLives = []Belief{{
	claim("weak-self-works-in-dealloc", "A weak reference reads its object until -dealloc is over.", func(c *props.Case) {
		for _, d := range deaths(c.Trace) {
			if d.wasWatched {
				c.Expect(d.watched == 1, logged(d.line))
			}
		}
	}),
	"It reads nil from the last release on, before any -dealloc begins.", "weak-is-nil-once-dying", objectGraphs,
}, {
	claim("ivars-go-before-dealloc", "ARC has released an object's instance variables by the time that its -dealloc runs.", func(c *props.Case) {
		for _, d := range deaths(c.Trace) {
			c.Expect(d.holds == 0, logged(d.line))
		}
	}),
	"They go after the last body, that of the root class.", "dealloc-sees-a-whole-object", objectGraphs,
}, {
	claim("dealloc-needs-super", "A -dealloc that does not call super keeps the superclass's from running.", func(c *props.Case) {
		for _, d := range deaths(c.Trace) {
			c.Expect(c.Trace.Count(logged(d.line)) == 1, logged(d.line))
		}
	}),
	"Under ARC the compiler adds that call.", "dealloc-runs-subclass-first", objectGraphs,
}, {
	claim("arc-frees-everything", "Under ARC, every object dies once the program can no longer reach it.", func(c *props.Case) {
		died := map[string]bool{}
		for _, d := range deaths(c.Trace) {
			died[fmt.Sprint(d.number, " is made")] = true
		}
		for _, line := range c.Trace.Logs() {
			if strings.HasSuffix(line, " is made") {
				c.Expect(died[line], logged(line))
			}
		}
	}),
	"ARC only counts, so a cycle keeps itself alive.", "last-release-deallocates", objectGraphs,
}}

var aboutUnwinding = []Belief{{
	claim("failed-initialize-is-retried", "A +initialize that throws is sent again at the class's next message.", func(c *props.Case) {
		if threw := c.Trace.Index(logged("throwing")); threw > 0 {
			initialized := model.Receives(c.Trace[threw-1].Class, model.Initialize.Name)
			c.Expect(c.Trace.Count(initialized) > 1, initialized)
		}
	}),
	"It counts as done, and the class stays as the exception left it.", "initialize-that-throws-is-done", unwindings,
}}

var aboutQueues = []Belief{{
	claim("initialize-runs-on-main", "+initialize runs on the main thread, as +load does.", func(c *props.Case) {
		if i := c.Trace.Index(model.Receives("A", model.Initialize.Name)); i >= 0 {
			c.Expect(c.Trace[i].Thread == "", model.Receives("A", model.Initialize.Name))
		}
	}),
	"It runs on whichever thread sends the first message.", "load-runs-on-the-main-thread",
	drawnBy(gen.Dispatches(gen.Options{Messages: 2}, model.App(model.Class("A", model.Root, model.Initialize.Does())))),
}}
