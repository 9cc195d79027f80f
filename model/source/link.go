package source

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// link settles what several files define. A folder often holds more than one
// app, or one class for each platform, so there the first definition is taken.
// Files that the user listed get the linker's error.
func (b *build) link() error {
	b.defined = make(map[string]bool, len(b.units))
	type name struct{ class, category, constructor string }
	first := make(map[name]token, len(b.units))
	for _, u := range b.units {
		if u.isHeader() {
			continue
		}
		file := b.file(u)
		var kept []model.Def
		inFile := map[name]token{}
		for _, d := range file.Defs {
			seen, here := first, u.place(d.Pos)
			if !d.IsClass() {
				seen = inFile
			}
			key := name{d.Class, d.Category, d.Constructor}
			earlier, again := seen[key]
			switch {
			case !again:
				seen[key], kept = here, append(kept, d)
			case u.source.inFolder:
				b.guess(here, firstDefinition, "%s is defined in %s too, and that one is taken", d, earlier.file.name)
				bodies := [][]model.Stmt{d.Body}
				for _, m := range d.Methods {
					bodies = append(bodies, m.Body)
				}
				b.missSecond(here, d.String(), bodies...)
			default:
				return errorAt(here, "%s is defined at %s:%d too; remove or rename one", d, earlier.file.name, earlier.line)
			}
		}
		file.Defs = kept
	}
	for d := range b.program.Defs() {
		b.defined[d.Class] = b.defined[d.Class] || d.IsClass()
	}
	b.linkFunctions()
	return nil
}

// linkFunctions keeps one main, and one global of each name in each image. Any other becomes static.
func (b *build) linkFunctions() {
	type global struct {
		image int
		name  string
	}
	functions, variables := map[global]*unit{}, map[global]bool{}
	units := slices.DeleteFunc(slices.Clone(b.units), (*unit).isHeader)
	slices.SortStableFunc(units, func(a, b *unit) int { return int(truth(a.hasLooseMain) - truth(b.hasLooseMain)) })
	strong := map[global]bool{}
	for _, u := range units {
		for _, f := range b.file(u).Functions {
			strong[global{u.image, f.Name}] = strong[global{u.image, f.Name}] || !f.Static && !f.Weak
		}
	}
	for _, u := range units {
		file := b.file(u)
		file.Functions = slices.DeleteFunc(file.Functions, func(f model.Function) bool {
			return f.Weak && !f.Static && (strong[global{u.image, f.Name}] || functions[global{u.image, f.Name}] != nil)
		})
		for i, f := range file.Functions {
			switch first := functions[global{u.image, f.Name}]; {
			case f.Static:
			case first == nil:
				functions[global{u.image, f.Name}] = u
			default:
				b.guess(u.place(f.Pos), firstDefinition, "%s() is defined in %s too, and that one is taken", f.Name, first.source.name)
				file.Functions[i].Static = true
				if f.Name == "main" {
					file.Functions[i].Name = "other_main"
				}
			}
		}
		file.Variables = slices.DeleteFunc(file.Variables, func(v model.Variable) bool {
			again := !v.Static && variables[global{u.image, v.Name}]
			variables[global{u.image, v.Name}] = variables[global{u.image, v.Name}] || !v.Static
			return again
		})
	}
}
