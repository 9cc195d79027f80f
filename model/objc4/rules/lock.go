package rules

import "github.com/objcspec/objcspec/model"

// recursiveLock may be taken again by the thread that holds it.
type recursiveLock struct{ holder Thread }

func (rt *Runtime) withLock(l *recursiveLock, reason model.Kind, body func()) {
	current := rt.host.CurrentThread()
	if l.holder != nil && l.holder != current {
		rt.host.Wait(model.Event{Kind: reason, Name: l.holder.Name()}, func() bool { return l.holder == nil })
	}
	outer := l.holder
	l.holder = current
	body()
	l.holder = outer
	if outer == nil {
		rt.host.Yield()
	}
}
