package model

import (
	"iter"
	"slices"
)

// Defs yields the image's definitions in compile order.
func (img Image) Defs() iter.Seq[*Def] {
	return func(yield func(*Def) bool) {
		for f := range img.Files {
			defs := img.Files[f].Defs
			for i := range defs {
				if !yield(&defs[i]) {
					return
				}
			}
		}
	}
}

// Defs yields the definitions of every image.
func (p Program) Defs() iter.Seq[*Def] {
	return func(yield func(*Def) bool) {
		for i := range p.Images {
			for d := range p.Images[i].Defs() {
				if !yield(d) {
					return
				}
			}
		}
	}
}

// Files yields the files of every image.
func (p Program) Files() iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for _, img := range p.Images {
			for i := range img.Files {
				if !yield(&img.Files[i]) {
					return
				}
			}
		}
	}
}

// HasSource reports whether p has Objective-C that is yet to be parsed.
func (p Program) HasSource() bool {
	for file := range p.Files() {
		if file.Source != "" {
			return true
		}
	}
	return false
}

// Bodies yields the body of every method, function, constructor and thread, and of main.
// Call it on a [Program.Clone] to change them.
func (p *Program) Bodies() iter.Seq[*[]Stmt] {
	return func(yield func(*[]Stmt) bool) {
		for d := range p.Defs() {
			if d.IsConstructor() && !yield(&d.Body) {
				return
			}
			for i := range d.Methods {
				if !yield(&d.Methods[i].Body) {
					return
				}
			}
		}
		for file := range p.Files() {
			for i := range file.Functions {
				if !yield(&file.Functions[i].Body) {
					return
				}
			}
		}
		for i := range p.Threads {
			if !yield(&p.Threads[i].Body) {
				return
			}
		}
		yield(&p.Main)
	}
}

// Nested is the body of an [IfSelf] or a [Once], and nil for other statements.
func Nested(s Stmt) []Stmt {
	switch s := s.(type) {
	case IfSelf:
		return s.Body
	case Once:
		return s.Body
	default:
		return nil
	}
}

// Clone returns a copy of p whose images, files, definitions, methods,
// functions and threads can be changed. Bodies are shared: replace them, as with [Rewrite].
func (p Program) Clone() Program {
	p.Images, p.Threads = slices.Clone(p.Images), slices.Clone(p.Threads)
	p.Schedule, p.Switches = slices.Clone(p.Schedule), slices.Clone(p.Switches)
	for i := range p.Images {
		img := &p.Images[i]
		img.Links, img.Upward, img.Files = slices.Clone(img.Links), slices.Clone(img.Upward), slices.Clone(img.Files)
		for f := range img.Files {
			file := &img.Files[f]
			file.Defs, file.Functions, file.Variables = slices.Clone(file.Defs), slices.Clone(file.Functions), slices.Clone(file.Variables)
		}
	}
	for d := range p.Defs() {
		d.Methods = slices.Clone(d.Methods)
	}
	return p
}
