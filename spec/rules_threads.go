package spec

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// initializingElsewhere reports whether another thread was in the class's +initialize at a line.
func (c *Class) initializingElsewhere(at *Call) bool {
	return c.Initialized != nil && c.Initialized.Encloses(at) && c.Initialized.Thread != at.Thread && at.launch.showsReturns()
}

// hasThreads counts those of queues too.
func (l *Launch) hasThreads() bool { return len(l.Program.Threads) > 0 || len(l.threads) > 1 }

// showsReturns reports whether the trace tells when a call ended, as other threads see it.
func (l *Launch) showsReturns() bool { return len(l.Program.Threads) > 0 }

var threadsWaitForInitialize = Invariant[*Launch]{
	Rule{
		Name:         "threads-wait-for-initialize",
		Sentence:     "No other thread's message to a class begins before that class's +initialize has ended.",
		Precondition: "A thread messages a class while another runs its +initialize.",
		Standing:     Documented,
		Source:       initializeReference + "; " + inObjc4("objc-initialize.mm", "initializeNonMetaClass"),
		Needs:        feature.Threads,
	},
	func(l *Launch, v *Verdict) {
		for _, wait := range l.waits {
			v.Exercised = v.Exercised || wait.Kind == model.WaitForInitialize
		}
		for _, call := range l.Calls {
			if call.Thread != "" && call.start != nil && call.start.initializingElsewhere(call) {
				v.Expect(false, "%v began while another thread was in %v", call, call.start.Initialized)
			}
		}
	},
}

var waitsLastUntilDone = Invariant[*Launch]{
	Rule{
		Name: "waits-last-until-done",
		Sentence: "A thread that meets another's unfinished +initialize (a superclass's too), dispatch_once, dlopen or run of +loads, " +
			"or waits for its end, goes on only when that is over.",
		Precondition: "A thread meets such work on another thread.",
		Standing:     Observed,
		Source: inObjc4("objc-initialize.mm", "lockAndFinishInitializing") + "; " + inRuntime("load_images") + "; " +
			inDyld("DyldAPIs.cpp", "dlopen_from") + "; " + onceManual,
		Needs: feature.Threads,
	},
	func(l *Launch, v *Verdict) {
		if !l.showsReturns() {
			return
		}
		for _, wait := range l.waits {
			if work := wait.awaitedWork(); work != nil && wait.resumes != nil {
				v.Expect(work.End <= wait.resumes.Line, "after %q, the thread went on to %v while %v was unfinished", wait.Call, wait.resumes, work)
			}
		}
		for _, call := range l.Calls {
			busy := func(c *Class) bool { return c.initializingElsewhere(call) }
			if class := call.searched(); class != nil && class.Above(busy) != nil {
				v.Expect(false, "%v began while another thread was in %v", call, class.Above(busy).Initialized)
			}
		}
		l.expectLocksHeld(v)
	},
}

// awaitedWork is a call that is part of what a wait is for, or nil if none shows.
func (c *wait) awaitedWork() *Call {
	if c.Kind == model.WaitForInitialize && c.Receiver != nil {
		return c.Receiver.Initialized
	}
	if c.Kind == model.WaitForExit {
		return c.launch.threads[c.Name].outermost
	}
	for open := c.awaited; open != nil; open = open.Caller {
		starts := open.Kind == model.ConstructorCall || open.ByRuntime && open.Cmd == model.Load.Name
		switch {
		case c.Kind == model.WaitForLoad && starts && open.Kind == model.Call,
			c.Kind == model.WaitForDlopen && starts && open.Caller != nil:
			return open
		case c.Kind == model.WaitForOnce && c.Caller != nil && open.Impl == c.Caller.Impl:
			return nil
		case c.Kind == model.WaitForOnce && c.Caller != nil && open.Caller != nil && open.Caller.Impl == c.Caller.Impl && !c.Caller.unread:
			return open
		}
	}
	return nil
}

// expectLocksHeld demands that +loads exclude each other, and dlopens too.
func (l *Launch) expectLocksHeld(v *Verdict) {
	expectOneThreadAtATime(v, l.Loads, func(*Call) bool { return true })
	expectOneThreadAtATime(v, l.Startups, func(c *Call) bool { return c.Caller != nil })
	for _, call := range l.Startups {
		img := call.Method.Image
		if call.Caller != nil && !img.AtLaunch && img.openedBy != nil && img.openedBy.Thread != call.Thread {
			v.Expect(call.End <= img.openedBy.End, "the dlopen in %v returned before another thread had finished %v", img.openedBy, call)
		}
	}
}

// expectOneThreadAtATime takes calls that are made under one lock.
func expectOneThreadAtATime(v *Verdict, calls []*Call, keep func(*Call) bool) {
	var outermost *Call
	for _, call := range calls {
		switch {
		case !keep(call):
		case outermost == nil || !outermost.Encloses(call):
			outermost = call
		case outermost.Thread != call.Thread:
			v.Expect(false, "%v began while another thread was in %v", call, outermost)
		}
	}
}

var threadsWaitOnlyForCause = Invariant[*Launch]{
	Rule{
		Name:         "threads-wait-only-for-cause",
		Sentence:     "A thread waits for nothing else, and never for itself; so unrelated classes can be initialized at the same time.",
		Precondition: "A thread waits, in a program that is not free-form, or two threads are in a +initialize at once.",
		Standing:     Observed,
		Source:       inObjc4("objc-initialize.mm", "lockClass") + ", which has a lock for each class",
		Needs:        feature.Threads,
	},
	func(l *Launch, v *Verdict) {
		for i := 1; i < len(l.Initializes); i++ {
			v.Exercised = v.Exercised || l.Initializes[i-1].Receiver.initializingElsewhere(l.Initializes[i])
		}
		for _, wait := range l.waits {
			if wait.isForItself() {
				v.Expect(false, "the thread had to %q, which is itself", wait.Call)
			} else if !l.FreeForm && !wait.inUnread() {
				v.Expect(l.mayWait(wait), "nothing gave the thread cause to %q", wait.Call)
			}
		}
	},
}

// isForItself is true of a wait for one of the runtime's own locks, which are all recursive.
func (c *wait) isForItself() bool {
	isRuntimes := c.Kind == model.WaitForInitialize || c.Kind == model.WaitForLoad || c.Kind == model.WaitForDlopen
	return isRuntimes && cmp.Or(c.Name, model.MainThread) == cmp.Or(c.Thread, model.MainThread)
}

// mayBeLoading reports whether the awaited thread may hold the lock on +loads, or dlopen's.
func (c *wait) mayBeLoading() bool {
	for open := c.awaited; open != nil; open = open.Caller {
		if open.opens {
			return true
		}
	}
	return c.Name == model.MainThread && c.Line < c.launch.mainLine
}

func (l *Launch) mayWait(wait *wait) bool {
	in := wait.Caller
	switch wait.Kind {
	case model.WaitForInitialize:
		class := wait.Receiver
		return class != nil && !l.unprompted(wait.Call) && (class.Initialized == nil || class.Initialized.Thread == wait.Name)
	case model.WaitForOnce:
		return in != nil && in.hasOnce && wait.awaited.isInside(in.Impl)
	case model.WaitForExit:
		return in != nil && in.joins
	}
	return (in == nil && wait.Kind == model.WaitForLoad || in != nil && in.opens) && wait.mayBeLoading()
}

// isInside reports whether c or one of its callers runs an implementation.
func (c *Call) isInside(impl model.Impl) bool {
	for c != nil && (c.Kind != model.Call || c.Impl != impl) {
		c = c.Caller
	}
	return c != nil
}
