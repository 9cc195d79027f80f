package audit

import (
	"regexp"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// This file fills in the receiver and the arguments of an awaited place, where the app would have set them.

// afterLookup first looks the method up, if the helper seeks it in the class's list. A class whose code is not there is then taken to have it.
func afterLookup(call model.Expr, args []model.Expr, helpers []*outline.Routine) model.Expr {
	if len(helpers) != 1 || len(helpers[0].Params) > len(args) || !slices.Contains(helpers[0].Mentions().Called, "class_copyMethodList") {
		return call
	}
	class := slices.IndexFunc(helpers[0].Params, func(p model.Param) bool { return p.Type == model.ClassType })
	sel := slices.IndexFunc(helpers[0].Params, func(p model.Param) bool { return p.Type == model.SelectorType })
	if class < 0 || sel < 0 {
		return call
	}
	return model.Binary{Op: model.Comma, Left: model.CallOf("class_getInstanceMethod", args[class], args[sel]), Right: call}
}

// receiverOf stands in for a swizzler that the app would have handed over, as nobody has.
func (op *opening) receiverOf(m model.Message) model.Expr {
	helpers := op.outline.Methods(m.Sel)
	switch name := stateName(m.Receiver); {
	case m.Receiver != nil && op.outline.IsRootsSwizzler(m.Sel):
		return model.Conditional{Cond: m.Receiver, Else: model.Unknown{}}
	case name == "" || name == string(model.SelfVar) || name == "class" || len(helpers) != 1 || op.outline.Classes[helpers[0].Name.Class].IsSystem():
		return m.Receiver
	case helpers[0].Name.Sel.Side == model.ClassSide:
		return model.ClassRef(helpers[0].Name.Class)
	}
	return model.Conditional{Cond: m.Receiver, Else: model.MessageTo(model.ClassRef(helpers[0].Name.Class), "new")}
}

// orUnknown goes by names, as an implementation that nobody has saved must stay null: an unknown one would pass for a hook.
// As a last resort, the app has set a selector too.
func (op *opening) orUnknown(args []model.Expr, r *outline.Routine) []model.Expr {
	args = slices.Clone(args)
	for i, arg := range args {
		variable, _ := arg.(model.Var)
		switch declared := outline.TypeOf(variable, r); {
		case declared == model.ClassType || namesTarget.MatchString(stateName(arg)):
			args[i] = model.Conditional{Cond: arg, Else: chosenByApp(declared == model.ClassType || namesClass.MatchString(stateName(arg)))}
		case op.force == bare && isGetter(arg) && namesSelector.MatchString(stateName(arg)):
			args[i] = model.SelectorRef(anyMethod)
		case op.force >= openAll && (declared == model.SelectorType || namesSelector.MatchString(stateName(arg))):
			args[i] = model.Conditional{Cond: arg, Else: model.SelectorRef(anyMethod)}
		}
	}
	return args
}

func isGetter(e model.Expr) bool {
	message, isMessage := e.(model.Message)
	return isMessage && len(message.Args) == 0
}

// chosenByApp is a class or an object that is not known, but is the same each time, as a variable that nobody defines is.
func chosenByApp(isClass bool) model.Expr {
	if isClass {
		return model.Var("classChosenByTheApp")
	}
	return model.Var("objectChosenByTheApp")
}

var (
	namesClass    = regexp.MustCompile(`(class|cls|clazz|klass)$`)
	namesTarget   = regexp.MustCompile(`(class|cls|clazz|klass|target|object|delegate)$`)
	namesSelector = regexp.MustCompile(`(sel|selector)$`)
)
