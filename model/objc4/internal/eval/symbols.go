package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// file is a source file of a running program. Its maps fill as names are used.
type file struct {
	*model.File
	image *image
	index int
	names *fileNames
}

type fileNames struct {
	// functions and variables are what each name means here, whoever defines it.
	functions map[string]*Code
	variables map[string]*Variable
	// pending are the file's own variables that have yet to get their first value.
	pending map[string]model.Expr
	// weak are the file's own functions that another file's may yet replace.
	weak map[string]bool
}

// symbols are the names that files share.
type symbols struct {
	// exporters lists, for a name that is not static, the files that define it.
	exporters    map[string][]*file
	externs      map[string]*Variable
	missing      map[string]*Code
	associations map[association]*Variable
	// definers has the file of each class that has instance variables.
	definers map[string]*file
	// imageNames lead from what class_getImageName gave back to the image.
	imageNames map[Value]*rules.Image
	// direct has the objc_direct methods, which are in no list.
	direct map[model.Impl]*Code
	// trampolines lead from an implementation back to its block.
	trampolines map[*Code]Value
	// givenTypes are the type encodings of the methods that were added at run time.
	givenTypes map[*Method]Value
	// accessorTypes are those of the methods that the compiler writes.
	accessorTypes map[*Code]model.Signature
	// Reached has the statements of all the deferred code that the run has read.
	Reached []model.Stmt
}

func (in *file) function(f model.Function) *Code {
	return &Code{Name: model.Impl{Function: f.Name}, written: &model.Method{Params: f.Params, Body: f.Body, Pos: f.Pos, Signature: f.Signature}, file: in}
}

// entryPoint is the code of main, of a thread or of a constructor.
func (rt *Machine) entryPoint(in *file, name string, body []model.Stmt, pos model.Pos) *Code {
	return rt.newCodes.New(Code{Name: model.Impl{Function: name}, written: rt.newBodies.New(model.Method{Body: body, Pos: pos}), file: in})
}

func (in *file) storage(kind model.StorageKind, name string) *Lasting {
	return &Lasting{Storage: model.Storage{Kind: kind, Image: in.image.Name, File: in.Name, Name: name}}
}

// own makes the file's own functions and variables, when first asked.
func (in *file) own() *fileNames {
	if in.names != nil {
		return in.names
	}
	in.names = &fileNames{}
	for _, f := range in.Functions {
		put(&in.names.functions, f.Name, in.function(f))
		if f.Weak && !f.Static {
			put(&in.names.weak, f.Name, true)
		}
	}
	for _, v := range in.Variables {
		if v.Static {
			in.static(v)
		}
	}
	return in.names
}

func (in *file) static(declared model.Variable) *Variable {
	names := in.own()
	if names.variables[declared.Name] == nil {
		put(&names.variables, declared.Name, &Variable{Name: declared.Name, hold: in.holdFor(declared.Ownership), lasting: in.storage(model.GlobalStorage, declared.Name)})
		if declared.Value != nil {
			put(&names.pending, declared.Name, declared.Value)
		}
	}
	return names.variables[declared.Name]
}

func (img *image) mainFunction() *Code {
	for i := range img.files {
		if slices.ContainsFunc(img.files[i].Functions, func(f model.Function) bool { return f.Name == "main" }) {
			return img.files[i].own().functions["main"]
		}
	}
	return nil
}

// functionNamed seeks in the file, the other files, and then the runtime and the system.
func (rt *Machine) functionNamed(name string, in *file) *Code {
	if in == nil {
		return functions[name]
	}
	if known := in.own().functions[name]; known != nil && !in.names.weak[name] {
		return known
	}
	found := functions[name]
	if found == nil {
		found = rt.System.Function(name)
	}
	if exporter := rt.exporterOf(name, in); exporter != nil && exporter.own().functions[name] != nil {
		found = exporter.own().functions[name]
	}
	if found == nil && rt.missing[name] == nil {
		put(&rt.missing, name, &Code{Kind: model.UnknownImp, Name: model.Impl{Function: name}})
	}
	if found == nil {
		found = rt.missing[name]
	}
	put(&in.names.functions, name, found)
	delete(in.names.weak, name)
	return found
}

// globalNamed seeks in the file, and then in the other files. What nobody defines is the system's.
func (rt *Machine) globalNamed(name string, in *file) *Variable {
	if in.own().variables[name] == nil {
		put(&in.names.variables, name, rt.importVariable(name, in))
	}
	return rt.initialized(in.names.variables[name], in)
}

func (rt *Machine) importVariable(name string, in *file) *Variable {
	if exporter := rt.exporterOf(name, in); exporter != nil {
		if i := slices.IndexFunc(exporter.Variables, func(v model.Variable) bool { return v.Name == name }); i >= 0 {
			return rt.initialized(exporter.static(exporter.Variables[i]), exporter)
		}
	}
	if rt.externs[name] == nil {
		v := rt.systemVariable(name)
		if IsUnknown(v) {
			rt.LogGuess(guess.UnknownGlobal, name)
		}
		put(&rt.externs, name, &Variable{Name: name, Value: v, lasting: &Lasting{Storage: model.Storage{Name: name}}})
	}
	return rt.externs[name]
}

// initialized gives a variable of the file its first value, if that is still due.
func (rt *Machine) initialized(v *Variable, in *file) *Variable {
	if first, due := in.names.pending[v.Name]; due {
		delete(in.names.pending, v.Name)
		v.Value = rt.evaluate(first, &frame{memory: rt.memory, code: in.function(model.Function{Name: v.Name})})
		if elements, ok := v.Value.(*Variable); ok {
			for i := range elements.rest {
				elements.rest[i].lasting = v.lasting
			}
		}
	}
	return v
}

// exporterOf prefers the user's own image, and then those that it links, as the linker does.
func (rt *Machine) exporterOf(name string, user *file) *file {
	if rt.exporters == nil {
		rt.listExporters()
	}
	candidates := rt.exporters[name]
	if len(candidates) == 0 {
		return rt.deferredExporter(name)
	}
	for _, image := range slices.Concat([]string{user.image.Name}, user.image.source.Links) {
		if i := slices.IndexFunc(candidates, func(f *file) bool { return f.image.Name == image }); i >= 0 {
			return candidates[i]
		}
	}
	return candidates[0]
}

// listExporters puts weak definitions last.
func (rt *Machine) listExporters() {
	weak := map[string][]*file{}
	rt.exporters = map[string][]*file{}
	for _, source := range rt.Program.Images {
		if source.Missing {
			continue
		}
		for i := range source.Files {
			in := &rt.images[source.Name].files[i]
			for _, f := range in.Functions {
				if f.Weak && !f.Static {
					weak[f.Name] = append(weak[f.Name], in)
				} else if !f.Static {
					rt.exporters[f.Name] = append(rt.exporters[f.Name], in)
				}
			}
			for _, v := range in.Variables {
				if !v.Static {
					rt.exporters[v.Name] = append(rt.exporters[v.Name], in)
				}
			}
		}
	}
	for name, files := range weak {
		rt.exporters[name] = append(rt.exporters[name], files...)
	}
}
