package judge

import (
	"cmp"
	"context"
	"fmt"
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
	// method and file are as they were written.
	method *model.Method
	file   *model.File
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
			for f, file := range slices.Backward(img.Files) {
				for _, d := range slices.Backward(file.Defs) {
					if d.IsCategory() != categories || absent[d.Class] || defined[d.Class] {
						continue
					}
					defined[d.Class] = !categories
					for i, m := range d.Methods {
						if key := (model.Entry{Class: d.Class, Sel: m.Sel}); categories || m.Origin != nil || lists[key] != nil {
							lists[key] = append(lists[key], listed{d.Impl(m), placeIn(img, file, m), img, &d.Methods[i], &img.Files[f]})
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
	return report.Place{File: m.Pos.FileOr(file.Name), Line: int(m.Pos.Line), Image: cmp.Or(file.Library, img.Name)}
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

// attachOrder lists the images that are present, in the order in which their categories attach.
// It asks the runtime, with empty images that are linked alike. They are numbered, as p need not be valid.
func attachOrder(p model.Program) (order []*model.Image) {
	numbers, byNumber := map[string]string{}, map[string]*model.Image{}
	for i, img := range p.Images {
		if number := fmt.Sprint("image", i); !img.Missing {
			numbers[img.Name], byNumber[number] = number, &p.Images[i]
		}
	}
	numbered := func(names []string) (present []string) {
		for _, name := range names {
			if numbers[name] != "" {
				present = append(present, numbers[name])
			}
		}
		return present
	}
	empty, opened, all := model.App(), p.Mentions().Images, []string(nil)
	for _, img := range p.Images {
		if number := numbers[img.Name]; !img.Missing {
			empty.Images, all = append(empty.Images, model.Image{Name: number, Kind: model.Library, Links: numbered(img.Links)}), append(all, img.Name)
			if img.Kind == model.Executable {
				opened = slices.Insert(opened, 0, img.Name)
			}
		}
	}
	for _, number := range numbered(append(opened, all...)) {
		empty.Main = append(empty.Main, model.Dlopen{Image: number})
	}
	process, _ := objc4.Launch(context.Background(), empty, objc4.Options{Valid: true})
	for _, s := range process.Log().Steps {
		if s.Kind == model.StepMap && byNumber[s.Name] != nil {
			order = append(order, byNumber[s.Name])
		}
	}
	return order
}
