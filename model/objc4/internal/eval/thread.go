package eval

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// Thread is the main thread, one of the program's Threads, or a worker that the system has started.
type Thread struct {
	// name labels the thread's lines. Main's is empty unless the program has Threads.
	name     string
	depth    int
	ended    bool
	isWorker bool
	// until is what a blocked thread waits for, and idle says that it may do so for ever.
	until    func() bool
	deadline Time
	idle     bool

	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool

	Site    site
	nesting int
	stack
	// step is the innermost open step of the log.
	step rules.Step
}

// Name implements [rules.Thread].
func (t *Thread) Name() string { return cmp.Or(t.name, model.MainThread) }

// Depth is the number of open calls that the trace shows.
func (t *Thread) Depth() int { return t.depth }

// Ended reports whether the thread has run to its end.
func (t *Thread) Ended() bool { return t.ended }

// CurrentThread implements [rules.Host].
func (rt *Machine) CurrentThread() rules.Thread { return rt.Current }

// MainThread is the thread that launches the program, and so runs the +loads.
func (rt *Machine) MainThread() *Thread { return rt.threads[0] }

// newMainThread keeps the thread of an earlier run, but nothing that it had open.
func (rt *Machine) newMainThread() *Thread {
	if len(rt.threads) == 0 {
		rt.threads = append(rt.threads, new(Thread))
	}
	main := rt.MainThread()
	*main = Thread{step: model.None}
	if len(rt.Program.Threads) > 0 {
		main.name = model.MainThread
	}
	return main
}

func (rt *Machine) spawn(name string, body func()) *Thread {
	t := &Thread{name: name, step: model.None}
	t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer catchExit(&rt.exited)
		t.yield = yield
		growStack(0)
		body()
		t.ended = true
	})
	rt.threads = append(rt.threads, t)
	return t
}

// growStack makes room while a new stack is empty. Go would otherwise copy it
// several times as it fills, which costs more than the rest of a small run.
//
//go:noinline
func growStack(i int) byte {
	if i == 0 {
		return 0 // The frame is large all the same, and need not be cleared.
	}
	var room [28 << 10]byte
	return room[i]
}

func (rt *Machine) stopThreads() {
	for _, t := range rt.threads[1:] {
		t.stop()
	}
}

// threadMain is the outermost call of a thread, which runs one function after the other.
func (rt *Machine) threadMain(kind model.Kind, parts ...*Code) {
	rt.outermostCall(kind, parts[0], func() {
		for _, code := range parts {
			rt.run(&frame{code: code, args: unknownArguments(len(code.written.Params))})
		}
		if kind == model.MainCall {
			// A main with no place in the text was made of loose statements, which stand for code in an app.
			rt.System.MainEnded(parts[0].written.Pos == model.Pos{} || len(rt.Program.Main) > 0)
		}
	})
}

func (rt *Machine) outermostCall(kind model.Kind, code *Code, body func()) {
	step := rt.logEnter(code, nil, "", nil)
	rt.enter(model.Event{Kind: kind})
	body()
	rt.recordReturn()
	rt.LogEnd(step, nil)
}

func unknownArguments(n int) (args Arguments) {
	for range n {
		args = append(args, &Unknown{})
	}
	return args
}

func (rt *Machine) threadNamed(name string) *Thread {
	if i := slices.IndexFunc(rt.threads, func(t *Thread) bool { return t.Name() == name }); i >= 0 {
		return rt.threads[i]
	}
	return nil
}

func (rt *Machine) startThread(name string) {
	for _, source := range rt.Program.Threads {
		if source.Name == name && rt.threadNamed(name) == nil && rt.Resumptions == 0 {
			code := rt.entryPoint(&rt.mainFile, name, source.Body, model.Pos{})
			rt.spawn(name, func() { rt.threadMain(model.ThreadCall, code) })
			rt.Print(model.Event{Kind: model.ThreadStart, Name: name})
		}
	}
}

func (rt *Machine) joinThread(name string) {
	if t := rt.threadNamed(name); t != nil {
		rt.Join(t)
	}
}

// Join waits for a thread to end.
func (rt *Machine) Join(t *Thread) {
	if !t.ended {
		rt.Wait(model.Event{Kind: model.WaitForExit, Name: t.name}, t.Ended)
	}
}

// StartWorker makes a thread for the system. It prints nothing, and lets no other thread go on.
func (rt *Machine) StartWorker(body func()) *Thread {
	if len(rt.threads) > model.MaxThreads {
		rt.failAtLimit("the threads that run at once are", model.MaxThreads, "start fewer")
	}
	code := &Code{Kind: model.BuiltInImp, Name: model.Impl{Function: rt.newWorkerName()}}
	t := rt.spawn(code.Name.Function, func() { rt.outermostCall(model.ThreadCall, code, body) })
	t.isWorker = true
	return t
}

func (rt *Machine) newWorkerName() string {
	rt.workers++
	name := "worker" + strconv.Itoa(rt.workers)
	if slices.ContainsFunc(rt.Program.Threads, func(t model.Thread) bool { return t.Name == name }) {
		return rt.newWorkerName()
	}
	return name
}
