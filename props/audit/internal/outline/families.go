package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// This file finds the +loads among the relatives and the categories of a class.

// Loading is the nearest class, at or above c, that was written with a +load, or nil.
func (c *Class) Loading() *Class {
	if c == nil {
		return nil
	}
	return c.loading
}

// Loaders are the class, and its subclasses in the same image, that were written with a +load.
func (c *Class) Loaders() []*Def {
	if c.loaders != nil {
		return c.loaders
	}
	c.loaders = []*Def{}
	for pending := []*Class{c}; len(pending) > 0; pending = pending[1:] {
		if d := pending[0].Def; d.Load != nil && d.File.Image == c.Def.File.Image {
			c.loaders = append(c.loaders, d)
		}
		pending = append(pending, pending[0].Subclasses...)
	}
	return c.loaders
}

// family is what the categories of a class have in one image.
type family struct {
	// loads are the first two +loads, and plain is a method of the first category without one.
	loads []*Routine
	plain *Routine
}

func (c *Class) familyIn(img *Image) family {
	if c.families != nil {
		return c.families[img]
	}
	c.families = map[*Image]family{}
	for _, d := range c.Categories {
		f := c.families[d.File.Image]
		if d.Load != nil && len(f.loads) < 2 {
			f.loads = append(f.loads, d.Load)
		}
		if d.Load == nil && f.plain == nil {
			f.plain = d.first
		}
		c.families[d.File.Image] = f
	}
	return c.families[img]
}

// Steering are the methods whose presence decides how a linker treats the class in
// an image, and when its +load is called. Some may be nil.
func (c *Class) Steering(img *Image) []*Routine {
	f := c.familyIn(img)
	methods := append(slices.Clip(f.loads), f.plain)
	if c.firstLoader != nil && c.firstLoader.File.Image == img && (c.Def.Load != nil || f.loads != nil) {
		methods = append(methods, c.firstLoader.Load)
	}
	return methods
}

// Contest lists the categories' methods for a selector if there are several, so that order decides which answers.
func (c *Class) Contest(sel model.Selector) []*Routine {
	competitors := slices.DeleteFunc(c.Methods(sel), func(r *Routine) bool { return r.Def.IsClass() })
	if len(competitors) < 2 {
		return nil
	}
	return competitors
}
