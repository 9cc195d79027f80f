package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// forgetScannedClasses takes the class from each hook that a scan has put on a class which the code
// does not name. Which classes pass its tests in an app, only the app can show.
func forgetScannedClasses(o *outline.Outline, l *explore.Launch, hooks []judge.Hook) []judge.Hook {
	if !l.HasScanned {
		return hooks
	}
	steps := l.Log.Steps
	// scans has, for each call that was open during a scan, the first such scan.
	scans := map[int]int{}
	for i := range steps {
		for call := i; steps[i].Kind == model.StepCall && judge.IsScan(steps[i].Name) && call != model.None && scans[call] == 0; call = steps[call].Parent {
			scans[call] = i
		}
	}
	for n, h := range hooks {
		isAfterScan, isNamed := false, false
		for call := h.Step; call != model.None; call = steps[call].Parent {
			if r := o.Of(steps[call].Imp); r != nil && steps[call].Kind == model.StepEnter {
				isAfterScan = isAfterScan || scans[call] != 0 && scans[call] < h.Step
				isNamed = isNamed || names(r, h.Target.Class)
			}
		}
		if isAfterScan && !isNamed && o.Classes[h.Target.Class] != nil {
			hooks[n].Target.Class, hooks[n].Original, hooks[n].Inherited = "", "", false
		}
	}
	return hooks
}

// names reports whether a routine belongs to a class or names it, or its file has the name in a string.
func names(r *outline.Routine, class string) bool {
	return r.Name.Class == class || class != model.Root && slices.Contains(r.Mentions().Classes, class) ||
		slices.ContainsFunc(r.File.Routines, func(other *outline.Routine) bool { return slices.Contains(other.Mentions().Strings, class) })
}
