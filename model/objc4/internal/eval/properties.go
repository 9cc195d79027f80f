package eval

import "github.com/objcspec/objcspec/model"

// accessors yields the methods that the compiler writes for a class's properties, but for those that it has itself.
func (def Definition) accessors(yield func(Method) bool) {
	add := func(name string, accessor Native) bool {
		sel := model.Minus(name)
		return name == "" || def.Implements(sel) ||
			yield(Method{Sel: name, Imp: &Code{Kind: model.AccessorImp, Name: model.Impl{Class: def.Class, Sel: sel}, file: def.file, Native: accessor}})
	}
	for _, p := range def.Properties {
		if !add(p.Getter, getter(p)) || !add(p.Setter, setter(p)) {
			return
		}
	}
}

func getter(p model.Property) Native {
	return func(rt *Machine, self Value, _ Arguments) Value { return rt.Read(rt.member(self, p.Ivar)) }
}

func setter(p model.Property) Native {
	return func(rt *Machine, self Value, a Arguments) Value {
		rt.Write(rt.member(self, p.Ivar), a.At(0))
		return nil
	}
}
