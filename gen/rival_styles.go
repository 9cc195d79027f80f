package gen

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// These are the installers of the rivals that use none of the six idioms.

func rivalLet(name model.Var, value model.Expr) model.Stmt {
	return model.Declare{Name: string(name), Value: value}
}

func rivalCall(function string, args ...model.Expr) model.Stmt {
	return model.Do{Expr: model.CallOf(function, args...)}
}

// rivalImp is a block as an implementation, whose parameters follow the receiver.
func rivalImp(params []model.Param, body ...model.Stmt) model.Expr {
	return model.CallOf("imp_implementationWithBlock", model.Block{Params: append([]model.Param{{Name: "receiver"}}, params...), Body: body})
}

// rivalCallingOn is a hook that hands the receiver and the arguments to an implementation.
func rivalCallingOn(imp model.Expr, sel model.Selector) model.Expr {
	var params []model.Param
	args := []model.Expr{model.Var("receiver"), model.SelectorRef(sel.Name)}
	for i := range strings.Count(sel.Name, ":") {
		name := "arg" + strings.Repeat("_", i)
		params, args = append(params, model.Param{Name: name}), append(args, model.Var(name))
	}
	return rivalImp(params, model.ReturnStmt{Value: model.FunctionCall{Function: imp, Args: args}})
}

const rivalClass, rivalTypes = model.Var("cls"), model.CString("v@:")

func rivalTarget(class string, side model.Side) model.Stmt {
	var target model.Expr = model.CallOf("objc_getClass", model.CString(class))
	if side == model.ClassSide {
		target = model.CallOf("object_getClass", target)
	}
	return rivalLet(rivalClass, target)
}

func blockRival(class string, sel model.Selector) []model.Stmt {
	const original = model.Var("original")
	name := model.SelectorRef(sel.Name)
	return []model.Stmt{
		rivalTarget(class, sel.Side),
		rivalLet(original, model.CallOf("method_getImplementation", model.CallOf("class_getInstanceMethod", rivalClass, name))),
		model.If{Cond: original, Then: []model.Stmt{rivalCall("class_replaceMethod", rivalClass, name, rivalCallingOn(original, sel), rivalTypes)}},
	}
}

// observedObject is the static that holds the object which a rival observes.
const observedObject = model.Var("observedByRival")

// observingRival has the system observe an object, by the key whose setter is hooked if one is.
func observingRival(class string, sel model.Selector, rival string) []model.Stmt {
	key := "rivalValue"
	if name, isSetter := strings.CutPrefix(sel.Name, "set"); isSetter && len(name) > 1 && strings.Index(name, ":") == len(name)-1 {
		key = strings.ToLower(name[:1]) + name[1:len(name)-1]
	}
	observer := model.MessageTo(model.ClassRef(rival), model.Alloc.Name)
	return []model.Stmt{
		rivalTarget(class, sel.Side),
		model.Do{Expr: model.Assign{To: observedObject, Value: model.CallOf("class_createInstance", rivalClass, model.Number(0))}},
		model.Do{Expr: model.MessageTo(observedObject, "addObserver:forKeyPath:options:context:", observer, model.String(key), model.Number(0), model.Nil{})},
	}
}

// observerMethods take the system's reports, and send the hooked message, as only the rival has the object.
func observerMethods(sel model.Selector) []model.Method {
	unknowns := slices.Repeat([]model.Expr{model.Unknown{}}, strings.Count(sel.Name, ":"))
	return []model.Method{
		model.Minus("observeValueForKeyPath:ofObject:change:context:").Does(),
		useObserved.Does(model.Do{Expr: model.MessageTo(observedObject, sel.Name, unknowns...)}),
	}
}

var useObserved = model.Plus("useObserved")

// forwardingRival knows an invocation for its own by the selector, and takes any other for unrecognized.
func forwardingRival(class string, sel model.Selector, rival string) []model.Stmt {
	const invocation = model.Var("invocation")
	name, alias := model.SelectorRef(sel.Name), model.SelectorRef(rival+"_"+sel.Name)
	sent := model.MessageTo(invocation, "selector")
	forward := rivalImp([]model.Param{{Name: string(invocation)}}, model.If{
		Cond: model.Binary{Op: model.Equal, Left: sent, Right: name},
		Then: []model.Stmt{model.Do{Expr: model.MessageTo(invocation, "setSelector:", alias)}, model.Do{Expr: model.MessageTo(invocation, "invoke")}},
		Else: []model.Stmt{model.Do{Expr: model.MessageTo(model.Var("receiver"), "doesNotRecognizeSelector:", sent)}},
	})
	return []model.Stmt{
		rivalTarget(class, sel.Side),
		rivalCall("class_replaceMethod", rivalClass, model.SelectorRef("forwardInvocation:"), forward, model.CString("v@:@")),
		rivalCall("class_addMethod", rivalClass, alias, model.CallOf("class_getMethodImplementation", rivalClass, name), rivalTypes),
		rivalCall("class_replaceMethod", rivalClass, name, model.FunctionRef("_objc_msgForward"), rivalTypes),
	}
}
