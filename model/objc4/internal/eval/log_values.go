package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/arena"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// These functions describe the runtime's values in the terms of the log.

func entryOf(c *Class, sel string) model.Entry {
	return model.Entry{Class: c.Name, Sel: model.Selector{Side: c.Side, Name: sel}}
}

func (l *logger) imp(imp rules.Imp) *model.Imp {
	code := CodeOf(imp)
	if described := l.imps[code]; described != nil || code == nil {
		return described
	}
	described := &model.Imp{Kind: code.Kind, Name: code.Name, FileIndex: model.None, Hides: l.imp(code.hides)}
	if code.written != nil {
		described.Pos, described.Body = code.written.Pos, code.written.Body
	}
	if code.file != nil {
		described.Image, described.File, described.FileIndex = code.file.image.Name, code.file.Name, code.file.index
		described.Library = code.file.Library
	}
	l.imps[code] = described
	return described
}

func (l *logger) all(args Arguments) []model.Value {
	if len(args) == 0 {
		return nil
	}
	described := make([]model.Value, len(args))
	for i, v := range args {
		described[i] = l.value(v)
	}
	return described
}

func (l *logger) value(v Value) model.Value {
	described := model.Value{Kind: model.OtherValue}
	switch v := v.(type) {
	case nil:
		return model.Value{}
	case Number:
		return model.Value{Kind: model.NumberValue, ID: int(v)}
	case Text:
		return model.Value{Kind: model.StringValue, Text: string(v)}
	case Selector:
		return model.Value{Kind: model.SelectorValue, Text: string(v)}
	case *Unknown:
		described.Kind = model.UnknownValue
	case *Class:
		described = model.Value{Kind: model.ClassValue, Side: v.Side, Text: v.Name}
	case *Method:
		described = model.Value{Kind: model.MethodValue, Side: v.Class.Side, Text: v.Sel, Imp: l.imp(v.Imp)}
	case *Code:
		described = model.Value{Kind: model.ImpValue, Imp: l.imp(v)}
	case *Block:
		described = model.Value{Kind: model.BlockValue, Imp: l.imp(v.Code)}
	case *Object:
		if v.ISA != nil {
			described = model.Value{Kind: model.ObjectValue, Text: v.ISA.Name}
		}
	}
	described.ID = l.ids[v]
	if described.ID == 0 {
		described.ID = len(l.values)
		l.ids[v], l.values = described.ID, arena.Append(l.values, v)
	}
	return described
}

// valueOf finds again what the log describes. What it never had is unknown.
func (rt *Machine) valueOf(v model.Value) Value {
	switch {
	case v.Kind == model.NilValue:
		return nil
	case v.Kind == model.NumberValue:
		return Number(v.ID)
	case v.Kind == model.StringValue:
		return Text(v.Text)
	case v.Kind == model.SelectorValue:
		return Selector(v.Text)
	case v.ID > 0 && v.ID < len(rt.log.values):
		return rt.log.values[v.ID]
	}
	return &Unknown{}
}
