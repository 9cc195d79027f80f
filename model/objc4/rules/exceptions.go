package rules

import "github.com/objcspec/objcspec/model"

// Catches reports whether a @catch of a class takes an exception: it does if
// that is the class of the exception, or an ancestor. The first that does wins.
func Catches(caught, thrown *Class) bool { return thrown.IsSubclassOf(caught) }

// syncLock is the recursive lock of @synchronized.
type syncLock struct {
	holder Thread
	depth  int
}

// SyncEnter takes an object's lock. On nil it does nothing.
func (rt *Runtime) SyncEnter(o Value) {
	if o == nil {
		return
	}
	current := rt.host.CurrentThread()
	if held := rt.syncLocks[o]; held.depth > 0 && held.holder != current {
		rt.host.Wait(model.Event{Kind: model.WaitForLock, Name: held.holder.Name()}, func() bool { return rt.syncLocks[o].depth == 0 })
	}
	put(&rt.syncLocks, o, syncLock{current, rt.syncLocks[o].depth + 1})
}

// SyncExit reports whether the thread held the lock.
func (rt *Runtime) SyncExit(o Value) bool {
	held := rt.syncLocks[o]
	if held.depth == 0 || held.holder != rt.host.CurrentThread() {
		return o == nil
	}
	held.depth--
	rt.syncLocks[o] = held
	return true
}
