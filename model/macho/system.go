package macho

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// completeSystem builds the [System] image anew: from the classes that it has,
// those that are described, and what is known of those that the program uses.
func completeSystem(p model.Program, described []model.Def) model.Program {
	at := slices.IndexFunc(p.Images, func(img model.Image) bool { return img.System })
	if at < 0 {
		at, p.Images = len(p.Images), append(p.Images, model.Image{Name: System, Kind: model.Library, System: true})
	}
	var declared declaredClasses
	for d := range p.Images[at].Defs() {
		declared.add(*d)
	}
	for _, d := range described {
		declared.add(d)
	}
	p.Images[at].Files = nil
	p = system.Add(p, declared.classes...)
	if p.Images[at].Files == nil {
		p.Images = slices.Delete(p.Images, at, at+1)
		return p
	}
	// Add takes only the selectors, but a description may give a body too.
	for d := range p.Images[at].Defs() {
		for i, m := range d.Methods {
			if given, ok := declared.methods[classSelector{d.Class, m.Sel}]; ok {
				d.Methods[i] = given
			}
		}
	}
	return p
}

// declaredClasses has one definition for each class. What is added later wins.
type declaredClasses struct {
	classes  []model.Def
	position map[string]int
	methods  map[classSelector]model.Method
}

func (c *declaredClasses) add(d model.Def) {
	if c.position == nil {
		c.position, c.methods = map[string]int{}, map[classSelector]model.Method{}
	}
	if _, known := c.position[d.Class]; !known {
		c.position[d.Class], c.classes = len(c.classes), append(c.classes, model.Def{Class: d.Class})
	}
	class := &c.classes[c.position[d.Class]]
	class.Super, class.Methods = cmp.Or(d.Super, class.Super), append(class.Methods, d.Methods...)
	for _, m := range d.Methods {
		if m.Body != nil {
			m.Origin = nil
			c.methods[classSelector{d.Class, m.Sel}] = m
		}
	}
}
