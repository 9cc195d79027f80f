// Package arena lets a small run reuse the memory of the one before. A search
// makes millions of runs, and would otherwise spend half its time on their garbage.
package arena

// Size is the most values that an arena has room for.
const Size = 512

// Arena gives out zero values from its room, and then from the heap. The zero
// Arena has no room until it is first emptied.
type Arena[T any] struct {
	used []T
	// wanted counts the values that were asked for since it was last emptied.
	wanted int
}

// Make gives n values.
func (a *Arena[T]) Make(n int) []T {
	from, to := len(a.used), len(a.used)+n
	a.wanted += n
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

// Empty takes back all that was given out. The room grows only as needed, since the collector scans all of it.
func (a *Arena[T]) Empty() {
	if room := min(a.wanted, Size); room > cap(a.used) {
		a.used = make([]T, 0, room)
	}
	clear(a.used)
	a.used, a.wanted = a.used[:0], 0
}

// Append doubles a full list. The built-in grows a long one by a quarter, and so leaves four times its size as garbage.
func Append[T any](list []T, v T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, max(2*len(list), 4)), list...)
	}
	return append(list, v)
}
