package shims

import (
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// These are libdispatch's calls on queues, after its headers. Sources, I/O and
// blocks that can be cancelled are not modelled, and so are unknown calls.
func init() {
	// In each of these the work follows the queue. A name that ends in _f takes a context and a function in place of a block.
	for name, submit := range map[string]func(p *process, q *queue, run func()){
		"dispatch_async":                  func(p *process, q *queue, run func()) { p.async(q, false, run) },
		"dispatch_barrier_async":          func(p *process, q *queue, run func()) { p.async(q, true, run) },
		"dispatch_sync":                   func(p *process, q *queue, run func()) { p.sync(q, false, run) },
		"dispatch_barrier_sync":           func(p *process, q *queue, run func()) { p.sync(q, true, run) },
		"dispatch_async_and_wait":         func(p *process, q *queue, run func()) { p.sync(q, false, run) },
		"dispatch_barrier_async_and_wait": func(p *process, q *queue, run func()) { p.sync(q, true, run) },
	} {
		defineWithWork(name, 1, func(p *process, a arguments, run func()) { submit(p, p.queueOf(a.At(0)), run) })
	}
	defineWithWork("dispatch_after", 2, func(p *process, a arguments, run func()) { p.after(deadlineOf(a.At(0)), p.queueOf(a.At(1)), run) })

	create := gives(func(p *process, a arguments) value {
		return p.newQueue(&queue{label: a.At(0), serial: !isConcurrent(a.At(1)), target: p.targetOf(a.At(2))})
	})
	functions.Define(map[string]function{
		"dispatch_once":   known().Does(func(rt *runtime, a arguments) { rt.DispatchOnce(a.At(0), a.At(1), nil) }),
		"dispatch_once_f": known().Does(func(rt *runtime, a arguments) { rt.DispatchOnce(a.At(0), a.At(2), arguments{a.At(1)}) }),

		"dispatch_get_main_queue":              gives(func(p *process, _ arguments) value { return p.mainQueueObject() }),
		"dispatch_get_global_queue":            gives(func(p *process, _ arguments) value { return p.globalQueueObject() }),
		"dispatch_queue_create":                create,
		"dispatch_queue_create_with_target":    create,
		"dispatch_queue_create_with_target$V2": create,

		"dispatch_queue_attr_make_with_qos_class":             gives(func(_ *process, a arguments) value { return a.At(0) }),
		"dispatch_queue_attr_make_with_autorelease_frequency": gives(func(_ *process, a arguments) value { return a.At(0) }),

		"dispatch_set_target_queue":   onQueue("dispatch_set_target_queue", (*process).setTarget),
		"dispatch_suspend":            onQueue("dispatch_suspend", func(p *process, q *queue, _ arguments) value { return p.suspend(q, 1) }),
		"dispatch_resume":             onQueue("dispatch_resume", func(p *process, q *queue, _ arguments) value { return p.suspend(q, -1) }),
		"dispatch_queue_set_specific": onQueue("dispatch_queue_set_specific", setSpecific),
		"dispatch_queue_get_specific": onQueue("dispatch_queue_get_specific", func(_ *process, q *queue, a arguments) value { return q.specifics[a.At(1)] }),
		"dispatch_get_specific":       gives((*process).specific),
		"dispatch_queue_get_label":    gives((*process).label),

		"dispatch_apply":    does((*process).apply),
		"dispatch_time":     gives((*process).dispatchTime),
		"dispatch_walltime": gives(func(p *process, a arguments) value { return p.dispatchTime(arguments{nil, a.At(1)}) }),
	})
}

// defineWithWork defines a function that takes a block as the argument with that index, and its twin.
func defineWithWork(name string, index int, do func(p *process, a arguments, run func())) {
	functions.Define(map[string]function{
		name:        does(func(p *process, a arguments) { do(p, a, p.laterCall(a.At(index))) }),
		name + "_f": does(func(p *process, a arguments) { do(p, a, p.laterCall(a.At(index+1), a.At(index))) }),
	})
}

// laterCall owns a block until it has been called.
func (p *process) laterCall(callee value, args ...value) func() {
	p.rt.Retain(callee)
	return func() {
		p.rt.CallPointer(callee, args)
		p.rt.Release(callee)
	}
}

func onQueue(name string, do func(p *process, q *queue, a arguments) value) function {
	return gives(func(p *process, a arguments) value {
		if q := p.knownQueue(a.At(0)); q != nil {
			return do(p, p.current(q), a)
		}
		return p.rt.CallUnknown(name, nil, a)
	})
}

// isExtern recognizes the address of a variable of the system, which is how machine code names some constants.
func isExtern(v value, name string) bool {
	address, isPointer := v.(*variable)
	return isPointer && address.Name == name
}

const concurrentAttribute = text("DISPATCH_QUEUE_CONCURRENT")

func isConcurrent(attribute value) bool {
	return attribute == concurrentAttribute || isExtern(attribute, "_dispatch_queue_attr_concurrent")
}

func (p *process) newQueue(q *queue) value {
	class := "OS_dispatch_queue_concurrent"
	switch {
	case q.thread != nil:
		class = "OS_dispatch_queue_main"
	case q.global:
		class = "OS_dispatch_queue_global"
	case q.serial:
		class = "OS_dispatch_queue_serial"
	}
	return p.newLastingObject(class, q)
}

func (p *process) mainQueueObject() value {
	return p.singleton("main queue", func() value { return p.newQueue(p.runLoopOf(p.rt.MainThread())) })
}

// globalQueueObject stands for the global queues of every priority, as priority promises no order.
func (p *process) globalQueueObject() value {
	return p.singleton("global queue", func() value { return p.newQueue(&queue{global: true, label: &unknown{}}) })
}

func (p *process) knownQueue(v value) *queue {
	if isExtern(v, "_dispatch_main_q") {
		v = p.mainQueueObject()
	}
	q, _ := payloadOf[*queue](v)
	return q
}

// queueOf also makes do with nil, which the audit leaves in an object that it did not initialize.
func (p *process) queueOf(v value) *queue {
	if q := p.knownQueue(v); q != nil {
		return q
	}
	p.rt.LogGuess(guess.UnknownQueue, "a queue")
	if p.unknownQueues[v] == nil || eval.IsNull(v) {
		put(&p.unknownQueues, v, &queue{serial: true, label: &unknown{}})
	}
	return p.unknownQueues[v]
}

func (p *process) targetOf(v value) *queue {
	if q := p.knownQueue(v); q != nil && !q.global {
		return q
	}
	return nil
}

func (p *process) setTarget(q *queue, a arguments) value {
	target := p.targetOf(a.At(1))
	for above := target; above != nil; above = above.target {
		if above == q {
			p.rt.Crash()
		}
	}
	if !q.global && q.thread == nil {
		q.target = target
	}
	return nil
}

func (p *process) suspend(q *queue, by int) value {
	if !q.global && q.thread == nil {
		q.suspended = max(q.suspended+by, 0)
		p.advance(q)
		p.startWorkers()
	}
	return nil
}

func setSpecific(_ *process, q *queue, a arguments) value {
	put(&q.specifics, a.At(1), a.At(2))
	return nil
}

// currentQueue is the main queue for the main thread outside any task.
func (p *process) currentQueue() *queue {
	if q := p.thread().queue; q != nil {
		return q
	}
	return p.runLoopOf(p.rt.Current)
}

func (p *process) specific(a arguments) value {
	for q := p.currentQueue(); q != nil; q = q.target {
		if v := q.specifics[a.At(0)]; v != nil {
			return v
		}
	}
	return nil
}

func (p *process) label(a arguments) value {
	q := p.knownQueue(a.At(0))
	if eval.IsNull(a.At(0)) {
		q = p.currentQueue()
	}
	switch {
	case q == nil:
		return p.rt.CallUnknown("dispatch_queue_get_label", nil, a)
	case q.label == nil:
		return text("")
	}
	return q.label
}

// apply runs the rounds in order on the calling thread, which is one of the ways that libdispatch may.
func (p *process) apply(a arguments) {
	rounds, known := eval.NumberOf(a.At(0))
	q := p.knownQueue(a.At(1))
	if !known {
		p.rt.CallUnknown("dispatch_apply", nil, a)
		return
	}
	if q == nil {
		q = p.knownQueue(p.globalQueueObject())
	}
	p.sync(q, false, func() {
		for i := range rounds {
			p.rt.CallPointer(a.At(2), arguments{i})
		}
	})
}

// A dispatch_time_t is the clock's reading plus one, but for these two.
const timeNow, timeForever = number(0), number(-1)

func (p *process) dispatchTime(a arguments) value {
	base, baseKnown := eval.NumberOf(a.At(0))
	delta, deltaKnown := durationOf(a.At(1), 1)
	switch {
	case base == timeForever:
		return base
	case !baseKnown || !deltaKnown:
		return &unknown{}
	case base == timeNow:
		base = number(p.rt.Now) + 1
	}
	return max(base+number(delta), 1)
}

func deadlineOf(v value) eval.Time {
	switch when, known := eval.NumberOf(v); {
	case !known:
		return eval.Eventually
	case when < 0:
		return eval.Never
	default:
		return eval.Time(when - 1)
	}
}

// deadlineAfter reads a number of units, each of so many nanoseconds.
func (p *process) deadlineAfter(v value, unit float64) eval.Time {
	if d, known := durationOf(v, unit); known {
		return p.rt.Now + d
	}
	return eval.Eventually
}

// durationOf cuts a time to what the clock can add many times over.
func durationOf(v value, unit float64) (d eval.Time, known bool) {
	const longest = 1e15
	n, known := eval.NumericOf(v)
	return eval.Time(max(min((n.Float+float64(n.Int))*unit, longest), -longest)), known
}
