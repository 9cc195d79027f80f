package eval

import (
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
