package macho

import (
	"cmp"
	"math"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// unnamedSource names an executable that has no name, since it may have to be linked.
const unnamedSource = "(source)"

// namesIn lists what some source may use of the binaries.
func namesIn(source *model.Program) (used arm64.Names) {
	if source == nil {
		return used
	}
	for d := range source.Defs() {
		used.Classes = append(used.Classes, d.Super)
	}
	m := source.Mentions()
	used.Classes = slices.Concat(used.Classes, m.Classes, m.Strings)
	used.Selectors = slices.Concat(m.Sent, m.SentToSuper, m.Selectors, m.Strings)
	for _, name := range m.Functions {
		used.Symbols = append(used.Symbols, "_"+name)
	}
	return used
}

// declareSource lets the binaries bind to the classes of the source, which keep their names.
func (a *assembler) declareSource(source *model.Program) {
	for i := range source.Images {
		written := &source.Images[i]
		if written.System {
			continue
		}
		img := &image{name: cmp.Or(written.Name, unnamedSource), kind: written.Kind, missing: written.Missing, position: math.MaxInt32, source: written}
		a.sources = append(a.sources, img)
		for d := range written.Defs() {
			if d.IsClass() {
				a.classes[d.Class] = []*class{{d.Class, img, &definition{}}}
			}
		}
	}
}

// addSource puts the images of the source beside those of the binaries, and
// returns what it takes the system to have.
func (a *assembler) addSource(source *model.Program) (system []model.Def) {
	p, systemName := &a.Program, ""
	for _, img := range source.Images {
		if img.System {
			systemName = img.Name
			for d := range img.Defs() {
				if a.definer(d.Class) == nil {
					system = append(system, *d)
				}
			}
		}
	}
	for _, img := range a.sources {
		made := *img.source
		made.Name, made.Kind = img.name, img.kind
		made.Links = slices.DeleteFunc(slices.Clone(made.Links), func(name string) bool { return name == systemName })
		made.Links = slices.Concat(a.binariesUsedBy(made), made.Links)
		p.Images = append(p.Images, made)
	}
	p.Headers, p.Main, p.Threads, p.MaxDepth = source.Headers, source.Main, source.Threads, source.MaxDepth
	p.Schedule, p.Switches = source.Schedule, source.Switches
	a.chooseExecutable(source)
	return system
}

// definer is the image that has the class of a name, and nil for a stand-in.
func (a *assembler) definer(class string) *image {
	for _, c := range a.classes[class] {
		if c.name == class && (c.def != nil || c.image.missing) {
			return c.image
		}
	}
	return nil
}

func (a *assembler) binariesUsedBy(img model.Image) (names []string) {
	classes := namesIn(&model.Program{Images: []model.Image{img}}).Classes
	for d := range img.Defs() {
		classes = append(classes, d.Class)
	}
	for _, class := range classes {
		if home := a.definer(class); home != nil && home.source == nil && !slices.Contains(names, home.name) {
			names = append(names, home.name)
		}
	}
	return names
}

// chooseExecutable leaves one of the two. It is that of the source, unless the
// binaries have a main. Nothing may link an executable, so one that is used gets a [Host].
func (a *assembler) chooseExecutable(source *model.Program) {
	p := &a.Program
	named := func(name string) *model.Image {
		return &p.Images[slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Name == name })]
	}
	written := slices.IndexFunc(source.Images, func(img model.Image) bool { return img.Kind == model.Executable })
	top, below := named(cmp.Or(source.Images[written].Name, unnamedSource)), named(a.images[0].name)
	if a.images[0].main != 0 {
		top, below = below, top
	}
	below.Kind = model.Library
	links := []string{below.Name}
	if below.Name == Host {
		links = below.Links
	}
	if slices.ContainsFunc(p.Images, func(img model.Image) bool { return slices.Contains(img.Links, top.Name) }) {
		top.Kind = model.Library
		host := model.Image{Name: Host, Links: append(links, top.Name)}
		p.Images = append(slices.DeleteFunc(p.Images, isHost), host)
		return
	}
	top.Links = append(links, slices.DeleteFunc(top.Links, func(name string) bool { return slices.Contains(links, name) })...)
	p.Images = slices.DeleteFunc(p.Images, isHost)
}

func isHost(img model.Image) bool { return img.Name == Host }
