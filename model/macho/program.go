package macho

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// assembler makes one program of the images that the loader found.
type assembler struct {
	*App
	images []*image
	system *image
	// sources stand for the images of [Options.Source].
	sources []*image
	// classes has the classes of each name, in the order of their images.
	classes map[string][]*class
	classOf map[*definition]*class
	swift   map[string]bool
	// links and standIns grow as references are resolved.
	links    map[*image][]*image
	standIns map[*image][]model.Def
}

func assemble(app *App, images []*image, source *model.Program) *assembler {
	app.aliases = map[string]string{}
	a := &assembler{
		App: app, images: images, system: &image{name: System, kind: model.Library},
		classes: map[string][]*class{}, classOf: map[*definition]*class{}, swift: map[string]bool{},
		links: map[*image][]*image{}, standIns: map[*image][]model.Def{},
	}
	if source != nil {
		a.declareSource(source)
	}
	a.declareClasses()
	files := map[*image][]model.File{}
	for _, img := range images {
		for _, l := range img.links {
			if l.target != nil {
				a.link(img, l.target)
			}
		}
		files[img] = a.files(img)
	}
	if a.standIns[a.system] != nil {
		images = append(images, a.system)
	}
	for _, img := range images {
		made := model.Image{Name: img.name, Kind: img.kind, Missing: img.missing, System: img == a.system, Linked: img.memory != nil && !img.static}
		made.Files = append(files[img], model.Files(a.standIns[img]...)...)
		for _, target := range a.links[img] {
			made.Links = append(made.Links, target.name)
			if img.linksOnlyUpward(target) {
				made.Upward = append(made.Upward, target.name)
			}
		}
		app.Program.Images = append(app.Program.Images, made)
	}
	if images[0].kind != model.Executable {
		app.Program.Images = append(app.Program.Images, model.Image{Name: Host, Links: []string{images[0].name}})
	}
	app.noteCopies()
	return a
}

func (img *image) linksOnlyUpward(target *image) bool {
	has := func(upward bool) bool {
		return slices.ContainsFunc(img.links, func(l link) bool { return l.target == target && l.upward == upward })
	}
	return has(true) && !has(false)
}

// link adds a link unless it is there. Nothing may link an executable, so one
// that is depended on becomes a library under [Host], which changes no order.
func (a *assembler) link(from, to *image) (added bool) {
	if from == to || slices.Contains(a.links[from], to) {
		return false
	}
	if to.kind == model.Executable {
		to.kind = model.Library
	}
	a.links[from] = append(a.links[from], to)
	return true
}

// resolve names the class that dyld binds a reference to.
func (a *assembler) resolve(from *image, ref reference) string {
	name := ClassName(ref.name)
	switch {
	case ref.local != nil:
		return a.classOf[ref.local].name
	case ref.name == "" || name == model.Root:
		return model.Root
	}
	c := a.imported(from, ref.library, name)
	if added := a.link(from, c.image); added && c.image != a.system && c.image != a.images[0] && c.image.source == nil {
		a.note("%s uses class %s of %s without an ordinary link to it; the program adds one, which can change the order of images", from.name, c.name, c.image.name)
	}
	return c.name
}

// imported looks in the library that a reference names. Any image will do if
// the class is not there, since a library may re-export another.
func (a *assembler) imported(from *image, library int, name string) *class {
	home, searched := a.system, true
	if library > 0 && library <= len(from.links) {
		if target := from.links[library-1].target; target == nil {
			searched = false
		} else {
			home, searched = target, !target.missing
		}
	}
	candidates := a.classes[name]
	if i := slices.IndexFunc(candidates, func(c *class) bool { return c.image == home }); i >= 0 {
		return candidates[i]
	}
	if candidates != nil && (searched || candidates[0].image.source != nil) {
		return candidates[0]
	}
	if !home.missing {
		home = a.system
	}
	standIn := &class{name: name, image: home}
	if a.classes[name] = append(candidates, standIn); candidates != nil {
		a.rename(standIn, candidates[0], len(candidates)+1)
	}
	a.standIns[home] = append(a.standIns[home], model.Class(standIn.name, ""))
	return standIn
}
