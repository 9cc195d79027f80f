package model

// These are names that the stand-ins for the system put into a trace or a log.
const (
	// DeferredWork is the Name of the [StepCall] below which a queue, a timer or a new thread
	// runs what it was given. That step's Cause is the call or the message that gave it.
	DeferredWork = "deferred work"
	// KVOPrefix begins the name of the subclass into which KVO moves an observed object.
	KVOPrefix = "NSKVONotifying_"
	// KVOSetter is the function that stands for each setter in that subclass. It reads _cmd.
	KVOSetter = "_NSSetObjectValueAndNotify"
)
