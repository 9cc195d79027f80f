package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// References are counted at stores and at the end of a scope. A value that an
// expression makes is a temporary, which lives to the end of its statement. So
// code written in Go takes and gives values without owning them, and calls
// Retain on what it stores. Manual counting is converted at its edges, in manual.go.

// hold is what a variable does for the object in it.
type hold uint8

const (
	// holdsForever is for a variable whose references are not counted.
	holdsForever hold = iota
	holdsNothing
	holdsStrongly
	holdsWeakly
	holdsInPool
)

// holdFor is the hold of a variable of the file.
func (in *file) holdFor(o model.Ownership) hold { return holdFor(in.memory(), o) }

func holdFor(memory model.Memory, o model.Ownership) hold {
	if memory == model.NeverFreed {
		return holdsForever
	}
	return [...]hold{model.Unowned: holdsNothing, model.Strong: holdsStrongly, model.Weak: holdsWeakly, model.Autoreleasing: holdsInPool}[o]
}

// memory is NeverFreed for code that belongs to no file.
func (in *file) memory() model.Memory {
	if in == nil {
		return model.NeverFreed
	}
	return in.Memory
}

// runningMemory is that of the program's code that is running.
func (rt *Machine) runningMemory() model.Memory {
	if !rt.counting || rt.Current.Site.Code == nil {
		return model.NeverFreed
	}
	return rt.Current.Site.Code.file.memory()
}

// store takes hold of the new value before it lets go of the old.
func (rt *Machine) store(v *Variable, to Value) {
	if !rt.counting {
		v.Value = to
		return
	}
	switch v.hold {
	case holdsForever:
		rt.Keep(to)
	case holdsStrongly:
		if o, ok := to.(*Object); ok && o.ISA.HasCustomRR() {
			rt.LogGuess(guess.ARCRetains, o.ISA.Name)
		}
		rt.Retain(to)
	case holdsWeakly:
		if o, isObject := to.(*Object); !isObject || o.ISA != nil {
			rt.StoreWeak(to)
		}
	case holdsInPool:
		rt.Retain(to)
		rt.Autorelease(to)
	case holdsNothing:
	}
	old := v.Value
	v.Value = to
	if v.hold == holdsStrongly {
		rt.Release(old)
	}
}

// loadWeak keeps what it reads alive for the rest of the statement.
func (rt *Machine) loadWeak(v Value) Value {
	if b, ok := v.(*Block); ok && b.Code.closure.IsDeallocating() {
		return nil
	}
	if o, ok := v.(*Object); ok && o.ISA != nil && !o.IsCounted() {
		rt.LogGuess(guess.ObjectIsKept, o.ISA.Name)
	}
	return rt.holdTemporarily(rules.LoadWeak(v))
}

// countOf is nil for a value that cannot die.
func countOf(v Value) *rules.Count {
	switch v := v.(type) {
	case *Object:
		if v.IsCounted() {
			return &v.Count
		}
	case *Block:
		if v.Code.closure.IsCounted() {
			return &v.Code.closure
		}
	}
	return nil
}

// Retain is objc_retain, for any value.
func (rt *Machine) Retain(v Value) {
	if _, isBlock := v.(*Block); isBlock {
		retainSilently(v)
	} else if _, isClass := v.(*Class); isClass && rt.runningMemory() != model.NeverFreed || countOf(v) != nil {
		rt.Runtime.Retain(v)
	}
}

// Release is objc_release, for any value.
func (rt *Machine) Release(v Value) {
	if o, ok := v.(*Object); ok && o.IsCounted() {
		rt.Runtime.Release(o)
	} else {
		rt.releaseSilently(v)
	}
}

// retainSilently and releaseSilently are NSObject's -retain and -release. They
// also serve the references that only the model takes, which no override may see.
func retainSilently(v Value) {
	if b, ok := v.(*Block); ok && b.Code.isOnStack() {
		b.Code.copyToHeap()
	} else if count := countOf(v); count != nil {
		count.Increment()
	}
}

func (rt *Machine) releaseSilently(v Value) {
	switch v := v.(type) {
	case *Object:
		rt.RootRelease(v)
	case *Block:
		if v.Code.closure.Decrement() {
			rt.releaseCaptured(v.Code)
		}
	}
}

// Autorelease hands a reference to the thread's pool.
func (rt *Machine) Autorelease(v Value) {
	if countOf(v) != nil {
		rt.Pool().Autorelease(v)
	}
}

// Pool implements [rules.Host].
func (rt *Machine) Pool() *rules.Pool { return &rt.Current.pool }

// InPool is @autoreleasepool. An exception leaves the pool open.
func (rt *Machine) InPool(body func()) {
	token, mark := rt.Pool().Push(), len(rt.Current.temporaries)
	body()
	rt.releaseTemporaries(mark)
	rt.PopPool(rt.Pool(), token)
}

// Copy implements [rules.Host]. A string that cannot change, and a block, are their own copies.
func (rt *Machine) Copy(v Value) Value {
	if o, ok := v.(*Object); ok && o.ISA != nil {
		return rt.Send(v, "copy")
	}
	return v
}

// Keep makes an object immortal, for it has reached code that may hold on to it.
func (rt *Machine) Keep(v Value) {
	if b, ok := v.(*Block); ok && b.Code.isOnStack() {
		b.Code.copyToHeap()
	}
	count := countOf(v)
	if count == nil || count.IsDeallocating() {
		return
	}
	count.MakeImmortal()
	switch v := v.(type) {
	case *Object:
		if deathShows(v) {
			rt.LogGuess(guess.ObjectIsKept, v.ISA.Name)
		}
	case *Block:
		if slices.ContainsFunc(v.Code.captured, holdsMortal) {
			rt.LogGuess(guess.ObjectIsKept, v.Code.Name.String())
		}
	}
}

// deathShows reports whether an object runs code of the program when it dies, or lets go of something.
func deathShows(o *Object) bool {
	dealloc := CodeOf(o.ISA.GetMethod("dealloc").Implementation())
	return dealloc != nil && dealloc.Kind == model.WrittenImp || slices.ContainsFunc(o.fields, holdsMortal) ||
		o.Payload != nil && slices.ContainsFunc(o.Payload.Held(), func(v Value) bool { return countOf(v) != nil })
}

func holdsMortal(v *Variable) bool { return v.hold == holdsStrongly && countOf(v.Value) != nil }

// escape keeps what a call of unknown code is given. Its receiver is spared by an initializer and by -dealloc.
func (rt *Machine) escape(name string, self Value, args Arguments) {
	rt.noteCallbacks(args)
	if !rt.counting {
		return
	}
	if familyOf(name) != initFamily && name != "dealloc" {
		rt.Keep(self)
	}
	for _, arg := range args {
		rt.Keep(arg)
	}
}

// adoptTemporary hands one reference to the statement that is running.
func (rt *Machine) adoptTemporary(v Value) Value {
	if countOf(v) != nil {
		rt.Current.temporaries = append(rt.Current.temporaries, v)
	}
	return v
}

// holdTemporarily keeps a value alive to the end of the statement that is running.
func (rt *Machine) holdTemporarily(v Value) Value {
	if countOf(v) != nil {
		retainSilently(v)
	}
	return rt.adoptTemporary(v)
}

// own takes a reference to v: that of a temporary of the statement that is running, or else a new one.
func (rt *Machine) own(v Value) {
	t := rt.Current
	if i := slices.Index(t.temporaries[min(t.statement, len(t.temporaries)):], v); i >= 0 && v != nil {
		t.temporaries[t.statement+i] = nil
	} else {
		retainSilently(v)
	}
}

// releaseTemporaries ends those that were made since mark, the newest first.
func (rt *Machine) releaseTemporaries(mark int) {
	for t := rt.Current; len(t.temporaries) > mark; {
		newest := t.temporaries[len(t.temporaries)-1]
		t.temporaries = t.temporaries[:len(t.temporaries)-1]
		rt.releaseSilently(newest)
	}
}

// endExpression ends the temporaries of a full expression. Manual code gets them autoreleased.
func (rt *Machine) endExpression(mark int, f *frame) {
	if t := rt.Current; f.code.file.memory() == model.Manual && len(t.temporaries) > mark {
		for _, v := range t.temporaries[mark:] {
			rt.Autorelease(v)
		}
		t.temporaries = t.temporaries[:mark]
	}
	rt.releaseTemporaries(mark)
}
