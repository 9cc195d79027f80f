// Package arena lets a small run reuse the memory of the one before. A search
// makes millions of runs, and would otherwise spend half its time on their garbage.
package arena

// Size is the number of values that an arena has room for.
const Size = 512

// Arena gives out zero values from its room, and then from the heap. The zero
// Arena has no room until it is first emptied.
type Arena[T any] struct{ used []T }

// Make gives n values.
func (a *Arena[T]) Make(n int) []T {
	from, to := len(a.used), len(a.used)+n
	if to > cap(a.used) || n == 0 {
		return make([]T, n)
	}
	a.used = a.used[:to]
	return a.used[from:to:to]
}

// New gives a copy of v.
func (a *Arena[T]) New(v T) *T {
	p := &a.Make(1)[0]
	*p = v
	return p
}

// Empty takes back all that was given out.
func (a *Arena[T]) Empty() {
	if a.used == nil {
		a.used = make([]T, 0, Size)
	}
	clear(a.used)
	a.used = a.used[:0]
}
