package explore

import (
	"slices"

	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

func (s *slice) addMentions(m *outline.Mentions, from *outline.File) {
	for _, class := range m.Classes {
		s.addName(name{isClass: true, text: class})
	}
	for _, sel := range slices.Concat(m.Sent, m.Selectors) {
		s.addName(name{text: sel})
	}
	for _, image := range m.Images {
		s.addOpened(s.outline.Images[image])
	}
	for _, text := range m.Names {
		for _, r := range s.outline.Named(text, from) {
			s.addRoutine(r)
		}
		if text == "dlopen" {
			for _, img := range s.outline.Images {
				s.addOpened(img)
			}
		}
	}
}

func (s *slice) addName(n name) {
	if n.isClass {
		s.addClass(s.outline.Classes[n.text])
		return
	}
	if s.selectors[n.text] {
		return
	}
	s.selectors[n.text] = true
	if s.outline.IsAccessor(n.text) {
		s.size++
	}
	methods := s.outline.Methods(n.text)
	if len(methods) > len(s.classes) {
		methods = nil
		for c := range s.classes {
			methods = append(methods, c.Named(n.text)...)
		}
	}
	for _, r := range methods {
		if s.classes[s.outline.Classes[r.Name.Class]] {
			s.addRoutine(r)
		}
	}
}

func (s *slice) addClass(c *outline.Class) {
	if c == nil || s.classes[c] {
		return
	}
	s.classes[c] = true
	s.addClass(c.Super)
	if c.Def != nil {
		s.addDef(c.Def)
	}
	var methods []*outline.Routine
	if len(c.All()) > len(s.selectors) {
		for sel := range s.selectors {
			methods = append(methods, c.Named(sel)...)
		}
	} else {
		for sel, named := range c.All() {
			if s.selectors[sel] {
				methods = append(methods, named...)
			}
		}
	}
	for _, r := range methods {
		s.addRoutine(r)
	}
}

func (s *slice) addRoutine(r *outline.Routine) {
	if s.routines[r] {
		return
	}
	s.routines[r] = true
	s.size++
	s.addImage(r.File.Image)
	if r.Def != nil {
		s.addDef(r.Def)
	}
	if r.Body != nil {
		s.addMentions(r.Mentions(), r.File)
	}
}

// addDef also keeps what decides how a linker treats the definition, and when its +load is called.
func (s *slice) addDef(d *outline.Def) {
	if s.defs[d] {
		return
	}
	s.defs[d] = true
	s.size++
	s.addImage(d.File.Image)
	if d.IsConstructor() {
		return
	}
	class := s.outline.Classes[d.Class]
	s.addClass(class)
	s.addStub(d.Load)
	if !d.File.Image.System {
		for _, r := range class.Steering(d.File.Image) {
			s.addStub(r)
		}
	}
}

func (s *slice) addStub(r *outline.Routine) {
	if r != nil && !s.stubs[r] {
		s.stubs[r] = true
		s.addDef(r.Def)
	}
}

// addOpened keeps an image that may be opened, with the +loads and constructors of which nothing is known yet.
func (s *slice) addOpened(img *outline.Image) {
	if s.opened[img] || img.Missing {
		s.addImage(img)
		return
	}
	s.opened[img] = true
	s.addImage(img)
	for _, file := range img.Files {
		for _, r := range file.Routines {
			if r.RunsAtStart() && (s.byRoutine[r] == nil || s.byRoutine[r].cells == nil) {
				s.addRoutine(r)
			}
		}
	}
	for _, link := range img.Links {
		s.addOpened(s.outline.Images[link])
	}
}

// addImage keeps every chain of links that leads to the image.
func (s *slice) addImage(img *outline.Image) {
	if s.images[img] {
		return
	}
	s.images[img] = true
	s.size++
	for _, link := range img.Users {
		s.addImage(link.From)
	}
}
