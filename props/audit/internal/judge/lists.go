package judge

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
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

// attachOrder lists the images that are present, in the order in which their
// categories attach: the launch, what is opened, then the rest.
func attachOrder(p model.Program) []*model.Image {
	byName := map[string]*model.Image{}
	var launched, opened, rest []string
	for i, img := range p.Images {
		if img.Missing {
			continue
		}
		byName[img.Name], rest = &p.Images[i], append(rest, img.Name)
		if img.Kind == model.Executable {
			launched = append(launched, img.Name)
		}
	}
	for s := range p.Statements() {
		if open, ok := s.(model.Dlopen); ok {
			opened = append(opened, open.Image)
		}
	}
	var order []*model.Image
	mapped, visited := map[string]bool{}, map[string]bool{}
	var list func(names []string)
	list = func(names []string) {
		for _, name := range names {
			if byName[name] != nil && !mapped[name] {
				mapped[name], order = true, append(order, byName[name])
			}
		}
		for _, name := range names {
			if byName[name] != nil && !visited[name] {
				visited[name] = true
				list(byName[name].Links)
			}
		}
	}
	for _, top := range slices.Concat(launched, opened, rest) {
		batch := len(order)
		list([]string{top})
		slices.Reverse(order[batch:])
	}
	return order
}
