package shims

import (
	"strings"

	"github.com/objcspec/objcspec/model/internal/system"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// A writable property of a system class gives back what was set. The headers say which there are.

// property is weak if Cocoa's conventions make it so.
func (p *process) property(o *object, name string) *variable {
	if strings.HasSuffix(name, "Delegate") || strings.HasSuffix(name, "DataSource") || name == "Target" {
		return p.rt.WeakField(o, "property "+name)
	}
	return p.rt.Field(o, "property "+name)
}

// access gives an unknown value for a property that was never set: for an object, the same one each time.
func (p *process) access(o *object, accessor system.Method, args arguments) value {
	rt, field := p.rt, p.property(o, accessor.Property())
	if accessor.Result() == system.Void {
		v := args.At(0)
		if s, isString := eval.TextOf(v); isString && !eval.IsNull(v) {
			v = text(s) // Cocoa's properties copy strings.
		}
		rt.Write(field, orZero(v))
		return nil
	}
	if v := rt.Read(field); field.Value != nil {
		if v == number(0) && accessor.Result() != system.Bool && accessor.Result() != system.Number && accessor.Result() != system.Integer {
			return nil
		}
		return v
	}
	v := rt.CallUnknown(accessor.Sel.Name, nil, nil)
	if accessor.Result() == system.Object {
		field.Value = v
	}
	return v
}

// orZero tells a property that was set to nil from one that was never set.
func orZero(v value) value {
	if v == nil {
		return number(0)
	}
	return v
}
