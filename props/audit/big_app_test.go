package audit

import (
	"fmt"
	"math/rand/v2"

	"github.com/objcspec/objcspec/model"
)

// bigApp has 20,000 classes, 2,000 categories and 150 sound hooks, several of them on each of 60 methods.
func bigApp() model.Program {
	const classes, plainCategories, hooks = 20_000, 1850, 150
	random, appear := rand.New(rand.NewPCG(1, 1)), model.Minus("viewDidAppear:")
	kit := []model.Def{model.Class("Controller", model.Root, appear.Does()), model.Class("View", model.Root)}
	for i := range 59 {
		kit[i%2].Methods = append(kit[i%2].Methods, model.Minus(fmt.Sprint("step", i)).Does())
	}
	var defs []model.Def
	for i := range classes {
		class := model.Class(fmt.Sprint("C", i), model.Root)
		for m := range 4 {
			class.Methods = append(class.Methods, model.Minus(fmt.Sprint("m", i, "_", m)).Does())
		}
		switch {
		case i%5 == 0:
			class.Super, class.Methods = "Controller", append(class.Methods, appear.Does(model.SendSuper{Sel: appear.Name}))
		case i > classes/10 && i%2 == 0:
			class.Super = fmt.Sprint("C", random.IntN(classes/10))
		}
		if i%133 == 1 {
			class.Methods = append(class.Methods, model.Load.Does())
		}
		if i%34 == 2 {
			class.Methods = append(class.Methods, model.Initialize.Does())
		}
		defs = append(defs, class)
	}
	for i := range plainCategories {
		defs = append(defs, model.Category(fmt.Sprint("C", random.IntN(classes)), fmt.Sprint("K", i), model.Minus(fmt.Sprint("k", i)).Does()))
	}
	for i := range hooks {
		class := kit[random.IntN(len(kit))]
		sel, hook := class.Methods[random.IntN(len(class.Methods))].Sel, fmt.Sprint("hook", i, "_")
		if i%12 == 0 {
			class, sel = kit[0], appear
		}
		hook += sel.Name
		install := model.Once{Body: []model.Stmt{model.Swizzle{Idiom: model.AddExchange, Class: class.Class, Sel: sel, With: hook}}}
		defs = append(defs, model.Category(class.Class, fmt.Sprint("H", i), model.Load.Does(install), model.Minus(hook).Does(model.SendSelf{Sel: hook})))
	}
	random.Shuffle(len(defs), func(i, j int) { defs[i], defs[j] = defs[j], defs[i] })
	p := model.App(defs...).WithMain(model.Send{To: "Controller", Sel: appear})
	p.Images[0].Links = []string{"Kit"}
	p.Images = append(p.Images, model.Image{Name: "Kit", Kind: model.Library, Files: model.Files(kit...)})
	return p
}
