package audit

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// owner is an object of the system that code asks for its delegate. The zero value means that it asked none.
type owner struct {
	class, getter string
	// isShared means that the app has one such object, as it has one UIApplication.
	isShared bool
}

// ownerIn is the object that was last asked for a delegate which is not known.
func ownerIn(steps []model.Step) owner {
	for i, asked := range slices.Backward(steps) {
		class := asked.Receiver.Text
		if asked.Kind != model.StepMessage || !isDelegateGetter(asked.Name) || asked.Result.Kind != model.UnknownValue || !objc4.System.Knows(class) {
			continue
		}
		givesIt := func(s model.Step) bool {
			return s.Kind == model.StepMessage && s.Receiver.Kind == model.ClassValue && s.Result == asked.Receiver && s.Name != "alloc" && s.Name != "new" && s.In != nil && s.In.File != ""
		}
		return owner{class, asked.Name, strings.HasSuffix(class, "Application") || slices.ContainsFunc(steps[:i], givesIt)}
	}
	return owner{}
}

func isDelegateGetter(sel string) bool {
	return sel == "delegate" || sel == "dataSource" || strings.HasSuffix(sel, "Delegate")
}

// category makes the app's object the owner's delegate, past any hook on the setter.
func (w owner) category() model.Def {
	const delegate = model.Var(appDelegate)
	first := model.Assign{To: delegate, Value: model.MessageTo(model.ClassRef(appObject), "new")}
	return model.Category(w.class, appObject+w.getter, model.Minus(w.getter).Does(model.ReturnStmt{Value: model.Conditional{Cond: delegate, Else: first}}))
}

// appDelegate is the variable that holds that object.
const appDelegate = "delegateOfTheApp"
