package shrink

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// eachDef makes the edits for each definition. They find it again in the clone.
func eachDef(p model.Program, changes func(d *model.Def) []func(*model.Program, *model.Def)) []edit {
	var edits []edit
	for n, d := range slices.Collect(p.Defs()) {
		for _, change := range changes(d) {
			edits = append(edits, func(p *model.Program) { change(p, slices.Collect(p.Defs())[n]) })
		}
	}
	return edits
}

// whereDef makes one edit for each definition that applies.
func whereDef(p model.Program, applies func(model.Def) bool, change func(*model.Program, *model.Def)) []edit {
	return eachDef(p, func(d *model.Def) []func(*model.Program, *model.Def) {
		if applies(*d) {
			return []func(*model.Program, *model.Def){change}
		}
		return nil
	})
}

func deleteDefs(p *model.Program, doomed func(*model.Def) bool) {
	for file := range p.Files() {
		var kept []model.Def
		for d := range file.Defs {
			if !doomed(&file.Defs[d]) {
				kept = append(kept, file.Defs[d])
			}
		}
		file.Defs = kept
	}
	deleteEmptyFiles(p)
}

func deleteDef(p *model.Program, d *model.Def) {
	deleteDefs(p, func(other *model.Def) bool { return other == d })
}

// removeClasses takes a class's categories with it, and hands its subclasses to its superclass.
func removeClasses(p model.Program) []edit {
	return whereDef(p, model.Def.IsClass, func(p *model.Program, class *model.Def) {
		for d := range p.Defs() {
			if d.Super == class.Class {
				d.Super = class.Super
			}
		}
		deleteDefs(p, func(d *model.Def) bool { return d.Class == class.Class })
	})
}

func removeDefs(p model.Program) []edit {
	return whereDef(p, func(d model.Def) bool { return !d.IsClass() }, deleteDef)
}

func removeMethods(p model.Program) []edit {
	return eachDef(p, func(d *model.Def) (changes []func(*model.Program, *model.Def)) {
		for i := range d.Methods {
			changes = append(changes, func(_ *model.Program, d *model.Def) { d.Methods = slices.Delete(d.Methods, i, i+1) })
		}
		return changes
	})
}

// foldClasses lets another class take a class's place everywhere.
func foldClasses(p model.Program) []edit {
	return eachDef(p, func(d *model.Def) (changes []func(*model.Program, *model.Def)) {
		for heir := range p.Defs() {
			if !d.IsClass() || !heir.IsClass() || heir == d {
				continue
			}
			changes = append(changes, func(p *model.Program, d *model.Def) {
				if heir.Super == d.Class {
					classNamed(p, heir.Class).Super = d.Super
				}
				fold(p, d, heir.Class)
				*p = Renamed(*p, Names{Classes: map[string]string{d.Class: heir.Class}})
			})
		}
		return changes
	})
}

// foldCategories moves a category's methods into its class.
func foldCategories(p model.Program) []edit {
	return whereDef(p, func(d model.Def) bool { return d.IsCategory() && d.Class != model.Root }, func(p *model.Program, d *model.Def) {
		fold(p, d, d.Class)
	})
}

// fold deletes d, and gives the class those of d's methods and instance variables that it lacks.
func fold(p *model.Program, d *model.Def, class string) {
	into := classNamed(p, class)
	for _, m := range d.Methods {
		if !into.Implements(m.Sel) {
			into.Methods = append(into.Methods, m)
		}
	}
	for _, ivar := range d.Ivars {
		if !slices.ContainsFunc(into.Ivars, func(other model.Ivar) bool { return other.Name == ivar.Name }) {
			into.Ivars = append(slices.Clip(into.Ivars), ivar)
		}
	}
	deleteDef(p, d)
}

func classNamed(p *model.Program, name string) *model.Def {
	for d := range p.Defs() {
		if d.IsClass() && d.Class == name {
			return d
		}
	}
	return nil
}

// raiseClasses lets a class inherit from NSObject.
func raiseClasses(p model.Program) []edit {
	return whereDef(p, func(d model.Def) bool { return d.IsClass() && d.Superclass() != model.Root }, func(_ *model.Program, d *model.Def) {
		d.Super, d.IsRoot = model.Root, false
	})
}

// splitFiles gives each definition a file of its own, unless they may share functions or variables.
func splitFiles(p model.Program) []edit {
	var edits []edit
	for i, img := range p.Images {
		for f, file := range img.Files {
			if len(file.Defs) != 1 && len(file.Functions)+len(file.Variables) == 0 {
				edits = append(edits, func(p *model.Program) {
					split := model.Files(file.Defs...)
					for s := range split {
						split[s].Memory, split[s].Protocols = file.Memory, file.Protocols
					}
					p.Images[i].Files = slices.Replace(p.Images[i].Files, f, f+1, split...)
				})
			}
		}
	}
	return edits
}

// sortFiles puts superclasses before subclasses, and classes before the rest, as
// a reader expects. What then stays out of that order matters.
func sortFiles(p model.Program) []edit {
	tree := p.ClassTree()
	rank := func(file model.File) int {
		if len(file.Defs) != 1 || !file.Defs[0].IsClass() {
			return model.MaxHierarchy + 1
		}
		return len(slices.Collect(tree.Lineage(file.Defs[0].Class)))
	}
	byRank := func(a, b model.File) int { return rank(a) - rank(b) }
	var edits []edit
	for i, img := range p.Images {
		if !slices.IsSortedFunc(img.Files, byRank) {
			edits = append(edits, func(p *model.Program) { slices.SortStableFunc(p.Images[i].Files, byRank) })
		}
	}
	return edits
}

// hoistIntoMain removes a method or a constructor, and lets main begin with its statements.
func hoistIntoMain(p model.Program) []edit {
	return eachDef(p, func(d *model.Def) (changes []func(*model.Program, *model.Def)) {
		if d.Body != nil {
			changes = append(changes, func(p *model.Program, d *model.Def) {
				p.Main = slices.Concat(d.Body, p.Main)
				deleteDef(p, d)
			})
		}
		for i, m := range d.Methods {
			if m.Body != nil {
				changes = append(changes, func(p *model.Program, d *model.Def) {
					p.Main, d.Methods = slices.Concat(m.Body, p.Main), slices.Delete(d.Methods, i, i+1)
				})
			}
		}
		return changes
	})
}
