package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// This file has what the text says of the order in which code starts.

// IsFixed reports whether the image comes linked, so that its orders are not the user's to change.
func (img *Image) IsFixed() bool { return img.System || img.Linked && img.Kind != model.Executable }

// Routes are the links, of any image, that lead to this one.
func (img *Image) Routes() []Link {
	if img.above != nil {
		return img.routes
	}
	img.above, img.routes = map[*Image][]int{}, slices.Clone(img.Users)
	for i := 0; i < len(img.routes); i++ {
		link := img.routes[i]
		if img.above[link.From] == nil && link.From != img {
			img.routes = append(img.routes, link.From.Users...)
		}
		img.above[link.From] = append(img.above[link.From], link.Index)
	}
	return img.routes
}

// Above has the same links, by the image that has them.
func (img *Image) Above() map[*Image][]int {
	img.Routes()
	return img.above
}

// StartsBefore reports whether a has started before b begins to, in any link order.
func (o *Outline) StartsBefore(a, b *Image) bool {
	if !o.startsInTurn() {
		return false
	}
	return slices.ContainsFunc(a.Users[:min(len(a.Users), 2)], func(l Link) bool { return l.From == b }) || a.Above()[b] != nil
}

// startsInTurn is false if images link each other in a circle, or if code other than main's opens one.
func (o *Outline) startsInTurn() bool {
	if o.inTurn == nil {
		opens := func(r *Routine) bool {
			return r != o.Main && r.Body != nil && (r.Mentions().OpensImages() || r.Mentions().Starts > 0)
		}
		upward := func(img model.Image) bool { return img.Upward != nil }
		o.inTurn = new(!o.hasCircle() && !slices.ContainsFunc(o.Program.Images, upward) && !slices.ContainsFunc(o.Routines, opens))
	}
	return *o.inTurn
}

// hasCircle takes away the images that nothing links, for as long as there are any.
func (o *Outline) hasCircle() bool {
	users := map[*Image]int{}
	var free []*Image
	for _, img := range o.Images {
		users[img] = len(img.Users)
		if len(img.Users) == 0 {
			free = append(free, img)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, name := range free[i].Links {
			users[o.Images[name]]--
			if users[o.Images[name]] == 0 {
				free = append(free, o.Images[name])
			}
		}
	}
	return len(free) < len(o.Images)
}

// Loading is the nearest class, at or above c, that was written with a +load, or nil.
func (c *Class) Loading() *Class {
	if c == nil {
		return nil
	}
	return c.loading
}

// LoadOfClass is the +load that counts as the class's own under some linker, or nil.
func (c *Class) LoadOfClass() *Routine {
	if c == nil || c.Def == nil {
		return nil
	}
	if c.Def.Load != nil {
		return c.Def.Load
	}
	if loads := c.familyIn(c.Def.File.Image).loads; len(loads) == 1 {
		return loads[0]
	}
	return nil
}

// Loaders are the class, and its subclasses in the same image, that were written with a +load.
// Whichever is compiled first brings the class's +load forward.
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
	if c.LoadOfClass() != nil && c.firstLoader != nil && c.firstLoader.File.Image == img {
		methods = append(methods, c.firstLoader.Load)
	}
	return methods
}

// Contest lists the categories' methods for a selector if there are several, so that order decides which answers.
func (c *Class) Contest(sel model.Selector) []*Routine {
	rivals := slices.DeleteFunc(c.Methods(sel), func(r *Routine) bool { return r.Def.IsClass() })
	if len(rivals) < 2 {
		return nil
	}
	return rivals
}
