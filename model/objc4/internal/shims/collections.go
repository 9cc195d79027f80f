package shims

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// contents are the elements of an array or a set, the keys and values of a
// dictionary in turn, or the text of a mutable string.
type contents struct {
	elements []value
	// forgotten says that unknown code may have changed them.
	forgotten bool
	lasting   *eval.Lasting
}

func newContents(owner *object, elements []value) *contents {
	storage := model.Storage{Kind: model.CollectionStorage, Name: owner.ISA.Name}
	return &contents{elements: elements, lasting: &eval.Lasting{Storage: storage, Owner: owner}}
}

func isCollectionClass(name string) bool {
	return foundationClasses[name] != "" && (strings.HasPrefix(name, "NSMutable") || strings.HasSuffix(name, "Table") || name == "NSArray" || name == "NSSet" || name == "NSDictionary")
}

func (c *contents) Held() []value { return c.elements }

func (c *contents) Text() (s string, known bool) {
	if c.forgotten || c.lasting.Name != "NSMutableString" {
		return "", false
	}
	return plain(c.elements)
}

func (p *process) Created(o *object) {
	if isCollectionClass(o.ISA.Name) {
		o.Payload = newContents(o, nil)
	}
}

func newCollection(rt *runtime, c *class, elements []value) value {
	o := rt.NewObject(c)
	o.Payload = newContents(o, elements)
	return o
}

func newArray(rt *runtime, elements []value) value {
	return newCollection(rt, rt.GetClass("NSArray"), elements)
}

func (p *process) Collection(kind model.CollectionKind, elements []value) value {
	if kind == model.Dictionary {
		return newCollection(p.rt, p.rt.GetClass("NSDictionary"), elements[:len(elements)&^1])
	}
	return newArray(p.rt, elements)
}

func (p *process) Elements(collection value) ([]value, bool) { return elementsOf(p.rt, collection) }

func contentsOf(rt *runtime, v value) *contents {
	if c, ok := payloadOf[*contents](v); ok && !c.forgotten {
		rt.LogAccess(model.StepRead, c.lasting, nil)
		return c
	}
	return nil
}

func changeContents(rt *runtime, c *contents, elements []value) {
	c.elements = elements
	rt.LogAccess(model.StepWrite, c.lasting, nil)
}

// forgetAfter gives up on contents that got a message which the model lacks,
// and whose name says that it changes them.
func (c *contents) forgetAfter(sel string) {
	for _, verb := range []string{"init", "add", "insert", "append", "remove", "delete", "replace", "set", "sort", "filter", "union", "minus", "intersect", "exchange"} {
		if c != nil && strings.HasPrefix(sel, verb) {
			c.forgotten = true
		}
	}
}

// elementsOf is what a for-in loop meets: of a dictionary, the keys.
func elementsOf(rt *runtime, v value) (elements []value, known bool) {
	c := contentsOf(rt, v)
	if c == nil {
		return nil, eval.IsNull(v)
	}
	if class := rt.ClassOf(v); class.IsSubclassOf(rt.GetClass("NSDictionary")) || class.Name == "NSMapTable" {
		for pair := range slices.Chunk(c.elements, 2) {
			elements = append(elements, pair[0])
		}
		return elements, true
	}
	return slices.Clone(c.elements), true
}

// find is the index of an element, looking at every stride-th. If there is none,
// sure says that no unknown value could be it.
func (c *contents) find(wanted value, stride int) (index int, sure bool) {
	sure = !eval.IsUnknown(wanted)
	for i := 0; i < len(c.elements); i += stride {
		if eval.Same(c.elements[i], wanted) {
			return i, true
		}
		sure = sure && !eval.IsUnknown(c.elements[i])
	}
	return -1, sure || len(c.elements) == 0
}

func onContents(sel string, do func(rt *runtime, c *contents, a arguments) value) nativeMethod {
	return func(rt *runtime, self value, a arguments) value {
		if c := contentsOf(rt, self); c != nil {
			return do(rt, c, a)
		}
		return rt.CallUnknown(sel, self, a)
	}
}

type contentsMethods map[string]contentsMethod

func defineContentsMethods(class string, methods contentsMethods) {
	for sel, do := range methods {
		defineMethods(class, model.InstanceSide, map[string]nativeMethod{sel: onContents(sel, do)})
	}
}

func init() {
	for _, kind := range []string{"Array", "Set", "Dictionary"} {
		lower := strings.ToLower(kind)
		defineMethods("NS"+kind, model.ClassSide, map[string]nativeMethod{lower: eval.CreateInstance, lower + "WithCapacity:": eval.CreateInstance})
		defineMethods("NS"+kind, model.InstanceSide, map[string]nativeMethod{
			"copy": copyAs("NS" + kind), "mutableCopy": copyAs("NSMutable" + kind),
		})
	}
	for _, kind := range []string{"Array", "Set"} {
		lower := strings.ToLower(kind)
		defineMethods("NS"+kind, model.ClassSide, map[string]nativeMethod{
			lower + "WithObject:": withObjects, lower + "WithObjects:": withObjects, lower + "WithArray:": withArray,
		})
		defineContentsMethods("NS"+kind, contentsMethods{
			"count":                       func(_ *runtime, c *contents, _ arguments) value { return number(len(c.elements)) },
			"containsObject:":             containsObject,
			"enumerateObjectsUsingBlock:": enumerateObjects,
		})
	}
	defineContentsMethods("NSArray", contentsMethods{
		"objectAtIndex:": objectAtIndex, "objectAtIndexedSubscript:": objectAtIndex,
		"firstObject": func(_ *runtime, c *contents, _ arguments) value { return arguments(c.elements).At(0) },
		"lastObject": func(_ *runtime, c *contents, _ arguments) value {
			return arguments(c.elements).At(max(len(c.elements)-1, 0))
		},
	})
	defineContentsMethods("NSMutableArray", contentsMethods{"addObject:": addObject})
	defineContentsMethods("NSMutableSet", contentsMethods{"addObject:": addNewObject})
	defineContentsMethods("NSDictionary", contentsMethods{
		"objectForKey:": objectForKey, "objectForKeyedSubscript:": objectForKey,
		"count":                              func(_ *runtime, c *contents, _ arguments) value { return number(len(c.elements) / 2) },
		"enumerateKeysAndObjectsUsingBlock:": enumerateKeysAndObjects,
	})
	defineContentsMethods("NSMutableDictionary", contentsMethods{"setObject:forKey:": setObject, "setObject:forKeyedSubscript:": setObject})
	defineMethods("NSDictionary", model.InstanceSide, map[string]nativeMethod{"allKeys": func(rt *runtime, self value, _ arguments) value {
		return withArray(rt, rt.GetClass("NSArray"), arguments{self})
	}})
}

func copyAs(class string) nativeMethod {
	return func(rt *runtime, self value, _ arguments) value {
		if c := contentsOf(rt, self); c != nil {
			return newCollection(rt, rt.GetClass(class), slices.Clone(c.elements))
		}
		return &unknown{}
	}
}

// withObjects takes the arguments up to the first nil.
func withObjects(rt *runtime, self value, a arguments) value {
	c, isClass := self.(*class)
	if !isClass {
		return &unknown{}
	}
	if end := slices.Index(a, nil); end >= 0 {
		a = a[:end]
	}
	return newCollection(rt, c, slices.Clone(a))
}

func withArray(rt *runtime, self value, a arguments) value {
	if elements, known := elementsOf(rt, a.At(0)); known {
		return withObjects(rt, self, elements)
	}
	return &unknown{}
}

func containsObject(_ *runtime, c *contents, a arguments) value {
	if i, sure := c.find(a.At(0), 1); sure {
		return eval.Boolean(i >= 0)
	}
	return &unknown{}
}

func objectAtIndex(_ *runtime, c *contents, a arguments) value {
	if i, known := eval.NumberOf(a.At(0)); known && i >= 0 && i < number(len(c.elements)) {
		return c.elements[i]
	}
	return &unknown{}
}

func addObject(rt *runtime, c *contents, a arguments) value {
	changeContents(rt, c, append(c.elements, a.At(0)))
	return nil
}

func addNewObject(rt *runtime, c *contents, a arguments) value {
	if i, _ := c.find(a.At(0), 1); i < 0 {
		addObject(rt, c, a)
	}
	return nil
}

func objectForKey(_ *runtime, c *contents, a arguments) value {
	switch i, sure := c.find(a.At(0), 2); {
	case i >= 0:
		return c.elements[i+1]
	case sure:
		return nil
	}
	return &unknown{}
}

// setObject removes the key if the object is nil.
func setObject(rt *runtime, c *contents, a arguments) value {
	elements := c.elements
	if i, _ := c.find(a.At(1), 2); i >= 0 {
		elements = slices.Delete(elements, i, i+2)
	}
	if a.At(0) != nil {
		elements = append(elements, a.At(1), a.At(0))
	}
	changeContents(rt, c, elements)
	return nil
}

func enumerateObjects(rt *runtime, c *contents, a arguments) value {
	stop := &variable{}
	for i, element := range slices.Clone(c.elements) {
		if eval.IsNull(stop.Value) {
			rt.CallPointer(a.At(0), arguments{element, number(i), stop})
		}
	}
	return nil
}

func enumerateKeysAndObjects(rt *runtime, c *contents, a arguments) value {
	stop := &variable{}
	for pair := range slices.Chunk(slices.Clone(c.elements), 2) {
		if eval.IsNull(stop.Value) {
			rt.CallPointer(a.At(0), arguments{pair[0], pair[1], stop})
		}
	}
	return nil
}
