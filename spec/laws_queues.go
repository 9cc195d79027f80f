package spec

import "github.com/objcspec/objcspec/model/feature"

// Each of these holds on every schedule. A probe runs under what is left of the program's.

var serialQueueKeepsOrder = probeLaw(feature.Queues, Rule{
	Name:     "serial-queue-keeps-order",
	Sentence: "A serial queue runs its blocks one at a time, once each, in the order of submission; dispatch_sync returns when its own has run.",
	Standing: Documented,
	Source:   inDispatch("dispatch/queue.h", "dispatch_queue_create", "dispatch_sync"),
})

var asyncDoesNotWait = probeLaw(feature.Queues, Rule{
	Name:     "async-does-not-wait",
	Sentence: "dispatch_async returns without waiting for its block, and a block on the main queue waits until the main thread is idle.",
	Standing: Documented,
	Source:   inDispatch("dispatch/queue.h", "dispatch_async", "dispatch_get_main_queue"),
})

var waitsEndWhenSignalled = probeLaw(feature.Queues, Rule{
	Name:     "waits-end-when-signalled",
	Sentence: "A semaphore lets as many waits pass as it has had signals. A group ends a wait, and notifies, only when all that entered it have left.",
	Standing: Documented,
	Source:   inDispatch("dispatch/semaphore.h", "dispatch_semaphore_wait") + "; " + inDispatch("dispatch/group.h", "dispatch_group_wait", "dispatch_group_notify"),
})

var syncToOwnQueueDies = probeLaw(feature.Queues, Rule{
	Name:     "sync-to-own-queue-dies",
	Sentence: "dispatch_sync to a serial queue that the thread is running, as the main thread always is the main queue, ends the program.",
	Standing: Observed,
	Source:   inDispatch("src/queue.c", "__DISPATCH_WAIT_FOR_QUEUE__"),
})

var loadRunsOnTheMainThread = probeLaw(feature.Queues, Rule{
	Name:     "load-runs-on-the-main-thread",
	Sentence: "At launch +load runs on the main thread, and +initialize runs on whichever thread sends the first message.",
	Standing: Observed,
	Source:   inRuntime("load_images") + "; " + inObjc4("objc-initialize.mm", "initializeNonMetaClass"),
})

var synchronizedExcludesOtherThreads = probeLaw(feature.Queues, Rule{
	Name:     "synchronized-excludes-other-threads",
	Sentence: "A thread waits at @synchronized while another holds the lock of the same object.",
	Standing: Observed,
	Source:   inObjc4("objc-sync.mm", "objc_sync_enter"),
})
