package gen

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// rivalry is what must be known of a program to add to it.
type rivalry struct {
	model.Program
	// homes has the position of each class's image.
	homes  map[string]int
	supers model.ClassTree
	// name is "Rival", with a number if the program uses that.
	name string
}

// placedHook is a swizzle with its class filled in, and the file in which it stands.
type placedHook struct {
	model.Swizzle
	image, file int
}

func newRivalry(p model.Program) rivalry {
	s := rivalry{Program: p, homes: map[string]int{}, supers: p.ClassTree(), name: "Rival"}
	var names []string
	for i, img := range p.Images {
		names = append(names, img.Name)
		for d := range img.Defs() {
			if names = append(names, d.Class, d.Category); d.IsClass() {
				s.homes[d.Class] = i
			}
		}
	}
	for n := 2; slices.Contains(names, s.name) || slices.Contains(names, s.name+"Subclass"); n++ {
		s.name = fmt.Sprint("Rival", n)
	}
	return s
}

func (s rivalry) hooks() (hooks []placedHook) {
	for i, img := range s.Images {
		for f, file := range img.Files {
			for _, d := range file.Defs {
				for stmt := range model.App(d).Statements() {
					h, ok := stmt.(model.Swizzle)
					if h.Class == model.Self {
						h.Class = d.Class
					}
					if ok && !img.Missing && s.isPresent(h.Class) && h.Sel != model.Load && h.Sel != model.Initialize {
						hooks = append(hooks, placedHook{h, i, f})
					}
				}
			}
		}
	}
	return hooks
}

func (s rivalry) isPresent(class string) bool {
	home, defined := s.homes[class]
	return class == model.Root || defined && !s.Images[home].Missing && s.isPresent(s.supers[class])
}

// places leaves out a superclass that lacks the method, as no SDK would hook it there.
func (s rivalry) places(h placedHook) []Place {
	for class := range s.supers.Lineage(s.supers[h.Class]) {
		has := class == model.Root && model.RootImplements(h.Sel)
		for d := range s.Defs() {
			has = has || d.Class == class && d.Implements(h.Sel)
		}
		if has {
			return []Place{SameClass, Superclass, Subclass}
		}
	}
	return []Place{SameClass, Subclass}
}

// withHook puts the rival's file first in the image of h, or else in that of the class.
func (s rivalry) withHook(r Rival, h placedHook) Rival {
	p, target, host := s.Clone(), h.Class, h.image
	if r.Place == Superclass {
		target = s.supers[target]
	}
	if home, defined := s.homes[target]; defined && p.Images[home].Kind != model.Library {
		host = home
	} else if defined && home != host && !slices.Contains(p.Images[host].Links, p.Images[home].Name) {
		p.Images[host].Links = append(p.Images[host].Links, p.Images[home].Name)
	}
	file := model.File{Name: s.name + ".m"}
	if r.Place == Subclass && r.Style != ByObserving {
		file.Defs, target = append(file.Defs, model.Class(s.name+"Subclass", target)), s.name+"Subclass"
	}
	installer := model.Load
	if r.Late {
		installer = model.Plus("install")
		// A class that installs its own hook in +initialize does so first.
		p.Main = append(slices.Clip(p.Main), model.Send{To: h.Class, Sel: model.Plus("class")}, model.Send{To: s.name, Sel: installer})
	}
	var body []model.Stmt
	var more []model.Method
	switch r.Style {
	case ByIdiom:
		r.Hook = model.Impl{Class: target, Category: s.name, Sel: model.Selector{Side: h.Sel.Side, Name: s.name + "_" + h.Sel.Name}}
		file.Defs = append(file.Defs, model.Category(target, s.name, r.Hook.Sel.Does(r.Idiom.CallOn(r.Hook.Sel.Name))))
		body = []model.Stmt{model.Once{Body: []model.Stmt{model.Swizzle{Idiom: r.Idiom, Class: target, Sel: h.Sel, With: r.Hook.Sel.Name}}}}
	case ByBlock:
		body = blockRival(target, h.Sel)
	case ByObserving:
		body, more = observingRival(target, h.Sel, s.name), observerMethods(h.Sel)
		file.Variables = []model.Variable{{Name: string(observedObject), Type: model.ObjectType, Static: true}}
		p.Main = append(slices.Clip(p.Main), model.Send{To: s.name, Sel: useObserved})
	case ByForwarding:
		body = forwardingRival(target, h.Sel, s.name)
	}
	file.Defs = append(file.Defs, model.Class(s.name, model.Root, append(more, installer.Does(model.NumberBlocks(body)...))...))
	insertFile(&p.Images[host], file)
	r.Program = p
	return r
}

func insertFile(img *model.Image, file model.File) {
	for d := range img.Defs() {
		for i, m := range d.Methods {
			if m.Origin != nil {
				d.Methods[i].Origin = &model.Origin{Category: m.Origin.Category, File: m.Origin.File + 1}
			}
		}
	}
	img.Files = slices.Insert(img.Files, 0, file)
}

// withCopy links the file of h into a second image: a library of the executable,
// or a plugin that main opens last. It reports false if that would not link,
// or if the file defines a class, since one class in two images has no defined meaning.
func (s rivalry) withCopy(h placedHook, late bool) (model.Program, bool) {
	if h.file < 0 {
		return model.Program{}, false
	}
	p, from := s.Clone(), s.Images[h.image]
	second := model.Image{Name: s.name, Kind: model.Library, Links: slices.Clone(from.Links), Files: []model.File{from.Files[h.file]}}
	if from.Kind == model.Library {
		second.Links = append(second.Links, from.Name)
	}
	executable := slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Kind == model.Executable })
	if late {
		second.Kind, p.Main = model.Plugin, append(slices.Clip(p.Main), model.Dlopen{Image: s.name})
	} else {
		p.Images[executable].Links = append(p.Images[executable].Links, s.name)
	}
	p.Images = append(p.Images, second)
	if p.Validate() == nil {
		return p, true
	}
	// A category on one of the executable's classes can be doubled only within it.
	p, twin := s.Clone(), from.Files[h.file]
	twin.Name = s.name + ".m"
	insertFile(&p.Images[h.image], twin)
	return p, !late && p.Validate() == nil
}
