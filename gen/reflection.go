package gen

import (
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// ClassEdits draws p with a function that makes up to o.Messages calls on whole
// classes, and logs the results. It scans for the subclasses of a class in the
// executable; and unless o leaves out [Subclasses], it makes some, gives them
// instance variables, registers them, messages them and disposes of them.
//
// p must be valid. It gets a class if it has none.
func ClassEdits(o Options, p model.Program) *rapid.Generator[model.Program] {
	o.With |= Subclasses
	return extending(o, Reflection, p, (*extension).addClassEdits)
}

type editSketch struct {
	edit classEdit
	// pair and other pick two of the pairs, or one and the name of a variable.
	pair, other int
}

type classEdit uint8

const (
	scanClasses classEdit = iota
	allocatePair
	addIvar
	registerPair
	messagePair
	disposePair
)

var classEdits = []classEdit{scanClasses, allocatePair, allocatePair, addIvar, addIvar, registerPair, messagePair, disposePair}

// pair is what the edits so far have made of one name.
type pair struct {
	exists, registered bool
	super              *pair
}

func (e *extension) addClassEdits() {
	f, base := e.beginWriting("Edits", model.NeverFreed), pick(e.classes, e.below(16)).name
	f.line(`static void scan(Class base) {
    unsigned count = 0;
    Class *classes = objc_copyClassList(&count);
    long below = 0;
    for (unsigned i = 0; i < count; i++) {
        if (class_getSuperclass(classes[i]) == base) below++;
    }
    free(classes);
    NSLog(@"%%ld classes directly below", below);
}`)
	f.beginFunction()
	f.line("Class base = objc_getClass(%q), pair0 = Nil, pair1 = Nil;", base)
	var pairs [2]pair
	edits := list(e.dice, e.Messages, func() editSketch { return editSketch{pick(classEdits, e.below(8)), e.below(2), e.below(2)} })
	for _, s := range edits {
		if e.has(Subclasses) {
			f.writeEdit(s, &pairs)
		}
	}
	f.line("scan(base);")
	f.end()
}

// writeEdit leaves out what has no defined meaning, such as to dispose of a class that has subclasses.
func (f *writtenFile) writeEdit(s editSketch, pairs *[2]pair) {
	p, other, name := &pairs[s.pair], &pairs[1-s.pair], f.class(s.pair)
	switch {
	case s.edit == scanClasses:
		f.line("scan(base);")
	case !p.exists && s.other == 1 && other.registered:
		*p = pair{exists: true, super: other}
		f.line("pair%d = objc_allocateClassPair(pair%d, %q, 0);", s.pair, 1-s.pair, name)
	case !p.exists:
		*p = pair{exists: true}
		f.line("pair%d = objc_allocateClassPair(base, %q, 0);", s.pair, name)
	case s.edit == allocatePair && p.registered:
		f.line(`NSLog(@"allocated again %%d", objc_allocateClassPair(base, %q, 0) != Nil);`, name)
	case s.edit == addIvar:
		f.line(`NSLog(@"added %%d", class_addIvar(pair%d, "ivar%d", 8, 3, "q"));`, s.pair, s.other)
		f.line(`NSLog(@"has the other %%d", class_getInstanceVariable(pair%d, "ivar%d") != NULL);`, s.pair, 1-s.other)
	case s.edit == disposePair && !(other.exists && other.super == p):
		*p = pair{}
		f.line("objc_disposeClassPair(pair%d);", s.pair)
	case !p.registered:
		p.registered = true
		f.line("objc_registerClassPair(pair%d);", s.pair)
	default:
		f.line("[pair%d hash];", s.pair)
	}
	f.line(`NSLog(@"found by name %%d", objc_getClass(%q) != Nil);`, name)
}
