package explore

import (
	"cmp"
	"maps"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// item is a file or a link of an image, by its present place.
type item struct {
	image  *outline.Image
	isLink bool
	index  int
}

func (a item) inListOf(b item) bool { return a.image == b.image && a.isLink == b.isLink }

func compareItems(a, b item) int {
	sign := map[bool]int{true: 1}
	return cmp.Or(a.image.Index-b.image.Index, sign[a.isLink]-sign[b.isLink], a.index-b.index)
}

// order has a new place for some items. The others keep theirs.
type order map[item]int

func (o order) place(it item) int {
	if place, moved := o[it]; moved {
		return place
	}
	return it.index
}

// layout is a slice as a program, ready to be put in any order.
type layout struct {
	size    int
	program model.Program
	images  []imageLayout
	// actors are in the order in which they were made, which is that of the tasks.
	actors []*actor
}

type imageLayout struct {
	files []*outline.File
	links []item
	// moved means that a linker has moved methods, whose origins must follow their files.
	moved bool
}

func (s *slice) layout() *layout {
	if s.built != nil && s.built.size == s.size {
		return s.built
	}
	whole := s.outline.Program
	l := &layout{size: s.size, actors: distinct(slices.Clone(s.actors))}
	l.program = model.Program{Name: whole.Name, MaxDepth: whole.MaxDepth, Threads: whole.Threads}
	if s.AsGiven {
		l.program.Schedule, l.program.Switches = whole.Schedule, whole.Switches
	}
	if s.members[s.main] {
		l.program.Main = s.mainBody
	}
	files, links := s.keptFiles(), map[*outline.Image][]item{}
	byImage := map[*outline.Image][]*outline.File{}
	for file := range files {
		byImage[file.Image] = append(byImage[file.Image], file)
	}
	for img := range s.images {
		for _, link := range img.Users {
			links[link.From] = append(links[link.From], item{link.From, true, link.Index})
		}
	}
	for _, img := range slices.SortedFunc(maps.Keys(s.images), func(a, b *outline.Image) int { return a.Index - b.Index }) {
		kept, at := *img.Image, imageLayout{files: byImage[img], links: links[img]}
		slices.SortFunc(at.files, func(a, b *outline.File) int { return a.Index - b.Index })
		kept.Files = nil
		kept.Upward = slices.DeleteFunc(slices.Clone(img.Upward), func(name string) bool { return !s.images[s.outline.Images[name]] })
		for _, file := range at.files {
			kept.Files, at.moved = append(kept.Files, *files[file]), at.moved || hasOrigins(*files[file])
		}
		l.program.Images, l.images = append(l.program.Images, kept), append(l.images, at)
	}
	s.built = l
	return l
}

// keptFiles has what is left of each file.
func (s *slice) keptFiles() map[*outline.File]*model.File {
	files := map[*outline.File]*model.File{}
	keep := func(file *outline.File) *model.File {
		if files[file] == nil {
			empty := *file.File
			empty.Defs, empty.Functions, empty.Variables = nil, nil, nil
			files[file] = &empty
		}
		return files[file]
	}
	methods, routines := map[*outline.Def][]model.Method{}, maps.Clone(s.routines)
	maps.Copy(routines, s.stubs)
	for _, r := range slices.SortedFunc(maps.Keys(routines), func(a, b *outline.Routine) int { return a.Number - b.Number }) {
		switch file := keep(r.File); r.Kind {
		case outline.Function:
			file.Functions = append(file.Functions, r.File.Functions[r.Index])
		case outline.Variable:
			file.Variables = append(file.Variables, r.File.Variables[r.Index])
		case outline.Method:
			m := r.Def.Methods[r.Index]
			if !s.routines[r] {
				m.Body = nil
			}
			methods[r.Def] = append(methods[r.Def], m)
		case outline.Constructor:
		}
	}
	for _, d := range slices.SortedFunc(maps.Keys(s.defs), func(a, b *outline.Def) int { return a.Index - b.Index }) {
		kept, file := *d.Def, keep(d.File)
		kept.Methods = methods[d]
		kept.Properties = slices.DeleteFunc(slices.Clone(d.Properties), func(p model.Property) bool { return !s.selectors[p.Getter] && !s.selectors[p.Setter] })
		file.Defs = append(file.Defs, kept)
	}
	return files
}

func hasOrigins(file model.File) bool {
	return slices.ContainsFunc(file.Defs, func(d model.Def) bool {
		return slices.ContainsFunc(d.Methods, func(m model.Method) bool { return m.Origin != nil })
	})
}

// arranged is the program in an order.
func (l *layout) arranged(o order) model.Program {
	p := l.program
	p.Images = slices.Clone(p.Images)
	for i, at := range l.images {
		img := &p.Images[i]
		img.Links = make([]string, len(at.links))
		for n, link := range slices.SortedFunc(slices.Values(at.links), func(a, b item) int { return o.place(a) - o.place(b) }) {
			img.Links[n] = link.image.Links[link.index]
		}
		img.Files = at.arranged(img.Files, o)
	}
	return p
}

func (at imageLayout) arranged(files []model.File, o order) []model.File {
	places, sorted := make([]int, len(files)), make([]int, len(files))
	for n, file := range at.files {
		places[n], sorted[n] = o.place(itemOf(file)), n
	}
	slices.SortStableFunc(sorted, func(a, b int) int { return places[a] - places[b] })
	arranged := make([]model.File, len(files))
	for place, n := range sorted {
		arranged[place] = files[n]
	}
	if at.moved {
		newIndex := map[int]int{}
		for place, n := range sorted {
			newIndex[at.files[n].Index] = place
		}
		for place := range arranged {
			arranged[place].Defs = withOrigins(arranged[place].Defs, newIndex)
		}
	}
	return arranged
}

func withOrigins(defs []model.Def, newIndex map[int]int) []model.Def {
	defs = slices.Clone(defs)
	for d := range defs {
		defs[d].Methods = slices.Clone(defs[d].Methods)
		for i, m := range defs[d].Methods {
			if m.Origin != nil {
				defs[d].Methods[i].Origin = &model.Origin{Category: m.Origin.Category, File: newIndex[m.Origin.File]}
			}
		}
	}
	return defs
}

// itemOf is what a file moves with: the files of a static library keep their order.
func itemOf(file *outline.File) item { return item{image: file.Image, index: file.Leader} }
