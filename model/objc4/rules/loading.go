package rules

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/arena"
)

// loader holds the +load methods that are yet to be called.
type loader struct {
	loadableClasses    []Loadable
	loadableCategories []Loadable
	loading            bool

	dlopenLock, loadMethodLock recursiveLock
}

// Loadable is a +load in a queue. It keeps the implementation that it had when it was queued.
type Loadable struct {
	Class *Class
	Imp   Imp

	// The rest is only for the log: the entry of the +load, the definition whose
	// place in compile order brought it here, and the start of that one's image.
	Entry  *Method
	Listed *Definition
	Start  Step
}

// Dlopen takes dyld's lock even for an image that turns out to be missing. Other
// threads can use the new classes as soon as they are mapped.
func (rt *Runtime) Dlopen(img *Image) {
	rt.withLock(&rt.dlopenLock, model.WaitForDlopen, func() {
		if img.Missing {
			return
		}
		rt.mapImages(img)
		rt.host.Yield()
		rt.startImages(img)
	})
}

// startImages starts an image, and then those that were reached only by upward
// links. dyld does that twice, and leaves what is farther away mapped but not started.
func (rt *Runtime) startImages(top *Image) {
	const upwardRounds = 2
	round := []*Image{top}
	for range 1 + upwardRounds {
		var dangling []*Image
		for _, img := range round {
			rt.startImage(img, &dangling)
		}
		round = dangling
	}
}

// startImage happens once for an image: its links, its +loads, its constructors.
func (rt *Runtime) startImage(img *Image, later *[]*Image) {
	if img.started {
		return
	}
	img.started = true
	for _, link := range img.Links {
		if slices.Contains(img.Upward, link) {
			*later = append(*later, link)
		} else {
			rt.startImage(link, later)
		}
	}
	rt.loadImage(img)
	rt.callConstructors(img)
}

func (rt *Runtime) loadImage(img *Image) {
	start := rt.host.LogStart(img)
	if !img.hasLoadMethods {
		return
	}
	rt.withLock(&rt.loadMethodLock, model.WaitForLoad, func() {
		rt.prepareLoadMethods(img, start)
		rt.callLoadMethods()
	})
}

// prepareLoadMethods queues classes and categories apart, each in compile order.
// Only a definition with +load is listed in its image.
func (rt *Runtime) prepareLoadMethods(img *Image, start Step) {
	for i := range img.Definitions {
		switch def := &img.Definitions[i]; {
		case def.NonLazy:
			rt.scheduleClassLoad(def.Class, def, start)
		case def.Class == nil || def.load == nil:
		case def.IsCategory:
			rt.loadableCategories = arena.Append(rt.loadableCategories, Loadable{def.Class, def.load.Imp, def.load, def, start})
		default:
			rt.scheduleClassLoad(def.Class, def, start)
		}
	}
}

// scheduleClassLoad queues a class once, after its superclasses.
func (rt *Runtime) scheduleClassLoad(c *Class, listed *Definition, start Step) {
	if c == nil || c.scheduled {
		return
	}
	rt.scheduleClassLoad(c.Superclass, listed, start)
	if c.load != nil {
		rt.loadableClasses = arena.Append(rt.loadableClasses, Loadable{c, c.load.Imp, c.load, listed, start})
	}
	c.scheduled = true
}

// callLoadMethods is not re-entered: the outermost call empties both queues,
// and turns to the categories only when no class is waiting. One pool serves them all.
func (rt *Runtime) callLoadMethods() {
	if rt.loading {
		return
	}
	rt.loading = true
	pool := rt.host.Pool()
	token := pool.Push()
	for rt.loadableClasses != nil || rt.loadableCategories != nil {
		for rt.loadableClasses != nil {
			rt.callLoads(&rt.loadableClasses)
		}
		rt.callLoads(&rt.loadableCategories)
	}
	rt.PopPool(pool, token)
	rt.loading = false
}

// callLoads calls what is queued at this moment. It goes by address and sends
// no message, so nothing is inherited, overridden or initialized.
func (rt *Runtime) callLoads(queue *[]Loadable) {
	detached := *queue
	*queue = nil
	for _, l := range detached {
		step := rt.host.LogLoad(l)
		rt.host.Call(l.Imp, l.Class, model.Load.Name, nil)
		rt.host.LogEnd(step, nil)
	}
}

func (rt *Runtime) callConstructors(img *Image) {
	for _, function := range img.Constructors {
		rt.host.CallConstructor(function)
	}
}

// LoadTrampolines is how the first imp_implementationWithBlock begins. It is a dlopen, and so can wait for another.
func (rt *Runtime) LoadTrampolines() {
	if !rt.hasTrampolines {
		rt.withLock(&rt.dlopenLock, model.WaitForDlopen, func() { rt.hasTrampolines = true })
	}
}

// AbandonLoading forgets the +loads and locks of threads that have died, for a
// host that goes on after the end of its program.
func (rt *Runtime) AbandonLoading() { rt.loader, rt.syncLocks = loader{}, nil }
