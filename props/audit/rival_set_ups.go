package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// These rivals hook nothing. Their +load or +initialize gets in the way of ours.

const rivalName = "Rival"

// meetRivalLoad gives NSObject another library's +load, which a [super load] would find.
func (s *study) meetRivalLoad() error {
	sendsLoad := func(r *outline.Routine) bool { return slices.Contains(r.Mentions().SentToSuper, model.Load.Name) }
	if !slices.ContainsFunc(s.outline.Methods(model.Load.Name), sendsLoad) {
		return nil
	}
	rival := model.Category(model.Root, rivalName, model.Load.Does(model.Do{Expr: model.CallOf("rivalsSetUp")}))
	sc := s.withProgram(withAppClasses(s.outline, []model.Def{rival}))
	sc.assumes = []string{"another library has a +load in a category of " + model.Root}
	return s.studyAgain(sc, func(*judge.Finding) {})
}

// meetSuperLoads gives each system class on which a +load swizzles a subclass that sends [super load].
func (s *study) meetSuperLoads() error {
	var heirs []model.Def
	met := map[string]bool{}
	for _, r := range s.inSystemCategories(model.Load) {
		// In a category, its +load may come before ours or after it.
		if heir := rivalName + r.Name.Class; s.outline.LeadsToSwizzle(r) && s.outline.Classes[heir] == nil && !met[heir] {
			met[heir], heirs = true, append(heirs, model.Class(heir, r.Name.Class), model.Category(heir, rivalName, model.Load.Does(model.SendSuper{Sel: model.Load.Name})))
		}
	}
	if heirs == nil {
		return nil
	}
	sc := s.withProgram(withAppClasses(s.outline, heirs))
	sc.assumes = []string{"another library's subclass sends [super load]"}
	sc.focus = func(r *outline.Routine, _ *explore.Task) bool { return r != nil && r.File.Name == judge.AppFile }
	return s.studyAgain(sc, func(finding *judge.Finding) {
		finding.Cause, finding.Fix = "a rival's [super load]", "swizzle under dispatch_once, and name the class in place of self"
		if finding.Kind == report.LoadRunsTwice {
			finding.Demote(sc.assumes...) // Only harm to a hook is sure to matter.
		}
	})
}

// meetRivalInitializes needs no run: of two categories with a +initialize for one class, only one is ever called.
func (s *study) meetRivalInitializes() {
	for _, r := range s.inSystemCategories(model.Initialize) {
		message := r.Name.String() + " is hidden, or hides the other, as soon as another library's category has a +initialize too"
		f := report.InEveryOrder(report.CategoryConflict, r.Name.String()+" and a rival's", message, judge.InitializeFix, []report.Definition{judge.Define(r)})
		f.Present = false
		s.add(judge.Finding{Finding: f, Cause: judge.CauseInContest(r.Name.Class, model.Initialize)})
	}
}

// inSystemCategories lists the program's methods for a selector that are in categories of the system's classes.
func (s *study) inSystemCategories(sel model.Selector) []*outline.Routine {
	return slices.DeleteFunc(slices.Clone(s.outline.Methods(sel.Name)), func(r *outline.Routine) bool {
		return r.Name.Sel != sel || r.File.Image.System || !s.outline.Classes[r.Name.Class].IsSystem()
	})
}
