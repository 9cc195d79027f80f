package shims

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// This is how queues run their tasks. It rests on libdispatch's source, and the
// laws of package spec check it against the real library. dispatch.go has the calls.

// queue starts its tasks in order. A barrier runs alone, and on a serial queue each task is one.
type queue struct {
	label value
	// A global queue knows no barriers.
	serial, global bool
	// target, unless nil, is where the tasks run once this queue lets them.
	target *queue
	// thread is set in a run loop, such as the main queue, whose tasks only that thread runs.
	thread    *eval.Thread
	specifics map[value]value
	suspended int
	queueState
}

// queueState is lost when a run is resumed, with the threads that ran the tasks.
type queueState struct {
	resumption int
	waiting    []*task
	running    []*task
	// timers counts the tasks that are due later.
	timers int
}

func (*queue) Held() []value { return nil }

type task struct {
	queue   *queue
	run     func()
	barrier bool
	// cause is the step that made the task, and round the length of the chain of tasks that led to it.
	cause rules.Step
	round int
	// thread is the one that runs it, or for a synchronous task the one that will.
	thread            *eval.Thread
	synchronous, free bool
}

// maxRounds ends polling: a task that puts itself off again, or a thread that sleeps in a loop.
const maxRounds = 64

// These are the numbers of threads that libdispatch makes for concurrent and for serial queues.
const maxWorkers, maxSerialWorkers = 64, 512

// pool has the tasks that may start, and only lack a thread.
type pool struct {
	backlog             []*task
	workers, resumption int
}

// current drops what was left on a queue when the last run ended.
func (p *process) current(q *queue) *queue {
	if q.resumption != p.rt.Resumptions {
		q.queueState = queueState{resumption: p.rt.Resumptions}
	}
	return q
}

// newTask gives nil for work that has put itself off too often.
func (p *process) newTask(q *queue, barrier bool, run func()) *task {
	const taskSize = 256
	p.rt.Spend(taskSize)
	round := p.thread().round + 1
	if round > maxRounds {
		p.rt.LogGuess(guess.RepeatsForEver, "a block that puts itself on a queue")
		return nil
	}
	return &task{queue: p.current(q), run: run, barrier: q.serial || barrier && !q.global, cause: p.rt.OpenStep(), round: round}
}

// async is dispatch_async.
func (p *process) async(q *queue, barrier bool, run func()) {
	p.submit(p.newTask(q, barrier, run))
	p.rt.Yield()
}

// after is dispatch_after.
func (p *process) after(when eval.Time, q *queue, run func()) {
	if t := p.newTask(q, false, run); t != nil && when != eval.Never {
		q.timers++
		p.rt.At(when, func() {
			q.timers--
			p.submit(t)
		})
	}
}

func (p *process) submit(t *task) {
	if t != nil {
		t.queue.waiting = append(t.queue.waiting, t)
		p.advance(t.queue)
		p.startWorkers()
	}
}

// sync is dispatch_sync. The task runs on the calling thread, unless the queue is another thread's.
func (p *process) sync(q *queue, barrier bool, run func()) {
	rt := p.rt
	rt.Yield()
	if p.current(q).owner() == rt.Current {
		rt.Die(model.Event{Kind: model.Crash, Name: "dispatch_sync called on queue already owned by current thread"})
	}
	t := &task{queue: q, run: run, barrier: q.serial || barrier && !q.global, cause: rt.OpenStep(), round: p.thread().round}
	if q.thread != nil {
		done := false
		t.run = func() { run(); done = true }
		p.submit(t)
		rt.Await(model.Event{Kind: model.WaitForQueue, Name: q.thread.Name()}, func() bool { return done || q.isAbandoned(rt) }, eval.Never)
		if !done {
			p.raise("NSDestinationInvalidException", "target thread exited while waiting for the perform")
		}
		return
	}
	t.synchronous, t.thread = true, rt.Current
	if p.submit(t); !t.free {
		p.waitForTurn(t)
	}
	if q.target != nil {
		p.sync(q.target, false, func() { p.runOn(t) })
	} else {
		p.runOn(t)
	}
	p.finish(t)
	p.startWorkers()
	rt.Yield()
}

// waitForTurn names the thread of the task in front, if that has one yet.
func (p *process) waitForTurn(t *task) {
	why, isFree := model.Event{Kind: model.WaitForQueue, Name: "another"}, func() bool { return t.free }
	if ahead := t.queue.running; len(ahead) > 0 && ahead[0].thread != nil {
		why.Name = ahead[0].thread.Name()
		p.rt.Wait(why, isFree)
	} else {
		p.rt.Await(why, isFree, eval.Never)
	}
}

// owner is the thread that has the queue to itself, or nil.
func (q *queue) owner() *eval.Thread {
	if len(q.running) > 0 && q.running[0].barrier && q.thread == nil {
		return q.running[0].thread
	}
	return q.thread
}

// isAbandoned is true of the run loop of a worker that has ended. When main ends, the process does.
func (q *queue) isAbandoned(rt *runtime) bool { return q.thread.Ended() && q.thread != rt.MainThread() }

func (q *queue) mayStartNext() bool {
	return len(q.waiting) > 0 && q.suspended == 0 && (len(q.running) == 0 || !q.running[0].barrier && !q.waiting[0].barrier)
}

func (q *queue) startNext() *task {
	t := q.waiting[0]
	q.waiting, t.free = q.waiting[1:], true
	if !q.global {
		q.running = append(q.running, t)
	}
	return t
}

// advance lets go each task that may start. A run loop takes its own.
func (p *process) advance(q *queue) {
	for q.thread == nil && q.mayStartNext() {
		switch t := q.startNext(); {
		case t.synchronous:
		case q.target != nil:
			passed := *t
			passed.queue, passed.barrier, passed.run = p.current(q.target), q.target.serial, func() { p.runOn(t); p.finish(t) }
			passed.queue.waiting = append(passed.queue.waiting, &passed)
			p.advance(passed.queue)
		default:
			p.pool.backlog = append(p.pool.backlog, t)
		}
	}
}

func (p *process) finish(t *task) {
	q := t.queue
	if i := slices.Index(q.running, t); i >= 0 {
		// Tasks mostly end in order, so the gap is closed from the front.
		copy(q.running[1:], q.running[:i])
		q.running = q.running[1:]
	}
	p.advance(q)
}

func (p *process) startWorkers() {
	for len(p.pool.backlog) > 0 && (p.pool.workers < maxWorkers || p.pool.backlog[0].queue.serial && p.pool.workers < maxSerialWorkers) {
		t := p.takeFromBacklog()
		p.pool.workers++
		t.thread = p.rt.StartWorker(func() { p.work(t) })
	}
}

func (p *process) takeFromBacklog() (t *task) {
	if len(p.pool.backlog) > 0 {
		t, p.pool.backlog = p.pool.backlog[0], p.pool.backlog[1:]
	}
	return t
}

// work is the life of a worker: it goes on for as long as a task lacks a thread.
func (p *process) work(t *task) {
	for t != nil {
		p.runDeferred(t)
		if t = p.takeFromBacklog(); t != nil {
			t.thread = p.rt.Current
			p.startWorkers()
			p.rt.Yield()
		}
	}
	p.pool.workers--
	delete(p.threads, p.rt.Current)
}

func (p *process) runDeferred(t *task) {
	p.rt.RunDeferred(t.cause, func() { p.rt.InPool(func() { p.runOn(t) }) })
	p.finish(t)
}

// runOn runs a task on the current thread, with its queue as the current one.
func (p *process) runOn(t *task) {
	state := p.thread()
	outer, round := state.queue, state.round
	t.thread, state.queue, state.round = p.rt.Current, t.queue, t.round
	p.rt.NoThrow(t.run)
	state.queue, state.round = outer, round
}
