package ld64

import (
	"slices"
	"strings"
)

// Object is what a linker asks of an object file before it takes it.
type Object struct {
	// Defines and Uses are its external symbols: those that it has, and those that it lacks.
	Defines, Uses []string
	// Variables are those of Defines that are no code.
	Variables []string
	// Common are its variables without a value, such as "int count;" under -fcommon.
	Common []string
	// Extends is set if it has a category or any Swift metadata. Neither needs a symbol.
	Extends bool
}

// Archive is a static library. An object file on the command line is one of a
// single member, with Force set.
type Archive struct {
	Members []Object
	// Force links every member, as -force_load and -all_load do.
	Force bool
}

// Member is the place of an object: an index of an archive, and one of its Members.
type Member struct{ Archive, Index int }

// ClassPrefix begins the symbol of a class.
const ClassPrefix = "_OBJC_CLASS_$_"

// Members lists the objects that are linked, in the order of the output: by
// archive, and then by their place in it. An object is linked if it is the first
// to define a symbol that is used, by the caller or by a linked object. With
// objc, which is the flag -ObjC, so is each that has a class or a category. So is
// the first that gives a value to a common symbol of a linked object.
func Members(archives []Archive, objc bool, used []string) []Member {
	c := chooser{archives: archives, linked: map[Member]bool{}, defined: map[string]bool{}, isCommon: map[string]bool{}, used: slices.Clone(used)}
	// An archive's table of contents has no common symbols, and one member for any other.
	definers := map[string][]Member{}
	var all []Member
	for a, archive := range archives {
		classes := map[string]bool{}
		for i, object := range archive.Members {
			member, hasClass := Member{a, i}, false
			for _, symbol := range object.Defines {
				if known := definers[symbol]; known == nil || known[len(known)-1].Archive != a {
					definers[symbol] = append(known, member)
				}
				if strings.HasPrefix(symbol, ClassPrefix) && !classes[symbol] {
					classes[symbol], hasClass = true, true
				}
			}
			if archive.Force || objc && (hasClass || object.Extends) {
				c.link(member)
			}
			all = append(all, member)
		}
	}
	// Linking an object adds to both lists.
	for len(c.used)+len(c.common) > 0 {
		for ; len(c.used) > 0; c.used = c.used[1:] {
			if symbol := c.used[0]; definers[symbol] != nil && !c.defined[symbol] && !c.isCommon[symbol] {
				c.link(definers[symbol][0])
			}
		}
		c.overrideCommon(definers)
	}
	return slices.DeleteFunc(all, func(m Member) bool { return !c.linked[m] })
}

type chooser struct {
	archives []Archive
	linked   map[Member]bool
	defined  map[string]bool
	isCommon map[string]bool
	// used and common are the symbols that have yet to be sought.
	used, common []string
}

// overrideCommon goes by name. A function does not override a common symbol.
func (c *chooser) overrideCommon(definers map[string][]Member) {
	symbols := slices.Sorted(slices.Values(c.common))
	c.common = nil
	for _, symbol := range symbols {
		for _, m := range definers[symbol] {
			if !c.defined[symbol] && slices.Contains(c.archives[m.Archive].Members[m.Index].Variables, symbol) {
				c.link(m)
			}
		}
	}
}

func (c *chooser) link(m Member) {
	object := c.archives[m.Archive].Members[m.Index]
	c.linked[m] = true
	for _, symbol := range object.Defines {
		c.defined[symbol] = true
	}
	for _, symbol := range object.Common {
		c.isCommon[symbol] = true
	}
	c.used, c.common = append(c.used, object.Uses...), append(c.common, object.Common...)
}
