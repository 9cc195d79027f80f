package shrink

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// removeDeclarations removes a function, a variable, a protocol, or a part of an @interface.
func removeDeclarations(p model.Program) []edit {
	var edits []edit
	for n, file := range slices.Collect(p.Files()) {
		inFile := func(change func(*model.File)) {
			edits = append(edits, func(p *model.Program) {
				change(slices.Collect(p.Files())[n])
				deleteEmptyFiles(p)
			})
		}
		for i := range file.Functions {
			inFile(func(f *model.File) { f.Functions = slices.Delete(f.Functions, i, i+1) })
		}
		for i := range file.Variables {
			inFile(func(f *model.File) { f.Variables = slices.Delete(f.Variables, i, i+1) })
		}
		for d, def := range file.Defs {
			for i := range def.Properties {
				inFile(func(f *model.File) { f.Defs[d].Properties = without(def.Properties, i) })
			}
			for i, ivar := range def.Ivars {
				if !slices.ContainsFunc(def.Properties, func(p model.Property) bool { return p.Ivar == ivar.Name }) {
					inFile(func(f *model.File) { f.Defs[d].Ivars = without(def.Ivars, i) })
				}
			}
			for i := range def.PropertyList {
				inFile(func(f *model.File) { f.Defs[d].PropertyList = without(def.PropertyList, i) })
			}
			for i := range def.Protocols {
				inFile(func(f *model.File) { f.Defs[d].Protocols = without(def.Protocols, i) })
			}
		}
		for i := range file.Protocols {
			inFile(func(f *model.File) { f.Protocols = without(file.Protocols, i) })
		}
	}
	return edits
}

// without leaves the list itself alone, as clones share it.
func without[E any](list []E, i int) []E { return slices.Concat(list[:i], list[i+1:]) }

func deleteEmptyFiles(p *model.Program) {
	for i := range p.Images {
		p.Images[i].Files = slices.DeleteFunc(p.Images[i].Files, func(f model.File) bool {
			return len(f.Defs)+len(f.Functions)+len(f.Variables) == 0
		})
	}
}

// inlineFunctions puts the body of a function without parameters in the place of each statement that calls it.
func inlineFunctions(p model.Program) []edit {
	var edits []edit
	for n, file := range slices.Collect(p.Files()) {
		for i, f := range file.Functions {
			if len(f.Params) > 0 || f.Name == "main" {
				continue
			}
			edits = append(edits, func(p *model.Program) {
				file := slices.Collect(p.Files())[n]
				file.Functions = slices.Delete(file.Functions, i, i+1)
				deleteEmptyFiles(p)
				*p = model.Rewriter{Stmt: func(s model.Stmt) model.Stmt {
					do, _ := s.(model.Do)
					if call, ok := do.Expr.(model.FunctionCall); ok && call.Function == model.FunctionRef(f.Name) {
						return model.Group{Body: f.Body}
					}
					return s
				}}.Program(*p)
			})
		}
	}
	return edits
}

// inlineVariables drops a statement that gives a variable its value, and puts that
// value in the one place where the rest of the body reads it.
func inlineVariables(p model.Program) []edit {
	return replacer{body: func(body []model.Stmt) (shorter [][]model.Stmt) {
		for i, s := range body {
			variable, value := assignment(s)
			if _, isBlock := value.(model.Block); value == nil || isBlock {
				continue
			}
			uses := 0
			rest := model.Rewriter{Expr: func(e model.Expr) model.Expr {
				if e != variable {
					return e
				}
				uses++
				return value
			}}.Body(body[i+1:])
			if uses == 1 {
				shorter = append(shorter, slices.Concat(body[:i], rest))
			}
		}
		return shorter
	}}.edits(p)
}

// assignment has no value unless s declares a variable with one, or assigns to a variable.
func assignment(s model.Stmt) (variable model.Var, value model.Expr) {
	if declare, ok := s.(model.Declare); ok {
		return model.Var(declare.Name), declare.Value
	}
	do, _ := s.(model.Do)
	assign, _ := do.Expr.(model.Assign)
	if variable, ok := assign.To.(model.Var); ok {
		return variable, assign.Value
	}
	return "", nil
}
