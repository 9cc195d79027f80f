package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// The class of an object that the app hands to an SDK, such as its delegate, and its superclass.
const appObject, appBase = "AppObject", "AppBase"

// studyDelegates hands an object of the app to each call that would hook the class of its
// argument, unless the program does. That class lacks the hooked methods, has them, or inherits them.
func (s *study) studyDelegates() error {
	calls := s.callsToMake()
	if len(calls) == 0 || s.outline.Classes[appObject] != nil || s.outline.Classes[appBase] != nil {
		return nil
	}
	// What a system class declares, as it does viewDidLoad, the app's class cannot lack.
	var declared []model.Method
	for _, call := range calls {
		for _, sel := range slices.SortedFunc(maps.Keys(call.selectors), func(a, b model.Selector) int { return cmp.Compare(a.String(), b.String()) }) {
			declares := func(class string) bool { return class != model.Root && objc4.System.Declares(class, sel) }
			if !model.Class("", "", declared...).Implements(sel) && !model.RootImplements(sel) && slices.ContainsFunc(objc4.System.Classes(), declares) {
				declared = append(declared, sel.Does())
			}
		}
	}
	if err := s.studyDelegate(calls, "lacks", model.Class(appObject, model.Root, declared...)); err != nil {
		return err
	}
	full := model.Class(appObject, model.Root, declared...)
	for _, h := range s.inOrder {
		if sel := h.Target.Sel; h.Target.Class == "" && !model.RootImplements(sel) && !full.Implements(sel) {
			full.Methods = append(slices.Clip(full.Methods), sel.Does())
		}
	}
	if err := s.studyDelegate(calls, "has", full); err != nil || s.listsOnly {
		return err
	}
	return s.studyDelegate(calls, "only inherits", model.Class(appBase, model.Root, full.Methods...), model.Class(appObject, appBase))
}

func (s *study) studyDelegate(calls []openCall, verb string, defs ...model.Def) error {
	p := s.outline.Program.Clone()
	executable := &p.Images[s.outline.Executable.Index]
	executable.Files = append(executable.Files, model.File{Name: appObject + ".m", Defs: defs})
	sc := s.contrive(p)
	sc.delegates, sc.assumes = map[string]bool{appObject: true, appBase: true}, []string{"the class of the app's object " + verb + " the hooked method"}
	var tasks []trigger
	added := map[*explore.Task]bool{}
	for _, call := range calls {
		task := &explore.Task{Body: handOver.Body(call.body), Supposed: true}
		sc.triggers = slices.DeleteFunc(slices.Clone(sc.triggers), func(t trigger) bool { return shapeOf(t.task.Body) == call.shape })
		added[task], tasks = true, append(tasks, trigger{task: task})
	}
	sc.focus = func(_ *outline.Routine, task *explore.Task) bool { return added[task] }
	if err := s.studyCalls(sc, calls, tasks); err != nil || s.listsOnly || len(sdksOf(calls)) < 2 {
		return err
	}
	calls = slices.Clone(calls)
	slices.Reverse(calls)
	slices.Reverse(tasks)
	return s.studyCalls(sc, calls, tasks)
}

func (a *auditor) studyCalls(sc scenario, calls []openCall, tasks []trigger) error {
	sc.triggers = slices.Concat(sc.triggers, tasks)
	if sdks := sdksOf(calls); len(sdks) > 1 {
		sc.assumes = append(slices.Clip(sc.assumes), "it is hooked by "+strings.Join(sdks, ", then "))
	}
	_, err := a.study(sc)
	return err
}

func sdksOf(calls []openCall) (sdks []string) {
	for _, call := range calls {
		if !slices.Contains(sdks, call.sdk) {
			sdks = append(sdks, call.sdk)
		}
	}
	return sdks
}

// callsToMake are those that take an argument and hook what the program itself does
// not. Of an SDK's calls that hook one method, an app would make only one.
func (g *gaps) callsToMake() (calls []openCall) {
	taken := map[use]bool{}
	for _, call := range g.openCalls {
		isNew := func(sel model.Selector) bool { return !g.searched[use{call.sdk, sel}] && !taken[use{call.sdk, sel}] }
		if !slices.ContainsFunc(slices.Collect(maps.Keys(call.selectors)), isNew) || shapeOf(handOver.Body(call.body)) == call.shape {
			continue
		}
		for sel := range call.selectors {
			taken[use{call.sdk, sel}] = true
		}
		calls = append(calls, call)
	}
	return calls
}

var handOver = model.Rewriter{Expr: func(e model.Expr) model.Expr {
	if _, unknown := e.(model.Unknown); unknown {
		return model.MessageTo(model.ClassRef(appObject), "new")
	}
	return e
}}
