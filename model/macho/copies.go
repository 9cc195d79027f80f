package macho

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// class is a class under its name in the program.
type class struct {
	name  string
	image *image
	// def is nil for a stand-in.
	def *definition
}

// home is the static library or the image that a class came in.
func (c *class) home() string {
	if c.def != nil && c.def.member != nil {
		return c.def.member.library.name
	}
	return c.image.name
}

func (a *assembler) declareClasses() {
	var names []string
	seen := map[string]bool{}
	for _, img := range a.images {
		for _, d := range img.classes {
			name := ClassName(d.name)
			if !seen[name] {
				seen[name], names = true, append(names, name)
			}
			a.classOf[d] = &class{name, img, d}
			a.classes[name] = append(a.classes[name], a.classOf[d])
		}
	}
	for _, name := range names {
		if copies := a.classes[name]; len(copies) > 1 && name != model.Root {
			first, number := slices.MinFunc(copies, registeredBefore), 1
			for _, c := range copies {
				if c != first {
					number++
					a.rename(c, first, number)
				}
			}
		}
		for _, c := range a.classes[name] {
			a.swift[c.name] = c.def.swift
		}
	}
}

// registeredBefore orders the classes of one name, of which the first keeps it.
// The runtime reads the images of one launch or dlopen from the last to the first.
func registeredBefore(a, b *class) int {
	switch {
	case a.def.unlisted && !b.def.unlisted:
		return 1
	case b.def.unlisted && !a.def.unlisted:
		return -1
	case a.image.batch != b.image.batch:
		return a.image.batch - b.image.batch
	}
	return b.image.position - a.image.position
}

// rename gives c, the given number among the classes of its name, an alias.
func (a *assembler) rename(c, first *class, number int) {
	name := c.name
	c.name = fmt.Sprintf("%s$%d", name, number)
	for a.classes[c.name] != nil {
		c.name += "$"
	}
	a.aliases[c.name] = name
	if c.image.missing || c.def != nil && c.def.unlisted {
		return
	}
	clash := c.image == first.image && c.image.static
	a.Copies = append(a.Copies, Copy{Class: name, Alias: c.name, Image: c.home(), First: first.home(), Clash: clash})
}

// noteCopies has one note for each pair of images, since a library that is linked twice brings hundreds.
func (app *App) noteCopies() {
	var pairs []Copy
	classes := map[Copy][]Copy{}
	for _, c := range app.Copies {
		pair := Copy{Image: c.Image, First: c.First, Clash: c.Clash}
		if classes[pair] == nil {
			pairs = append(pairs, pair)
		}
		classes[pair] = append(classes[pair], c)
	}
	for _, pair := range pairs {
		var names []string
		for _, c := range classes[pair] {
			names = append(names, c.Class)
		}
		subject, alias := "class "+names[0]+" is", "the second is called "+classes[pair][0].Alias
		if len(names) > 1 {
			subject, alias = "classes "+someOf(names)+" are", "the second copies have names such as "+classes[pair][0].Alias
		}
		if pair.Clash {
			app.note("%s in both %s and %s, so the link fails with a duplicate symbol; %s here", subject, pair.First, pair.Image, alias)
		} else {
			app.note("%s in both %s and %s; %s here", subject, pair.First, pair.Image, alias)
		}
	}
}
