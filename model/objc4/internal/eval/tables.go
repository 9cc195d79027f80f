package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Functions is a table of C functions that are written in Go, by name.
type Functions map[string]*Code

// Function is one row of such a table.
type Function struct {
	needs []int
	run   func(rt *Machine, a Arguments) Value
}

// Needs lists the arguments that have to be known. Otherwise the call is one into unknown code.
type Needs []int

// Known is [Needs] for the arguments with these indexes.
func Known(arguments ...int) Needs { return arguments }

// Gives makes the row of a function that has a result.
func (n Needs) Gives(run func(rt *Machine, a Arguments) Value) Function { return Function{n, run} }

// Does makes the row of a function that has none.
func (n Needs) Does(do func(rt *Machine, a Arguments)) Function {
	return n.Gives(func(rt *Machine, a Arguments) Value {
		do(rt, a)
		return nil
	})
}

// Define adds rows.
func (table Functions) Define(rows map[string]Function) {
	for name, row := range rows {
		table[name] = &Code{Kind: model.BuiltInImp, Name: model.Impl{Function: name}, Native: func(rt *Machine, _ Value, a Arguments) Value {
			if !slices.ContainsFunc(a, mayBeUnknown) {
				return row.run(rt, a)
			}
			a = rt.withStandIns(name, a)
			if slices.ContainsFunc(row.needs, a.isUnknown) {
				return rt.CallUnknown(name, nil, a)
			}
			return row.run(rt, a)
		}}
	}
}

// mayBeUnknown is true of an unknown value, and of a pointer, which may lead to one.
func mayBeUnknown(v Value) bool {
	_, isPointer := v.(*Variable)
	return isPointer || IsUnknown(v)
}

// Methods is a table of one class's methods that are written in Go, by side and selector.
type Methods [2]map[string]*Code

// Define adds methods.
func (table *Methods) Define(class string, side model.Side, methods map[string]Native) {
	for name, native := range methods {
		put(&table[side], name, &Code{Kind: model.BuiltInImp, Name: model.Impl{Class: class, Sel: model.Selector{Side: side, Name: name}}, Native: native})
	}
}
