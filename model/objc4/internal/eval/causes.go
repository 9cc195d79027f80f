package eval

import (
	"cmp"
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// UnknownBecause makes an unknown value that can say why, in a phrase such as "a division by zero".
func (rt *Machine) UnknownBecause(what string) *Unknown {
	return &Unknown{cause: cause{what: what, in: rt.Current.Site.Code, line: rt.Current.Site.Pos.Line}}
}

// unknownFrom is the result of an operation that could not be done. An unknown operand has the better reason.
func (rt *Machine) unknownFrom(otherwise string, operands ...Value) *Unknown {
	for _, v := range operands {
		if u, isUnknown := v.(*Unknown); isUnknown {
			return &Unknown{cause: u.cause}
		}
	}
	return rt.UnknownBecause(otherwise)
}

func (rt *Machine) evaluateUnknown(e model.Unknown, f *frame) Value {
	operands := rt.evaluateAll(e.Operands, f)
	result := rt.unknownFrom(e.Cause, operands...)
	if e.Cause == "" {
		return result
	}
	if result.cause.what == "" || result.cause.what == e.Cause {
		result.cause = cause{what: e.Cause, in: f.code, line: e.Pos.Line}
	}
	for _, v := range operands {
		rt.Forget(v, result)
	}
	return result
}

// LogUnknownShown says why a line has a "?" for a value. If the value itself is known, otherwise says it.
func (rt *Machine) LogUnknownShown(v Value, otherwise string) {
	if rt.log == nil {
		return
	}
	c := rt.unknownFrom(otherwise, v).cause
	text := cmp.Or(c.what, "a value from code or a variable that is not there")
	if c.isCall {
		text = "a value from " + cmp.Or(c.what, "a function") + ", whose code is not there"
	}
	if here := rt.Current.Site; c.what != "" && c.in != nil && c.in.file != nil && c.line > 0 && (c.in != here.Code || c.line != here.Pos.Line) {
		text += fmt.Sprintf(" (%s:%d)", c.in.file.Name, c.line)
	}
	rt.note(model.Step{Kind: model.StepUnknownShown, Name: text})
}
