package rules

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Image is a linked binary, as dyld and the runtime see it.
type Image struct {
	Name string
	// Missing marks an image that is weakly linked and absent.
	Missing bool
	// System marks the system's frameworks.
	System bool
	// Links are in link order, and leave out the missing images. Those that are
	// also among Upward need not start first.
	Links, Upward []*Image
	// Definitions and Constructors are in compile order.
	Definitions  []Definition
	Constructors []Imp

	mapped, visited, started bool
	// hasLoadMethods counts a +load even if its class is nil.
	hasLoadMethods bool
}

// Definition is a class or a category, as the compiler wrote it into an image.
type Definition struct {
	Name, Superclass string
	IsCategory       bool
	// NonLazy lists a class among the +loads although it has none.
	NonLazy bool
	// Lists is nil if the definition has nothing but methods.
	Lists *Lists
	// Methods become the entries of the class's lists. The host sets Side, Sel and Imp.
	Methods []Method
	// Class is set when the image is mapped. It stays nil if a weak link took the class away.
	Class *Class

	image *Image
	load  *Method
}

// Lists are a definition's other lists. Only a class has instance variables.
type Lists struct {
	Ivars      []model.Ivar
	Properties []model.ListedProperty
	Protocols  []string
}

// IsMapped reports whether the image has been brought into the process.
func (img *Image) IsMapped() bool { return img.mapped }

// mapImages brings in an image and all that it links as one batch. Categories
// attach from the last image to the first, so the first has the last word.
func (rt *Runtime) mapImages(top *Image) {
	if top.mapped {
		return
	}
	top.mapped = true
	batch := loadDependents(top, []*Image{top})
	rt.readClasses(batch)
	for _, img := range slices.Backward(batch) {
		rt.host.LogMap(img)
		rt.attachCategories(img)
	}
}

// loadDependents lists all of an image's new links before it descends into any.
func loadDependents(img *Image, batch []*Image) []*Image {
	img.visited = true
	for _, link := range img.Links {
		if !link.mapped {
			link.mapped = true
			batch = append(batch, link)
		}
	}
	for _, link := range img.Links {
		if !link.visited {
			batch = loadDependents(link, batch)
		}
	}
	return batch
}

// readClasses makes the batch's classes known by name.
func (rt *Runtime) readClasses(batch []*Image) {
	for _, img := range batch {
		for i := range img.Definitions {
			def := &img.Definitions[i]
			def.image, def.load = img, def.loadMethod()
			img.hasLoadMethods = img.hasLoadMethods || def.load != nil || def.NonLazy
			if !def.IsCategory {
				rt.unread[def.Name] = def
			}
		}
	}
	for _, img := range batch {
		for i := range img.Definitions {
			rt.readClass(img.Definitions[i].Name)
		}
	}
}

func (def *Definition) loadMethod() *Method {
	for i := range def.Methods {
		if m := &def.Methods[i]; m.Side == model.Load.Side && m.Sel == model.Load.Name {
			return m
		}
	}
	return nil
}

// readClass gives nil for a class of a missing image, and for its subclasses.
func (rt *Runtime) readClass(name string) *Class {
	def, unread := rt.unread[name]
	if !unread {
		return rt.classes[name]
	}
	delete(rt.unread, name)
	super := rt.readClass(def.Superclass)
	if super == nil && def.Superclass != "" {
		return nil
	}
	c := rt.realizeClass(name, super)
	c.System, c.ISA.System, c.load = def.image.System, def.image.System, def.load
	c.Image = def.image
	rt.classes[name] = c
	rt.attachMethods(c, def)
	return c
}

// attachCategories goes in compile order, so the last one ends up in front.
func (rt *Runtime) attachCategories(img *Image) {
	for i := range img.Definitions {
		def := &img.Definitions[i]
		if !def.IsCategory {
			continue
		}
		if c := rt.classes[def.Name]; c != nil {
			rt.attachMethods(c, def)
		}
	}
}

// attachMethods puts a definition's methods in front of those that the class has.
func (rt *Runtime) attachMethods(c *Class, def *Definition) {
	def.Class = c
	for i := len(def.Methods) - 1; i >= 0; i-- {
		m := &def.Methods[i]
		c.Holder(m.Side).attach(m)
		rt.flushCaches(m.Class)
	}
	if def.Lists != nil {
		rt.attachLists(c, def.Lists)
	}
	rt.host.Attached(def)
}
