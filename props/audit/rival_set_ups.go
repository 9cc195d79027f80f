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
	for _, class := range s.systemClassesWith(model.Load, s.outline.LeadsToSwizzle) {
		if heir := model.Class(rivalName+class, class, model.Load.Does(model.SendSuper{Sel: model.Load.Name})); s.outline.Classes[heir.Class] == nil {
			heirs = append(heirs, heir)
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

// meetRivalInitializes puts another library's +initialize beside each that a category gives a system class.
func (s *study) meetRivalInitializes() {
	var rivals []model.Def
	for _, class := range s.systemClassesWith(model.Initialize, func(*outline.Routine) bool { return true }) {
		rivals = append(rivals, model.Category(class, rivalName, model.Initialize.Does()))
	}
	if rivals == nil {
		return
	}
	isRivals := func(d report.Definition) bool { return d.File == judge.AppFile }
	for _, finding := range judge.Categories(withAppClasses(s.outline, rivals), false) {
		if finding.Kind == report.CategoryConflict && slices.ContainsFunc(finding.Definitions, isRivals) {
			finding.Definitions, finding.Present = slices.DeleteFunc(finding.Definitions, isRivals), false
			finding.Assumes = []string{"another library's category has a +initialize too"}
			s.add(finding)
		}
	}
}

// systemClassesWith lists those to which a category of the program gives such a method.
func (s *study) systemClassesWith(sel model.Selector, wanted func(*outline.Routine) bool) (classes []string) {
	for _, r := range s.outline.Methods(sel.Name) {
		if r.Name.Sel == sel && !r.File.Image.System && s.outline.Classes[r.Name.Class].IsSystem() && wanted(r) {
			classes = append(classes, r.Name.Class)
		}
	}
	return report.SortedSet(classes)
}
