// Package outline indexes the text of a program for the audit: who defines
// what, and who names whom. It never says what a lookup finds.
package outline

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Outline is a valid program with its indexes.
type Outline struct {
	// Program is the given one, with a name of its own for each file of an image.
	Program    model.Program
	Images     map[string]*Image
	Executable *Image
	Classes    map[string]*Class
	Tree       model.ClassTree
	// Routines are in the order of the text.
	Routines []*Routine
	// Main is the function that begins the program, or nil.
	Main *Routine

	byID map[routineID]*Routine
	// methods has the methods of each selector, and named the functions and variables of each name.
	methods, named map[string][]*Routine
	callers        map[*Routine][]*Routine
	senders        map[string][]*Routine
	swizzlers      map[*Routine]*approach
	// accessors are the selectors of properties.
	accessors      map[string]bool
	namedElsewhere map[string]bool
	places         *places
	inTurn         *bool
}

// Image is an image with the links that lead to it.
type Image struct {
	*model.Image
	Index int
	Files []*File
	Users []Link

	routes []Link
	above  map[*Image][]int
}

// Link is a place in the link order of an image.
type Link struct {
	From  *Image
	Index int
}

// File is a file with its place in compile order.
type File struct {
	*model.File
	Image *Image
	Index int
	// Leader is the index of the first file of the same static library, or else Index.
	Leader   int
	Routines []*Routine

	classes []string
}

// Def is a class, a category or a constructor with its place.
type Def struct {
	*model.Def
	File  *File
	Index int
	// Load is its +load, or nil.
	Load  *Routine
	first *Routine
}

// New indexes a valid program.
func New(p model.Program) *Outline {
	o := &Outline{
		Program: withDistinctFileNames(p), Images: map[string]*Image{}, Classes: map[string]*Class{},
		accessors: map[string]bool{}, byID: map[routineID]*Routine{}, methods: map[string][]*Routine{}, named: map[string][]*Routine{},
	}
	o.indexImages()
	for _, source := range o.Program.Images {
		for _, file := range o.Images[source.Name].Files {
			o.indexFile(file)
		}
	}
	o.linkClasses()
	return o
}

// withDistinctFileNames lets a log and a report tell all files apart by name.
func withDistinctFileNames(p model.Program) model.Program {
	p.Images = slices.Clone(p.Images)
	for i := range p.Images {
		img, uses := &p.Images[i], map[string]int{"": 1}
		for _, file := range img.Files {
			uses[file.Name]++
		}
		if len(uses) > len(img.Files) {
			continue
		}
		img.Files = slices.Clone(img.Files)
		for f, file := range img.Files {
			if uses[file.Name] > 1 {
				img.Files[f].Name = fmt.Sprintf("%s(%d)", file.Name, f+1)
			}
		}
	}
	return p
}

func (o *Outline) indexImages() {
	for i := range o.Program.Images {
		img := &Image{Image: &o.Program.Images[i], Index: i}
		leaders := map[string]int{}
		for f, file := range img.Image.Files {
			if _, known := leaders[file.Library]; !known || file.Library == "" {
				leaders[file.Library] = f
			}
			img.Files = append(img.Files, &File{File: &img.Image.Files[f], Image: img, Index: f, Leader: leaders[file.Library]})
		}
		o.Images[img.Name] = img
		if img.Kind == model.Executable {
			o.Executable = img
		}
	}
	for _, source := range o.Program.Images {
		for i, name := range source.Links {
			o.Images[name].Users = append(o.Images[name].Users, Link{o.Images[source.Name], i})
		}
	}
}

func (o *Outline) indexFile(file *File) {
	for i := range file.Defs {
		o.indexDef(&Def{Def: &file.Defs[i], File: file, Index: i})
	}
	for i, f := range file.Functions {
		r := o.add(&Routine{Kind: Function, Name: model.Impl{Function: f.Name}, File: file, Index: i, Params: f.Params, Body: f.Body, Pos: f.Pos, Static: f.Static})
		o.named[f.Name] = append(o.named[f.Name], r)
		if f.Name == "main" && file.Image == o.Executable {
			o.Main = r
		}
	}
	for i, v := range file.Variables {
		r := &Routine{Kind: Variable, Name: model.Impl{Function: v.Name}, File: file, Index: i, Static: v.Static}
		if v.Value != nil {
			r.Body = []model.Stmt{model.Do{Expr: v.Value}}
		}
		o.named[v.Name] = append(o.named[v.Name], o.add(r))
	}
}

func (o *Outline) indexDef(d *Def) {
	if d.IsConstructor() {
		o.add(&Routine{Kind: Constructor, Name: model.Impl{Function: d.Constructor}, File: d.File, Def: d, Body: d.Body, Pos: d.Pos})
		return
	}
	class := o.class(d.Class)
	if d.IsClass() {
		class.Def = d
	} else {
		class.Categories = append(class.Categories, d)
	}
	for _, p := range d.Properties {
		o.accessors[p.Getter], o.accessors[p.Setter] = true, true
	}
	for i, m := range d.Methods {
		r := &Routine{Kind: Method, Name: d.Impl(m), File: d.File, Def: d, Index: i, Params: m.Params, Body: m.Body, Pos: m.Pos}
		if m.Origin != nil {
			r.File = d.File.Image.Files[m.Origin.File]
		}
		if i == 0 {
			d.first = r
		}
		if m.Sel == model.Load {
			d.Load = r
		}
		if class.methods == nil {
			class.methods = map[string][]*Routine{}
		}
		class.methods[m.Sel.Name] = append(class.methods[m.Sel.Name], r)
		o.methods[m.Sel.Name] = append(o.methods[m.Sel.Name], o.add(r))
	}
}

func (o *Outline) add(r *Routine) *Routine {
	r.Number = len(o.Routines)
	o.Routines, r.File.Routines = append(o.Routines, r), append(r.File.Routines, r)
	return r
}

// Of is the routine in which a piece of a log's code was written, or nil. For a
// block that is the method or function around it.
func (o *Outline) Of(imp *model.Imp) *Routine {
	if imp == nil || imp.Kind != model.WrittenImp {
		return nil
	}
	return o.At(model.Site{Image: imp.Image, File: imp.File, In: imp.Name})
}

type routineID struct {
	image, file string
	name        model.Impl
}

// At is the routine that a site lies in, or nil.
func (o *Outline) At(site model.Site) *Routine {
	if len(o.byID) == 0 {
		for _, r := range slices.Backward(o.Routines) {
			o.byID[routineID{r.File.Image.Name, r.File.Name, r.Name}] = r
		}
	}
	site.In.Block = 0
	return o.byID[routineID{site.Image, site.File, site.In}]
}

// Methods are those of a selector's name, of either sign, in every class.
func (o *Outline) Methods(name string) []*Routine { return o.methods[name] }

// MethodsBelow has at least those of them that belong to subclasses of a class.
func (o *Outline) MethodsBelow(c *Class, name string) (methods []*Routine) {
	if c.last-c.first > len(o.methods[name]) {
		return o.methods[name]
	}
	for pending := slices.Clone(c.Subclasses); len(pending) > 0; pending = pending[1:] {
		methods, pending = append(methods, pending[0].methods[name]...), append(pending, pending[0].Subclasses...)
	}
	return methods
}

// Named are the functions and variables that a name may stand for in a file.
// The file is nil for main's statements.
func (o *Outline) Named(name string, from *File) []*Routine {
	var visible []*Routine
	if from != nil && len(from.Routines) < len(o.named[name]) {
		// Thousands of files may each have a static of one name.
		for _, r := range from.Routines {
			if r.Static && r.Name.Function == name {
				return []*Routine{r}
			}
		}
	}
	for _, r := range o.named[name] {
		if !r.Static || r.File == from {
			visible = append(visible, r)
		}
	}
	return visible
}

// HasNamesake reports whether another function or variable has the routine's name.
func (o *Outline) HasNamesake(r *Routine) bool { return len(o.named[r.Name.Function]) > 1 }

// HasCodeFor reports whether some method of a selector is more than a declaration of the system's.
func (o *Outline) HasCodeFor(sel string) bool {
	return o.accessors[sel] || slices.ContainsFunc(o.methods[sel], func(r *Routine) bool { return r.Body != nil || !r.File.Image.System })
}

// IsAccessor reports whether a selector is the getter or the setter of some property.
func (o *Outline) IsAccessor(sel string) bool { return o.accessors[sel] }
