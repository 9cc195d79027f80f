package model_test

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
)

func ExampleMentionsOf() {
	m := model.MentionsOf([]model.Stmt{
		model.Send{To: "A", Sel: model.Minus("run")},
		model.SendSuper{Sel: "stop"},
		model.Do{Expr: model.Assign{
			To:    model.Var("saved"),
			Value: model.CallOf("class_replaceMethod", model.ClassRef("B"), model.SelectorRef("draw"), model.FunctionRef("hook"), model.CString("v@:")),
		}},
	})
	fmt.Println(m.Classes, m.Sent, m.SentToSuper, m.Selectors)
	fmt.Println(m.Functions, m.Called, m.Written, len(m.Swizzles))
	// Output:
	// [A B] [run stop] [stop] [draw]
	// [class_replaceMethod hook] [class_replaceMethod] [saved] 1
}
