package source

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// runtimeFunctions are those whose misspelling would change a run in silence.
var runtimeFunctions = func() []string {
	names := strings.Fields("NSLog NSClassFromString NSSelectorFromString NSStringFromClass NSStringFromSelector UIApplicationMain dispatch_once")
	for _, f := range model.RuntimeFunctions() {
		names = append(names, f.Name)
	}
	return slices.Sorted(slices.Values(names))
}()

// similarSystemNames are the system's own, though they are close to one of those.
var similarSystemNames = setOf("NSLogv NSApplicationMain dispatch_once_f")

// mostComparisons keeps the search for near names quick in a large program.
const mostComparisons = 2_000_000

// checkSpelling looks for undeclared names that are close to declared ones. It
// only takes notes, as a header or a macro that is not there may declare any name.
func (b *build) checkSpelling() {
	s := speller{budget: mostComparisons}
	names := sync.OnceValue(b.declaredNames)
	for _, u := range b.units {
		for _, g := range u.guesses {
			// The members of a class of C++ are never declared.
			if b.all.symbols[g.text] != nil || b.defined[g.text] || isSystemName(g) || g.kind == variableSymbol && isCPlusPlus(u.source) {
				continue
			}
			meant := cmp.Or(g.nearby, s.nearest(g.text, names()[g.kind], ownNames(u, g.kind)), systemClassLike(g, &s), b.capitalized(g))
			if meant != "" {
				b.note(g.token, "%s is not declared; did you mean %s?", g.text, meant)
			}
		}
	}
	b.checkImplementations(&s)
	b.checkSelectors(&s)
}

func (b *build) declaredNames() map[symbolKind][]string {
	names := map[symbolKind][]string{functionSymbol: slices.Clone(runtimeFunctions), classSymbol: {model.Root}}
	for name, symbol := range b.all.symbols {
		if symbol.kind != methodSymbol {
			names[symbol.kind] = append(names[symbol.kind], name)
		}
	}
	return names
}

// capitalized finds Person for [person new].
func (b *build) capitalized(g guess) string {
	name := strings.ToUpper(g.text[:1]) + g.text[1:]
	if s := b.all.symbols[name]; g.kind == variableSymbol && s != nil && s.kind == classSymbol {
		return name
	}
	return ""
}

// shortestSystemName is high, since the system has many short names that are
// not known here and differ by one letter, as NSData and NSDate do.
const shortestSystemName = 11

func systemClassLike(g guess, s *speller) string {
	if g.kind != classSymbol || len(g.text) < shortestSystemName {
		return ""
	}
	// A slip in the prefix would make a class of some other library.
	classes := systemClasses()
	first, _ := slices.BinarySearch(classes, g.text[:2])
	end, _ := slices.BinarySearch(classes, g.text[:2]+"\xff")
	return s.nearest(g.text, classes[first:end])
}

var systemClasses, systemSelectors = sync.OnceValue(func() []string { return slices.Sorted(slices.Values(system.Classes())) }), sync.OnceValue(system.Selectors)

func isSystemName(g guess) bool {
	_, isFunction := slices.BinarySearch(runtimeFunctions, g.text)
	return isFunction || system.Knows(g.text) || similarSystemNames[g.text]
}

// ownNames are the statics of a file, which no other file sees.
func ownNames(u *unit, kind symbolKind) []string {
	var names []string
	for _, v := range u.file.Variables[:min(len(u.file.Variables), 100)] {
		if kind == variableSymbol && v.Static {
			names = append(names, v.Name)
		}
	}
	return names
}

// isSibling recognizes two names of one series, as are ClassA and ClassB, or Person and Person2.
func isSibling(a, b string) bool {
	stem := func(name string) string {
		return strings.TrimRightFunc(name, func(r rune) bool { return !unicode.IsLower(r) })
	}
	return stem(a) == stem(b)
}

// checkImplementations looks for an @implementation that misses its @interface by a slip.
func (b *build) checkImplementations(s *speller) {
	unimplemented := sync.OnceValue(func() []string {
		return slices.DeleteFunc(slices.Collect(maps.Keys(b.all.classes)), func(name string) bool { return b.defined[name] })
	})
	for _, u := range b.units {
		for _, d := range u.file.Defs {
			if !d.IsClass() || b.all.classes[d.Class] != nil {
				continue
			}
			if meant := s.nearest(d.Class, unimplemented()); meant != "" {
				b.note(u.place(d.Pos), "%s has no @interface; did you mean %s?", d.Class, meant)
			}
		}
	}
}

// checkSelectors only takes notes: a quiz may send what nobody implements.
func (b *build) checkSelectors(s *speller) {
	if b.lacksHeader {
		return
	}
	declared := b.selectors
	for d := range b.program.Defs() {
		for _, m := range d.Methods {
			declared[m.Sel.Name] = true
		}
	}
	names := sync.OnceValue(func() []string { return slices.Collect(maps.Keys(declared)) })
	for _, u := range b.units {
		for _, sel := range u.selectors {
			if declared[sel.text] || system.KnowsSelector(sel.text) {
				continue
			}
			meant := s.nearest(sel.text, names())
			if meant == "" && sel.kind == namedSelector && len(sel.text) >= shortestSystemName {
				meant = s.nearest(sel.text, systemSelectors())
			}
			if meant != "" && !isSibling(sel.text, meant) {
				b.note(sel.token, "no class declares %s; did you mean %s?", sel.text, meant)
			}
		}
	}
}

func (c *class) addSelectors(names map[string]bool) {
	for _, sel := range c.methods {
		names[sel.Name] = true
	}
	for _, p := range c.properties {
		names[p.getter], names[p.setter] = true, true
	}
}
