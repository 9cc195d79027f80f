package outline

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// Class is a class with all that was written for it.
type Class struct {
	Name  string
	Super *Class
	// Def is nil for NSObject, and for a class that only categories name.
	Def        *Def
	Categories []*Def
	Subclasses []*Class
	// Absent means that its image, or a superclass's, is missing.
	Absent bool

	methods map[string][]*Routine
	// first and last number the class and its descendants, depth first.
	first, last int
	loading     *Class
	loaders     []*Def
	// firstLoader is the first-compiled of the subclasses that have a +load.
	firstLoader *Def
	families    map[*Image]family
}

func (o *Outline) class(name string) *Class {
	if o.Classes[name] == nil {
		o.Classes[name] = &Class{Name: name}
	}
	return o.Classes[name]
}

// linkClasses follows the tree with pointers, and numbers the classes so that [Class.Inherits] takes no walk.
func (o *Outline) linkClasses() {
	o.Tree = o.Program.ClassTree()
	root := o.class(model.Root)
	roots := []*Class{root}
	for d := range o.Program.Defs() {
		switch c := o.Classes[d.Class]; {
		case !d.IsClass() || c.Def.Def != d || c == root:
		case o.Tree[c.Name] == "":
			roots = append(roots, c)
		default:
			c.Super = o.class(o.Tree[c.Name])
			c.Super.Subclasses = append(c.Super.Subclasses, c)
		}
	}
	next := 1
	for _, c := range roots {
		next = c.number(next)
	}
}

func (c *Class) number(first int) (next int) {
	c.first, next = first, first+1
	c.loading = c.Super.Loading()
	if c.Load() != nil {
		c.loading = c
	}
	for _, sub := range c.Subclasses {
		sub.Absent = c.Absent || sub.Def.File.Image.Missing
		next = sub.number(next)
		c.noteLoader(sub.Def)
		c.noteLoader(sub.firstLoader)
	}
	c.last = next - 1
	return next
}

func (c *Class) noteLoader(d *Def) {
	if d == nil || d.Load == nil || c.Def == nil || d.File.Image != c.Def.File.Image {
		return
	}
	if c.firstLoader == nil || d.File.Index < c.firstLoader.File.Index {
		c.firstLoader = d
	}
}

// Inherits reports whether c is the ancestor, or descends from it.
func (c *Class) Inherits(ancestor *Class) bool {
	return c != nil && ancestor != nil && ancestor.first <= c.first && c.first <= ancestor.last
}

// Lineage yields the class, then each superclass.
func (c *Class) Lineage(yield func(*Class) bool) {
	for c != nil && yield(c) {
		c = c.Super
	}
}

// Compare puts each class after its superclass.
func (c *Class) Compare(other *Class) int { return c.first - other.first }

// IsSystem reports whether the class belongs to the system, and not to the program.
func (c *Class) IsSystem() bool { return c.Def == nil || c.Def.File.Image.System }

// HasUnknownAncestry reports whether the class is the system's, and stands below NSObject only for want of knowledge.
func (c *Class) HasUnknownAncestry() bool {
	return c != nil && c.Super != nil && c.Super.Super == nil && c.IsSystem() && !objc4.System.Knows(c.Name)
}

// Named are the methods of a selector's name, of either sign, in the class and its categories.
func (c *Class) Named(name string) []*Routine { return c.methods[name] }

// Methods are those of a selector in the class and its categories, but for missing images.
func (c *Class) Methods(sel model.Selector) (methods []*Routine) {
	for _, r := range c.methods[sel.Name] {
		if r.Name.Sel == sel && !r.File.Image.Missing {
			methods = append(methods, r)
		}
	}
	return methods
}

// All has the methods of the class and its categories, by the names of their selectors.
func (c *Class) All() map[string][]*Routine { return c.methods }

// Load is the +load that the class itself was written with, or nil.
func (c *Class) Load() *Routine {
	if c.Def == nil || c.Def.Load == nil || c.Def.Load.Name.Category != "" || c.IsSystem() {
		return nil
	}
	return c.Def.Load
}
