// Package gen has rapid generators for programs and their parts, and an
// enumerator of all small programs.
//
// Whatever they give is valid by construction; nothing is filtered. Each
// function builds a new generator, so call it outside the property where you can.
// It panics if its [Options] cannot be met. Parallel tests may share a generator.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// Options says what is generated. Each size is an upper bound, and zero means
// its default. A list is about half as long as its bound, on average.
type Options struct {
	Classes    int // in a hierarchy, not counting those that Lifetimes and Exceptions bring; default 10, or twice Depth if that is more
	Depth      int // levels of classes below NSObject; by default as many as there are classes
	Categories int // on one class, not counting those of hooks and a plugin's late one; default 3
	Hooks      int // in one swizzle chain; default 6
	Statements int // in a method, constructor or thread; default 3
	Messages   int // statements in main, not counting those that use chains, plugins and threads; default 10
	Images     int // beside the executable; default 4
	Threads    int // beside the main thread; default 3

	// Selectors are what classes implement beside +load and +initialize; by default
	// -run, +run, -stop and +stop. A method sends only those after its own.
	Selectors []model.Selector

	// With is what programs may have of [Optional]. Those need Categories.
	With Features
	// Without is what no program has. It overrules With.
	Without Features
	// Always is what every whole program has: any of Categories, RootCategories,
	// Constructors, Swizzles, Libraries, Plugins, Threads and Optional.
	Always Features
}

const canBeAlways = Categories | RootCategories | Constructors | Swizzles | Libraries | Plugins | Threads | Optional

// maxSize is the greatest of any size. It keeps programs within the model's limits.
const maxSize = 1000

// Validate says which options cannot be met.
func (o Options) Validate() error {
	var errs []error
	refuse := func(format string, args ...any) { errs = append(errs, fmt.Errorf("gen.Options: "+format, args...)) }
	for _, size := range []struct {
		name  string
		value int
	}{
		{"Classes", o.Classes}, {"Depth", o.Depth}, {"Categories", o.Categories}, {"Hooks", o.Hooks},
		{"Statements", o.Statements}, {"Messages", o.Messages}, {"Images", o.Images}, {"Threads", o.Threads},
	} {
		if size.value < 0 || size.value > maxSize {
			refuse("%s is %d; give 1 to %d, or 0 for the default", size.name, size.value, maxSize)
		}
	}
	if o.Classes > 0 && o.Depth > o.Classes {
		refuse("a Depth of %d needs as many classes, and Classes is %d", o.Depth, o.Classes)
	}
	for _, sel := range o.Selectors {
		if parsed, err := model.ParseSelector(sel.String()); err != nil || parsed != sel {
			refuse("Selectors has %q, which is no selector", sel)
		}
		if overridesRoot(sel) && o.Without&RootOverrides != 0 {
			refuse("Selectors has %s, and Without has %s", sel, RootOverrides)
		}
	}
	if len(o.Selectors) > 0 && !slices.ContainsFunc(o.Selectors, programSends) {
		refuse("Selectors needs one beside +load and +initialize, which classes have anyway")
	}
	if unknown := (o.With | o.Always) &^ feature.All; unknown != 0 {
		refuse("%s is no feature", unknown)
	}
	if rare := o.Always & feature.All &^ canBeAlways; rare != 0 {
		refuse("Always has %s, which cannot be put into every program; choose from %s", rare, canBeAlways)
	}
	if impossible := o.Always & feature.All &^ o.allowed(); impossible != 0 {
		refuse("Always has %s, which cannot be had without %s", impossible, o.Without)
	}
	if o.Always&Swizzles != 0 && o.Without&Categories != 0 {
		refuse("Always has %s, and their hooks need %s, which Without has", Swizzles, Categories)
	}
	return errors.Join(errs...)
}

// allowed is what a program may have.
func (o Options) allowed() Features {
	without := o.Without.WithDependents()
	if without&Categories != 0 {
		// That is where free-form code is added.
		without |= Optional
	}
	return (feature.All&^Optional | o.With | o.Always) &^ without
}

func (o Options) withDefaults() Options {
	o.Classes = cmp.Or(o.Classes, min(max(10, 2*o.Depth), maxSize))
	o.Depth = cmp.Or(o.Depth, o.Classes)
	o.Categories = cmp.Or(o.Categories, 3)
	o.Hooks = cmp.Or(o.Hooks, 6)
	o.Statements = cmp.Or(o.Statements, 3)
	o.Messages = cmp.Or(o.Messages, 10)
	o.Images = cmp.Or(o.Images, 4)
	o.Threads = cmp.Or(o.Threads, 3)
	return o
}

func overridesRoot(sel model.Selector) bool { return sel == model.Alloc || sel == model.Plus("class") }
