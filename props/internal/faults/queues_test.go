package faults

import "github.com/objcspec/objcspec/gen"

var queues = gen.Options{With: gen.Queues}

var queueFaults = []fault{{
	name: "queue-is-a-stack", what: "A queue runs its newest block first.",
	caughtBy: by("serial-queue-keeps-order"), options: queues,
	patches: []patch{{"t.queue.waiting = append(t.queue.waiting, t)", "t.queue.waiting = append([]*task{t}, t.queue.waiting...)"}},
}, {
	name: "main-queue-runs-at-once", what: "dispatch_async to the main queue runs the block before it returns.",
	caughtBy: by("async-does-not-wait"), options: queues,
	patches: []patch{before("p.submit(p.newTask(q, barrier, run))", "if q.thread == p.rt.Current { run(); return }")},
}, {
	name: "semaphore-forgets-signals", what: "A semaphore counts no higher than one.",
	caughtBy: by("waits-end-when-signalled"), options: queues,
	patches: []patch{{"s.count = max(s.count-1, 0)", "s.count = 0"}},
}, {
	name: "sync-is-recursive", what: "dispatch_sync to the queue that is running calls the block.",
	caughtBy: by("sync-to-own-queue-dies"), options: queues,
	patches: []patch{after("if p.current(q).owner() == rt.Current {", "if run(); true { return }")},
}, {
	name: "loading-thread-is-not-main", what: "The thread that calls the +loads is not yet the main thread.",
	caughtBy: by("load-runs-on-the-main-thread"), options: queues,
	patches: []patch{field("Runtime", "InLoad bool"), after("rt.loading = true", "rt.InLoad = true"), after("rt.loading = false", "rt.InLoad = false"),
		{"eval.Boolean(p.rt.Current == p.rt.MainThread())", "eval.Boolean(p.rt.Current == p.rt.MainThread() && !p.rt.InLoad)"}},
}, {
	name: "synchronized-does-not-wait", what: "A thread enters @synchronized while another holds the lock.",
	caughtBy: by("synchronized-excludes-other-threads"), options: queues,
	patches: []patch{{"held.depth > 0 && held.holder != current", "held.depth > 0 && held.holder == nil"}},
}}
