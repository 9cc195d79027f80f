package eval

import (
	"cmp"
	"math"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// scheduler runs one thread at a time. All but the main thread are coroutines. They
// change over only at certain moments, as the program's Schedule and Switches say.
type scheduler struct {
	Current *Thread
	// threads are in the order of starting, and inTurn from the current one on.
	threads, inTurn []*Thread
	// Choose picks one of several threads that could go on.
	Choose func(at Moment, ready []*Thread) int
	// used counts the numbers that were taken for each kind of moment.
	used   [2]int
	exited bool
	// workers counts the threads that the system has started.
	workers int
	// Now is the clock. Code takes no time: the clock moves only when every thread waits.
	Now    Time
	timers []timer
	// Resumptions counts the calls of RunMore. What a thread held before one is free after it.
	Resumptions int
	// MayBeCalledBack says that unknown code has a block, a function or an object of the program.
	MayBeCalledBack bool
}

// Moment is a kind of moment at which threads can change over.
type Moment uint8

// The kinds of moment.
const (
	AfterLine Moment = iota
	Silently
)

// Time is in nanoseconds since the launch.
type Time int64

// These deadlines come after every time that the clock can show, in this order.
const (
	// Eventually is a time that is not known.
	Eventually Time = math.MaxInt64 - 3 + iota
	// WhenIdle comes when nothing else can happen.
	WhenIdle
	// WhenStuck comes only if the main thread would otherwise wait for ever.
	WhenStuck
	Never
)

type timer struct {
	at   Time
	fire func()
}

// Yield implements [rules.Host].
func (rt *Machine) Yield() { rt.Preempt(Silently) }

// runThreads runs until every thread has ended, or none can go on.
func (rt *Machine) runThreads(onMain func()) {
	defer catchExit(&rt.exited)
	defer rt.stopThreads()
	rt.Current, rt.exited, rt.timers = rt.newMainThread(), false, nil
	rt.threads = append(rt.threads[:0], rt.Current)
	rt.step()
	onMain()
	rt.Current.ended = true
	if !rt.IsAlone() && rt.chooseThread(AfterLine) {
		rt.runOthers()
	}
}

// IsAlone reports whether there is no other thread, and no timer that could start one.
func (rt *Machine) IsAlone() bool { return len(rt.threads) == 1 && len(rt.timers) == 0 }

// runOthers is how the main thread gives way. It resumes the other threads,
// until its own turn comes again or all have ended.
func (rt *Machine) runOthers() {
	for rt.Current != rt.MainThread() {
		running := rt.Current
		running.resume()
		if rt.exited {
			panic(exit{})
		}
		if running.ended && !rt.chooseThread(AfterLine) {
			return
		}
	}
}

// Preempt lets another thread go on.
func (rt *Machine) Preempt(at Moment) {
	running := rt.Current
	if len(rt.threads) == 1 && running.until == nil {
		return
	}
	if !rt.chooseThread(at) {
		rt.Exit()
	}
	if running == rt.MainThread() {
		rt.runOthers()
	} else if rt.Current != running && !running.yield(struct{}{}) {
		panic(exit{})
	}
}

// chooseThread reports whether the process goes on.
func (rt *Machine) chooseThread(at Moment) bool {
	previous := rt.Current
	ready := rt.readyThreads()
	for len(ready) == 0 && rt.passTime() {
		ready = rt.readyThreads()
	}
	if len(ready) == 0 {
		rt.dieIfDeadlocked()
		return false
	}
	rt.Current = ready[0]
	if len(ready) > 1 {
		rt.Current = ready[rt.Choose(at, ready)]
	}
	if previous.ended && previous.isWorker {
		rt.threads = slices.DeleteFunc(rt.threads, func(t *Thread) bool { return t == previous })
	}
	return true
}

// alive lists the threads that have not ended, from the current one on.
func (rt *Machine) alive() []*Thread {
	first := slices.Index(rt.threads, rt.Current)
	rt.inTurn = append(append(rt.inTurn[:0], rt.threads[first:]...), rt.threads[:first]...)
	return slices.DeleteFunc(rt.inTurn, func(t *Thread) bool { return t.ended })
}

func (rt *Machine) readyThreads() []*Thread {
	return slices.DeleteFunc(rt.alive(), func(t *Thread) bool { return t.until != nil && t.deadline > rt.Now && !t.until() })
}

// passTime fires the next timer, or ends the wait with the next deadline. It reports whether there was one.
func (rt *Machine) passTime() bool {
	var first *Thread
	if waiting := rt.alive(); len(waiting) > 0 {
		first = slices.MinFunc(waiting, func(a, b *Thread) int { return cmp.Compare(a.deadline, b.deadline) })
	}
	switch {
	case len(rt.timers) > 0 && !rt.MainThread().ended && rt.timers[0].at <= first.deadline:
		next := rt.timers[0]
		rt.timers = rt.timers[1:]
		rt.advanceClock(next.at)
		next.fire()
	case first != nil && (first.deadline < WhenStuck || first.deadline == WhenStuck && !rt.MainThread().ended):
		rt.advanceClock(first.deadline)
		first.deadline = rt.Now
	default:
		return false
	}
	return true
}

func (rt *Machine) advanceClock(to Time) {
	if to < Eventually {
		rt.Now = max(rt.Now, to)
	}
}

// dieIfDeadlocked lets the process end if main has, and a thread only waits for work.
func (rt *Machine) dieIfDeadlocked() {
	waiting := rt.alive()
	if len(waiting) == 0 || rt.MainThread().ended && slices.ContainsFunc(waiting, func(t *Thread) bool { return t.idle }) {
		return
	}
	rt.Current = waiting[0]
	rt.Die(model.Event{Kind: model.Deadlock})
}

func (rt *Machine) followSchedule(at Moment, ready []*Thread) int {
	numbers := rt.Program.Schedule
	if at == Silently {
		numbers = rt.Program.Switches
	}
	if rt.used[at] >= len(numbers) {
		return 0
	}
	rt.used[at]++
	return numbers[rt.used[at]-1] % len(ready)
}

// Wait prints why the current thread blocks, and lets others run until it can go on.
func (rt *Machine) Wait(why model.Event, until func() bool) {
	if rt.Resumptions > 0 && rt.threadNamed(why.Name) == nil {
		return // The thread that it would wait for was stopped with the last run.
	}
	t := rt.Current
	t.until, t.deadline = until, Never
	rt.Print(why)
	t.until = nil
}

// Await is [Machine.Wait] for something that need never happen, such as a signal. It ends at the
// deadline, and reports whether the thing happened. If why is zero, it prints nothing.
func (rt *Machine) Await(why model.Event, until func() bool, deadline Time) bool {
	t := rt.Current
	t.until, t.deadline, t.idle = until, deadline, true
	if why.Kind.Waits() {
		rt.Print(why)
	} else {
		rt.Preempt(Silently)
	}
	t.until, t.idle = nil, false
	return until()
}

// At sets a timer. It fires outside any thread, so fire may start one, but neither print nor wait.
func (rt *Machine) At(when Time, fire func()) {
	after, _ := slices.BinarySearchFunc(rt.timers, when, func(t timer, when Time) int { return cmp.Or(cmp.Compare(t.at, when), -1) })
	rt.Spend(len(rt.timers) - after)
	rt.timers = slices.Insert(rt.timers, after, timer{when, fire})
}
