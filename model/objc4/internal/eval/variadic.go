package eval

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// VaList is a va_list: the arguments that are left. It does not change, as on arm64 it is a plain pointer.
type VaList struct{ Rest Arguments }

func (*VaList) IsValue() {}

// negativeInt fills only half of its place among variadic arguments. What the other half holds is up to the compiler.
type negativeInt int32

func (negativeInt) IsValue() {}

// Variadic is a variadic argument for a reader of an int, or else of all 64 bits.
func (rt *Machine) Variadic(v Value, asInt bool) Value {
	switch n, isHalf := v.(negativeInt); {
	case !isHalf:
		return v
	case asInt:
		return Number(n)
	}
	return rt.UnknownBecause("a negative int that is read as a long")
}

func init() {
	functions.Define(map[string]Function{
		string(model.VaStart): Known().Does(func(rt *Machine, a Arguments) { rt.Write(a.variable(0), &VaList{a.From(1)}) }),
		string(model.VaCopy):  Known().Does(func(rt *Machine, a Arguments) { rt.Write(a.variable(0), a.At(1)) }),
		string(model.VaEnd):   Known().Does(func(*Machine, Arguments) {}),
		string(model.VaArg):   Known().Gives(func(rt *Machine, a Arguments) Value { return rt.nextArgument(a.variable(0), model.Encoding(a.Text(1))) }),
	})
}

func (a Arguments) variable(i int) *Variable {
	v, _ := a.At(i).(*Variable)
	return v
}

// variadicArguments are those that no parameter takes.
func (f *frame) variadicArguments() Arguments {
	if f.code.Name.IsMethod() {
		return f.args.From(strings.Count(f.code.Name.Sel.Name, ":"))
	}
	return f.args.From(len(f.code.written.Params))
}

// nextArgument is va_arg.
func (rt *Machine) nextArgument(place *Variable, as model.Encoding) Value {
	held := rt.Read(place)
	list, isStarted := held.(*VaList)
	switch {
	case !isStarted:
		return rt.unknownFrom("a va_list that was not started", held)
	case len(list.Rest) == 0:
		return rt.UnknownBecause("va_arg past the last argument")
	}
	size, _ := as.Layout()
	v := rt.Variadic(list.Rest[0], size <= model.Int32.Size())
	if !fits(v, as) {
		// The two may differ in size, so the place of the next is lost too.
		v = rt.UnknownBecause("va_arg of another type than was passed")
		rt.Write(place, v)
		return v
	}
	rt.Write(place, &VaList{list.Rest[1:]})
	if as.Scalar() != model.AnyScalar {
		return Converted(v, as.Scalar())
	}
	return v
}

// fits reports whether a variadic argument can be read as a type. A float arrives as a double.
func fits(v Value, as model.Encoding) bool {
	if as == model.UnknownEncoding {
		return true
	}
	switch v := v.(type) {
	case *Unknown:
		return true
	case Float:
		return as.Scalar() == model.Float64
	case *Struct:
		return as.IsStruct() && (v.layout == "" || v.layout == as.Unqualified())
	}
	return !as.Scalar().IsFloating() && !as.IsStruct()
}
