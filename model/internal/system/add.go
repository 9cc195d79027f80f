package system

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// ImageName is the name of the image that [Add] makes.
const ImageName = "System"

// Add returns p with a System image, which every other image links. The image has
//
//   - each class that p extends, inherits from or names in an expression, but does not define;
//   - each known class that p names in a string or in shorthand;
//   - each class with a prefix of Apple's that p looks up by name;
//   - the superclasses of those;
//   - of their known methods and NSObject's, those whose selectors p mentions.
//
// The declared classes are added too. Their superclasses and methods are
// believed, but for the superclass of a known class. If p has a System image
// already, Add completes it. If p needs none, Add returns p.
func Add(p model.Program, declared ...model.Def) model.Program {
	u := usesOf(p)
	b := builder{uses: u, declared: map[string]model.Def{}}
	for _, d := range declared {
		b.declared[d.Class] = d
		u.classes = append(u.classes, d.Class)
	}
	for _, name := range u.classes {
		b.define(name)
	}
	b.findMethods()
	for i, d := range b.defs {
		b.defs[i].Methods = b.methods(d.Class)
	}
	if methods := b.methods(model.Root); len(methods) > 0 && !u.extendsRoot {
		b.defs = slices.Insert(b.defs, 0, model.Category(model.Root, "Foundation", methods...))
	}
	if len(b.defs) == 0 {
		return p
	}
	return withSystem(p, b.defs)
}

type builder struct {
	*uses
	declared map[string]model.Def
	defs     []model.Def
	// known has, for each class of the system, those of its methods whose selectors the program mentions.
	known map[string][]model.Selector
}

func (b *builder) findMethods() {
	b.known = map[string][]model.Selector{}
	for _, name := range slices.Sorted(maps.Keys(b.selectors)) {
		for m := range Declarations(name) {
			if !m.OfProtocol && !m.Optional && (m.Owner != model.Root && b.isSystem[m.Owner] || m.Owner == model.Root && !model.RootImplements(m.Sel)) {
				b.known[m.Owner] = append(b.known[m.Owner], m.Sel)
			}
		}
	}
}

// define adds a class after its superclasses.
func (b *builder) define(name string) {
	if _, defined := b.isSystem[name]; defined || name == model.Root || name == "" {
		return
	}
	b.isSystem[name] = true
	super := b.superclass(name)
	b.define(super)
	class := model.Class(name, super)
	if class.IsRoot = super == ""; super == model.Root {
		class.Super = ""
	}
	b.defs = append(b.defs, class)
}

// superclass passes over a class that the program defines, which the system cannot inherit from.
func (b *builder) superclass(name string) string {
	super := cmp.Or(b.declared[name].Super, GuessSuperclass(name, nil))
	if Knows(name) {
		onIOS, onMacOS := superclasses(name)
		super = onIOS
		if onMacOS != onIOS && b.isForMacOS() {
			super = onMacOS
		}
	}
	if isSystem, defined := b.isSystem[super]; !defined || isSystem {
		return super
	}
	if Knows(super) {
		return b.superclass(super)
	}
	return model.Root
}

func (b *builder) methods(name string) []model.Method {
	var methods []model.Method
	added := map[model.Selector]bool{}
	add := func(sel model.Selector) {
		if !added[sel] {
			added[sel], methods = true, append(methods, model.Method{Sel: sel})
		}
	}
	for _, m := range b.declared[name].Methods {
		add(m.Sel)
	}
	for _, sel := range b.known[name] {
		add(sel)
	}
	for own := range strings.FieldsSeq(privateClasses[name].methods) {
		if b.selectors[own] {
			add(model.Minus(own))
		}
	}
	return methods
}

func withSystem(p model.Program, defs []model.Def) model.Program {
	p.Images = slices.Clone(p.Images)
	at := slices.IndexFunc(p.Images, func(img model.Image) bool { return img.System })
	if at < 0 {
		name := ImageName
		for slices.ContainsFunc(p.Images, func(img model.Image) bool { return img.Name == name }) {
			name += "_"
		}
		at, p.Images = len(p.Images), append(p.Images, model.Image{Name: name, Kind: model.Library, System: true})
	}
	system := &p.Images[at]
	system.Files = append(slices.Clip(system.Files), model.File{Name: "System.m", Defs: defs})
	for i, img := range p.Images {
		if !img.System && !slices.Contains(img.Links, system.Name) {
			p.Images[i].Links = append([]string{system.Name}, img.Links...)
		}
	}
	return p
}
