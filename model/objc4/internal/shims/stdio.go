package shims

import (
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These are NSLog and <stdio.h>, as the C standard has it. What they print are the trace's log lines.
func init() {
	functions.Define(map[string]function{
		"NSLog":    known().Does(nsLog),
		"NSLogv":   known().Does(func(rt *runtime, a arguments) { nsLog(rt, withList(rt, a)) }),
		"vprintf":  known().Gives(func(rt *runtime, a arguments) value { return printf(rt, withList(rt, a)) }),
		"vsprintf": known().Gives(func(rt *runtime, a arguments) value { return snprintf(rt, a.At(0), -1, withList(rt, a.From(1))) }),
		"vsnprintf": known(1).Gives(func(rt *runtime, a arguments) value {
			return snprintf(rt, a.At(0), sizeAt(a, 1), withList(rt, a.From(2)))
		}),
		"printf":   known().Gives(printf),
		"puts":     known().Does(func(rt *runtime, a arguments) { printf(rt, arguments{text("%s\n"), a.At(0)}) }),
		"putchar":  known().Does(func(rt *runtime, a arguments) { printf(rt, arguments{text("%c"), a.At(0)}) }),
		"fflush":   known().Does(func(*runtime, arguments) {}),
		"sprintf":  known().Gives(func(rt *runtime, a arguments) value { return snprintf(rt, a.At(0), -1, a.From(1)) }),
		"snprintf": known(1).Gives(func(rt *runtime, a arguments) value { return snprintf(rt, a.At(0), sizeAt(a, 1), a.From(2)) }),
	})
}

func nsLog(rt *runtime, a arguments) {
	line, _ := shownText(rt, a)
	// NSLog ends its line itself, unless the text does.
	rt.Print(model.Event{Kind: model.Logged, Name: strings.TrimSuffix(line, "\n")})
}

func printf(rt *runtime, a arguments) value {
	s, known := shownText(rt, a)
	rt.PrintText(s)
	if !known {
		return rt.UnknownBecause("the length of a text that is not known")
	}
	return number(len(s))
}

// snprintf has no limit if room is negative.
func snprintf(rt *runtime, buffer value, room int, a arguments) value {
	s, known := formatText(rt, a)
	if !known {
		result := rt.UnknownBecause("a text made of values that are not known")
		rt.Forget(buffer, result)
		return result
	}
	switch {
	case room < 0 || room > len(s):
		storeBytes(rt, buffer, 0, s+"\x00")
	case room > 0:
		storeBytes(rt, buffer, 0, s[:room-1]+"\x00")
	}
	return number(len(s))
}

func sizeAt(a arguments, i int) int {
	n, _ := eval.NumberOf(a.At(i))
	return int(n)
}
