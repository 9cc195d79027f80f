package eval

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// listsAreKnown is false of a class of the system or of a binary, whose instance
// variables, properties and protocols have not been read.
func (rt *Machine) listsAreKnown(c *Class) bool {
	c = c.NonMeta
	return !c.System && (c.Image == nil || !rt.images[c.Image.Name].source.Linked && !isCompiled(c))
}

// isCompiled reports whether a class's own methods are machine code, as those from a static library are.
func isCompiled(c *Class) bool {
	for _, holder := range []*Class{c, c.ISA} {
		for m := range holder.Methods() {
			code := CodeOf(m.Imp)
			if code != nil && code.written != nil && code.class == c && code.Name.Category == "" && code.written.Pos != (model.Pos{}) {
				return code.written.Pos.Line == 0
			}
		}
	}
	return false
}

// unlessUnlisted is the answer for something that no list from c upward shows, or unknown if one of them is not known.
func (rt *Machine) unlessUnlisted(c *Class, function string, answer Value) Value {
	for ; c != nil; c = c.Superclass {
		if !rt.listsAreKnown(c) {
			return rt.CallUnknown(function, nil, nil)
		}
	}
	return answer
}

// copyList makes the row of a function like class_copyIvarList.
func copyList[E Value](function string, list func(*Class) []E) Function {
	return Known(0).Gives(func(rt *Machine, a Arguments) Value {
		c := a.Class(0)
		if c == nil {
			return rt.copiedList(nil, a.At(1))
		}
		if !rt.listsAreKnown(c) || c.Name == model.Root {
			return rt.CallUnknown(function, nil, a)
		}
		return rt.copiedList(valuesOf(list(c)), a.At(1))
	})
}

func valuesOf[E Value](list []E) (values []Value) {
	for _, element := range list {
		values = append(values, element)
	}
	return values
}

// propertyOf reads the name and the array of objc_property_attribute_t that class_addProperty takes.
func (rt *Machine) propertyOf(a Arguments) (p rules.Property, known bool) {
	count, _ := NumberOf(a.At(3))
	var attributes []string
	for i := range min(count, model.MaxArrayLength) {
		fields := rt.structFields(pointerTo(rt.element(a.At(2), i)), "name", "value")
		name, nameKnown := TextOf(fields.At(0))
		value, valueKnown := TextOf(fields.At(1))
		if !nameKnown || !valueKnown {
			return p, false
		}
		attributes = append(attributes, name+value)
	}
	return rules.Property{Name: a.Text(1), Attributes: strings.Join(attributes, ",")}, true
}

func changeProperty(function string, change func(c *Class, p rules.Property) Value) Function {
	return Known(0, 1, 2, 3).Gives(func(rt *Machine, a Arguments) Value {
		p, known := rt.propertyOf(a)
		if !known {
			return rt.CallUnknown(function, nil, nil)
		}
		if a.Class(0) == nil || p.Name == "" {
			return nil
		}
		return change(a.Class(0), p)
	})
}

func ofProperty(get func(p *rules.Property, a Arguments) Value) Function {
	return Known(0, 1).Gives(func(_ *Machine, a Arguments) Value {
		if p, ok := a.At(0).(*rules.Property); ok {
			return get(p, a)
		}
		return nil
	})
}

func attributeValue(p *rules.Property, a Arguments) Value {
	attributes := strings.Split(p.Attributes, ",")
	if i := slices.IndexFunc(attributes, func(s string) bool { return s != "" && s[:1] == a.Text(1) }); i >= 0 {
		return Text(attributes[i][1:])
	}
	return nil
}

func init() {
	functions.Define(map[string]Function{
		"class_copyPropertyList": copyList("class_copyPropertyList", (*Class).Properties),
		"class_getProperty": Known(0, 1).Gives(func(rt *Machine, a Arguments) Value {
			if p := a.Class(0).GetProperty(a.Text(1)); p != nil {
				return p
			}
			return rt.unlessUnlisted(a.Class(0), "class_getProperty", nil)
		}),
		"class_addProperty": changeProperty("class_addProperty", func(c *Class, p rules.Property) Value { return Boolean(c.AddProperty(p)) }),
		"class_replaceProperty": changeProperty("class_replaceProperty", func(c *Class, p rules.Property) Value {
			c.ReplaceProperty(p)
			return nil
		}),
		"property_getName":            ofProperty(func(p *rules.Property, _ Arguments) Value { return Text(p.Name) }),
		"property_getAttributes":      ofProperty(func(p *rules.Property, _ Arguments) Value { return Text(p.Attributes) }),
		"property_copyAttributeValue": ofProperty(attributeValue),
	})
}
