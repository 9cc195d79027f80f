package shims

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
)

// Arrays, sets and dictionaries are class clusters: +alloc gives a placeholder, and its initializer an
// instance of a private subclass. This file makes them. It rests on Apple's documents, and for the private names on public crash logs.

type cluster struct {
	public, mutablePublic, placeholder string
	// immutable has the classes for no element, for one and for more.
	immutable [3]string
	mutable   string
	// noun is as in +arrayWithArray:.
	noun string
}

var clusters = [...]cluster{
	arrayKind: {"NSArray", "NSMutableArray", "__NSPlaceholderArray", [3]string{"__NSArray0", "__NSSingleObjectArrayI", "__NSArrayI"}, "__NSArrayM", "array"},
	setKind:   {"NSSet", "NSMutableSet", "__NSPlaceholderSet", [3]string{"__NSSetI", "__NSSingleObjectSetI", "__NSSetI"}, "__NSSetM", "set"},
	dictionaryKind: {"NSDictionary", "NSMutableDictionary", "__NSPlaceholderDictionary",
		[3]string{"__NSDictionary0", "__NSSingleEntryDictionaryI", "__NSDictionaryI"}, "__NSDictionaryM", "dictionary"},
}

// placeholder is the inside of what +alloc gives for a cluster. The system never frees one.
type placeholder struct{ mutable bool }

func (*placeholder) Held() []value { return nil }

func isPlaceholder(o *object) bool {
	_, is := o.Payload.(*placeholder)
	return is
}

// defineCluster makes +alloc give a placeholder for the two public classes, but not for a subclass of the program's.
func defineCluster(public, mutablePublic, placeholderClass string) {
	defineClassMethods(public, rowsOf{"allocWithZone:": func(p *process, self value, a arguments) value {
		c, _ := self.(*class)
		switch {
		case c == nil || c.Name != public && c.Name != mutablePublic:
			return eval.CreateInstance(p.rt, self, a)
		case c.Name == "NSMutableString":
			return p.newLastingObject("NSPlaceholderMutableString", &placeholder{mutable: true})
		}
		return p.newLastingObject(placeholderClass, &placeholder{c.Name == mutablePublic})
	}})
}

// defineCreation defines -init<ending> for a placeholder, and +<noun><ending>, which sends that.
func defineCreation(class, noun, ending string, create func(p *process, mutable bool, a arguments) value) {
	initializer := "init" + ending
	defineClassMethods(class, rowsOf{noun + ending: func(p *process, self value, a arguments) value {
		return p.rt.FromFactory(p.rt.Send(p.rt.Send(self, "alloc"), initializer, a...))
	}})
	defineInitializer(class, initializer, create)
}

func defineInitializer(class, sel string, create func(p *process, mutable bool, a arguments) value) {
	defineInstanceMethods(class, rowsOf{sel: func(p *process, self value, a arguments) value {
		if made, ok := payloadOf[*placeholder](self); ok {
			return create(p, made.mutable, a)
		}
		if len(a) > 0 {
			p.rt.CallUnknown(sel, nil, a)
		}
		return self
	}})
}

// source gives the elements for a new collection: of a dictionary, keys and values in turn.
type source func(p *process, a arguments) (elements []value, known bool)

func init() {
	none := func(*process, arguments) ([]value, bool) { return nil, true }
	copied := func(p *process, a arguments) ([]value, bool) { return p.flatten(a.At(0)) }
	listed := map[string]source{"": none, "WithObjects:": untilNil, "WithObjects:count:": countedObjects, "WithArray:": copied,
		"WithObject:": func(_ *process, a arguments) ([]value, bool) { return []value{a.At(0)}, true }}
	for kind, sources := range [][]map[string]source{
		arrayKind: {listed},
		setKind:   {listed, {"WithSet:": copied}},
		dictionaryKind: {{"": none, "WithDictionary:": copied, "WithObjects:forKeys:count:": countedPairs, "WithObjects:forKeys:": pairedArrays,
			"WithObject:forKey:":  func(_ *process, a arguments) ([]value, bool) { return []value{a.At(1), a.At(0)}, true },
			"WithObjectsAndKeys:": objectsAndKeys}},
	} {
		c, kind := clusters[kind], collectionKind(kind)
		defineCluster(c.public, c.mutablePublic, c.placeholder)
		for _, table := range sources {
			for ending, elements := range table {
				defineCreation(c.public, c.noun, ending, kind.from(elements))
			}
		}
		defineCreation(c.mutablePublic, c.noun, "WithCapacity:", kind.from(none))
		defineInstanceMethods(c.public, rowsOf{"copyWithZone:": copyOf(false), "mutableCopyWithZone:": copyOf(true)})
	}
}

func (kind collectionKind) from(elementsOf source) func(*process, bool, arguments) value {
	return func(p *process, mutable bool, a arguments) value {
		elements, known := elementsOf(p, a)
		for _, element := range elements {
			p.refuseNil(element, "a new collection")
		}
		if known {
			return p.build(kind, mutable, elements)
		}
		if v := p.rt.CallUnknown("init", nil, a); !mutable {
			return v
		}
		made := p.build(kind, true, nil)
		insideOf[contents](made).forget()
		return made
	}
}

// build makes a collection, and sends no message for that.
func (p *process) build(kind collectionKind, mutable bool, elements []value) value {
	c := &contents{kind: kind, mutable: mutable}
	if kind == dictionaryKind {
		for i := 0; i+1 < len(elements); i += 2 {
			p.add(c, p.copyOfKey(elements[i]), elements[i+1])
		}
	} else {
		for _, element := range elements {
			p.add(c, element, nil)
		}
	}
	if !mutable && len(c.entries) == 0 && kind != setKind {
		empty := clusters[kind].immutable[0]
		return p.singleton(empty, func() value { return p.newLastingObject(empty, c) })
	}
	if !mutable {
		return p.newObject(clusters[kind].immutable[min(len(c.entries), 2)], c)
	}
	o := p.newObject(clusters[kind].mutable, c)
	c.lasting = lastingContents(clusters[kind].mutablePublic, o)
	return o
}

func (p *process) newArray(elements []value) value { return p.build(arrayKind, false, elements) }

func (p *process) copyOfKey(key value) value {
	switch key.(type) {
	case *object, *class:
		return p.rt.Send(key, "copyWithZone:", nil)
	}
	return key
}

func copyOf(mutable bool) standIn {
	return func(p *process, self value, _ arguments) value {
		c := p.contentsOf(self)
		if c == nil {
			return p.rt.CallUnknown("copyWithZone:", self, nil)
		}
		if !mutable && !c.mutable {
			return self
		}
		elements, _ := p.flatten(self)
		return p.build(c.kind, mutable, elements)
	}
}

// flatten is what a [source] gives for a collection that is to be copied.
func (p *process) flatten(collection value) (elements []value, known bool) {
	c := p.contentsOf(collection)
	if c == nil {
		return nil, eval.IsNull(collection)
	}
	for _, e := range p.live(c) {
		if elements = append(elements, e.key); c.kind == dictionaryKind {
			elements = append(elements, e.value)
		}
	}
	return elements, true
}

func untilNil(p *process, a arguments) ([]value, bool) {
	end := slices.IndexFunc(a, p.isNil)
	return a[:max(end, 0)], end >= 0
}

func objectsAndKeys(p *process, a arguments) ([]value, bool) {
	listed, known := untilNil(p, a)
	var pairs []value
	for i := 0; i < len(listed); i += 2 {
		pairs = append(pairs, arguments(listed).At(i+1), listed[i])
	}
	return pairs, known
}

// cArray reads so many elements.
func (p *process) cArray(array, count value) (elements []value, known bool) {
	n, known := eval.NumberOf(count)
	for i := 0; known && i < int(n); i++ {
		place := p.rt.ElementAt(array, i)
		elements, known = append(elements, p.rt.Read(place)), place != nil
	}
	return elements, known
}

func countedObjects(p *process, a arguments) ([]value, bool) { return p.cArray(a.At(0), a.At(1)) }

func countedPairs(p *process, a arguments) ([]value, bool) {
	values, valuesKnown := p.cArray(a.At(0), a.At(2))
	keys, keysKnown := p.cArray(a.At(1), a.At(2))
	return paired(keys, values, keysKnown && valuesKnown)
}

func pairedArrays(p *process, a arguments) ([]value, bool) {
	values, valuesKnown := p.elements(a.At(0))
	keys, keysKnown := p.elements(a.At(1))
	return paired(keys, values, keysKnown && valuesKnown && len(keys) == len(values))
}

func paired(keys, values []value, known bool) (pairs []value, _ bool) {
	for i := 0; known && i < len(keys); i++ {
		pairs = append(pairs, keys[i], values[i])
	}
	return pairs, known
}

// Collection sends what clang does for a literal, so that a hook on that sees it.
func (p *process) Collection(kind model.CollectionKind, elements []value) value {
	rt := p.rt
	if kind != model.Dictionary {
		return rt.Send(rt.GetClass("NSArray"), "arrayWithObjects:count:", eval.NewCArray(elements), number(len(elements)))
	}
	var keys, values []value
	for i := 0; i+1 < len(elements); i += 2 {
		keys, values = append(keys, elements[i]), append(values, elements[i+1])
	}
	return rt.Send(rt.GetClass("NSDictionary"), "dictionaryWithObjects:forKeys:count:", eval.NewCArray(values), eval.NewCArray(keys), number(len(keys)))
}

// Elements is what a for-in loop meets: of a dictionary, the keys.
func (p *process) Elements(collection value) (elements []value, known bool) {
	if e, isEnumerator := payloadOf[*enumerator](collection); isEnumerator {
		return e.rest, true
	}
	if c, ok := payloadOf[*contents](collection); ok {
		p.noteOrder(c)
	}
	return p.elements(collection)
}

// Watch gives what a for-in loop calls before each element. It raises if the collection has changed since the loop began.
func (p *process) Watch(collection value) (check func()) {
	c, ok := payloadOf[*contents](collection)
	if !ok {
		return func() {}
	}
	before := c.changes
	return func() {
		if c.changes != before {
			p.raise("NSGenericException", "a collection was mutated while being enumerated")
		}
	}
}

func (p *process) elements(collection value) (elements []value, known bool) {
	if c := p.contentsOf(collection); c != nil {
		return p.keys(c), true
	}
	return nil, eval.IsNull(collection)
}

func (p *process) noteOrder(c *contents) {
	if c.kind != arrayKind && len(c.entries)-c.removed > 1 {
		p.rt.LogGuess(guess.CollectionOrder, "a "+clusters[c.kind].noun)
	}
}
