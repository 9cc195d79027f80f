package eval

import (
	"iter"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// scheduler runs one thread at a time. The threads that main starts are
// coroutines. They change over only at certain moments, as the program's Schedule and Switches say.
type scheduler struct {
	Current *Thread
	// threads are in the order of starting, and inTurn from the current one on.
	threads, inTurn []*Thread
	// Choose picks one of several threads that could go on.
	Choose func(at Moment, ready []*Thread) int
	// used counts the numbers that were taken for each kind of moment.
	used   [2]int
	exited bool
	// alone says that there are no other threads to change over to.
	alone bool
}

// Moment is a kind of moment at which threads can change over.
type Moment uint8

const (
	AfterLine Moment = iota
	Silently
)

type Thread struct {
	name  string
	depth int
	ended bool
	// until is what a blocked thread waits for.
	until  func() bool
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool

	Site    site
	nesting int
	// openGuesses counts the running calls that have made a choice at each place.
	openGuesses map[choice]int
	stack
	// step is the innermost open step of the log.
	step rules.Step
}

// Name implements [rules.Thread].
func (t *Thread) Name() string { return t.name }

// Depth is the number of open calls that the trace shows.
func (t *Thread) Depth() int { return t.depth }

// CurrentThread implements [rules.Host].
func (rt *Machine) CurrentThread() rules.Thread { return rt.Current }

// Yield implements [rules.Host].
func (rt *Machine) Yield() { rt.Preempt(Silently) }

// runThreads runs until every thread has ended, or none can go on.
func (rt *Machine) runThreads(launch func()) {
	defer catchExit(&rt.exited)
	defer rt.stopThreads()
	rt.alone = len(rt.Program.Threads) == 0
	rt.Current = &Thread{step: model.None}
	rt.threads = append(rt.threads, rt.Current)
	if !rt.alone {
		rt.Current.name = model.MainThread
	}
	rt.step()
	launch()
	if !rt.alone && rt.chooseThread(AfterLine) {
		rt.runOthers()
	}
}

// runOthers is how the main thread gives way. It resumes the other threads,
// until its own turn comes again or all have ended.
func (rt *Machine) runOthers() {
	for rt.Current != rt.threads[0] {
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

// chooseThread reports whether any thread is left.
func (rt *Machine) chooseThread(at Moment) bool {
	first := slices.Index(rt.threads, rt.Current)
	rt.inTurn = append(append(rt.inTurn[:0], rt.threads[first:]...), rt.threads[:first]...)
	alive := slices.DeleteFunc(rt.inTurn, func(t *Thread) bool { return t.ended })
	if len(alive) == 0 {
		return false
	}
	rt.Current = alive[0]
	ready := slices.DeleteFunc(alive, func(t *Thread) bool { return t.until != nil && !t.until() })
	if len(ready) == 0 {
		rt.Die(model.Event{Kind: model.Deadlock})
	}
	rt.Current = ready[0]
	if len(ready) > 1 {
		rt.Current = ready[rt.Choose(at, ready)]
	}
	return true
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

func (rt *Machine) spawn(name string, body func()) {
	t := &Thread{name: name, step: model.None}
	t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer catchExit(&rt.exited)
		t.yield = yield
		growStack(0)
		body()
	})
	rt.threads = append(rt.threads, t)
}

// growStack makes room while a new stack is empty. Go would otherwise copy it
// several times as it fills, which costs more than the rest of a small run.
//
//go:noinline
func growStack(i int) byte {
	var room [12 << 10]byte
	return room[i]
}

func (rt *Machine) stopThreads() {
	for _, t := range rt.threads[1:] {
		t.stop()
	}
}

// Preempt lets another thread go on.
func (rt *Machine) Preempt(at Moment) {
	if rt.alone || len(rt.threads) == 1 && rt.Current.until == nil {
		return
	}
	running := rt.Current
	rt.chooseThread(at)
	if running == rt.threads[0] {
		rt.runOthers()
	} else if rt.Current != running && !running.yield(struct{}{}) {
		panic(exit{})
	}
}

// Wait prints why the current thread blocks, and lets others run until it can go on.
func (rt *Machine) Wait(why model.Event, until func() bool) {
	if rt.alone {
		return // The thread that it would wait for has died.
	}
	t := rt.Current
	t.until = until
	rt.Print(why)
	t.until = nil
}

// threadMain is the outermost call of a thread, which runs one function after the other.
func (rt *Machine) threadMain(kind model.Kind, parts ...*Code) {
	step := rt.logEnter(parts[0], nil, "", nil)
	rt.enter(model.Event{Kind: kind})
	for _, code := range parts {
		rt.run(&frame{code: code, args: unknownArguments(len(code.written.Params))})
	}
	rt.recordReturn()
	rt.LogEnd(step, nil)
	rt.Current.ended = true
}

func unknownArguments(n int) (args Arguments) {
	for range n {
		args = append(args, &Unknown{})
	}
	return args
}

func (rt *Machine) startedThread(name string) *Thread {
	if i := slices.IndexFunc(rt.threads, func(t *Thread) bool { return t.name == name }); i >= 0 {
		return rt.threads[i]
	}
	return nil
}

func (rt *Machine) startThread(name string) {
	for _, source := range rt.Program.Threads {
		if source.Name == name && rt.startedThread(name) == nil && !rt.alone {
			code := rt.mainFile.function(model.Function{Name: name, Body: source.Body})
			rt.spawn(name, func() { rt.threadMain(model.ThreadCall, code) })
			rt.Print(model.Event{Kind: model.ThreadStart, Name: name})
		}
	}
}

func (rt *Machine) joinThread(name string) {
	if t := rt.startedThread(name); t != nil && !t.ended {
		rt.Wait(model.Event{Kind: model.WaitForExit, Name: name}, func() bool { return t.ended })
	}
}
