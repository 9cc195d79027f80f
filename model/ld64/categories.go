package ld64

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// family is what one image has for a class that it extends, in compile order.
type family struct {
	class      *definition // nil if another image defines it
	categories []definition
	loads      int
}

// definition is a Def with the index of its file.
type definition struct {
	*model.Def
	file int
}

func (s Stage) mergeCategories(img *model.Image) {
	families := extendedClasses(img)
	if len(families) == 0 || !s.changesAny(img, families) {
		return
	}
	img.Files = slices.Clone(img.Files)
	mayChange := func(d model.Def) bool { return families[d.Class] != nil || hasOrigins(d) }
	for f := range img.Files {
		if slices.ContainsFunc(img.Files[f].Defs, mayChange) {
			img.Files[f].Defs = slices.Clone(img.Files[f].Defs)
		}
	}
	var gainedLoad []definition
	for _, f := range gather(img, families) {
		switch {
		case f.isAbsorbed():
			if f.loads == 1 && !f.class.Implements(model.Load) {
				gainedLoad = append(gainedLoad, *f.class)
			}
			merge(*f.class, f.categories)
		case s.joins(f):
			plain := f.plainCategories()
			merge(plain[0], plain[1:])
		}
	}
	s.moveClasses(img, gainedLoad)
	dropEmptied(img)
}

// isAbsorbed reports whether the class takes in all of its categories.
func (f *family) isAbsorbed() bool { return f.class != nil && f.loads <= 1 }

// joins reports whether the categories without +load become one, in the place of the first.
func (s Stage) joins(f *family) bool {
	return (s == Classic || f.loads == 0) && len(f.plainCategories()) > 1
}

func (f *family) plainCategories() []definition {
	return slices.DeleteFunc(slices.Clone(f.categories), func(d definition) bool { return d.Implements(model.Load) })
}

// changesAny spares the copy of an image that the linker leaves as it is.
func (s Stage) changesAny(img *model.Image, families map[string]*family) bool {
	for d := range img.Defs() {
		if isEmptyCategory(*d) {
			return true
		}
	}
	return slices.ContainsFunc(gather(img, families), func(f *family) bool { return f.isAbsorbed() || s.joins(f) })
}

// extendedClasses has an empty family for each class with a category in the image.
func extendedClasses(img *model.Image) map[string]*family {
	families := map[string]*family{}
	for d := range img.Defs() {
		if d.IsCategory() && families[d.Class] == nil {
			families[d.Class] = &family{}
		}
	}
	return families
}

// gather fills in the families, and lists them: first those whose class is
// here, in its order. It ignores an empty category, which the compiler drops.
func gather(img *model.Image, families map[string]*family) []*family {
	for _, f := range families {
		*f = family{}
	}
	var local, foreign []*family
	for i, file := range img.Files {
		for j := range file.Defs {
			d := definition{&file.Defs[j], i}
			f := families[d.Class]
			switch {
			case f == nil || isEmptyCategory(*d.Def):
				continue
			case d.IsClass():
				f.class, local = new(d), append(local, f)
			default:
				f.categories = append(f.categories, d)
			}
			if d.Implements(model.Load) {
				f.loads++
			}
		}
	}
	for _, f := range families {
		if f.class == nil {
			foreign = append(foreign, f)
		}
	}
	return append(local, foreign...)
}

// merge puts the categories' methods, properties and protocols in front of into's, the
// last compiled first. A selector that several of them have keeps all its entries.
func merge(into definition, categories []definition) {
	var merged model.Def
	add := func(d definition) {
		merged.Methods = appendWithOrigin(merged.Methods, d)
		merged.PropertyList, merged.Protocols = append(merged.PropertyList, d.PropertyList...), append(merged.Protocols, d.Protocols...)
	}
	for _, category := range slices.Backward(categories) {
		add(category)
		category.Methods, category.PropertyList, category.Protocols = nil, nil, nil
	}
	add(into)
	into.Methods, into.PropertyList, into.Protocols = merged.Methods, merged.PropertyList, merged.Protocols
}

func appendWithOrigin(methods []model.Method, from definition) []model.Method {
	origin := &model.Origin{Category: from.Category, File: from.file}
	for _, m := range from.Methods {
		if m.Origin == nil {
			m.Origin = origin
		}
		methods = append(methods, m)
	}
	return methods
}

// moveClasses places the classes that absorbed a category's +load. ld64 puts
// them first, by name. Their order under Xcode is unknown, and is left as it was.
func (s Stage) moveClasses(img *model.Image, classes []definition) {
	if len(classes) == 0 {
		return
	}
	if s == Classic {
		slices.SortFunc(classes, func(a, b definition) int { return strings.Compare(a.Class, b.Class) })
	}
	moved := make([]model.File, len(classes))
	for i, class := range classes {
		from := img.Files[class.file]
		moved[i] = model.File{Name: from.Name, Library: from.Library, Defs: []model.Def{*class.Def}}
		*class.Def = model.Def{}
	}
	if s == XcodeLoadLast {
		img.Files = append(img.Files, moved...)
		return
	}
	img.Files = append(moved, img.Files...)
	shiftOrigins(img, len(moved))
}

// shiftOrigins makes up for files that were put in front.
func shiftOrigins(img *model.Image, files int) {
	for d := range img.Defs() {
		if !hasOrigins(*d) {
			continue
		}
		d.Methods = slices.Clone(d.Methods)
		for i, m := range d.Methods {
			if m.Origin != nil {
				d.Methods[i].Origin = &model.Origin{Category: m.Origin.Category, File: m.Origin.File + files}
			}
		}
	}
}

func hasOrigins(d model.Def) bool {
	return slices.ContainsFunc(d.Methods, func(m model.Method) bool { return m.Origin != nil })
}

func dropEmptied(img *model.Image) {
	for f := range img.Files {
		img.Files[f].Defs = slices.DeleteFunc(img.Files[f].Defs, func(d model.Def) bool {
			return isEmptyCategory(d) || d.IsClass() && d.Class == ""
		})
	}
}

func isEmptyCategory(d model.Def) bool {
	return d.IsCategory() && len(d.Methods)+len(d.PropertyList)+len(d.Protocols) == 0
}
