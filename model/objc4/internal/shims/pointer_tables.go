package shims

import "github.com/objcspec/objcspec/model/objc4/internal/eval"

// These are the options of NSPointerFunctions that the model knows.
const weakMemory, byAddress = number(5), number(2 << 8)

// NSMapTable and NSHashTable are a dictionary and a set that may hold weakly, and copy no keys. They rest on Apple's documents.
func init() {
	create := func(p *process, self value, kind collectionKind, keys, values value) value {
		o, isObject := self.(*object)
		if c, isClass := self.(*class); isClass {
			o, isObject = p.rt.NewObject(c), true
		}
		// Options that are not known read as zero, which is strong.
		keyOptions, _ := eval.NumberOf(keys)
		valueOptions, _ := eval.NumberOf(values)
		if !isObject {
			return self
		}
		o.Payload = &contents{kind: kind, mutable: true, lasting: lastingContents(o.ISA.Name, o),
			weakKeys: keyOptions&0xff == weakMemory, weakValues: valueOptions&0xff == weakMemory, byAddress: keyOptions&0xff00 == byAddress}
		return o
	}
	table := func(kind collectionKind, keys, values value) standIn {
		return func(p *process, self value, _ arguments) value { return create(p, self, kind, keys, values) }
	}
	mapWithOptions := func(p *process, self value, a arguments) value {
		return create(p, self, dictionaryKind, a.At(0), a.At(1))
	}
	hashWithOptions := func(p *process, self value, a arguments) value { return create(p, self, setKind, a.At(0), nil) }
	memories := map[string]value{"strong": nil, "weak": weakMemory}
	for keys, keyOptions := range memories {
		for values, valueOptions := range memories {
			defineClassMethods("NSMapTable", rowsOf{keys + "To" + capitalized(values) + "ObjectsMapTable": table(dictionaryKind, keyOptions, valueOptions)})
		}
	}
	defineClassMethods("NSMapTable", rowsOf{"mapTableWithKeyOptions:valueOptions:": mapWithOptions})
	defineInstanceMethods("NSMapTable", rowsOf{"init": table(dictionaryKind, nil, nil), "initWithKeyOptions:valueOptions:capacity:": mapWithOptions})
	defineClassMethods("NSHashTable", rowsOf{"weakObjectsHashTable": table(setKind, weakMemory, nil), "hashTableWithOptions:": hashWithOptions})
	defineInstanceMethods("NSHashTable", rowsOf{"init": table(setKind, nil, nil), "initWithOptions:capacity:": hashWithOptions})
}
