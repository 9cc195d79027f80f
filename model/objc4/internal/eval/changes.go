package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// These wrap the four calls that change entries, and report what a wrapper on
// a real runtime would see: what was asked and what came back.

func (rt *Machine) addMethod(c *Class, sel string, imp rules.Imp, types Value) Value {
	added := rt.AddMethod(c, sel, imp)
	if added {
		rt.report(model.ByAdding, c, sel, nil, imp)
		rt.giveTypes(c, sel, types)
	}
	return Boolean(added)
}

func (rt *Machine) replaceMethod(c *Class, sel string, imp rules.Imp, types Value) Value {
	if c == nil || sel == "" {
		return nil
	}
	adds := c.GetMethodNoSuper(sel) == nil
	old := rt.ReplaceMethod(c, sel, imp)
	if adds || imp != nil {
		rt.report(model.ByReplacing, c, sel, old, imp)
	}
	if adds {
		rt.giveTypes(c, sel, types)
	}
	return old
}

func (rt *Machine) setImplementation(m *Method, imp rules.Imp) Value {
	old := rt.SetImplementation(m, imp)
	if m != nil && imp != nil {
		rt.report(model.BySetting, m.Class, m.Sel, old, imp)
	}
	return old
}

func (rt *Machine) exchangeImplementations(a, b *Method) {
	ofA, ofB := a.Implementation(), b.Implementation()
	rt.ExchangeImplementations(a, b)
	if a != nil && b != nil {
		rt.report(model.ByExchanging, a.Class, a.Sel, ofA, ofB)
		rt.report(model.ByExchanging, b.Class, b.Sel, ofB, ofA)
	}
}

// giveTypes keeps the type encoding of a new entry.
func (rt *Machine) giveTypes(c *Class, sel string, types Value) {
	if text, known := TextOf(types); known && types != nil {
		put(&rt.givenTypes, c.GetMethodNoSuper(sel), Value(Text(text)))
	}
}

func (rt *Machine) report(kind model.ChangeKind, c *Class, sel string, old, installed rules.Imp) {
	if code := CodeOf(installed); code != nil && code.Kind == model.WrittenImp {
		code.installed = true
	}
	if rt.Options.Changes {
		rt.changes = append(rt.changes, model.Change{
			Kind: kind, Line: len(rt.trace), Depth: rt.Current.depth, Thread: rt.Current.name,
			Entry: entryOf(c, sel), Old: printedName(old), New: printedName(installed),
		})
	}
}

// printedName is zero for code that prints no line.
func printedName(imp rules.Imp) model.Impl {
	if code := CodeOf(imp); code != nil && code.Kind == model.WrittenImp {
		return code.Name
	}
	return model.Impl{}
}
