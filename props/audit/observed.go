package audit

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
)

// observedKey is the property by which the app observes its object.
const observedKey = "appValue"

// studyObserved brings an object that the app observes, before or after, so that the system gives it a subclass too.
func (s *study) studyObserved(calls []openCall, class model.Def, hooked []model.Selector) error {
	calls = slices.DeleteFunc(slices.Clone(calls), func(call openCall) bool { return !call.seesRealClass })
	if len(calls) == 0 {
		return nil
	}
	defer s.pauseList()()
	const object = model.Var("object")
	class.Properties = []model.Property{{Type: model.ObjectType, Getter: observedKey, Setter: "setAppValue:", Ivar: "_" + observedKey}}
	class.Methods = append(slices.Clip(class.Methods), model.Minus("observeValueForKeyPath:ofObject:change:context:").Does())
	send := func(sel string, args ...model.Expr) []model.Stmt {
		return []model.Stmt{model.Do{Expr: model.MessageTo(object, sel, args...)}}
	}
	create := []model.Stmt{model.Declare{Name: string(object), Value: model.MessageTo(model.ClassRef(appObject), "new")}}
	observe := send("addObserver:forKeyPath:options:context:", object, model.String(observedKey), model.Number(0), model.Nil{})
	stop := send("removeObserver:forKeyPath:", object, model.String(observedKey))
	var use []model.Stmt
	for _, sel := range hooked {
		if sel.Side == model.InstanceSide && !slices.Contains(model.LifetimeSelectors, sel.Name) {
			use = append(use, send(sel.Name, judge.Unknowns(strings.Count(sel.Name, ":"))...)...)
		}
	}
	use = append(use, send("setAppValue:", model.Nil{})...)
	var before, after [][]model.Stmt
	for _, call := range calls {
		bring := call.with(object, appObject)
		before, after = append(before, slices.Concat(create, observe, bring, use, stop, use)), append(after, slices.Concat(create, bring, observe, use, stop, use))
	}
	return firstOf(
		s.studyWithObjects(calls, []model.Def{class}, before, isForAppDelegate(calls), "the app's object is observed by KVO when it is hooked"),
		s.studyWithObjects(calls, []model.Def{class}, after, isForAppDelegate(calls), "the app's object is observed by KVO after it is hooked"))
}
