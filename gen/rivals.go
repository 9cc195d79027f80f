package gen

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// Rival is a program with one more SDK in it, which hooks a method that the
// program hooks too.
type Rival struct {
	// Program is the given one with the rival added.
	Program model.Program
	// Class and Sel are the method that the given program hooks.
	Class string
	Sel   model.Selector
	Place Place
	Style Style
	// Idiom is the rival's if its Style is [ByIdiom]. A copy has that of the hook which it copies.
	Idiom model.Idiom
	// Late means that it installs its hook at the end of main. Else it does so
	// in a +load, as early as its image allows.
	Late bool
	// Hook is the method that is the rival's hook, and zero if that is no method.
	Hook model.Impl
	// Name is in the name of all that the rival defines.
	Name string
}

// Way is the name of the rival's idiom, or of its style.
func (r Rival) Way() string {
	if r.Style == ByIdiom {
		return r.Idiom.String()
	}
	return string(r.Style)
}

// Style is how a [Rival] hooks.
type Style string

// The styles other than the six idioms.
const (
	ByIdiom      Style = ""
	ByBlock      Style = "block"      // a block that captures the implementation of the moment
	ByObserving  Style = "observer"   // key-value observing, which gives one object a subclass
	ByForwarding Style = "forwarding" // _objc_msgForward and forwardInvocation:, as in Aspects
)

// Hooked is a method that a program hooks, with the file whose code does so.
type Hooked struct {
	Class       string
	Sel         model.Selector
	Image, File string
}

// Place is where a [Rival] hooks.
type Place string

// SecondCopy is no other SDK, but the files of the given hook, linked once more.
const (
	SameClass  Place = "class"
	Superclass Place = "superclass"
	Subclass   Place = "subclass"
	SecondCopy Place = "copy"
)

// Rivals draws p with one of [EachRival] added, in the order given. It draws p
// itself if p hooks nothing.
func Rivals(p model.Program) *rapid.Generator[model.Program] {
	var programs []model.Program
	for _, r := range EachRival(p) {
		programs = append(programs, r.Program)
	}
	if programs == nil {
		return rapid.Just(p)
	}
	return rapid.SampledFrom(programs)
}

// EachRival lists the rivals of each method that a [model.Swizzle] in a definition
// of p hooks: every idiom and a block, in the class, in a superclass that has the
// method and in a new subclass, early and late; a forwarding hook; an observer,
// early and late; and a second copy of the hook's file. p must be valid.
func EachRival(p model.Program) []Rival {
	s := newRivalry(p)
	return s.rivalsOf(s.hooks())
}

// RivalsOf is [EachRival] for hooks that are known otherwise, as from a run.
func RivalsOf(p model.Program, hooks []Hooked) []Rival {
	var placed []placedHook
	for _, h := range hooks {
		image := slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Name == h.Image })
		if image >= 0 {
			file := slices.IndexFunc(p.Images[image].Files, func(f model.File) bool { return f.Name == h.File })
			placed = append(placed, placedHook{model.Swizzle{Class: h.Class, Sel: h.Sel}, image, file})
		}
	}
	return newRivalry(p).rivalsOf(placed)
}

func (s rivalry) rivalsOf(hooks []placedHook) (rivals []Rival) {
	met := map[model.Entry]bool{}
	for _, h := range hooks {
		method := model.Entry{Class: h.Class, Sel: h.Sel}
		for _, late := range []bool{false, true} {
			r := Rival{Class: h.Class, Sel: h.Sel, Late: late, Name: s.name}
			if p, links := s.withCopy(h, late); links {
				rivals = append(rivals, Rival{Program: p, Class: h.Class, Sel: h.Sel, Place: SecondCopy, Idiom: h.Idiom, Late: late, Name: s.name})
			}
			if !met[method] {
				rivals = append(rivals, s.otherSDKs(r, h)...)
			}
		}
		met[method] = true
	}
	return rivals
}

func (s rivalry) otherSDKs(r Rival, h placedHook) (rivals []Rival) {
	for _, place := range s.places(h) {
		r.Place = place
		for _, idiom := range model.Idioms() {
			byIdiom := r
			byIdiom.Idiom = idiom
			rivals = append(rivals, s.withHook(byIdiom, h))
		}
		styles := []Style{ByBlock}
		switch {
		case h.Sel.Side == model.ClassSide:
		case place == SameClass:
			styles = append(styles, ByForwarding)
		case place == Subclass:
			styles = append(styles, ByObserving)
		}
		for _, style := range styles {
			styled := r
			styled.Style = style
			rivals = append(rivals, s.withHook(styled, h))
		}
	}
	return rivals
}
