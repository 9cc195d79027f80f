package spec

import (
	"sync"

	"github.com/objcspec/objcspec/model"
)

// stores holds the values that a launch points to.
type stores struct {
	classStore    arena[Class]
	methodStore   arena[Method]
	selectorStore arena[selector]
	slotStore     arena[slot]
	sendStore     arena[Send]
	swizzleStore  arena[swizzle]
	changeStore   arena[change]
	implStore     arena[model.Impl]
}

// arena hands out values from a few large allocations.
type arena[T any] []T

func (a *arena[T]) add(value T) *T {
	if len(*a) == cap(*a) {
		*a = make([]T, 0, min(2*len(*a)+8, 1024))
	}
	*a = append(*a, value)
	return &(*a)[len(*a)-1]
}

var released = sync.Pool{New: func() any { return new(Launch).emptied() }}

// Release lets a later [Index] use l's memory, which halves the cost of a small
// case. It is optional. Neither l nor anything in it may be used afterwards.
func (l *Launch) Release() {
	const worthKeeping = 1000
	if len(l.lines)+len(l.Classes)+len(l.Methods) < worthKeeping {
		released.Put(l.emptied())
	}
}

func (l *Launch) emptied() *Launch {
	l.mentions.Reset()
	*l = Launch{
		Classes: l.Classes[:0], Methods: l.Methods[:0], Calls: l.Calls[:0], Sends: l.Sends[:0],
		Loads: l.Loads[:0], Initializes: l.Initializes[:0], Startups: l.Startups[:0],
		lines: l.lines[:0], lookups: l.lookups[:0], changes: l.changes[:0], waits: l.waits[:0], hookedCalls: l.hookedCalls[:0],
		threads: cleared(l.threads), survey: survey{mentions: l.mentions, inOneBody: l.inOneBody}, reading: reading{locals: l.locals[:0], onceRanIn: cleared(l.onceRanIn)},
		declarations: declarations{
			images: l.images[:0], imageName: cleared(l.imageName), classes: cleared(l.classes),
			constructors: cleared(l.constructors), olderVersions: cleared(l.olderVersions),
			selectors: cleared(l.selectors), slots: cleared(l.slots), functions: cleared(l.functions),
		},
		stores: stores{
			l.classStore[:0], l.methodStore[:0], l.selectorStore[:0], l.slotStore[:0], l.sendStore[:0], l.swizzleStore[:0], l.changeStore[:0], l.implStore[:0],
		},
	}
	return l
}

func cleared[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	clear(m)
	return m
}

// zeroed gives n zero values, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}
