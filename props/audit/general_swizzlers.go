package audit

import (
	"fmt"
	"slices"
	"sync"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// swizzled is what becomes of a message once a helper has swizzled a stand-in's method.
type swizzled int

const (
	swizzledUnclearly swizzled = iota
	swizzledWell
	swizzledInACircle
	swizzledOnWrongSide
)

// studySwizzlers tries each public helper that takes two selectors.
func (s *study) studySwizzlers() error {
	tried := 0
	withStandIns := sync.OnceValue(func() scenario { return s.withProgram(withStandInClass(s.outline.Program.Clone())) })
	for _, r := range s.outline.Routines {
		if tried == mostGeneralCalls || s.budget.IsExhausted() || !takesTwoSelectors(r) || !s.isPublicHelper(r) {
			continue
		}
		tried++
		if err := s.studySwizzler(withStandIns(), r); err != nil {
			return err
		}
	}
	return nil
}

// studySwizzler begins with a class that has the method itself, on both sides. That shows
// how the helper's hooks call the original, so the stand-in is not to blame if another class fares worse.
func (s *study) studySwizzler(sc scenario, r *outline.Routine) error {
	if own, err := s.swizzleStandIn(sc, r, anyClass); own != swizzledWell {
		return err
	}
	for _, class := range []string{utilityClass, heirClass} {
		fate, err := s.swizzleStandIn(sc, r, class)
		if err != nil {
			return err
		}
		fault := judge.Fault{Severity: report.SeverityFinding, Definitions: []report.Definition{judge.Define(r)}, Assumes: []string{"the app calls " + r.Name.String() + " for such a method"}}
		switch fate {
		case swizzledInACircle:
			fault.Kind, fault.Subject, fault.Cause = report.Crash, "runaway by "+r.Name.String(), judge.CauseInHelper(r)
			fault.Message = fmt.Sprintf("runaway recursion: a hook calls itself if %s installs it for a method that the class only inherits", r.Name)
			fault.Fix = "once the method is added, put the original's implementation under the hook's selector"
		case swizzledOnWrongSide:
			fault.Kind, fault.Subject, fault.Cause = report.HookNeverRuns, "class methods by "+r.Name.String(), judge.CauseInSide(r.Name.String())
			fault.Message, fault.Fix = fmt.Sprintf("a hook for a class method never runs if %s installs it: it is added as an instance method", r.Name), judge.MetaclassFix
		default:
			continue
		}
		s.add(findingOf(fault))
	}
	return nil
}

func takesTwoSelectors(r *outline.Routine) bool {
	others := slices.DeleteFunc(slices.Clone(r.Params), func(p model.Param) bool { return p.Type == model.SelectorType })
	return len(r.Params)-len(others) == 2 && !slices.ContainsFunc(others, isBlock)
}

func (s *study) swizzleStandIn(sc scenario, r *outline.Routine, class string) (swizzled, error) {
	if sc.outline.Classes[class] == nil {
		return swizzledUnclearly, nil // The program has a class of the stand-in's name.
	}
	arguments, _ := standInArguments(r, nil)
	for i, p := range r.Params {
		if p.Type == model.ClassType {
			arguments[i] = model.ClassRef(class)
		}
	}
	receiver := r.Name.Class
	if receiver == model.Root {
		receiver = class
	}
	task := callOf(r, sc.outline.Classes[receiver], arguments)
	if class != utilityClass {
		task.Body = append(task.Body, model.Send{To: class, Sel: model.Minus(anyMethod)})
	}
	task.Body = append(task.Body, model.Send{To: class, Sel: model.Plus(anyMethod)})
	sc.uses, sc.triggers = nil, []trigger{{task: task}}
	alone, err := s.prepare(sc, 1)
	if err != nil {
		return swizzledUnclearly, err
	}
	return fateOfStandIn(alone.survey), nil
}

// fateOfStandIn looks at what runs when the hook sends its own selector. After a guess, nothing is clear.
func fateOfStandIn(l *explore.Launch) swizzled {
	steps, fate := l.Log.Steps, swizzledUnclearly
	isStandInCode := func(code *model.Imp, sel string) bool {
		return code != nil && (code.Name.Class == anyClass || code.Name.Class == utilityClass) && code.Name.Sel.Name == sel
	}
	for i, step := range steps {
		switch turn := l.TurnAt(i); {
		case turn == model.None || l.Turns[turn].Task == nil: // The launch, or a probe that may send the hook's own selector.
		case step.Kind == model.StepBranch || step.Kind == model.StepOpaque:
			return swizzledUnclearly
		case step.Kind == model.StepChange && step.Found == model.Entry{Class: utilityClass, Sel: model.Minus(anyMethod)} && isStandInCode(step.Imp, anyHook):
			fate = swizzledOnWrongSide // Unless the hook runs all the same.
		case step.Kind == model.StepEnter && isStandInCode(step.Imp, anyHook) && step.Imp.Name.Sel.Side == model.ClassSide && step.Receiver.Kind != model.ClassValue:
			return swizzledUnclearly // Only the stand-in has an instance method of the class method's name.
		case step.Kind != model.StepEnter || step.Name != anyHook || !isStandInCode(steps[step.Parent].In, anyHook):
		case isStandInCode(step.Imp, anyHook):
			return swizzledInACircle
		case isStandInCode(step.Imp, anyMethod):
			fate = swizzledWell
		}
	}
	return fate
}
