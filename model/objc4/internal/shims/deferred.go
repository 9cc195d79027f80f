package shims

import (
	"maps"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// Deferred code is not in the program's text, so neither the System image nor
// programNames knows what it mentions. That is gathered here, as the run reaches it.

type reachedNames struct {
	// statements counts those of the machine's Reached that have been gathered.
	statements int
	// classes and selectors are those that [system.Add] would have declared.
	classes, selectors             map[string]bool
	strings, literals, sentToSuper map[string]bool
	// implementations has the numbers of each selector's deferred methods, until they are searched for a message to super.
	implementations map[string][]int
}

func (p *process) reachedNames() *reachedNames {
	names := &p.reached
	if fresh := p.rt.Reached[names.statements:]; len(fresh) > 0 {
		names.statements += len(fresh)
		classes, selectors := system.UsesOf(fresh)
		mentions := model.MentionsOf(fresh)
		putAll(&names.classes, classes)
		putAll(&names.selectors, selectors)
		putAll(&names.strings, mentions.Strings)
		putAll(&names.literals, mentions.Selectors)
		putAll(&names.sentToSuper, mentions.SentToSuper)
	}
	return names
}

func putAll(set *map[string]bool, names []string) {
	for _, name := range names {
		put(set, name, true)
	}
}

// isSentToSuperLater looks in the code that was reached, and in the selector's own methods, where such a message mostly stands.
func (p *process) isSentToSuperLater(sel string) bool {
	if p.rt.Program.Deferred == nil {
		return false
	}
	names := p.reachedNames()
	if names.implementations == nil {
		names.implementations = deferredMethods(p.rt.Program)
	}
	for _, number := range names.implementations[sel] {
		code, _ := p.rt.Program.Deferred.Read(number)
		putAll(&names.sentToSuper, model.MentionsOf(code.Body).SentToSuper)
	}
	delete(names.implementations, sel)
	return names.sentToSuper[sel]
}

func deferredMethods(p model.Program) map[string][]int {
	numbers := map[string][]int{}
	for def := range p.Defs() {
		for _, m := range def.Methods {
			if number := model.DeferredNumber(m.Body); number != 0 {
				numbers[m.Sel.Name] = append(numbers[m.Sel.Name], number)
			}
		}
	}
	return numbers
}

// InspectAll gives a class the declared methods whose selectors the reached code mentions.
func (p *process) InspectAll(c *class) {
	if c.System || c.Name == model.Root {
		for _, sel := range slices.Sorted(maps.Keys(p.reachedNames().selectors)) {
			if ownMethod(c, sel).found && (c.System || !model.RootImplements(selectorIn(c, sel))) {
				c.GetMethodNoSuper(sel)
			}
		}
	}
}
