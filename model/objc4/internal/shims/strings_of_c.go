package shims

import (
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// These are the functions on strings of <string.h>, as the C standard has them.
// memcpy and its like count bytes, which the model lacks, and so are unknown code.
func init() {
	functions.Define(map[string]function{
		"strlen":     onCString(func(_ *runtime, s string, _ arguments) value { return number(len(s)) }),
		"strcmp":     onCStrings(func(_ *runtime, s, other string, _ arguments) value { return compare(s, other) }),
		"strcasecmp": onCStrings(func(_ *runtime, s, other string, _ arguments) value { return compare(lower(s), lower(other)) }),
		"strncmp": onCStrings(func(_ *runtime, s, other string, a arguments) value {
			return compare(atMost(s, sizeAt(a, 2)), atMost(other, sizeAt(a, 2)))
		}),
		"strstr": onCStrings(func(rt *runtime, s, other string, a arguments) value {
			return within(rt, a.At(0), strings.Index(s, other))
		}),
		"strchr": onCString(func(rt *runtime, s string, a arguments) value {
			return within(rt, a.At(0), strings.IndexByte(s+"\x00", byte(sizeAt(a, 1))))
		}),
		"strrchr": onCString(func(rt *runtime, s string, a arguments) value {
			return within(rt, a.At(0), strings.LastIndexByte(s+"\x00", byte(sizeAt(a, 1))))
		}),
		"strdup": onCString(func(rt *runtime, s string, _ arguments) value {
			return storeBytes(rt, rt.Allocate(len(s)+1), 0, s+"\x00")
		}),
		"strcat": onCStrings(func(rt *runtime, s, other string, a arguments) value {
			return storeBytes(rt, a.At(0), len(s), other+"\x00")
		}),
		"strcpy": copyString(func(s string, _ int) string { return s + "\x00" }),
		"strncpy": copyString(func(s string, size int) string {
			return atMost(s+strings.Repeat("\x00", min(max(size, 0), model.MaxArrayLength)), size)
		}),
	})
}

func atMost(s string, size int) string {
	if 0 <= size && size < len(s) {
		return s[:size]
	}
	return s
}

// lower changes only ASCII, as the C locale does.
func lower(s string) string {
	changed := []byte(s)
	for i, c := range changed {
		if 'A' <= c && c <= 'Z' {
			changed[i] += 'a' - 'A'
		}
	}
	return string(changed)
}

// compare gives the difference of the first bytes that differ, as Apple's library does.
func compare(a, b string) value {
	a, b = a+"\x00", b+"\x00"
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return number(a[i]) - number(b[i])
		}
	}
	return number(0)
}

// cStringOf takes a selector for its name, as C code may.
func cStringOf(v value) (s string, known bool) {
	if name, isSelector := v.(selector); isSelector {
		return string(name), true
	}
	s, known = eval.TextOf(v)
	s, _, _ = strings.Cut(s, "\x00")
	return s, known
}

func onCString(do func(rt *runtime, s string, a arguments) value) function {
	return known(0, 1, 2).Gives(func(rt *runtime, a arguments) value {
		if s, known := cStringOf(a.At(0)); known {
			return do(rt, s, a)
		}
		return rt.UnknownBecause("a C string without an end")
	})
}

func onCStrings(do func(rt *runtime, s, other string, a arguments) value) function {
	return onCString(func(rt *runtime, s string, a arguments) value {
		if other, known := cStringOf(a.At(1)); known {
			return do(rt, s, other, a)
		}
		return rt.UnknownBecause("a C string without an end")
	})
}

func copyString(written func(s string, size int) string) function {
	return known(1, 2).Gives(func(rt *runtime, a arguments) value {
		if s, known := cStringOf(a.At(1)); known {
			return storeBytes(rt, a.At(0), 0, written(s, sizeAt(a, 2)))
		}
		rt.Forget(a.At(0), rt.UnknownBecause("a C string without an end"))
		return a.At(0)
	})
}

// within is a pointer into a string, or null for a negative index.
func within(rt *runtime, s value, index int) value {
	first, isArray := rt.Characters(s).(*variable)
	switch {
	case index < 0:
		return nil
	case isArray:
		return first.Element(index)
	}
	return &unknown{Settled: true, Truth: true}
}

// storeBytes writes into an array of char from an index on, and gives the array.
func storeBytes(rt *runtime, buffer value, from int, bytes string) value {
	first, isArray := buffer.(*variable)
	for i := 0; isArray && i < len(bytes); i++ {
		place := first.Element(from + i)
		if place == nil {
			rt.LogOpaque("a store past the end of an array")
			break
		}
		place.Value = number(int8(bytes[i]))
	}
	return buffer
}

// leadingText reads up to so many chars, which need no zero after them.
func leadingText(first *variable, most int) (s string, known bool) {
	var bytes []byte
	for i := 0; i < most; i++ {
		if first.Element(i) == nil {
			return "", false
		}
		c, isNumber := eval.NumberOf(first.Element(i).Value)
		if !isNumber || c == 0 {
			return string(bytes), isNumber
		}
		bytes = append(bytes, byte(c))
	}
	return string(bytes), true
}
