package audit

import (
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// This file tells a condition on the program's own state from the others.

// testsState is true of a condition on what the app may have set. It is false of one
// that asks the runtime, and of a flag by which the routine makes sure that it runs once.
func testsState(cond model.Expr, r *outline.Routine) bool {
	locals, raised := map[model.Var]model.Expr{}, map[string]bool{}
	for node := range model.Nodes(r.Body) {
		switch n := node.(type) {
		case model.Declare:
			locals[model.Var(n.Name)] = n.Value
		case model.Assign:
			raised[stateName(n.To)] = raised[stateName(n.To)] || isYes(n.Value)
		case model.Message:
			if property, isSetter := strings.CutPrefix(strings.TrimSuffix(n.Sel, ":"), "set"); isSetter && len(n.Args) == 1 && isYes(n.Args[0]) {
				raised[stateName(model.Var(property))] = true
			}
		default:
		}
	}
	readsState, isClosed := false, false
	var read func(model.Expr)
	read = func(e model.Expr) {
		name, _ := e.(model.Var)
		switch value := locals[name]; {
		case value != nil:
			locals[name] = model.Nil{}
			read(value)
		case asksRuntime(e) || stateName(e) != "" && raised[stateName(e)]:
			isClosed = true
		case stateName(e) != "":
			readsState = readsState || name != model.SelfVar
		default:
			model.EachChild(e, func([]model.Stmt) {}, read)
		}
	}
	read(cond)
	return readsState && !isClosed
}

func isYes(e model.Expr) bool {
	n, _ := e.(model.Number)
	return n == 1
}

// stateName is the same for a variable, an instance variable and a property of one name. It is empty for what holds no state.
func stateName(e model.Expr) string {
	name := ""
	switch e := e.(type) {
	case model.Var:
		name = string(e)
	case model.Member:
		name = e.Name
	case model.Message:
		name = e.Sel
	case model.FunctionCall:
		function, _ := e.Function.(model.FunctionRef)
		name = string(function)
	default:
	}
	return strings.TrimPrefix(strings.ToLower(strings.TrimLeft(name, "_")), "is")
}

func asksRuntime(e model.Expr) bool {
	switch e := e.(type) {
	case model.FunctionCall:
		name, _ := e.Function.(model.FunctionRef)
		return isRuntimeFunction(string(name)) && name != "objc_getAssociatedObject" || name == "NSClassFromString" || name == "__isPlatformVersionAtLeast"
	case model.Message:
		return model.RootImplements(model.Minus(e.Sel)) || model.RootImplements(model.Plus(e.Sel))
	default:
		return false
	}
}
