package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// exception unwinds Go's stack to the nearest @try. On the way strong locals
// leak and pools stay open, as they do in code that clang compiles.
type exception struct {
	thrown Value
	// uncaught is the line with which the program ends if nothing catches it.
	uncaught model.Event
}

// cleanup is what has to be done on every way out: an unlock, or the function of the cleanup attribute.
type cleanup struct {
	of  *Variable
	run func()
}

// handler is a @try that is open. A barrier lets no exception through.
type handler struct {
	catches    []model.Catch
	hasFinally bool
	isBarrier  bool
	// cleanups is the number of those that were open when it began.
	cleanups int
}

// Abort implements [rules.Host].
func (rt *Machine) Abort() { rt.DieOf(model.Abort) }

// Throw is @throw. If nothing would catch the exception, the program aborts.
func (rt *Machine) Throw(thrown Value) { rt.Raise(thrown, model.Event{Kind: model.Abort}) }

// Raise is Throw with the line that ends the program if nothing catches the exception.
func (rt *Machine) Raise(thrown Value, uncaught model.Event) {
	retainSilently(thrown)
	rt.unwind(exception{thrown, uncaught})
}

// unwind first looks for a handler, and leaves no frame unless there is one. A @finally counts as one.
func (rt *Machine) unwind(e exception) {
	handlers := rt.Current.handlers
	for _, h := range slices.Backward(handlers) {
		if h.isBarrier {
			break
		}
		if h.hasFinally || rt.catchFor(h.catches, e) >= 0 {
			rt.cleanUpTo(handlers[len(handlers)-1].cleanups)
			rt.Current.thrown = &e
			panic(e)
		}
	}
	if rt.Current.Site.Pos.Address != 0 {
		rt.LogGuess(guess.NothingCatches, Describe(e.thrown))
	}
	rt.Die(e.uncaught)
}

// catchFor is the index of the first catch that takes the exception, or -1.
func (rt *Machine) catchFor(catches []model.Catch, e exception) int {
	return slices.IndexFunc(catches, func(c model.Catch) bool {
		if c.Class != "" && IsUnknown(e.thrown) {
			rt.LogGuess(guess.UnknownException, c.Class)
			return true
		}
		return c.Class == "" || rules.Catches(rt.GetClass(c.Class), rt.getClass(e.thrown))
	})
}

func (rt *Machine) cleanUpTo(mark int) {
	for t := rt.Current; len(t.cleanups) > mark; {
		last := t.cleanups[len(t.cleanups)-1]
		t.cleanups = t.cleanups[:len(t.cleanups)-1]
		last.run()
	}
}

// NoThrow runs code that an exception may not leave, as libdispatch runs a block.
func (rt *Machine) NoThrow(body func()) {
	t := rt.Current
	t.handlers = append(t.handlers, handler{isBarrier: true})
	body()
	t.handlers = t.handlers[:len(t.handlers)-1]
}

// try runs the @finally once on every way out. A jump or a throw from there replaces what was under way.
func (rt *Machine) try(s model.Try, f *frame) flow {
	hasFinally := s.Finally != nil
	ended, pending := rt.guarded(handler{catches: s.Catches, hasFinally: hasFinally}, f, func() flow { return rt.execute(s.Body, f) })
	if pending != nil {
		if e, i := *pending, rt.catchFor(s.Catches, *pending); i >= 0 {
			ended, pending = rt.guarded(handler{hasFinally: hasFinally}, f, func() flow { return rt.catch(s.Catches[i], e, f) })
		}
	}
	label := f.label
	if instead := rt.execute(s.Finally, f); instead != normally {
		return instead
	}
	if pending != nil {
		rt.unwind(*pending)
	}
	f.label = label
	return ended
}

func (rt *Machine) catch(c model.Catch, e exception, f *frame) flow {
	scope, outer := len(f.locals), f.caught
	f.caught = &e
	f.locals = append(f.locals, &Variable{Name: c.Name, Value: e.thrown, hold: f.code.file.holdFor(model.Strong)})
	ended := rt.execute(c.Body, f)
	rt.endScope(scope, f)
	f.caught = outer
	return ended
}

// guarded runs a part of a @try. If an exception ends it, the thread is put back as it was at the start.
func (rt *Machine) guarded(h handler, f *frame, part func() flow) (ended flow, thrown *exception) {
	t := rt.Current
	depth, nesting, step, at, before := t.depth, t.nesting, t.step, t.Site, t.stack
	locals, caught := len(f.locals), f.caught
	h.cleanups = len(t.cleanups)
	t.handlers = append(t.handlers, h)
	ended, thrown = t.catchException(part)
	t.handlers = t.handlers[:len(before.handlers)]
	if thrown != nil {
		for t.depth > depth {
			rt.recordReturn()
		}
		t.nesting, t.step, t.Site, t.statement = nesting, step, at, before.statement
		t.temporaries = t.temporaries[:len(before.temporaries)]
		f.locals, f.caught = f.locals[:locals], caught
	}
	return ended, thrown
}

// catchException lets any other panic pass. To recover and renew that in each frame would take quadratic time.
func (t *Thread) catchException(part func() flow) (ended flow, thrown *exception) {
	defer func() {
		if thrown, t.thrown = t.thrown, nil; thrown != nil {
			_ = recover()
		}
	}()
	return part(), nil
}

// throw puts the exception into the pool first, under ARC.
func (rt *Machine) throw(s model.Throw, f *frame) {
	thrown := rt.evaluate(s.Value, f)
	rt.reach(s.Pos)
	if s.Value == nil && f.caught != nil {
		rt.Raise(f.caught.thrown, f.caught.uncaught)
	}
	if f.code.file.memory() == model.ARC {
		rt.Retain(thrown)
		rt.Autorelease(thrown)
	}
	rt.endExpression(rt.Current.statement, f)
	rt.Throw(thrown)
}

// synchronized unlocks on every way out.
func (rt *Machine) synchronized(s model.Synchronized, f *frame) flow {
	lock := orNil(rt.holdTemporarily(rt.evaluate(s.Object, f)))
	rt.reach(s.Pos)
	rt.SyncEnter(lock)
	t := rt.Current
	mark := len(t.cleanups)
	t.cleanups = append(t.cleanups, cleanup{run: func() { rt.SyncExit(lock) }})
	ended := rt.execute(s.Body, f)
	rt.cleanUpTo(mark)
	return ended
}

// orNil turns the number zero into nil, the only null that the rules know.
func orNil(v Value) Value {
	if IsNull(v) {
		return nil
	}
	return v
}

func init() {
	const syncNotOwner = -1
	functions.Define(map[string]Function{
		"objc_exception_throw": Known().Does(func(rt *Machine, a Arguments) { rt.Throw(a.At(0)) }),
		"objc_terminate":       Known().Does(func(rt *Machine, _ Arguments) { rt.Abort() }),
		"objc_sync_enter": Known().Gives(func(rt *Machine, a Arguments) Value {
			rt.SyncEnter(orNil(a.At(0)))
			return Number(0)
		}),
		"objc_sync_exit": Known().Gives(func(rt *Machine, a Arguments) Value {
			if rt.SyncExit(orNil(a.At(0))) {
				return Number(0)
			}
			return Number(syncNotOwner)
		}),
	})
}
