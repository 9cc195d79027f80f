package macho

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

func (j *joiner) declareSystemClass(d model.Def, inSystemImage bool) error {
	switch {
	case inSystemImage:
	case d.Class == model.Root:
		return fmt.Errorf(`%s exists already; to describe methods of it, give the definition its "category"`, model.Root)
	case j.superclasses[d.Class] == "" && (d.Implements(model.Load) || j.own[d.Super]):
		return fmt.Errorf("the binary has no class %s; correct the name, or remove it from the description", d.Class)
	}
	// A method of the system prints nothing unless it has a body, and one that is described should.
	d.Methods = slices.Clone(d.Methods)
	for i, m := range d.Methods {
		if m.Body == nil && !inSystemImage {
			d.Methods[i].Body = []model.Stmt{model.Group{}}
		}
	}
	j.systemClasses = append(j.systemClasses, d)
	return nil
}

// assumeClasses takes each class that the description names and no binary has to
// be the system's. A note names those that do not look it.
func (j *joiner) assumeClasses(description model.Program) {
	for s := range description.Statements() {
		renameClass(s, func(class string) string {
			if class != model.Self {
				j.systemClasses = append(j.systemClasses, model.Def{Class: class})
			}
			return class
		})
		// Foundation adds more methods to NSObject than package system knows.
		if send, ok := s.(model.Send); ok && send.To == model.Root && j.entries[classSelector{model.Root, send.Sel}] == nil {
			j.systemClasses = append(j.systemClasses, model.Class(model.Root, "", send.Sel.Does()))
		}
	}
	var assumed []string
	for _, d := range j.systemClasses {
		if j.superclasses[d.Class] == "" && !system.Knows(d.Class) && !system.HasPrefix(d.Class) {
			assumed = append(assumed, "class "+d.Class)
		}
	}
	slices.Sort(assumed)
	if assumed != nil {
		j.note("not in the binary, and taken to be the system's: %s", someOf(slices.Compact(assumed)))
	}
}
