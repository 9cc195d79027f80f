package shims

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// This is the inside of Foundation's collections, and no stand-in by itself.

// collectionKind tells what the entries of a collection mean.
type collectionKind uint8

const (
	arrayKind collectionKind = iota
	setKind
	dictionaryKind
)

// contents has an entry for each element. Only a dictionary's have values.
type contents struct {
	kind    collectionKind
	mutable bool
	entries []*entry
	// buckets finds the entries of a set or a dictionary by hashOf. Those that were
	// removed stay in entries until they are many, and unknown counts the unknown keys.
	buckets          map[value][]*entry
	removed, unknown int
	// These are the options of an NSMapTable or an NSHashTable.
	weakKeys, weakValues, byAddress bool
	// keepsDead says that what is not owned stays after its death.
	keepsDead bool
	// forgotten says that unknown code may have changed the entries.
	forgotten bool
	// changes counts the entries that came or went.
	changes int
	lasting *eval.Lasting
}

type entry struct {
	key, value, hash value
	removed          bool
}

// entrySize is about what an entry takes.
const entrySize = 128

// forgetter is the inside of an object that unknown code can change.
type forgetter interface{ forget() }

func (c *contents) forget() { c.forgotten = c.mutable }

// mayBeShared is true of a mutable collection that unknown code has had, and may have added to.
func (c *contents) mayBeShared() bool { return c.mutable && !c.lasting.Owner.(*object).IsCounted() }

// changesContents goes by the name of a message that the model lacks.
func changesContents(sel string) bool {
	return slices.ContainsFunc([]string{"init", "add", "insert", "append", "remove", "delete", "replace", "set", "sortUsing", "sortWith", "filterUsing", "union", "minus", "intersectSet", "exchange"},
		func(verb string) bool { return strings.HasPrefix(sel, verb) })
}

func lastingContents(name string, owner value) *eval.Lasting {
	return &eval.Lasting{Storage: model.Storage{Kind: model.CollectionStorage, Name: name}, Owner: owner}
}

func (c *contents) Held() (held []value) {
	for _, e := range c.entries {
		if !e.removed {
			held = c.appendHeld(held, e)
		}
	}
	return held
}

func (c *contents) appendHeld(held []value, e *entry) []value {
	if !c.weakKeys {
		held = append(held, e.key)
	}
	if !c.weakValues && e.value != nil {
		held = append(held, e.value)
	}
	return held
}

func (c *contents) isLive(e *entry) bool {
	isDead := c.weakKeys && rules.LoadWeak(e.key) == nil || c.weakValues && rules.LoadWeak(e.value) == nil
	return !e.removed && (c.keepsDead || !isDead)
}

func (p *process) live(c *contents) []*entry {
	p.rt.Spend(len(c.entries))
	return slices.DeleteFunc(slices.Clone(c.entries), func(e *entry) bool { return !c.isLive(e) })
}

func (p *process) count(c *contents) int {
	if (c.weakKeys || c.weakValues) && !c.keepsDead {
		return len(p.live(c))
	}
	return len(c.entries) - c.removed
}

func (p *process) keys(c *contents) []value {
	entries := p.live(c)
	keys := make([]value, len(entries))
	for i, e := range entries {
		keys[i] = e.key
	}
	return keys
}

// contentsOf is nil if the value is no collection, or what it holds is not known.
func (p *process) contentsOf(v value) *contents {
	c, ok := payloadOf[*contents](v)
	if !ok || c.forgotten {
		return nil
	}
	p.rt.LogAccess(model.StepRead, c.lasting, nil)
	return c
}

func (p *process) newEntry(c *contents, key, v value) *entry {
	p.rt.Spend(entrySize)
	p.rt.LogAccess(model.StepWrite, c.lasting, nil)
	c.changes++
	e := &entry{key: key, value: v}
	for _, held := range c.appendHeld(nil, e) {
		p.rt.Retain(held)
	}
	return e
}

// drop lets go of entries that are no longer in the collection.
func (p *process) drop(c *contents, entries ...*entry) {
	p.rt.LogAccess(model.StepWrite, c.lasting, nil)
	c.changes += len(entries)
	for _, e := range entries {
		for _, held := range c.appendHeld(nil, e) {
			p.rt.Release(held)
		}
	}
}

// add appends to an array, and leaves a set's equal element alone. A dictionary gets a new value for its key.
func (p *process) add(c *contents, key, v value) {
	if c.kind == arrayKind {
		c.entries = append(c.entries, p.newEntry(c, key, nil))
		return
	}
	hash := p.hashOf(c, key)
	old, _ := p.findIn(c, key, hash)
	if old != nil && c.kind == setKind {
		return
	} else if old != nil {
		replaced := *old
		old.value = p.newEntry(c, old.key, v).value
		p.drop(c, &replaced)
		return
	}
	e := p.newEntry(c, key, v)
	e.hash, c.entries = hash, append(c.entries, e)
	put(&c.buckets, hash, append(c.buckets[hash], e))
	if eval.IsUnknown(key) {
		c.unknown++
	}
}

// remove is for a set or a dictionary. An unknown key may be any, so it leaves the rest unknown.
func (p *process) remove(c *contents, key value) {
	e, sure := p.find(c, key)
	if e == nil {
		c.forgotten = !sure
		return
	}
	e.removed, c.buckets[e.hash] = true, slices.DeleteFunc(c.buckets[e.hash], func(other *entry) bool { return other == e })
	if eval.IsUnknown(e.key) {
		c.unknown--
	}
	if c.removed++; 2*c.removed > len(c.entries) {
		c.entries, c.removed = slices.DeleteFunc(c.entries, func(e *entry) bool { return e.removed }), 0
	}
	p.drop(c, e)
}

func (p *process) removeAll(c *contents) {
	entries := slices.DeleteFunc(c.entries, func(e *entry) bool { return e.removed })
	c.entries, c.buckets, c.removed, c.unknown = nil, nil, 0, 0
	p.drop(c, entries...)
}

// find gives the entry with an equal key. If there is none, sure says that no unknown value could be it.
func (p *process) find(c *contents, key value) (found *entry, sure bool) {
	return p.findIn(c, key, p.hashOf(c, key))
}

func (p *process) findIn(c *contents, key, hash value) (found *entry, sure bool) {
	bucket := c.buckets[hash]
	i, sure := p.indexAmong(c, bucket, key)
	if i >= 0 {
		return bucket[i], true
	}
	return nil, sure && c.unknown == 0 && (!eval.IsUnknown(key) || len(c.entries) == c.removed)
}

// indexAmong searches from the front.
func (p *process) indexAmong(c *contents, entries []*entry, key value) (index int, sure bool) {
	p.rt.Spend(len(entries))
	sure = true
	for i, e := range entries {
		if e == nil || !c.isLive(e) {
			continue
		}
		equal := eval.Boolean(e.key == key)
		if !c.byAddress {
			equal = p.isEqual(key, e.key)
		}
		if isYes(equal) {
			return i, true
		}
		sure = sure && !eval.IsUnknown(equal)
	}
	return -1, sure
}

// hashOf is the same for equal values. It sends -hash only where the program has its own.
func (p *process) hashOf(c *contents, v value) value {
	if s, isString := stringOf(v); isString && !c.byAddress {
		return text(s)
	}
	o, isObject := v.(*object)
	if !isObject || o.ISA == nil || c.byAddress {
		return eval.Key(v)
	}
	if inner, isCollection := o.Payload.(*contents); isCollection {
		return number(inner.kind)
	}
	if isWritten(o.ISA, "hash") {
		hash, _ := eval.NumberOf(p.rt.Send(o, "hash"))
		return hash
	}
	return v
}

// isEqual sends -isEqual: only where that can say more than the addresses do.
func (p *process) isEqual(a, b value) value {
	if eval.Key(a) == eval.Key(b) {
		return eval.Boolean(true)
	}
	if eval.IsUnknown(a) || eval.IsUnknown(b) {
		return &unknown{}
	}
	if s, isString := stringOf(a); isString {
		return equalsString(s, b)
	}
	if o, isObject := a.(*object); isObject && o.ISA != nil && (o.Payload != nil || isWritten(o.ISA, "isEqual:")) {
		return p.rt.Send(a, "isEqual:", b)
	}
	return eval.Boolean(false)
}
