package rules

import "github.com/objcspec/objcspec/model/isa"

// Count is a reference count. Package isa does the counting, as the isa word
// holds it. The zero Count is that of an immortal object.
type Count struct{ word *isa.Object }

// NewCount gives a count of one.
func NewCount() Count {
	const anyClass = 8
	word, _ := isa.Alloc(isa.ARM64, anyClass, false)
	return Count{word}
}

// IsCounted is false of an immortal object.
func (c Count) IsCounted() bool { return c.word != nil }

// IsDeallocating is true from the last release on.
func (c Count) IsDeallocating() bool { return c.word != nil && c.word.Fate != isa.Alive }

// References is rootRetainCount, for a counted object.
func (c Count) References() uint64 { return c.word.RetainCount() }

// Increment cannot save an object that has begun to die.
func (c Count) Increment() { c.change(isa.Retain) }

// Decrement reports whether that was the last reference. So it is only once.
func (c Count) Decrement() (last bool) { return c.change(isa.Release) && c.IsDeallocating() }

func (c Count) change(op isa.Op) bool {
	return c.word != nil && !c.IsDeallocating() && c.word.Do(isa.Step{Op: op, Times: 1}) == nil
}

// MakeImmortal stops the counting, unless death has begun.
func (c *Count) MakeImmortal() {
	if !c.IsDeallocating() {
		c.word = nil
	}
}
