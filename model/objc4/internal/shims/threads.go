package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// NSThread and pthreads rest on Apple's documents. A pthread_t is the thread's NSThread.

// threadState is what the system keeps for a thread.
type threadState struct {
	// queue and round are those of the task that is running.
	queue *queue
	round int
	// timeouts counts the waits that ended at their deadline.
	timeouts     int
	pollsForEver bool
	runLoop      *queue
	hasPort      bool
	object       value
	specifics    map[value]value
}

// threadObject is the inside of an NSThread.
type threadObject struct {
	// thread is nil until it is started.
	thread     *eval.Thread
	body       func()
	dictionary value
}

func (*threadObject) Held() []value { return nil }

func (p *process) thread() *threadState { return p.stateOf(p.rt.Current) }

func (p *process) stateOf(t *eval.Thread) *threadState {
	if p.threads[t] == nil {
		put(&p.threads, t, &threadState{})
	}
	return p.threads[t]
}

func (p *process) objectOf(t *eval.Thread) value {
	state := p.stateOf(t)
	if state.object == nil {
		state.object = p.newLastingObject("NSThread", &threadObject{thread: t})
	}
	return state.object
}

func (p *process) isMainThread() value { return eval.Boolean(p.rt.Current == p.rt.MainThread()) }

func init() {
	sleep := func(unit float64) function {
		return gives(func(p *process, a arguments) value { p.sleep(a.At(0), unit); return number(0) })
	}
	functions.Define(map[string]function{
		"sleep": sleep(1e9), "usleep": sleep(1e3),
		"pthread_self":    gives(func(p *process, _ arguments) value { return p.objectOf(p.rt.Current) }),
		"pthread_main_np": gives(func(p *process, _ arguments) value { return p.isMainThread() }),
		"pthread_equal":   known(0, 1).Gives(func(_ *runtime, a arguments) value { return eval.Boolean(eval.Same(a.At(0), a.At(1))) }),
		"pthread_once":    gives(func(p *process, a arguments) value { p.rt.DispatchOnce(a.At(0), a.At(1), nil); return number(0) }),
		"pthread_create": gives(func(p *process, a arguments) value {
			id, _ := a.At(0).(*variable)
			thread := p.newLastingObject("NSThread", nil)
			p.rt.Write(id, thread)
			p.start(thread, p.laterCall(a.At(2), a.At(3)))
			return number(0)
		}),
		"pthread_key_create": gives(func(p *process, a arguments) value {
			key, _ := a.At(0).(*variable)
			p.threadKeys++
			p.rt.Write(key, p.threadKeys)
			return number(0)
		}),
		"pthread_getspecific": known(0).Gives(func(rt *runtime, a arguments) value { return processOf(rt).thread().specifics[a.At(0)] }),
		"pthread_setspecific": gives(func(p *process, a arguments) value { put(&p.thread().specifics, a.At(0), a.At(1)); return number(0) }),
	})
	defineOn("pthread_join", func(p *process, t *threadObject, a arguments) value {
		if t.thread != nil {
			p.rt.Join(t.thread)
		}
		if result, wanted := a.At(1).(*variable); wanted {
			p.rt.Write(result, &unknown{})
		}
		return number(0)
	})

	defineClassMethods("NSThread", rowsOf{
		"isMainThread":          func(p *process, _ value, _ arguments) value { return p.isMainThread() },
		"currentThread":         func(p *process, _ value, _ arguments) value { return p.objectOf(p.rt.Current) },
		"mainThread":            func(p *process, _ value, _ arguments) value { return p.objectOf(p.rt.MainThread()) },
		"sleepForTimeInterval:": func(p *process, _ value, a arguments) value { p.sleep(a.At(0), 1e9); return nil },
		"detachNewThreadWithBlock:": func(p *process, _ value, a arguments) value {
			return p.start(p.newLastingObject("NSThread", nil), p.laterCall(a.At(0)))
		},
		"detachNewThreadSelector:toTarget:withObject:": func(p *process, _ value, a arguments) value {
			return p.start(p.newLastingObject("NSThread", nil), p.laterMessage(a.At(1), a.At(0), a.At(2)))
		},
	})
	defineInstanceMethods("NSThread", rowsOf{
		"initWithBlock:": func(p *process, self value, a arguments) value {
			insideOf[threadObject](self).body = p.laterCall(a.At(0))
			return self
		},
		"initWithTarget:selector:object:": func(p *process, self value, a arguments) value {
			insideOf[threadObject](self).body = p.laterMessage(a.At(0), a.At(1), a.At(2))
			return self
		},
		"start": func(p *process, self value, _ arguments) value {
			return p.start(self, func() { p.rt.Send(self, "main") })
		},
		"main": func(_ *process, self value, _ arguments) value {
			if t := insideOf[threadObject](self); t.body != nil {
				body := t.body
				t.body = nil
				body()
			}
			return nil
		},
		"isMainThread": func(p *process, self value, _ arguments) value {
			return eval.Boolean(insideOf[threadObject](self).thread == p.rt.MainThread())
		},
		"threadDictionary": func(p *process, self value, _ arguments) value {
			t := insideOf[threadObject](self)
			if t.dictionary == nil {
				t.dictionary = p.rt.Send(p.rt.GetClass("NSMutableDictionary"), "dictionary")
				p.rt.Keep(t.dictionary)
			}
			return t.dictionary
		},
	})
	defineInstanceMethods(model.Root, rowsOf{"performSelectorInBackground:withObject:": func(p *process, self value, a arguments) value {
		return p.start(p.newLastingObject("NSThread", nil), p.laterMessage(self, a.At(0), a.At(1)))
	}})
}

// laterMessage owns a receiver and an argument until the message has been sent.
func (p *process) laterMessage(receiver, sel, argument value) func() {
	p.rt.Retain(receiver)
	p.rt.Retain(argument)
	return func() {
		p.rt.Perform(receiver, sel, arguments{argument})
		p.rt.Release(argument)
		p.rt.Release(receiver)
	}
}

func (p *process) start(object value, body func()) value {
	t := p.newTask(&queue{global: true, label: &unknown{}}, false, body)
	if t == nil {
		return nil
	}
	p.rt.Keep(object)
	thread := p.rt.StartWorker(func() { p.runDeferred(t) })
	insideOf[threadObject](object).thread, p.stateOf(thread).object = thread, object
	p.rt.Yield()
	return nil
}
