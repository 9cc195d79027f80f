package shims

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These are <stdlib.h>, <assert.h>, <ctype.h> and <math.h>, as the C standard has them. Memory is never given back.
func init() {
	exit := known().Does(func(rt *runtime, _ arguments) { rt.Exit() })
	abort := known().Does(func(rt *runtime, _ arguments) { rt.DieOf(model.Abort) })
	absolute := onInteger(func(n number) number { return max(n, -n) })
	parse := onCString(func(_ *runtime, s string, _ arguments) value {
		n, _ := strconv.ParseInt(strings.TrimSpace(leadingInteger.FindString(s)), 10, 64)
		return number(n)
	})
	functions.Define(map[string]function{
		"exit": exit, "_exit": exit, "_Exit": exit, "abort": abort, "__assert_rtn": abort,
		"__builtin_trap": known().Does(func(rt *runtime, _ arguments) { rt.Crash() }),
		"assert": known().Does(func(rt *runtime, a arguments) {
			if eval.IsNull(a.At(0)) {
				rt.DieOf(model.Abort)
			}
		}),
		"malloc": known(0).Gives(func(rt *runtime, a arguments) value { return rt.Malloc(sizeAt(a, 0)) }),
		"calloc": known(0, 1).Gives(func(rt *runtime, a arguments) value { return rt.Allocate(sizeAt(a, 0) * sizeAt(a, 1)) }),
		"qsort":  known(1, 3).Does(qsort),
		"free":   known().Does(func(*runtime, arguments) {}),

		"abs": absolute, "labs": absolute, "llabs": absolute, "atoi": parse, "atol": parse,
		"toupper": changeCase('a', 'A'), "tolower": changeCase('A', 'a'),
		"pow": onFloats(math.Pow), "fmod": onFloats(math.Mod), "fmin": onFloats(math.Min), "fmax": onFloats(math.Max),
	})
	for name, do := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "fabs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "trunc": math.Trunc,
	} {
		functions.Define(map[string]function{
			name:       onFloats(func(x, _ float64) float64 { return do(x) }),
			name + "f": onFloats(func(x, _ float64) float64 { return float64(float32(do(float64(float32(x))))) }),
		})
	}
}

// qsort sorts by insertion. C leaves open which pairs are compared, and the order of equal elements.
func qsort(rt *runtime, a arguments) {
	first, isArray := a.At(0).(*variable)
	if !isArray {
		rt.CallUnknown("qsort", nil, a)
	}
	for end := 1; end < sizeAt(a, 1) && first.Element(end) != nil; end++ {
		for i := end; i > 0; i-- {
			before, last := first.Element(i-1), first.Element(i)
			order, known := eval.NumberOf(rt.CallPointer(a.At(3), arguments{before, last}))
			if !known {
				rt.LogOpaque("qsort with a comparison whose result is not known")
			}
			if order <= 0 {
				break
			}
			before.Value, last.Value = last.Value, before.Value
		}
	}
}

var leadingInteger = regexp.MustCompile(`^\s*[-+]?\d+`)

func onInteger(do func(number) number) function {
	return known(0).Gives(func(rt *runtime, a arguments) value {
		if n, isInteger := eval.Converted(a.At(0), model.Int64).(number); isInteger {
			return do(n)
		}
		return rt.UnknownBecause("arithmetic on an address")
	})
}

func changeCase(from, to number) function {
	return onInteger(func(c number) number {
		if from <= c && c <= from+'z'-'a' {
			return c - from + to
		}
		return c
	})
}

func onFloats(do func(x, y float64) float64) function {
	return known(0, 1).Gives(func(_ *runtime, a arguments) value {
		x, _ := eval.Converted(a.At(0), model.Float64).(eval.Float)
		y, _ := eval.Converted(a.At(1), model.Float64).(eval.Float)
		return eval.Float(do(float64(x), float64(y)))
	})
}
