package shims

import "github.com/objcspec/objcspec/model/objc4/internal/eval"

// SDKs keep original implementations in CoreFoundation's mutable dictionaries and sets, whose keys
// can be classes and selectors. This rests on Apple's documents. Without callbacks they go by address, and own nothing.
func init() {
	create := func(kind collectionKind, class string) function {
		return gives(func(p *process, a arguments) value {
			c := &contents{kind: kind, mutable: true, byAddress: eval.IsNull(a.At(2)), weakKeys: eval.IsNull(a.At(2)), weakValues: kind == dictionaryKind && eval.IsNull(a.At(3))}
			o := p.newLastingObject(class, c)
			c.lasting, c.keepsDead = lastingContents(class, o), true
			return o
		})
	}
	functions.Define(map[string]function{
		"CFDictionaryCreateMutable": create(dictionaryKind, "NSMutableDictionary"),
		"CFSetCreateMutable":        create(setKind, "NSMutableSet"),
	})
	add := func(p *process, c *contents, a arguments) value { p.add(c, a.At(0), a.At(1)); return nil }
	contains := lookingUp(func(*entry) value { return eval.Boolean(true) })
	remove := func(p *process, c *contents, a arguments) value { p.remove(c, a.At(0)); return nil }
	count := func(p *process, c *contents, _ arguments) value { return number(p.count(c)) }
	for name, do := range (contentsMethods{
		"CFDictionarySetValue": add, "CFDictionaryRemoveValue": remove, "CFDictionaryContainsKey": contains, "CFDictionaryGetCount": count,
		"CFSetAddValue": add, "CFSetSetValue": add, "CFSetRemoveValue": remove, "CFSetContainsValue": contains, "CFSetGetCount": count,
		"CFDictionaryGetValue": lookingUp(func(e *entry) value { return e.value }),
		"CFDictionaryAddValue": func(p *process, c *contents, a arguments) value {
			if present, _ := p.find(c, a.At(0)); present == nil {
				add(p, c, a)
			}
			return nil
		},
	}) {
		functions.Define(map[string]function{name: gives(func(p *process, a arguments) value {
			if c := p.contentsOf(a.At(0)); c != nil {
				return do(p, c, a.From(1))
			}
			return p.rt.CallUnknown(name, nil, a)
		})})
	}
}
