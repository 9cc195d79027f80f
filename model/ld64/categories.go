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

// edits has what takes the place of each definition that the linker changes. Nil drops it.
type edits map[*model.Def]*model.Def

func (s Stage) mergeCategories(img *model.Image) {
	e := edits{}
	var gainedLoad []definition
	for _, f := range gather(img, e) {
		switch {
		case f.isAbsorbed():
			if f.loads == 1 && !f.class.Implements(model.Load) {
				gainedLoad = append(gainedLoad, *f.class)
			}
			e.merge(*f.class, f.categories)
		case s.joins(f):
			plain := f.plainCategories()
			e.merge(plain[0], plain[1:])
		}
	}
	if len(e) == 0 {
		return
	}
	moved := s.takeOut(img, gainedLoad, e)
	if s == XcodeLoadLast {
		img.Files = slices.Concat(img.Files, moved)
	} else {
		img.Files = slices.Concat(moved, img.Files)
	}
	for i := range img.Files {
		e.apply(&img.Files[i])
		if s != XcodeLoadLast && len(moved) > 0 {
			shiftOrigins(&img.Files[i], len(moved))
		}
	}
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

// gather lists the families of the classes that the image extends: first those whose class
// is here, in its order. It drops an empty category, as the compiler does.
func gather(img *model.Image, e edits) []*family {
	families := map[string]*family{}
	for d := range img.Defs() {
		if d.IsCategory() && families[d.Class] == nil {
			families[d.Class] = &family{}
		}
	}
	var local, foreign []*family
	for i := range img.Files {
		for j := range img.Files[i].Defs {
			d := definition{&img.Files[i].Defs[j], i}
			f := families[d.Class]
			switch {
			case f == nil:
				continue
			case isEmptyCategory(*d.Def):
				e[d.Def] = nil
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
func (e edits) merge(into definition, categories []definition) {
	merged, methods := *into.Def, len(into.Methods)
	for _, category := range categories {
		methods += len(category.Methods)
	}
	merged.Methods, merged.PropertyList, merged.Protocols = slices.Grow([]model.Method(nil), methods), nil, nil
	add := func(d definition) {
		merged.Methods = appendWithOrigin(merged.Methods, d)
		merged.PropertyList, merged.Protocols = append(merged.PropertyList, d.PropertyList...), append(merged.Protocols, d.Protocols...)
	}
	for _, category := range slices.Backward(categories) {
		add(category)
		e[category.Def] = nil
	}
	add(into)
	e[into.Def] = &merged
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

// takeOut gives a file of its own to each class that absorbed a category's +load. ld64
// sorts them by name. Their order under Xcode is unknown, and is left as it was.
func (s Stage) takeOut(img *model.Image, classes []definition, e edits) []model.File {
	if s == Classic {
		slices.SortFunc(classes, func(a, b definition) int { return strings.Compare(a.Class, b.Class) })
	}
	files := make([]model.File, len(classes))
	for i, class := range classes {
		from := &img.Files[class.file]
		files[i] = model.File{Name: from.Name, Library: from.Library, Defs: []model.Def{*e[class.Def]}}
		e[class.Def] = nil
	}
	return files
}

// apply leaves a file's definitions shared, unless one of them is edited.
func (e edits) apply(file *model.File) {
	written := file.Defs
	if !e.touch(written) {
		return
	}
	file.Defs = nil
	for i := range written {
		if linked, edited := e[&written[i]]; !edited {
			file.Defs = append(file.Defs, written[i])
		} else if linked != nil {
			file.Defs = append(file.Defs, *linked)
		}
	}
}

func (e edits) touch(defs []model.Def) bool {
	for i := range defs {
		if _, edited := e[&defs[i]]; edited {
			return true
		}
	}
	return false
}

// shiftOrigins makes up for files that were put in front.
func shiftOrigins(file *model.File, files int) {
	if !slices.ContainsFunc(file.Defs, hasOrigins) {
		return
	}
	file.Defs = slices.Clone(file.Defs)
	for i := range file.Defs {
		d := &file.Defs[i]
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

func isEmptyCategory(d model.Def) bool {
	return d.IsCategory() && len(d.Methods)+len(d.PropertyList)+len(d.Protocols) == 0
}
