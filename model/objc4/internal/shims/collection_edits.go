package shims

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// SDKs keep what they have hooked in collections, and ask those before they hook again.
func init() {
	for class := range foundationClasses {
		if isCollectionClass(class) {
			defineMethods(class, model.InstanceSide, map[string]nativeMethod{"init": eval.Itself, "initWithCapacity:": eval.Itself})
		}
	}
	for _, class := range []string{"NSArray", "NSSet"} {
		defineMethods(class, model.InstanceSide, map[string]nativeMethod{"initWithObjects:": asClassMethod(withObjects), "initWithArray:": asClassMethod(withArray)})
	}
	for _, class := range []string{"NSMutableArray", "NSMutableSet", "NSHashTable"} {
		defineContentsMethods(class, contentsMethods{"removeObject:": removeObject, "removeAllObjects": removeAllObjects})
	}
	for _, class := range []string{"NSMutableDictionary", "NSMapTable"} {
		defineContentsMethods(class, contentsMethods{"removeObjectForKey:": removeObjectForKey, "removeAllObjects": removeAllObjects})
	}
	defineContentsMethods("NSMutableArray", contentsMethods{"addObjectsFromArray:": addEach(addObject)})
	defineContentsMethods("NSMutableSet", contentsMethods{"addObjectsFromArray:": addEach(addNewObject)})
	defineContentsMethods("NSSet", contentsMethods{"allObjects": allObjects})
	defineContentsMethods("NSDictionary", contentsMethods{"allValues": allValues})
	defineContentsMethods("NSArray", contentsMethods{"arrayByAddingObject:": arrayByAdding(addObject), "arrayByAddingObjectsFromArray:": arrayByAdding(addEach(addObject))})

	// Nothing is ever freed, so a weak table is like any other.
	for sel := range strings.FieldsSeq(`mapTableWithKeyOptions:valueOptions: strongToStrongObjectsMapTable strongToWeakObjectsMapTable
		weakToStrongObjectsMapTable weakToWeakObjectsMapTable`) {
		defineMethods("NSMapTable", model.ClassSide, map[string]nativeMethod{sel: eval.CreateInstance})
	}
	defineMethods("NSMapTable", model.InstanceSide, map[string]nativeMethod{"initWithKeyOptions:valueOptions:capacity:": eval.Itself})
	defineContentsMethods("NSMapTable", contentsMethods{"objectForKey:": objectForKey, "setObject:forKey:": setObject})
	defineMethods("NSHashTable", model.ClassSide, map[string]nativeMethod{"weakObjectsHashTable": eval.CreateInstance, "hashTableWithOptions:": eval.CreateInstance})
	defineContentsMethods("NSHashTable", contentsMethods{"addObject:": addNewObject, "containsObject:": containsObject, "allObjects": allObjects})
}

type contentsMethod = func(rt *runtime, c *contents, a arguments) value

// asClassMethod makes an initializer of a method that makes a new collection.
func asClassMethod(create nativeMethod) nativeMethod {
	return func(rt *runtime, self value, a arguments) value { return create(rt, eval.RealClass(rt, self, nil), a) }
}

func allObjects(rt *runtime, c *contents, _ arguments) value {
	return newArray(rt, slices.Clone(c.elements))
}

func allValues(rt *runtime, c *contents, _ arguments) value {
	var values []value
	for pair := range slices.Chunk(c.elements, 2) {
		values = append(values, pair[1])
	}
	return newArray(rt, values)
}

func addEach(add contentsMethod) contentsMethod {
	return func(rt *runtime, c *contents, a arguments) value {
		elements, known := elementsOf(rt, a.At(0))
		// The limit keeps a loop from doubling an array without end.
		if !known || len(c.elements)+len(elements) > model.MaxRounds {
			c.forgotten = true
			return nil
		}
		for _, element := range elements {
			add(rt, c, arguments{element})
		}
		return nil
	}
}

func arrayByAdding(add contentsMethod) contentsMethod {
	return func(rt *runtime, c *contents, a arguments) value {
		array := allObjects(rt, c, nil)
		add(rt, contentsOf(rt, array), a)
		return array
	}
}

func removeObject(rt *runtime, c *contents, a arguments) value {
	_, sure := c.find(a.At(0), 1)
	changeContents(rt, c, slices.DeleteFunc(c.elements, func(element value) bool { return eval.Same(element, a.At(0)) }))
	c.forgotten = !sure
	return nil
}

func removeObjectForKey(rt *runtime, c *contents, a arguments) value {
	return setObject(rt, c, arguments{nil, a.At(0)})
}

func removeAllObjects(rt *runtime, c *contents, _ arguments) value {
	changeContents(rt, c, nil)
	return nil
}
