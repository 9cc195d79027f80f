package audit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// mostOptionalRounds bounds the studies with classes that the program seeks by name and does not have.
const mostOptionalRounds = 7

// studyOptionalClasses supplies the classes of other SDKs that the program hooks if they are there.
// Where it seeks one class only if another is absent, a later round leaves that other out.
func (a *auditor) studyOptionalClasses(base scenario) error {
	supplied, supers, last := map[string]bool{}, 0, []string(nil)
	for range mostOptionalRounds {
		sought := slices.DeleteFunc(slices.Sorted(maps.Keys(a.sought)), func(class string) bool { return a.made[class] })
		hasNew := len(a.supers) > supers || slices.ContainsFunc(sought, func(class string) bool { return !supplied[class] })
		if !hasNew {
			rest := a.withoutAlternatives(sought)
			if len(rest) == len(sought) {
				return nil
			}
			sought = rest
		}
		if hasNew {
			clear(a.present)
		} else if slices.Equal(sought, last) {
			return nil
		}
		supers, last = len(a.supers), sought
		for _, class := range sought {
			supplied[class] = true
		}
		if a.budget.IsExhausted() {
			return nil
		}
		if err := a.studyWithClasses(base, sought); err != nil {
			return err
		}
	}
	return nil
}

// withoutAlternatives leaves out the classes that were found by code which has yet to find another.
func (g *gaps) withoutAlternatives(classes []string) []string {
	unsatisfied := map[model.Impl]bool{}
	for class, seeker := range g.soughtIn {
		unsatisfied[seeker] = unsatisfied[seeker] || !g.present[class]
	}
	return slices.DeleteFunc(slices.Clone(classes), func(class string) bool { return g.present[class] && unsatisfied[g.soughtIn[class]] })
}

func (a *auditor) studyWithClasses(base scenario, names []string) error {
	var classes []model.Def
	for _, class := range names {
		classes = append(classes, model.Class(class, model.Root))
	}
	p := objc4.System.Add(base.outline.Program, classes...).Clone()
	for d := range p.Defs() {
		if super := a.supers[d.Class]; d.IsClass() && super != "" {
			d.Super = super
		}
	}
	if err := p.Validate(); err != nil {
		a.notes = append(a.notes, fmt.Sprintf("the classes that are sought by name could not be supplied: %v", err))
		return nil
	}
	sc := newScenario(p)
	sc.assumes = []string{"the app has the classes that are sought by name"}
	for _, site := range a.seekers {
		if r := sc.outline.At(site); r != nil {
			sc.retry = append(sc.retry, r)
		}
	}
	if len(sc.outline.Classes) >= len(a.widest.Classes) {
		a.widest = sc.outline
	}
	_, err := a.studyWithTriggers(sc, sc.retry)
	return err
}
