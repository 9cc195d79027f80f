package traced

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Restore turns a program that was read from the project's binaries into the
// emitted program as it was linked. The order of definitions, methods and links
// is read's; names and bodies are the source's. An image of read has the name
// of its file.
func (project *Project) Restore(read model.Program) (model.Program, error) {
	r := restorer{images: map[string]string{}, classes: map[string]string{}, spelling: project.spelling, defs: project.spelledDefs()}
	for i, img := range project.written.Images {
		r.images[path.Base(project.Binaries[i].Path)] = img.Name
	}
	for written, spelled := range project.spelling.classes {
		r.classes[spelled] = written
	}
	linked := project.written.Clone()
	for i, source := range project.written.Images {
		if source.Missing || source.System {
			continue
		}
		file := path.Base(project.Binaries[i].Path)
		at := slices.IndexFunc(read.Images, func(img model.Image) bool { return img.Name == file })
		if at < 0 {
			return model.Program{}, fmt.Errorf("%s was not read", file)
		}
		var err error
		if linked.Images[i], err = r.image(source, read.Images[at]); err != nil {
			return model.Program{}, fmt.Errorf("%s: %w", file, err)
		}
	}
	return linked, linked.Validate()
}

// restorer maps the names in binaries to the names as written.
type restorer struct {
	images, classes map[string]string
	spelling        *spelling
	defs            map[*model.Def]string
}

// spelledDefs has the spelling of each category and constructor.
func (project *Project) spelledDefs() map[*model.Def]string {
	defs := map[*model.Def]string{}
	categories, constructors := project.spelling.categories, project.spelling.constructors
	for d := range project.written.Defs() {
		if d.IsCategory() {
			defs[d], categories = categories[0], categories[1:]
		} else if d.IsConstructor() {
			defs[d], constructors = constructors[0], constructors[1:]
		}
	}
	return defs
}

// image keeps the source's files for their constructors, functions and
// variables. Each class and category follows in a file of its own.
func (r restorer) image(source, read model.Image) (model.Image, error) {
	linked := model.Image{Name: source.Name, Kind: source.Kind, Upward: source.Upward}
	for _, link := range read.Links {
		if name, ours := r.images[link]; ours {
			linked.Links = append(linked.Links, name)
		}
	}
	methods, categories, constructors := map[model.Impl]model.Method{}, map[[2]string]string{}, []string{}
	for f, file := range source.Files {
		linked.Files = append(linked.Files, model.File{Name: file.Name, Functions: file.Functions, Variables: file.Variables, Memory: file.Memory})
		for i, d := range file.Defs {
			spelled := r.defs[&file.Defs[i]]
			if d.IsConstructor() {
				linked.Files[f].Defs, constructors = append(linked.Files[f].Defs, d), append(constructors, spelled)
			}
			categories[[2]string{d.Class, spelled}] = d.Category
			for _, m := range d.Methods {
				m.Origin = &model.Origin{Category: d.Category, File: f}
				methods[model.Impl{Class: d.Class, Category: spelled, Sel: model.Selector{Side: m.Sel.Side, Name: r.spelling.selectors[m.Sel.Name]}}] = m
			}
		}
	}
	properties := map[string][]model.Property{}
	for d := range source.Defs() {
		properties[d.Class] = append(properties[d.Class], d.Properties...)
	}
	var readConstructors []string
	for d := range read.Defs() {
		if d.IsConstructor() {
			readConstructors = append(readConstructors, d.Constructor)
			continue
		}
		// lld names a merged category after all of its parts.
		first, _, _ := strings.Cut(d.Category, "$")
		def := model.Def{Class: r.classes[d.Class], Super: r.classes[d.Super]}
		if def.Category = categories[[2]string{def.Class, first}]; def.Class == "" || def.IsCategory() != d.IsCategory() {
			return linked, fmt.Errorf("it has %s, which is not in the source", d)
		}
		if def.IsClass() {
			def.Properties = properties[def.Class]
		}
		for _, m := range d.Methods {
			impl := d.Impl(m)
			impl.Class = def.Class
			if written, ok := methods[impl]; ok {
				def.Methods = append(def.Methods, written)
			} else if !slices.ContainsFunc(def.Properties, func(p model.Property) bool { return m.Sel.Name == p.Getter || m.Sel.Name == p.Setter }) {
				return linked, fmt.Errorf("it has %s, which is not in the source", d.Impl(m))
			}
		}
		linked.Files = append(linked.Files, model.Files(def)...)
	}
	if !slices.Equal(readConstructors, constructors) {
		return linked, fmt.Errorf("its constructors are %v, and the source's are %v", readConstructors, constructors)
	}
	return linked, nil
}
