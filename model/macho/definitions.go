package macho

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

// codeEntry ties a method or a constructor of the program to its code.
type codeEntry struct {
	address uint64
	// file is an index into the image's Files.
	file int
	def  *model.Def
	// method is nil for a constructor.
	method *model.Method
	isVoid bool
}

// unread is the body of what has not been recovered from its code.
var unread = []model.Stmt{model.Opaque{Text: "machine code that was not read"}}

// placedDef is a definition on its way into a file.
type placedDef struct {
	model.Def
	// address is that of the class, the category or the constructor.
	address uint64
	methods []method
	member  *member
}

// files holds an image's definitions: those of an object file together, and
// those of a linked binary, which does not tell its files, each in its own.
func (a *assembler) files(img *image) []model.File {
	defs := a.definitions(img)
	if img.static {
		slices.SortStableFunc(defs, func(a, b placedDef) int { return a.member.position - b.member.position })
	}
	files := make([]model.File, 0, len(defs))
	for rest := defs; len(rest) > 0; {
		together := rest[:sharingAFile(rest)]
		rest = rest[len(together):]
		file := model.File{Name: together[0].FileName(), Defs: make([]model.Def, len(together))}
		if m := together[0].member; m != nil {
			file.Name, file.Library = m.String(), m.library.name
		}
		for i, d := range together {
			file.Defs[i] = d.Def
			img.fillIn(&file.Defs[i], d, len(files))
		}
		files = append(files, file)
	}
	if img.main != 0 && img.code == nil {
		main := model.Function{Name: "main", Body: unread, Pos: model.Pos{Address: img.main}}
		files = append(files, model.File{Name: "main.m", Functions: []model.Function{main}})
	}
	return files
}

// sharingAFile counts the leading definitions of one object file. One that was
// prelinked may repeat a name, which no file of a program can.
func sharingAFile(defs []placedDef) int {
	if defs[0].member == nil {
		return 1
	}
	seen := map[string]bool{}
	for i, d := range defs {
		if d.member != defs[0].member || seen[d.String()] {
			return i
		}
		seen[d.String()] = true
	}
	return len(defs)
}

// definitions are an image's classes, then its categories, then its constructors.
func (a *assembler) definitions(img *image) []placedDef {
	defs := make([]placedDef, 0, len(img.classes)+len(img.categories)+len(img.constructors))
	add := func(def model.Def, d *definition, scheduled bool) {
		if d.hasLoad() && !scheduled {
			a.note("%s in %s has a +load that the runtime never calls, since the linker did not list it; the program leaves it out", def, img.name)
		}
		if def.IsCategory() && scheduled && a.swift[def.Class] {
			a.note("%s in %s has a +load, at which the real runtime aborts, since %s is a Swift class; the program goes on", def, img.name, def.Class)
		}
		defs = append(defs, placedDef{def, d.address, withCalledLoad(d.methods, scheduled), d.member})
	}
	classes, scheduled := classOrder(img.metadata)
	for _, d := range classes {
		// The model has an NSObject of its own.
		if name := a.classOf[d].name; name != model.Root {
			add(model.Class(name, a.resolve(img, d.base)), d, scheduled[d])
		}
	}
	categories, scheduled := categoryOrder(img.metadata)
	for _, d := range categories {
		// The runtime ignores a category without a class.
		if d.base != (reference{}) {
			add(model.Category(a.resolve(img, d.base), CategoryName(d.name)), d, scheduled[d])
		}
	}
	for _, c := range img.constructors {
		defs = append(defs, placedDef{Def: model.Constructor(identifier(c.name)), address: c.address, member: c.member})
	}
	return defs
}

// withCalledLoad keeps the first +load if the runtime calls it, and no other.
func withCalledLoad(methods []method, called bool) []method {
	return slices.DeleteFunc(slices.Clone(methods), func(m method) bool {
		uncalled := m.isLoad() && !called
		called = called && !m.isLoad()
		return uncalled
	})
}

// fillIn gives def, which stands in the given file, its methods. Each that a
// linker may have moved there gets an origin.
func (img *image) fillIn(def *model.Def, from placedDef, file int) {
	if def.IsConstructor() {
		def.Body = unread
		img.entries = append(img.entries, codeEntry{address: from.address, file: file, def: def})
	}
	def.Pos.Address = from.address
	def.Methods = slices.Grow(def.Methods, len(from.methods))[:len(from.methods)]
	count := make(map[model.Selector]int, len(from.methods))
	for i, m := range from.methods {
		def.Methods[i] = model.Method{Sel: selector(m.sel), Body: unread, Pos: model.Pos{Address: m.imp}, Signature: arm64.SoundSignature(string(m.signature))}
		count[def.Methods[i].Sel]++
	}
	for i, m := range from.methods {
		made, category := &def.Methods[i], def.Category
		if m.known && m.category != "" {
			category = CategoryName(m.category)
		} else if m.known {
			category = ""
		}
		// Only a linker puts one selector into a list twice.
		if category != def.Category || count[made.Sel] > 1 {
			made.Origin = &model.Origin{Category: category, File: file}
		}
		img.entries = append(img.entries, codeEntry{m.imp, file, def, made, strings.HasPrefix(string(m.signature), "v")})
	}
}
