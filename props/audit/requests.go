package audit

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// requestedHooks are those that the program seems to ask of code that is not there. They are listed, and stay unchecked.
func requestedHooks(o *outline.Outline) (hooks []judge.Hook) {
	for _, p := range o.Places() {
		for _, request := range p.Requests {
			caller := judge.Define(p.Routine)
			h := judge.Hook{
				Name: "code for " + p.Callee, Place: swizzleAt(p).Place, Target: request.Target, Site: p.Site(),
				When: report.Later, Trigger: caller.Name + " through " + p.Callee + ", if that swizzles", TriggerPlace: caller.Place,
			}
			if request.Hook != nil {
				h.Code, h.Name, h.Place = request.Hook.Name, request.Hook.Name.String(), judge.Define(request.Hook).Place
			}
			h.Code = cmp.Or(h.Code, p.Routine.Name)
			if p.Routine.RunsAtStart() {
				h.When = report.AtLaunch
			} else if p.Routine.Name.Sel == model.Initialize {
				h.When = report.OnInitialize
			}
			hooks = append(hooks, h)
		}
	}
	return hooks
}
