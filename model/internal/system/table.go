// Package system knows the common classes of Foundation, UIKit and AppKit, and
// gives a program those that it uses.
//
// What it knows is what Apple's headers say. A class that does not declare a
// method may still override it in private.
package system

import (
	_ "embed"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/objcspec/objcspec/model"
)

//go:embed classes.txt
var tableText string

type class struct {
	super   string
	methods []model.Selector
}

var table = sync.OnceValue(func() map[string]*class {
	classes := map[string]*class{}
	var current *class
	for line := range strings.Lines(tableText) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0] == "#":
		case line[0] == '\t':
			for _, word := range words {
				current.methods = append(current.methods, selectors(word)...)
			}
		default:
			current = &class{super: strings.Join(words[1:], "")}
			classes[words[0]] = current
		}
	}
	return classes
})

// selectors reads "-run", "+new" or the property "-title=".
func selectors(word string) []model.Selector {
	name, isProperty := strings.CutSuffix(word[1:], "=")
	switch {
	case isProperty:
		return []model.Selector{model.Minus(name), model.Minus("set" + strings.ToUpper(name[:1]) + name[1:] + ":")}
	case word[0] == '+':
		return []model.Selector{model.Plus(name)}
	}
	return []model.Selector{model.Minus(name)}
}

// Classes lists the classes that are known, in alphabetical order.
func Classes() []string { return slices.Sorted(maps.Keys(table())) }

// Knows reports whether a class is one of [Classes].
func Knows(class string) bool { return table()[class] != nil }

// Ancestry yields a known class and then its superclasses, up to NSObject.
func Ancestry(class string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := class; Knows(name) && yield(name); {
			name = table()[name].super
		}
	}
}

// Declares reports whether the class's own header is known to declare a method.
func Declares(class string, sel model.Selector) bool {
	return Knows(class) && slices.Contains(table()[class].methods, sel) || class == model.Root && model.RootImplements(sel)
}

// Declarer is the nearest of a class and its superclasses that declares a method.
func Declarer(class string, sel model.Selector) (declarer string, known bool) {
	for ancestor := range Ancestry(class) {
		if Declares(ancestor, sel) {
			return ancestor, true
		}
	}
	return "", false
}

// Selectors lists the names of the known methods, in alphabetical order.
func Selectors() []string { return slices.Sorted(maps.Keys(selectorNames())) }

// KnowsSelector reports whether any known class declares a method of that name.
func KnowsSelector(name string) bool {
	return selectorNames()[name] || model.RootImplements(model.Plus(name)) || model.RootImplements(model.Minus(name))
}

var selectorNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, c := range table() {
		for _, sel := range c.methods {
			names[sel.Name] = true
		}
	}
	return names
})

// HasPrefix reports whether a name begins as those of Apple's classes do, private ones included.
func HasPrefix(name string) bool {
	name = strings.TrimLeft(name, "_")
	return len(name) > 2 && name[2] <= 'Z' && slices.Contains(prefixes, name[:2])
}

var prefixes = strings.Fields("NS UI CA WK UN AV CL SK MK CB SF PH")

// GuessSuperclass is the likeliest superclass of a class whose @interface is
// not at hand, from its name and from what its methods send to super. If no
// known class fits those messages, it is a class named UnknownSuperclass.
func GuessSuperclass(class string, sentToSuper []model.Selector) string {
	if strings.HasSuffix(class, "ViewController") {
		return "UIViewController"
	}
	for _, sel := range sentToSuper {
		if Declares(model.Root, sel) || sel == model.Load {
			continue
		}
		for _, candidate := range []string{"UIResponder", "UIView", "UIViewController", "UITableViewCell"} {
			if Declares(candidate, sel) {
				return candidate
			}
		}
		return "UnknownSuperclass"
	}
	return model.Root
}
