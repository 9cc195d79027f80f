package model

import "slices"

// SwizzlingFunctions names the runtime's functions that change a method, or the class of an object.
var SwizzlingFunctions = func() (names []string) {
	for _, f := range runtimeFunctions {
		if f.Swizzles {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return names
}()
