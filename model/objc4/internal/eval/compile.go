package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// image is an image for the rules, with the files that its code was written in.
type image struct {
	rules.Image
	source *model.Image
	files  []file
}

// Definition is a Def with the file in which it stands.
type Definition struct {
	*model.Def
	file *file
}

// compile does what a compiler and a linker do: it turns the program's syntax
// into images that hold only names and addresses.
func (rt *Machine) compile() {
	images := rt.newImages.Make(len(rt.Program.Images))
	for i := range images {
		img, source := &images[i], &rt.Program.Images[i]
		img.Name, img.Missing, img.System, img.source = source.Name, source.Missing, source.System, source
		rt.images[img.Name] = img
		if source.Kind == model.Executable {
			rt.executable = img
		}
		rt.compileFiles(img)
	}
	for i := range images {
		img := &images[i]
		img.Links, img.Upward = rt.presentImages(img.source.Links), rt.presentImages(img.source.Upward)
	}
}

// presentImages leaves out the weakly linked images that are missing.
func (rt *Machine) presentImages(names []string) []*rules.Image {
	present := rt.newLinks.Make(len(names))[:0]
	for _, name := range names {
		if link := rt.images[name]; !link.Missing {
			present = append(present, &link.Image)
		}
	}
	return present
}

func (rt *Machine) compileFiles(img *image) {
	img.files = rt.newFiles.Make(len(img.source.Files))
	definitions := 0
	for i := range img.files {
		img.files[i] = file{File: &img.source.Files[i], image: img, index: i}
		definitions += len(img.files[i].Defs)
		rt.counting = rt.counting || img.files[i].Memory != model.NeverFreed
		for _, p := range img.files[i].Protocols {
			rt.ReadProtocol(p)
		}
	}
	img.Definitions = rt.newDefinitions.Make(definitions)[:0]
	for f := range img.files {
		for d := range img.files[f].Defs {
			rt.compileDefinition(img, Definition{&img.files[f].Defs[d], &img.files[f]})
		}
	}
}

func (rt *Machine) compileDefinition(img *image, def Definition) {
	if def.IsConstructor() {
		img.Constructors = append(img.Constructors, rt.entryPoint(def.file, def.Constructor, def.Body, def.Pos))
		return
	}
	img.Definitions = append(img.Definitions, rules.Definition{Name: def.Class, Superclass: def.Superclass(), IsCategory: def.IsCategory(), NonLazy: def.NonLazy})
	compiled := &img.Definitions[len(img.Definitions)-1]
	if len(def.Ivars)+len(def.PropertyList)+len(def.Protocols) > 0 {
		compiled.Lists = &rules.Lists{Ivars: def.Ivars, Properties: def.PropertyList, Protocols: def.Protocols}
	}
	if len(def.Ivars) > 0 {
		put(&rt.definers, def.Class, def.file)
	}
	if img.System {
		put(&rt.systemDefinitions, compiled, def)
		return
	}
	compiled.Methods = rt.newMethods.Make(len(def.Methods))[:0]
	codes := rt.newCodes.Make(len(def.Methods))
	for i := range codes {
		def.describe(&codes[i], &def.Methods[i])
		rt.listMethod(compiled, &codes[i], def.Methods[i].Signature, def.Methods[i].Direct)
	}
	rt.synthesize(compiled, def)
}

// listMethod gives a method its entry, unless it is direct.
func (rt *Machine) listMethod(in *rules.Definition, code *Code, types model.Signature, direct bool) {
	if sel := code.Name.Sel; direct {
		put(&rt.direct, model.Impl{Class: in.Name, Sel: sel}, code)
	} else {
		in.Methods = append(in.Methods, Method{Side: sel.Side, Sel: sel.Name, Imp: code, Types: types})
	}
}

// describe fills in new code for a method. One that a linker has moved keeps its name and its file.
func (def Definition) describe(code *Code, m *model.Method) {
	code.Name.Class, code.Name.Category, code.Name.Sel, code.written, code.file = def.Class, def.Category, m.Sel, m, def.file
	if m.Origin != nil {
		code.Name, code.file = def.Impl(*m), &def.file.image.files[m.Origin.File]
	}
}

// SystemCode is the code of the definition's method with that index, in class c.
// One that somebody has described with a body runs like the program's own.
func (def Definition) SystemCode(i int, c *Class) *Code {
	code := Code{class: c}
	def.describe(&code, &def.Methods[i])
	if len(code.written.Body) == 0 {
		code.Kind, code.written = model.SystemImp, nil
	}
	return &code
}

// Attached implements [rules.Host]. It tells each method where it was written.
func (rt *Machine) Attached(def *rules.Definition) {
	for i := range def.Methods {
		code := CodeOf(def.Methods[i].Imp)
		code.class, code.hides = def.Class, CodeOf(def.Methods[i].Hides.Implementation())
	}
	if declared, isSystem := rt.systemDefinitions[def]; isSystem {
		rt.System.Attach(def.Class, declared)
	}
}

// Library is the image of that name, unless there is none or it is the executable.
func (rt *Machine) Library(name string) *rules.Image {
	if img := rt.images[name]; img != nil && img != rt.executable {
		return &img.Image
	}
	return nil
}
