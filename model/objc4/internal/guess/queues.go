package guess

// These are about queues, locks and time.
var (
	UnknownQueue   = row("unknown-queue", "A queue that is not known is a serial one in the background.")
	UnknownSignals = row("unknown-code-signals", "Unknown code that was handed a block or an object signals the semaphore, group or condition that nobody else does.")
	UnknownMutex   = row("unknown-mutex", "A mutex whose kind is not known is recursive.")
	RepeatsForEver = row("repeats-for-ever", "Work that has put itself off, or slept, 64 times does nothing new after that.")
)
