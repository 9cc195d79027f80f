package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// Locks and conditions rest on their manual pages and Apple's documents. Each is known by its address or its object.

// lockKind says what happens when the holder takes a lock again.
type lockKind uint8

const (
	unknownLock lockKind = iota
	plainLock            // it waits for ever
	recursiveLock
	unfairLock // it traps
)

type lock struct {
	kind   lockKind
	holder *eval.Thread
	depth  int
	// signals counts those of a condition.
	signals    int
	resumption int
}

// These stand for the constants of pthread.h.
const (
	plainMutex, recursiveMutex = text("PTHREAD_MUTEX_INITIALIZER"), text("PTHREAD_RECURSIVE_MUTEX_INITIALIZER")
	recursiveMutexType         = number(2)
)

func init() {
	for name, kind := range map[string]lockKind{"os_unfair_lock_lock": unfairLock, "OSSpinLockLock": plainLock, "pthread_mutex_lock": unknownLock} {
		defineOnLock(name, kind, func(p *process, l *lock, _ arguments) value { p.lock(l); return number(0) })
	}
	for _, name := range []string{"os_unfair_lock_unlock", "OSSpinLockUnlock", "pthread_mutex_unlock"} {
		defineOnLock(name, unknownLock, func(p *process, l *lock, _ arguments) value { l.unlock(); p.rt.Yield(); return number(0) })
	}
	for name, kind := range map[string]lockKind{"os_unfair_lock_trylock": unfairLock, "OSSpinLockTry": plainLock} {
		defineOnLock(name, kind, func(p *process, l *lock, _ arguments) value { return eval.Boolean(p.tryLock(l)) })
	}
	defineOnLock("pthread_mutex_trylock", unknownLock, func(p *process, l *lock, _ arguments) value {
		const busy = number(16)
		if !p.tryLock(l) {
			return busy
		}
		return number(0)
	})
	// A mutex's attributes are kept as a lock of that kind.
	defineOnLock("pthread_mutexattr_init", plainLock, func(_ *process, l *lock, _ arguments) value { l.kind = plainLock; return number(0) })
	defineOnLock("pthread_mutexattr_settype", unknownLock, func(_ *process, l *lock, a arguments) value {
		if l.kind = unknownLock; a.At(1) == recursiveMutexType {
			l.kind = recursiveLock
		}
		return number(0)
	})
	defineOnLock("pthread_mutex_init", plainLock, func(p *process, l *lock, a arguments) value {
		if *l = (lock{kind: plainLock, resumption: l.resumption}); !eval.IsNull(a.At(1)) {
			l.kind = p.lockAt(a.At(1), unknownLock).kind
		}
		return number(0)
	})
	defineOnLock("pthread_cond_signal", unknownLock, signal)
	defineOnLock("pthread_cond_broadcast", unknownLock, signal)
	defineOnLock("pthread_cond_wait", unknownLock, func(p *process, l *lock, a arguments) value {
		p.waitForCondition(l, p.lockAt(a.At(1), unknownLock), eval.Never)
		return number(0)
	})
	defineOnLock("pthread_cond_timedwait", unknownLock, func(p *process, l *lock, a arguments) value {
		const timedOut = number(60)
		if !p.waitForCondition(l, p.lockAt(a.At(1), unknownLock), eval.Eventually) {
			return timedOut
		}
		return number(0)
	})

	for class, kind := range map[string]lockKind{"NSLock": plainLock, "NSRecursiveLock": recursiveLock, "NSCondition": plainLock} {
		rows := map[string]lockCall{
			"lock":   func(p *process, l *lock, _ arguments) value { p.lock(l); return nil },
			"unlock": func(p *process, l *lock, _ arguments) value { l.unlock(); p.rt.Yield(); return nil },
		}
		if class == "NSCondition" {
			rows["signal"], rows["broadcast"] = signal, signal
			rows["wait"] = func(p *process, l *lock, _ arguments) value { p.waitForCondition(l, l, eval.Never); return nil }
			rows["waitUntilDate:"] = func(p *process, l *lock, _ arguments) value {
				return eval.Boolean(p.waitForCondition(l, l, eval.Eventually))
			}
		} else {
			rows["tryLock"] = func(p *process, l *lock, _ arguments) value { return eval.Boolean(p.tryLock(l)) }
		}
		for sel, do := range rows {
			defineInstanceMethods(class, rowsOf{sel: func(p *process, self value, a arguments) value { return do(p, p.lockAt(self, kind), a) }})
		}
	}
}

type lockCall func(p *process, l *lock, a arguments) value

func defineOnLock(name string, kind lockKind, do lockCall) {
	functions.Define(map[string]function{name: gives(func(p *process, a arguments) value {
		if _, isPointer := a.At(0).(*variable); !isPointer {
			return p.rt.CallUnknown(name, nil, a)
		}
		return do(p, p.lockAt(a.At(0), kind), a)
	})})
}

// lockAt makes the lock at its first use.
func (p *process) lockAt(address value, kind lockKind) *lock {
	l := p.locks[address]
	if l == nil {
		l = &lock{kind: kind}
		put(&p.locks, address, l)
	}
	if v, isPointer := address.(*variable); isPointer && v.Value == plainMutex {
		l.kind = plainLock
	} else if isPointer && v.Value == recursiveMutex {
		l.kind = recursiveLock
	}
	if l.resumption != p.rt.Resumptions {
		l.holder, l.depth, l.resumption = nil, 0, p.rt.Resumptions
	}
	return l
}

func (p *process) tryLock(l *lock) bool {
	rt := p.rt
	rt.Yield()
	if l.holder == rt.Current && l.kind == unknownLock {
		rt.LogGuess(guess.UnknownMutex, "a mutex")
	} else if l.holder != nil && (l.holder != rt.Current || l.kind != recursiveLock) {
		return false
	}
	l.holder = rt.Current
	l.depth++
	return true
}

func (p *process) lock(l *lock) {
	if p.tryLock(l) {
		return
	}
	rt := p.rt
	if l.holder == rt.Current && l.kind == unfairLock {
		rt.Die(model.Event{Kind: model.Crash, Name: "trying to recursively lock an os_unfair_lock"})
	}
	rt.Wait(model.Event{Kind: model.WaitForLock, Name: l.holder.Name()}, func() bool { return l.holder == nil })
	l.holder, l.depth = rt.Current, 1
}

func (l *lock) unlock() {
	if l.depth = max(l.depth-1, 0); l.depth == 0 {
		l.holder = nil
	}
}

// signal wakes all that wait, as a wait may always end without a cause.
func signal(_ *process, condition *lock, _ arguments) value {
	condition.signals++
	return number(0)
}

func (p *process) waitForCondition(condition, mutex *lock, deadline eval.Time) (signalled bool) {
	before := condition.signals
	mutex.unlock()
	signalled = p.awaitSignal(model.WaitForSemaphore, func() bool { return condition.signals != before }, deadline)
	p.lock(mutex)
	return signalled
}
