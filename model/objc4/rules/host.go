package rules

import "github.com/objcspec/objcspec/model"

// Value is whatever a program passes around. The rules look into only those
// that this package declares. Go's nil is Objective-C's.
type Value interface{ IsValue() }

// Selector is the name of a method.
type Selector string

// Imp is an implementation: an address that only the host can call. It may be nil.
type Imp interface {
	Value
	IsImp()
}

// IsValue marks a [Value].
func (Selector) IsValue() {}

// IsValue marks a [Value].
func (*Class) IsValue() {}

// IsValue marks a [Value].
func (*Method) IsValue() {}

// Thread is a thread of the host.
type Thread interface{ Name() string }

// Host is the rest of the process: the program's code, the system's, and the threads.
type Host interface {
	// Call jumps to an implementation. A null one crashes.
	Call(imp Imp, self Value, cmd string, args []Value) Value
	// CallConstructor calls a C function that an image lists.
	CallConstructor(function Imp)
	// Forward handles a message that found no method from the class start upward.
	Forward(start *Class, self Value, sel string, args []Value) Value
	// Attached says that a definition has joined its class.
	Attached(def *Definition)
	// Retain, Release and Copy also know blocks and the system's own values.
	Retain(v Value)
	Release(v Value)
	Copy(v Value) Value
	// Crash ends the process as a bad pointer does, and Abort as _objc_fatal does.
	Crash()
	Abort()

	// CacheRemembers is a choice, as nothing promises that a cache keeps a failed
	// lookup. objc4 has surely kept it if it is the newest entry.
	CacheRemembers(c *Class, sel string, newest bool) bool

	CurrentThread() Thread
	Pool() *Pool
	// Wait blocks the current thread, for the given reason, until a condition holds.
	Wait(why model.Event, until func() bool)
	// Yield lets another thread go on.
	Yield()

	// SystemClass and SystemMethod ask about what the system may have beyond the
	// images' lists. Each gives nil if there is no such thing.
	SystemClass(name string) *Class
	SystemMethod(c *Class, sel string) Imp
	// MissingMethod is the last word on a method that the program looks up in vain.
	MissingMethod(c *Class, sel string) *Method

	Log
}

// Step stands for something that has begun, and is handed back when it ends.
type Step int

// Log is told what the runtime does. No rule depends on it.
type Log interface {
	LogMap(img *Image)
	LogStart(img *Image) Step
	LogLoad(queued Loadable) Step
	LogInitialize(c, used *Class) Step
	LogMessage(start *Class, self Value, sel string, args []Value) Step
	// LogLookup is a search by one of the runtime's functions, of the class alone if own is set.
	LogLookup(start *Class, sel string, own bool) Step
	LogFound(search Step, m *Method)
	LogEnd(step Step, result Value)
	// LogChange tells what an entry held, or for an added one what the class had inherited.
	LogChange(m *Method, old Imp, added bool)
	LogNewClass(c *Class)
	LogSetClass(o Instance, to *Class)
}
