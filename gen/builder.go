package gen

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// builder turns sketches into definitions.
type builder struct {
	world
	images []model.Image
	defs   []placedDef
	// unwritten bodies wait until every class and selector is known.
	unwritten []unwrittenBody
	// spare are the classes of earlier draws, kept for their room.
	spare []*classInfo
	// byName is set only by builderOver.
	byName map[string]*classInfo
}

type placedDef struct {
	model.Def
	placement
}

type unwrittenBody struct {
	method   *model.Method
	sketches []stmtSketch
	class    *classInfo
}

// reset empties the builder, and keeps its room.
func (b *builder) reset(s *settings) {
	*b = builder{
		world:  world{settings: s, root: &classInfo{name: model.Root, image: anywhere}, classes: b.classes[:0]},
		images: append(b.images[:0], model.Image{Name: "app"}),
		defs:   b.defs[:0], unwritten: b.unwritten[:0], spare: b.spare,
	}
}

// newClass takes over the room of a class of an earlier draw, if there was one.
func (b *builder) newClass(name string, super *classInfo) *classInfo {
	if len(b.classes) == len(b.spare) {
		b.spare = append(b.spare, new(classInfo))
	}
	c := b.spare[len(b.classes)]
	*c = classInfo{name: name, super: super, selectors: c.selectors[:0]}
	b.classes = append(b.classes, c)
	return c
}

// builderOver knows the classes of p, for parts that are added to them.
func builderOver(s *settings, p model.Program) *builder {
	b := new(builder)
	b.reset(s)
	byName := map[string]*classInfo{model.Root: b.root}
	b.byName = byName
	for d := range p.Defs() {
		if d.IsClass() {
			byName[d.Class] = b.newClass(d.Class, nil)
		}
	}
	for d := range p.Defs() {
		c := byName[d.Class]
		if c == nil {
			continue
		}
		if d.IsClass() {
			c.super = byName[d.Superclass()]
		}
		if d.IsCategory() {
			c.takenCategories = append(c.takenCategories, d.Category)
		}
		for _, m := range d.Methods {
			c.selectors = append(c.selectors, m.Sel)
		}
	}
	if len(b.classes) == 0 {
		b.classes = []*classInfo{b.root}
	}
	return b
}

func (b *builder) addClass(sketch classSketch) *classInfo {
	super := b.root
	if sketch.levelsUp > 0 && len(b.classes) > 0 {
		super = b.classes[len(b.classes)-1]
		for up := 1; up < sketch.levelsUp && super != b.root; up++ {
			super = super.super
		}
	}
	if super.depth() == b.Depth {
		super = super.super
	}
	c := b.newClass(ClassName(len(b.classes)), super)
	// Classes lean toward the libraries, which leaves room for others' categories on them.
	images := int16(len(b.images))
	sketch.image = max(sketch.image%images, (sketch.image/2+int16(sketch.key))%images)
	if len(b.classes) == 1 && b.allowed&Optional != 0 {
		// Free-form code works on the classes of the executable.
		sketch.image = 0
	}
	c.image = b.add(model.Class(c.name, super.name, b.methods(c, sketch.methods)...), sketch.placement, super)
	return c
}

func (b *builder) addCategories(c *classInfo, sketches []defSketch) {
	for _, sketch := range sketches {
		// Categories lean toward the plugins, where they arrive late.
		if len(b.plugins) > 0 && sketch.image >= 4 {
			sketch.image = 1 + sketch.image%int16(len(b.plugins))
		}
		b.add(model.Category(c.name, c.newCategoryName(), b.methods(c, sketch.methods)...), sketch.placement, c)
	}
}

func (b *builder) methods(c *classInfo, sketches []methodSketch) []model.Method {
	if len(sketches) == 0 {
		return nil
	}
	methods := make([]model.Method, len(sketches))
	for i, sketch := range sketches {
		methods[i].Sel, c.selectors = *sketch.sel, append(c.selectors, *sketch.sel)
		if sketch.body != nil {
			b.unwritten = append(b.unwritten, unwrittenBody{&methods[i], sketch.body, c})
		}
	}
	return methods
}

// add places a definition in an image from which it can reach the class that it
// needs, and returns that image.
func (b *builder) add(d model.Def, at placement, needs *classInfo) int {
	image := b.reach(int(at.image)%len(b.images), needs.image)
	at.image = int16(image)
	b.defs = append(b.defs, placedDef{d, at})
	if at.twice && d.IsCategory() {
		second := at
		second.image = int16(b.reach((image+1)%len(b.images), needs.image))
		if second.image != at.image {
			b.defs = append(b.defs, placedDef{d, second})
		}
	}
	return image
}

func (b *builder) writeBodies() {
	for _, u := range b.unwritten {
		u.method.Body = b.body(u.sketches, site{u.class, u.method.Sel})
	}
}

// beginOneWith puts a statement at the start of one of the methods for sel that
// are outside plugins and have room for it. It gives that method's class, or "".
func (b *builder) beginOneWith(sel model.Selector, choice int, first model.Stmt) (class string) {
	var found []*model.Method
	var classes []string
	for at := range b.defs {
		d := &b.defs[at]
		for i := range d.Methods {
			if m := &d.Methods[i]; m.Sel == sel && len(m.Body) < b.Statements && b.images[d.image].Kind != model.Plugin {
				found, classes = append(found, m), append(classes, d.Class)
			}
		}
	}
	if found == nil {
		return ""
	}
	m := pick(found, choice)
	m.Body = slices.Insert(m.Body, 0, first)
	return pick(classes, choice)
}

// definitions finishes the bodies, and gives the definitions in the order of adding.
func (b *builder) definitions() []model.Def {
	b.writeBodies()
	defs := make([]model.Def, len(b.defs))
	for i := range b.defs {
		defs[i] = b.defs[i].Def
	}
	return defs
}
