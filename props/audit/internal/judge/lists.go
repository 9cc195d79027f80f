package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/report"
)

// listed is an entry of a method list.
type listed struct {
	impl  model.Impl
	place report.Place
	image *model.Image
}

func (e listed) inCategory() bool { return e.impl.Category != "" }

func (e listed) name() string { return e.impl.String() }

func (e listed) definition() report.Definition {
	return report.Definition{Name: e.name(), Place: e.place}
}

// methodLists has, front first, the entries for each selector that a category
// has. It leaves out classes that a missing image takes with it.
func methodLists(p model.Program) map[model.Entry][]listed {
	lists, images, absent := map[model.Entry][]listed{}, attachOrder(p), absentClasses(p)
	defined := map[string]bool{}
	for _, categories := range []bool{true, false} {
		for _, img := range slices.Backward(images) {
			for _, file := range slices.Backward(img.Files) {
				for _, d := range slices.Backward(file.Defs) {
					if d.IsCategory() != categories || absent[d.Class] || defined[d.Class] {
						continue
					}
					defined[d.Class] = !categories
					for _, m := range d.Methods {
						if key := (model.Entry{Class: d.Class, Sel: m.Sel}); categories || m.Origin != nil || lists[key] != nil {
							lists[key] = append(lists[key], listed{d.Impl(m), placeIn(img, file, m), img})
						}
					}
				}
			}
		}
	}
	return lists
}

func placeIn(img *model.Image, file model.File, m model.Method) report.Place {
	if img.System {
		return report.Place{Image: img.Name}
	}
	if m.Origin != nil && m.Origin.File >= 0 && m.Origin.File < len(img.Files) {
		file = img.Files[m.Origin.File]
	}
	return report.Place{File: file.Name, Line: int(m.Pos.Line), Image: cmp.Or(file.Library, img.Name)}
}

// absentClasses are those of missing images, and their subclasses.
func absentClasses(p model.Program) map[string]bool {
	subclasses, absent := map[string][]string{}, map[string]bool{}
	var pending []string
	for _, img := range p.Images {
		for d := range img.Defs() {
			if d.IsClass() && img.Missing {
				pending = append(pending, d.Class)
			} else if d.IsClass() {
				subclasses[d.Super] = append(subclasses[d.Super], d.Class)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if class := pending[0]; !absent[class] {
			absent[class], pending = true, append(pending, subclasses[class]...)
		}
	}
	return absent
}

// attachOrder lists the images that are present, in the order in which their categories attach:
// the launch, what is opened, then the rest. It asks the runtime, with a program of empty images.
func attachOrder(p model.Program) (order []*model.Image) {
	byName := map[string]*model.Image{}
	for i, img := range p.Images {
		if !img.Missing {
			byName[img.Name] = &p.Images[i]
		}
	}
	var empty model.Program
	opened := p.Mentions().Images
	for _, img := range p.Images {
		if !img.Missing {
			links := slices.DeleteFunc(slices.Clone(img.Links), func(name string) bool { return byName[name] == nil })
			empty.Images, opened = append(empty.Images, model.Image{Name: img.Name, Kind: img.Kind, Links: links}), append(opened, img.Name)
		}
	}
	if !slices.ContainsFunc(empty.Images, func(img model.Image) bool { return img.Kind == model.Executable }) {
		empty.Images = append(empty.Images, model.Image{Kind: model.Executable})
	}
	for _, name := range opened {
		if byName[name] != nil {
			empty.Main = append(empty.Main, model.Dlopen{Image: name})
		}
	}
	process, _ := objc4.Launch(context.Background(), empty, objc4.Options{Valid: true})
	for _, s := range process.Log().Steps {
		if s.Kind == model.StepMap && byName[s.Name] != nil {
			order = append(order, byName[s.Name])
		}
	}
	return order
}
