package system_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

func Example() {
	appear := model.Minus("viewWillAppear:")
	declared, found := system.Lookup("UITableViewController", appear)
	fmt.Println(declared.Owner, found)

	p := system.Add(model.App(model.Class("Inbox", "UITableViewController", appear.Does())))
	for d := range p.Images[1].Defs() {
		fmt.Println(d.Class, ":", d.Superclass(), len(d.Methods))
	}
	// Output:
	// UIViewController true
	// UIResponder : NSObject 0
	// UIViewController : UIResponder 1
	// UITableViewController : UIViewController 0
}

func TestTheWholeTableIsAValidProgram(t *testing.T) {
	var main []model.Stmt
	for _, class := range system.Classes() {
		main = append(main, model.Do{Expr: model.ClassRef(class)})
	}
	for _, name := range system.Selectors() {
		main = append(main, model.Do{Expr: model.SelectorRef(name)})
	}
	p := system.Add(model.App().WithMain(main...))
	require.NoError(t, p.Validate())
	assert.Len(t, slices.Collect(p.Defs()), len(system.Classes()))
	assert.Equal(t, p, system.Add(p), "a second time adds nothing")
}

func added(t *testing.T, p model.Program, declared ...model.Def) []string {
	p = system.Add(p, declared...)
	require.NoError(t, p.Validate())
	var lines []string
	for _, img := range p.Images {
		for d := range img.Defs() {
			if !img.System {
				continue
			}
			line := d.String() + ":" + d.Super
			for _, m := range d.Methods {
				line += " " + m.Sel.String()
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestAdd(t *testing.T) {
	doing := func(exprs ...model.Expr) model.Program {
		return model.App().WithMain(model.Do{Expr: model.Unknown{Operands: exprs}})
	}
	lookUp := func(name string) model.Expr { return model.CallOf("NSClassFromString", model.String(name)) }

	assert.Empty(t, added(t, model.App(model.Class("A", "")).WithMain(model.Send{To: "Absent", Sel: model.Plus("run")})))
	assert.Equal(t, []string{"Vendor:"}, added(t, model.App(model.Category("Vendor", "More"))))
	assert.Equal(t, []string{"NSObject(Foundation): -valueForKey:"}, added(t, doing(model.SelectorRef("valueForKey:"))))
	assert.Equal(t, []string{"NSArray: -objectAtIndex:", "__NSArrayI:NSArray -objectAtIndex:"}, added(t, doing(model.CString("__NSArrayI"), model.String("objectAtIndex:"))))
	assert.Equal(t, []string{"_UIPrivateThing:"}, added(t, doing(lookUp("_UIPrivateThing"), lookUp("Absent"), lookUp("NSKVONotifying_A"))))
	assert.Empty(t, added(t, doing(lookUp("UIMine"), model.CallOf("objc_allocateClassPair", model.Nil{}, model.CString("UIMine")))))
	assert.Equal(t, []string{"Base:", "Vendor:Base -run"}, added(t, model.App(), model.Class("Vendor", "Base", model.Minus("run").Does())))
	assert.Equal(t, []string{"UIResponder:", "UILabel:UIResponder"}, added(t, model.App(model.Class("UIView", ""), model.Class("A", "UILabel"))),
		"a class of the system does not inherit from one of the program")
}

func TestGuessSuperclass(t *testing.T) {
	assert.Equal(t, "UIViewController", system.GuessSuperclass("HomeViewController", nil))
	assert.Equal(t, "UIViewController", system.GuessSuperclass("Home", []model.Selector{model.Minus("init"), model.Minus("viewDidLoad")}))
	assert.Equal(t, "UIView", system.GuessSuperclass("Badge", []model.Selector{model.Minus("layoutSubviews")}))
	assert.Equal(t, "UnknownSuperclass", system.GuessSuperclass("Son", []model.Selector{model.Minus("eat")}))
	assert.Equal(t, model.Root, system.GuessSuperclass("Person", []model.Selector{model.Load, model.Minus("init")}))
}
