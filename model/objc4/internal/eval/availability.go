package eval

import "github.com/objcspec/objcspec/model/objc4/internal/guess"

// These are what clang makes of @available.
func init() {
	functions.Define(map[string]Function{
		"__isPlatformVersionAtLeast": Known(1, 2).Gives(func(rt *Machine, a Arguments) Value { return rt.isAtLeast(a.At(1), a.At(2)) }),
		"__isOSVersionAtLeast":       Known(0, 1).Gives(func(rt *Machine, a Arguments) Value { return rt.isAtLeast(a.At(0), a.At(1)) }),
	})
}

// systemVersion is what the choices of a process have settled: it is at least reached, and below missed unless that is zero.
type systemVersion struct{ reached, missed Number }

// isAtLeast is a choice, whose usual way is yes. No later answer contradicts it.
func (rt *Machine) isAtLeast(major, minor Value) Value {
	const minors = 1000
	x, _ := major.(Number)
	y, _ := minor.(Number)
	version, known := x*minors+y, &rt.systemVersion
	switch {
	case version <= known.reached:
	case known.missed != 0 && version >= known.missed:
	case rt.TakesOtherWay():
		known.missed = version
		rt.LogBranch(guess.SystemVersion, nil, false)
	default:
		known.reached = version
		rt.LogBranch(guess.SystemVersion, nil, true)
	}
	return Boolean(version <= known.reached)
}
