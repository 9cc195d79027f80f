package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// trigger is a call by which the app would set off a swizzle, such as an SDK's +start.
type trigger struct {
	routine *outline.Routine
	task    *explore.Task
	// distance counts the routines that were tried on the way back from a swizzle.
	distance int
	// hooks are those that it installs and the launch does not.
	hooks   []judge.Hook
	crashes bool
	// seeks means that it looks for a class by name that is not there.
	seeks bool
}

// studyWithTriggers studies a scenario, seeks what the app could call, beginning
// with some routines, and studies it again with those calls.
func (a *auditor) studyWithTriggers(sc scenario, first []*outline.Routine) (*study, error) {
	s, err := a.study(sc)
	if err != nil {
		return nil, err
	}
	tried, err := s.tryTriggers(first)
	for _, t := range tried {
		if t.seeks && !slices.Contains(a.seekers, t.routine.Site()) {
			a.seekers = append(a.seekers, t.routine.Site())
		}
	}
	a.seeTriggers(tried)
	sc.triggers = s.chooseTriggers(tried)
	if err != nil || sc.triggers == nil || a.listsOnly {
		s.triggers = sc.triggers
		return s, err
	}
	sc.focus = func(_ *outline.Routine, task *explore.Task) bool {
		return slices.ContainsFunc(sc.triggers, func(t trigger) bool { return t.task == task })
	}
	return a.study(sc)
}

// The search for triggers tries this many routines on the way back from a swizzle.
const farthestTrigger = 4

// These parts of the limit go to the search for triggers, and to the unknown conditions of
// one. When half of the first is spent, the rest are tried only the usual way.
const (
	triggersShare = 40
	triggerShare  = 2000
)

// tryTriggers works back from each swizzle, until it comes to a routine that installs hooks without being told which.
func (s *study) tryTriggers(first []*outline.Routine) (tried []trigger, err error) {
	var pending []trigger
	met := map[*outline.Routine]bool{}
	for _, r := range first {
		met[r], pending = true, append(pending, trigger{routine: r})
	}
	for ; len(pending) > 0; pending = pending[1:] {
		// Routines that swizzle themselves are always tried.
		if pending[0].distance > 0 && s.spentOnTriggers > s.Limit/triggersShare {
			s.skippedTriggers = true
			break
		}
		t, distance := pending[0], pending[0].distance
		t.task = s.callOf(t.routine)
		hasRun := s.entered[t.routine.Site()]
		if t.task != nil && !hasRun {
			if err := s.try(&t); err != nil {
				return tried, err
			}
			tried, distance = append(tried, t), distance+1
		}
		if t.isEnough() || hasRun && t.routine.Params == nil || distance > farthestTrigger {
			continue
		}
		for _, caller := range s.outline.Callers(t.routine) {
			if !met[caller] {
				met[caller], pending = true, append(pending, trigger{routine: caller, distance: distance})
			}
		}
	}
	return tried, nil
}

func (t trigger) isEnough() bool {
	return t.hooks != nil && !t.crashes && t.routine.Params == nil && !slices.ContainsFunc(t.hooks, func(h judge.Hook) bool { return h.Target.Class == "" })
}

// callOf is how the app would get a routine to run, or nil if it cannot.
func (s *study) callOf(r *outline.Routine) *explore.Task {
	task, class := &explore.Task{Supposed: true, Assumes: "the app calls " + r.Name.String()}, s.outline.Classes[r.Name.Class]
	arguments := judge.Unknowns(len(r.Params))
	switch {
	case r.File.Image.Missing || r.Static || r.Kind == outline.Variable || r == s.outline.Main || r.Name.Sel == model.Minus("dealloc") || class != nil && class.Absent:
		return nil
	case r.RunsAtStart():
		task.Body, task.Assumes = []model.Stmt{model.Dlopen{Image: r.File.Image.Name}}, "the app opens "+r.File.Image.Name
		if r.File.Image.Routes() != nil || r.File.Image == s.outline.Executable {
			return nil
		}
	case r.Name.Sel == model.Initialize:
		task = useOf(class)
	case r.Kind == outline.Function:
		task.Body = []model.Stmt{model.Do{Expr: model.CallOf(r.Name.Function, arguments...)}}
	case r.Name.Sel.Side == model.InstanceSide && !strings.HasPrefix(r.Name.Sel.Name, "init") && instanceOf(class) != nil:
		task.Body = []model.Stmt{model.Do{Expr: model.MessageTo(instanceOf(class), r.Name.Sel.Name, arguments...)}}
	default:
		task.Body = []model.Stmt{judge.Send(class.Name, r.Name.Sel, arguments)}
	}
	return task
}

// instanceOf is how an app would get an instance that is set up, or nil if the class does not say.
func instanceOf(class *outline.Class) model.Expr {
	for _, sel := range slices.Sorted(maps.Keys(class.All())) {
		if strings.HasPrefix(sel, "shared") && !strings.Contains(sel, ":") && class.Methods(model.Plus(sel)) != nil && !class.IsSystem() {
			return model.MessageTo(model.ClassRef(class.Name), sel)
		}
	}
	if class.Methods(model.Minus("init")) != nil && !class.IsSystem() {
		return model.MessageTo(model.MessageTo(model.ClassRef(class.Name), model.Alloc.Name), "init")
	}
	return nil
}

// try runs a trigger by itself, to learn what it installs.
func (s *study) try(t *trigger) error {
	s.onVerdict = func(l *explore.Launch, v judge.Verdict) {
		s.seeSteps(s.outline, l, false)
		s.seePlaces(l, !l.Ended() && !slices.ContainsFunc(v.Symptoms, s.isNew))
		t.seeks = t.seeks || slices.ContainsFunc(l.Log.Steps[firstStepOf(l, t.task):], func(step model.Step) bool {
			return step.Kind == model.StepFindClass && step.Result.Kind == model.NilValue && s.sought[step.Name]
		})
		if l.Flipped == nil {
			t.crashes = slices.ContainsFunc(l.Turns, func(turn explore.Turn) bool { return turn.Task == t.task && turn.Died })
		}
		for _, h := range v.Hooks {
			known := slices.IndexFunc(t.hooks, func(other judge.Hook) bool { return keyOfHook(other) == keyOfHook(h) })
			if known >= 0 {
				t.hooks[known].Calls |= h.Calls
			} else if s.hooks[keyOfHook(h)] == nil {
				t.hooks = append(t.hooks, h)
			}
			s.hookCode[h.Code] = true
		}
	}
	defer func() { s.onVerdict = nil }()
	start := s.budget.Spent()
	defer func() { s.spentOnTriggers += s.budget.Spent() - start }()
	for _, err := range s.explorer.Alone(t.task) {
		if err != nil {
			return err
		}
		if s.budget.Spent()-start > s.Limit/triggerShare || s.spentOnTriggers > s.Limit/triggersShare/2 {
			break
		}
	}
	return s.err
}

func firstStepOf(l *explore.Launch, task *explore.Task) int {
	for _, turn := range l.Turns {
		if turn.Task == task {
			return turn.From
		}
	}
	return len(l.Log.Steps)
}

// chooseTriggers leaves out each that would install a hook of another once more, as a +stop does that exchanges back.
func (s *study) chooseTriggers(tried []trigger) (chosen []trigger) {
	tried = slices.DeleteFunc(slices.Clone(tried), func(t trigger) bool { return t.hooks == nil || s.reportIfUnused(t) })
	slices.SortStableFunc(tried, func(a, b trigger) int { return slices.Compare(b.merit(), a.merit()) })
	taken := map[string]bool{}
	for _, t := range tried {
		if slices.ContainsFunc(t.hooks, func(h judge.Hook) bool {
			return taken[keyOfHook(h).String()] || h.Target.Class == "" && taken[h.Subject()]
		}) {
			continue
		}
		for _, h := range t.hooks {
			taken[keyOfHook(h).String()], taken[h.Subject()] = true, true
		}
		chosen = append(chosen, t)
	}
	slices.SortFunc(chosen, func(a, b trigger) int { return a.routine.Number - b.routine.Number })
	return chosen
}

// merit is greater for a trigger that does not crash, that knows its classes, and that installs more.
func (t trigger) merit() []int {
	merit := []int{1, 0, len(t.hooks)}
	if t.crashes {
		merit[0] = 0
	}
	for _, h := range t.hooks {
		if h.Target.Class != "" {
			merit[1]++
		}
	}
	return merit
}

// isNew reports whether a symptom would be a finding that the audit does not have.
func (s *study) isNew(symptom judge.Symptom) bool {
	return symptom.Severity == report.SeverityFinding && s.find(symptom.ID()) == nil
}
