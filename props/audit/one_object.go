package audit

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
)

// This file follows one object of the app, for a library that may give it a class of its own.

const theObject = model.Var("object")

var createObject = []model.Stmt{model.Declare{Name: string(theObject), Value: model.MessageTo(model.ClassRef(appObject), "new")}}

func sendToObject(sel string, args ...model.Expr) []model.Stmt {
	return []model.Stmt{model.Do{Expr: model.MessageTo(theObject, sel, args...)}}
}

func sendEach(hooked []model.Selector) (messages []model.Stmt) {
	for _, sel := range hooked {
		if sel.Side == model.InstanceSide && !slices.Contains(model.LifetimeSelectors, sel.Name) {
			messages = append(messages, sendToObject(sel.Name, judge.Unknowns(strings.Count(sel.Name, ":"))...)...)
		}
	}
	return messages
}

// studyBroughtAgain brings the object twice, as an app does that sets one delegate for two views.
func (s *study) studyBroughtAgain(calls []openCall, class model.Def, hooked []model.Selector) error {
	calls = slices.DeleteFunc(slices.Clone(calls), func(call openCall) bool { return !call.seesRealClass || call.general != nil })
	if len(calls) == 0 {
		return nil
	}
	defer s.pauseList()()
	var bodies [][]model.Stmt
	for _, call := range calls {
		bring := call.with(theObject, appObject)
		bodies = append(bodies, slices.Concat(createObject, bring, bring, sendEach(hooked)))
	}
	return s.studyWithObjects(calls, []model.Def{class}, bodies, isForAppDelegate(calls), "the app brings one object twice")
}

// observedKey is the property by which the app observes its object.
const observedKey = "appValue"

// studyObserved brings an object that the app observes, before or after, so that the system gives it a subclass too.
func (s *study) studyObserved(calls []openCall, class model.Def, hooked []model.Selector) error {
	calls = slices.DeleteFunc(slices.Clone(calls), func(call openCall) bool { return !call.seesRealClass })
	if len(calls) == 0 {
		return nil
	}
	defer s.pauseList()()
	class.Properties = []model.Property{{Type: model.ObjectType, Getter: observedKey, Setter: "setAppValue:", Ivar: "_" + observedKey}}
	class.Methods = append(slices.Clip(class.Methods), model.Minus("observeValueForKeyPath:ofObject:change:context:").Does())
	observe := sendToObject("addObserver:forKeyPath:options:context:", theObject, model.String(observedKey), model.Number(0), model.Nil{})
	stop := sendToObject("removeObserver:forKeyPath:", theObject, model.String(observedKey))
	use := append(sendEach(hooked), sendToObject("setAppValue:", model.Nil{})...)
	var before, after [][]model.Stmt
	for _, call := range calls {
		bring := call.with(theObject, appObject)
		before, after = append(before, slices.Concat(createObject, observe, bring, use, stop, use)), append(after, slices.Concat(createObject, bring, observe, use, stop, use))
	}
	return firstOf(
		s.studyWithObjects(calls, []model.Def{class}, before, isForAppDelegate(calls), "the app's object is observed by KVO when it is hooked"),
		s.studyWithObjects(calls, []model.Def{class}, after, isForAppDelegate(calls), "the app's object is observed by KVO after it is hooked"))
}
