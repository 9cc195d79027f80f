package shims

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These are the methods with which SDKs walk a table, and keep what they have hooked. They rest on Apple's documents.

type (
	contentsMethod  func(p *process, c *contents, a arguments) value
	contentsMethods map[string]contentsMethod
)

// define makes methods that are unknown calls for a collection whose contents are not known.
func (rows contentsMethods) define(classes ...string) {
	for _, class := range classes {
		for sel, do := range rows {
			defineInstanceMethods(class, rowsOf{sel: func(p *process, self value, a arguments) value {
				if c := p.contentsOf(self); c != nil {
					return do(p, c, a)
				}
				return p.rt.CallUnknown(sel, self, a)
			}})
		}
	}
}

func init() {
	contentsMethods{
		"count":            func(p *process, c *contents, _ arguments) value { return number(p.count(c)) },
		"objectEnumerator": func(p *process, c *contents, _ arguments) value { return p.newEnumerator(p.objects(c)) },
	}.define("NSArray", "NSSet", "NSDictionary", "NSHashTable", "NSMapTable")
	contentsMethods{
		"isEqual:":    (*process).equalsCollection,
		"description": (*process).describeCollection,
		"hash":        func(p *process, c *contents, _ arguments) value { return number(p.count(c)) },
	}.define("NSArray", "NSSet", "NSDictionary")
	contentsMethods{
		"enumerateObjectsUsingBlock:": (*process).enumerate,
		"makeObjectsPerformSelector:": (*process).makeObjectsPerform, "makeObjectsPerformSelector:withObject:": (*process).makeObjectsPerform,
	}.define("NSArray", "NSSet")
	contentsMethods{"removeAllObjects": func(p *process, c *contents, _ arguments) value { p.removeAll(c); return nil }}.
		define("NSMutableArray", "NSMutableSet", "NSMutableDictionary", "NSHashTable", "NSMapTable")

	objectAtIndex := atIndex(false, 0, 0, func(_ *process, c *contents, i int, _ arguments) value { return c.entries[i].key })
	contentsMethods{
		"objectAtIndex:": objectAtIndex, "objectAtIndexedSubscript:": objectAtIndex,
		"firstObject":     func(_ *process, c *contents, _ arguments) value { return c.keyAt(0) },
		"lastObject":      func(_ *process, c *contents, _ arguments) value { return c.keyAt(len(c.entries) - 1) },
		"containsObject:": searching(func(i int) value { return eval.Boolean(i >= 0) }),
		"indexOfObject:": searching(func(i int) value {
			if i < 0 {
				return notFound
			}
			return number(i)
		}),
		"isEqualToArray:":                (*process).equalsCollection,
		"componentsJoinedByString:":      (*process).join,
		"arrayByAddingObject:":           byAdding((*process).addObject),
		"arrayByAddingObjectsFromArray:": byAdding((*process).addAll),
		"reverseObjectEnumerator": func(p *process, c *contents, _ arguments) value {
			objects := p.objects(c)
			slices.Reverse(objects)
			return p.newEnumerator(objects)
		},
	}.define("NSArray")
	contentsMethods{
		"addObject:": (*process).addObject, "addObjectsFromArray:": (*process).addAll,
		"insertObject:atIndex:":            atIndex(true, 1, 1, func(p *process, c *contents, i int, a arguments) value { return p.splice(c, i, i, a.At(0)) }),
		"removeObjectAtIndex:":             atIndex(true, 0, 0, func(p *process, c *contents, i int, _ arguments) value { return p.splice(c, i, i+1) }),
		"replaceObjectAtIndex:withObject:": atIndex(true, 0, 0, func(p *process, c *contents, i int, a arguments) value { return p.splice(c, i, i+1, a.At(1)) }),
		"setObject:atIndexedSubscript:": atIndex(true, 1, 1, func(p *process, c *contents, i int, a arguments) value {
			return p.splice(c, i, min(i+1, len(c.entries)), a.At(0))
		}),
		"removeLastObject": func(p *process, c *contents, _ arguments) value {
			return p.splice(c, max(len(c.entries)-1, 0), len(c.entries))
		},
		"removeObject:": (*process).removeFromArray,
	}.define("NSMutableArray")

	contentsMethods{
		"member:":         lookingUp(func(e *entry) value { return e.key }),
		"containsObject:": lookingUp(func(*entry) value { return eval.Boolean(true) }),
		"allObjects":      (*process).allObjects,
		"anyObject":       func(p *process, c *contents, _ arguments) value { return arguments(p.objects(c)).At(0) },
	}.define("NSSet", "NSHashTable")
	contentsMethods{
		"isEqualToSet:":      (*process).equalsCollection,
		"setByAddingObject:": byAdding((*process).addObject), "setByAddingObjectsFromArray:": byAdding((*process).addAll), "setByAddingObjectsFromSet:": byAdding((*process).addAll),
	}.define("NSSet")
	removeKey := func(p *process, c *contents, a arguments) value { p.remove(c, a.At(0)); return nil }
	contentsMethods{"addObject:": (*process).addObject, "addObjectsFromArray:": (*process).addAll, "unionSet:": (*process).addAll, "removeObject:": removeKey}.define("NSMutableSet")
	contentsMethods{"removeObject:": removeKey, "addObject:": func(p *process, c *contents, a arguments) value {
		if !eval.IsNull(a.At(0)) {
			p.add(c, a.At(0), nil)
		}
		return nil
	}}.define("NSHashTable")

	objectForKey := lookingUp(func(e *entry) value { return e.value })
	contentsMethods{
		"objectForKey:": objectForKey,
		"keyEnumerator": func(p *process, c *contents, _ arguments) value { p.noteOrder(c); return p.newEnumerator(p.keys(c)) },
	}.define("NSDictionary", "NSMapTable")
	contentsMethods{
		"objectForKeyedSubscript:": objectForKey, "valueForKey:": objectForKey,
		"allKeys":                            func(p *process, c *contents, _ arguments) value { p.noteOrder(c); return p.newArray(p.keys(c)) },
		"allValues":                          (*process).allObjects,
		"isEqualToDictionary:":               (*process).equalsCollection,
		"enumerateKeysAndObjectsUsingBlock:": (*process).enumerate,
	}.define("NSDictionary")
	contentsMethods{
		"setObject:forKey:": func(p *process, c *contents, a arguments) value {
			p.refuseNil(a.At(0), "a dictionary")
			return p.setObject(c, a)
		},
		"setObject:forKeyedSubscript:": (*process).setObject, "setValue:forKey:": (*process).setObject,
		"removeObjectForKey:": removeKey, "addEntriesFromDictionary:": (*process).addAll,
	}.define("NSMutableDictionary")
	contentsMethods{"removeObjectForKey:": removeKey, "setObject:forKey:": func(p *process, c *contents, a arguments) value {
		if !eval.IsNull(a.At(0)) && !eval.IsNull(a.At(1)) {
			p.add(c, a.At(1), a.At(0))
		}
		return nil
	}}.define("NSMapTable")

	defineOnPayload("NSEnumerator", map[string]func(*process, *enumerator, arguments) value{
		"allObjects": func(p *process, e *enumerator, _ arguments) value { return p.newArray(e.rest) },
		"nextObject": func(_ *process, e *enumerator, _ arguments) value {
			next := e.rest.At(0)
			e.rest = e.rest.From(1)
			return next
		},
	})
	defineClassMethods("NSNull", rowsOf{"null": func(p *process, _ value, _ arguments) value { return p.sharedInstance("NSNull") }})
	defineInstanceMethods("NSNull", rowsOf{
		"description":   func(*process, value, arguments) value { return text("<null>") },
		"copyWithZone:": func(_ *process, self value, _ arguments) value { return self },
	})
}

// enumerator owns all that it gives, as a real one owns its collection.
type enumerator struct{ all, rest arguments }

func (e *enumerator) Held() []value { return e.all }

func (p *process) newEnumerator(elements []value) value {
	for _, element := range elements {
		p.rt.Retain(element)
	}
	return p.newObject("NSEnumerator", &enumerator{elements, elements})
}

// objects are the elements, or a dictionary's values.
func (p *process) objects(c *contents) (objects []value) {
	if p.noteOrder(c); c.kind != dictionaryKind {
		return p.keys(c)
	}
	for _, e := range p.live(c) {
		objects = append(objects, e.value)
	}
	return objects
}

func (p *process) allObjects(c *contents, _ arguments) value { return p.newArray(p.objects(c)) }

func (c *contents) keyAt(i int) value {
	if len(c.entries) == 0 {
		return nil
	}
	return c.entries[i].key
}

// atIndex makes a method of an array whose argument at a position is an index, which may lie so far past the last.
func atIndex(changes bool, position, past int, do func(p *process, c *contents, i int, a arguments) value) contentsMethod {
	return func(p *process, c *contents, a arguments) value {
		i, known := eval.NumberOf(a.At(position))
		if known && i >= 0 && int(i) < len(c.entries)+past {
			return do(p, c, int(i), a)
		}
		if known && !c.mayBeShared() && p.rt.RunsTypedCode() {
			p.raise(outOfRange, fmt.Sprintf("index %d is beyond the bounds of an array of %d", uint64(i), len(c.entries)))
		}
		c.forgotten = changes
		return p.rt.CallUnknown("an index into an array", nil, a)
	}
}

// splice puts new elements in place of those of an array from one index up to another.
func (p *process) splice(c *contents, from, to int, elements ...value) value {
	var added []*entry
	for _, element := range elements {
		p.refuseNil(element, "an array")
		added = append(added, p.newEntry(c, element, nil))
	}
	dropped := slices.Clone(c.entries[from:to])
	if from == 0 && added == nil {
		c.entries = c.entries[to:]
	} else {
		p.rt.Spend((len(c.entries) - to) * (len(added) ^ len(dropped)) / 8)
		c.entries = slices.Replace(c.entries, from, to, added...)
	}
	p.drop(c, dropped...)
	return nil
}

// isNil takes zero for nil only where it cannot be @0.
func (p *process) isNil(v value) bool { return v == nil || v == number(0) && p.rt.RunsTypedCode() }

func (p *process) refuseNil(v value, into string) {
	if p.isNil(v) && p.rt.RunsTypedCode() {
		p.raise(invalidArgument, "attempt to insert nil into "+into)
	}
}

func searching(answer func(index int) value) contentsMethod {
	return func(p *process, c *contents, a arguments) value {
		if i, sure := p.indexAmong(c, c.entries, a.At(0)); sure {
			return answer(i)
		}
		return p.rt.CallUnknown("isEqual:", nil, nil)
	}
}

func lookingUp(answer func(*entry) value) contentsMethod {
	return func(p *process, c *contents, a arguments) value {
		switch e, sure := p.find(c, a.At(0)); {
		case e != nil:
			return answer(e)
		case sure || eval.IsNull(a.At(0)):
			return nil
		}
		return p.rt.CallUnknown("isEqual:", nil, nil)
	}
}

func (p *process) addObject(c *contents, a arguments) value {
	p.refuseNil(a.At(0), "a collection")
	p.add(c, a.At(0), nil)
	return nil
}

func (p *process) addAll(c *contents, a arguments) value {
	other := p.contentsOf(a.At(0))
	if other == nil {
		c.forgotten = !eval.IsNull(a.At(0))
		return nil
	}
	for _, e := range p.live(other) {
		p.add(c, e.key, e.value)
	}
	return nil
}

func byAdding(add contentsMethod) contentsMethod {
	return func(p *process, c *contents, a arguments) value {
		made := p.build(c.kind, false, p.keys(c))
		grown := insideOf[contents](made)
		add(p, grown, a)
		made.(*object).ISA = p.rt.GetClass(clusters[c.kind].immutable[min(len(grown.entries), 2)])
		return made
	}
}

func (p *process) removeFromArray(c *contents, a arguments) value {
	for from := 0; from <= len(c.entries); {
		i, sure := p.indexAmong(c, c.entries[from:], a.At(0))
		if i < 0 || from+i >= len(c.entries) {
			c.forgotten = !sure
			break
		}
		from += i
		p.rt.HoldTemporarily(a.At(0))
		p.splice(c, from, from+1)
	}
	return nil
}

// setObject removes the key if the object is nil.
func (p *process) setObject(c *contents, a arguments) value {
	if p.refuseNil(a.At(1), "the keys of a dictionary"); p.isNil(a.At(0)) {
		p.remove(c, a.At(1))
	} else {
		p.add(c, p.copyOfKey(a.At(1)), a.At(0))
	}
	return nil
}

func (p *process) enumerate(c *contents, a arguments) value {
	p.noteOrder(c)
	stop := &variable{}
	for i, e := range p.live(c) {
		args := [...]arguments{arrayKind: {e.key, number(i), stop}, setKind: {e.key, stop}, dictionaryKind: {e.key, e.value, stop}}[c.kind]
		if p.rt.CallPointer(a.At(0), args); !eval.IsNull(stop.Value) {
			break
		}
	}
	return nil
}

func (p *process) makeObjectsPerform(c *contents, a arguments) value {
	for _, element := range p.objects(c) {
		p.rt.Perform(element, a.At(0), a.From(1))
	}
	return nil
}

func (p *process) equalsCollection(c *contents, a arguments) value {
	other, isCollection := payloadOf[*contents](a.At(0))
	switch {
	case eval.IsUnknown(a.At(0)) || isCollection && (other.forgotten || other.unknown+c.unknown > 0):
		return p.rt.CallUnknown("isEqual:", nil, nil)
	case !isCollection || other.kind != c.kind || p.count(other) != p.count(c):
		return eval.Boolean(false)
	}
	theirs := p.live(other)
	for i, e := range p.live(c) {
		equal := eval.Boolean(true)
		if c.kind == arrayKind {
			equal = p.isEqual(e.key, theirs[i].key)
		} else if found, _ := p.find(other, e.key); found == nil {
			return eval.Boolean(false)
		} else if c.kind == dictionaryKind {
			equal = p.isEqual(e.value, found.value)
		}
		if !isYes(equal) {
			return equal
		}
	}
	return eval.Boolean(true)
}
