package audit

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// appMethod is what the app asks a general hooking API to hook.
const appMethod = "appMethod"

// mostGeneralCalls bounds the APIs that are tried in this way.
const mostGeneralCalls = 4

// studyGeneralCalls brings the app's objects to each public routine that hooks a selector of its caller's choice.
func (s *study) studyGeneralCalls() error {
	defer s.pauseList()()
	tried := 0
	for _, r := range s.outline.Routines {
		if tried == mostGeneralCalls || !takesSelectorToHook(r) || !s.isPublicHelper(r) {
			continue
		}
		tried++
		call := openCall{general: r, selectors: map[model.Selector]bool{model.Minus(appMethod): true}, seesRealClass: true}
		if err := s.studyArguments([]openCall{call}); err != nil {
			return err
		}
	}
	return nil
}

func (s *study) isPublicHelper(r *outline.Routine) bool {
	return s.outline.IsHelper(r) && s.isEntry(r) && s.callsOf(r) != nil
}

func takesSelectorToHook(r *outline.Routine) bool {
	selectors, blocks, targets := 0, 0, 0
	for _, p := range r.Params {
		switch {
		case p.Type == model.SelectorType:
			selectors++
		case isBlock(p):
			blocks++
		case p.Type == model.ClassType || isObject(p):
			targets++
		}
	}
	return selectors == 1 && (blocks == 1 && targets == 1 || blocks <= 1 && targets == 0 && r.Name.Class == model.Root)
}

func isBlock(p model.Param) bool {
	return p.Type == model.BlockType || strings.Contains(strings.ToLower(p.Name), "block")
}

func isObject(p model.Param) bool {
	return p.Type == model.ObjectType && slices.ContainsFunc([]string{"obj", "instance", "target", "delegate"}, func(word string) bool { return strings.Contains(strings.ToLower(p.Name), word) })
}

// generalCall asks a routine to hook appMethod for an object, or for its class.
func generalCall(r *outline.Routine, object model.Expr, class string) []model.Stmt {
	var arguments []model.Expr
	for _, p := range r.Params {
		argument := model.Expr(model.Unknown{})
		switch {
		case p.Type == model.SelectorType:
			argument = model.SelectorRef(appMethod)
		case isBlock(p):
			argument = model.Block{Number: 1}
		case p.Type == model.ClassType:
			argument = model.ClassRef(class)
		case isObject(p):
			argument = object
		}
		arguments = append(arguments, argument)
	}
	var receiver model.Expr = model.ClassRef(r.Name.Class)
	switch isOnTarget := r.Name.Class == model.Root; {
	case r.Kind == outline.Function:
		return []model.Stmt{model.Do{Expr: model.CallOf(r.Name.Function, arguments...)}}
	case isOnTarget && r.Name.Sel.Side == model.InstanceSide:
		receiver = object
	case isOnTarget:
		receiver = model.ClassRef(class)
	case r.Name.Sel.Side == model.InstanceSide:
		receiver = model.MessageTo(receiver, "new")
	}
	return []model.Stmt{model.Do{Expr: model.MessageTo(receiver, r.Name.Sel.Name, arguments...)}}
}
