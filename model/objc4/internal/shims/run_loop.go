package shims

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// A run loop is a serial queue that one thread serves when it asks to. That of the main thread
// is the main queue. This rests on Apple's documents. Modes and NSTimer are not modelled.

func (p *process) runLoopOf(t *eval.Thread) *queue {
	state := p.stateOf(t)
	if state.runLoop == nil {
		state.runLoop = &queue{serial: true, thread: t, label: &unknown{}}
		if t == p.rt.MainThread() {
			state.runLoop.label = text("com.apple.main-thread")
		}
	}
	return p.current(state.runLoop)
}

// serve runs the current thread's tasks until the deadline, or for as long as goesOn says.
func (p *process) serve(deadline eval.Time, goesOn func() bool) {
	loop := p.runLoopOf(p.rt.Current)
	for goesOn() && (loop.mayStartNext() || !p.rt.IsAlone() && p.await(noLine, loop.mayStartNext, deadline)) {
		p.runDeferred(loop.startNext())
		p.startWorkers()
		p.rt.Yield()
	}
}

func always() bool { return true }

// serveUntilIdle is the main run loop, up to where only the user could make more happen.
func (p *process) serveUntilIdle() {
	if p.threads != nil {
		p.serve(eval.WhenIdle, always)
	}
}

// run returns on a worker that has nothing to wait for. On the main thread it
// never does, unless the program has statements that stand for what comes later.
func (p *process) run() {
	rt, state, loop := p.rt, p.thread(), p.runLoopOf(p.rt.Current)
	if rt.Current != rt.MainThread() {
		p.serve(eval.Never, func() bool { return state.hasPort || len(loop.waiting)+loop.timers > 0 })
		state.timeouts++
		p.sleep(number(0), 1)
		return
	}
	p.serveUntilIdle()
	if len(rt.Program.Main) == 0 && rt.Resumptions == 0 && len(loop.running) == 0 {
		rt.Exit()
	}
}

// runAWhile is a run up to a date, which the model does not know.
func (p *process) runAWhile(once bool) value {
	rounds := 0
	p.serve(eval.Eventually, func() bool { rounds++; return !once || rounds == 1 })
	return number(1)
}

// delayed is a message that performSelector:withObject:afterDelay: has put off.
type delayed struct {
	receiver, sel, argument value
	cancelled               bool
}

func (p *process) performAfterDelay(self value, a arguments) value {
	message := &delayed{receiver: self, sel: a.At(0), argument: a.At(1)}
	p.rt.Retain(self)
	p.rt.Retain(message.argument)
	put(&p.delayed, self, append(p.delayed[self], message))
	p.after(p.deadlineAfter(a.At(2), 1e9), p.runLoopOf(p.rt.Current), func() {
		if !message.cancelled {
			p.rt.Perform(self, message.sel, arguments{message.argument})
			p.cancel(self, func(m *delayed) bool { return m == message })
		}
	})
	return nil
}

func (p *process) cancel(receiver value, matches func(*delayed) bool) value {
	var cancelled []*delayed
	put(&p.delayed, receiver, slices.DeleteFunc(p.delayed[receiver], func(m *delayed) bool {
		if m.cancelled = matches(m); m.cancelled {
			cancelled = append(cancelled, m)
		}
		return m.cancelled
	}))
	p.rt.Spend(len(p.delayed[receiver]))
	for _, m := range cancelled {
		p.rt.Release(m.argument)
		p.rt.Release(m.receiver)
	}
	return nil
}

// performOn sends the message at once if it is to wait for its own thread.
func (p *process) performOn(t *eval.Thread, self, sel, argument, wait value) value {
	switch send := p.laterMessage(self, sel, argument); {
	case eval.IsNull(wait) || eval.IsUnknown(wait):
		p.async(p.runLoopOf(t), false, send)
	case t == p.rt.Current:
		send()
	default:
		p.sync(p.runLoopOf(t), false, send)
	}
	return nil
}

func init() {
	onMain := func(p *process, self value, a arguments) value {
		return p.performOn(p.rt.MainThread(), self, a.At(0), a.At(1), a.At(2))
	}
	onThread := func(p *process, self value, a arguments) value {
		if t, ok := payloadOf[*threadObject](a.At(1)); ok && t.thread != nil {
			return p.performOn(t.thread, self, a.At(0), a.At(2), a.At(3))
		}
		return p.rt.CallUnknown("performSelector:onThread:withObject:waitUntilDone:", self, a)
	}
	defineInstanceMethods(model.Root, rowsOf{
		"performSelectorOnMainThread:withObject:waitUntilDone:":       onMain,
		"performSelectorOnMainThread:withObject:waitUntilDone:modes:": onMain,
		"performSelector:onThread:withObject:waitUntilDone:":          onThread,
		"performSelector:onThread:withObject:waitUntilDone:modes:":    onThread,
		"performSelector:withObject:afterDelay:":                      (*process).performAfterDelay,
		"performSelector:withObject:afterDelay:inModes:":              (*process).performAfterDelay,
	})
	defineClassMethods(model.Root, rowsOf{
		"cancelPreviousPerformRequestsWithTarget:": func(p *process, _ value, a arguments) value {
			return p.cancel(a.At(0), func(*delayed) bool { return true })
		},
		"cancelPreviousPerformRequestsWithTarget:selector:object:": func(p *process, _ value, a arguments) value {
			return p.cancel(a.At(0), func(m *delayed) bool { return m.sel == a.At(1) && eval.Same(m.argument, a.At(2)) })
		},
	})

	runLoop := func(p *process, _ value, _ arguments) value { return p.sharedInstance("NSRunLoop") }
	defineClassMethods("NSRunLoop", rowsOf{"currentRunLoop": runLoop, "mainRunLoop": runLoop})
	defineInstanceMethods("NSRunLoop", rowsOf{
		"run":                 func(p *process, _ value, _ arguments) value { p.run(); return nil },
		"runUntilDate:":       func(p *process, _ value, _ arguments) value { return p.runAWhile(false) },
		"runMode:beforeDate:": func(p *process, _ value, _ arguments) value { return p.runAWhile(true) },
		"addPort:forMode:":    func(p *process, _ value, _ arguments) value { p.thread().hasPort = true; return nil },
	})
	functions.Define(map[string]function{
		"dispatch_main":      does(func(p *process, _ arguments) { p.run() }),
		"CFRunLoopRun":       does(func(p *process, _ arguments) { p.runAWhile(false) }),
		"CFRunLoopRunInMode": gives(func(p *process, _ arguments) value { p.runAWhile(false); return &unknown{} }),
	})

	defineClassMethods("NSOperationQueue", rowsOf{"mainQueue": func(p *process, _ value, _ arguments) value {
		return p.singleton("main operation queue", func() value { return p.newLastingObject("NSOperationQueue", p.runLoopOf(p.rt.MainThread())) })
	}})
	defineInstanceMethods("NSOperationQueue", rowsOf{
		"addOperationWithBlock:": func(p *process, self value, a arguments) value {
			p.async(p.operationQueue(self), false, p.laterCall(a.At(0)))
			return nil
		},
		"waitUntilAllOperationsAreFinished": func(p *process, self value, _ arguments) value {
			p.sync(p.operationQueue(self), true, func() {})
			return nil
		},
	})
}

func (p *process) operationQueue(v value) *queue {
	q := insideOf[queue](v)
	if o, isObject := v.(*object); isObject && q.thread == nil {
		q.serial, q.label = p.property(o, "MaxConcurrentOperationCount").Value == number(1), &unknown{}
	}
	return q
}
