package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// declarations indexes the program's text.
type declarations struct {
	images        []Image
	imageName     map[string]*Image
	classes       map[string]*Class
	constructors  map[string]*Method
	olderVersions map[versionKey]*Method
	selectors     map[string]*selector
	functions     map[string][]function
	slots         map[slotKey]*slot
	// load and initialize are those two selectors.
	load, initialize *selector
	// These spare most lookups in the maps, as a program has few names.
	recentSelectors [32]*selector
	recentClasses   [32]*Class
}

func (l *Launch) declare() {
	l.load, l.initialize = l.selector(model.Load.Name), l.selector(model.Initialize.Name)
	l.declareImages()
	l.makeRoom()
	l.declareClass(model.Root, nil)
	for i := range l.images {
		for d := range l.images[i].Defs() {
			if d.IsClass() {
				l.declareClass(d.Class, &l.images[i])
			}
		}
	}
	for i := range l.images {
		l.declareMethods(&l.images[i])
	}
	for _, class := range l.Classes {
		l.inherit(class)
	}
}

// makeRoom spares a large program the copies that growing lists leave behind.
func (l *Launch) makeRoom() {
	definitions, methods := 0, 0
	for d := range l.Program.Defs() {
		definitions, methods = definitions+1, methods+len(d.Methods)
	}
	if definitions >= cap(l.Classes) {
		l.classes = make(map[string]*Class, definitions)
	}
	l.Classes, l.Methods = slices.Grow(l.Classes, definitions+1), slices.Grow(l.Methods, methods)
}

func (l *Launch) declareClass(name string, img *Image) {
	c := l.classStore.add(Class{Name: name, Image: img, index: len(l.Classes)})
	l.Classes, l.classes[name] = append(l.Classes, c), c
}

func (l *Launch) declareMethods(img *Image) {
	first, position := len(l.Methods), 0
	for f := range img.Files {
		file := &img.Files[f]
		l.declareFunctions(img, file)
		if file.Memory != model.NeverFreed && hasCode(file) {
			l.shows |= feature.Lifetimes
		}
		for d := range file.Defs {
			position++
			def := &file.Defs[d]
			shared := Method{Def: def, Image: img, Position: position, InCategory: def.IsCategory(), category: def.Category, silent: img.System, file: file}
			if def.IsConstructor() {
				l.declareConstructor(l.methodStore.add(shared))
				continue
			}
			shared.Class = l.Class(def.Class)
			l.FreeForm = l.FreeForm || def.IsRoot || len(def.Properties) > 0
			if def.IsClass() {
				shared.Class.Super = l.Class(def.Superclass())
				if def.NonLazy {
					shared.Class.listedAt = position
				}
			}
			for i := range def.Methods {
				shared.Method = &def.Methods[i]
				l.declareMethod(l.methodStore.add(shared))
			}
		}
	}
	// Only the image's latest version of a method has met all the others.
	for _, m := range l.Methods[first:] {
		if m.versions != nil {
			m.LastCompiled, m.HasRivals = m.versions.latest.LastCompiled, m.versions.latest.HasRivals
		}
	}
}

func hasCode(file *model.File) bool {
	return len(file.Functions) > 0 || slices.ContainsFunc(file.Defs, func(d model.Def) bool { return len(d.Methods) > 0 || d.IsConstructor() })
}

func (l *Launch) declareConstructor(m *Method) {
	m.Method = &model.Method{Body: m.Def.Body}
	l.noteTwins(m, l.constructors[m.Def.Constructor])
	l.Methods, l.constructors[m.Def.Constructor] = append(l.Methods, m), m
}

// noteTwins takes an earlier method that prints the same line as m, or nil.
func (l *Launch) noteTwins(m, twin *Method) {
	if twin != nil {
		m.hasTwin, twin.hasTwin, l.FreeForm = true, true, true
	}
}

func (l *Launch) declareMethod(m *Method) {
	sel := l.selector(m.Sel.Name)
	if m.Direct {
		// It is in no method list, and its line would pass for that of a message.
		sel.hooked, sel.unsureFrom, l.FreeForm = true, 0, true
		return
	}
	if m.Origin != nil {
		m.category, m.file = m.Origin.Category, &m.Image.Files[m.Origin.File]
	}
	sel.methods++
	sel.inLateCategory = sel.inLateCategory || m.isLate()
	versions := &l.ownSlot(m.Class, sel).sides[m.Sel.Side]
	if older := versions.latest; older != nil {
		l.noteTwins(m, l.inCategory(versions, m.category))
		l.olderVersions[versionKey{versions, older.category}] = older
	}
	versions.add(m)
	if sel == l.load && m.Sel.Side == model.ClassSide && !m.InCategory && !m.silent {
		m.Class.Load, m.Class.listedAt = m, m.Position
	}
	l.Methods = append(l.Methods, m)
}

// inherit works out what a class has from its superclasses.
func (l *Launch) inherit(c *Class) {
	if c.inherited {
		return
	}
	c.inherited, c.initialize = true, l.slot(c, l.initialize).sides[model.ClassSide].front
	if c.Super == nil {
		c.Missing = c.Image != nil && c.Image.Missing
		return
	}
	l.inherit(c.Super)
	c.Missing = c.Image.Missing || c.Super.Missing
	// A class of the system may have a +initialize that it does not declare.
	if c.initialize == nil && !c.Image.System {
		c.initialize = c.Super.initialize
	}
	c.hasInitialize = c.initialize != nil && !c.initialize.silent && !c.Image.System
}

// recentPlace is a hash that costs next to nothing.
func recentPlace(name string) int {
	if name == "" {
		return 0
	}
	return (3*len(name) + int(name[0]) + 2*int(name[len(name)-1])) % 32
}

func (l *Launch) selector(name string) *selector {
	recent := &l.recentSelectors[recentPlace(name)]
	if *recent == nil || (*recent).name != name {
		*recent = l.declareSelector(name)
	}
	return *recent
}

func (l *Launch) declareSelector(name string) *selector {
	sel := l.selectors[name]
	if sel == nil {
		sel = l.selectorStore.add(selector{name: name, id: len(l.selectors), firstChangeBy: Never, unsureFrom: Never})
		l.selectors[name] = sel
		l.FreeForm = l.FreeForm || sentUnseen(name)
	}
	return sel
}
