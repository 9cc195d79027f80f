package source

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// The classes that Xcode's template of an app makes without a line of code.
const (
	delegateClass   = "AppDelegate"
	storyboardClass = "ViewController"
)

// completeMain adds what an app does by itself: the template's main, if a
// snippet leaves it out, the storyboard's first screen, and the destructors.
func (b *build) completeMain() {
	var hasMain, startsApp, makesScreen bool
	var home *unit
	var destructors []model.Stmt
	for _, u := range b.units {
		if u.isHeader() || b.program.Images[u.image].Kind != model.Executable {
			continue
		}
		hasMain = hasMain || u.functions["main"] || u.hasLooseMain
		startsApp = startsApp || u.guessed[guessKey{"UIApplicationMain", functionSymbol}]
		makesScreen = makesScreen || u.makesScreen
		if slices.ContainsFunc(u.file.Defs, isTemplateClass) {
			home = u
		}
		for _, name := range u.destructors {
			destructors = append(destructors, model.Do{Expr: model.CallOf(name)})
		}
	}
	if !hasMain && len(b.program.Main) == 0 && home != nil {
		startsApp = true
		b.addTemplateMain(home)
	}
	if startsApp && home != nil && b.defined[storyboardClass] && !makesScreen {
		b.showScreen()
	}
	slices.Reverse(destructors)
	b.program = callingFirst(b.program, destructors)
	if !startsApp {
		b.program.Main = append(slices.Clip(b.program.Main), destructors...)
	}
}

func isTemplateClass(d model.Def) bool {
	return d.IsClass() && (d.Class == delegateClass || d.Class == storyboardClass)
}

func (b *build) addTemplateMain(home *unit) {
	if !b.defined[delegateClass] {
		return
	}
	b.guess(nowhere, templateMain, "there is no main, so UIApplicationMain is called with %s", delegateClass)
	start := model.CallOf("UIApplicationMain", model.Number(0), model.Nil{}, model.Nil{}, model.String(delegateClass))
	file := b.file(home)
	file.Functions = append(file.Functions, model.Function{Name: "main", Result: model.IntType, Body: []model.Stmt{model.ReturnStmt{Value: start}}})
}

func (b *build) showScreen() {
	b.guess(nowhere, storyboardScreen, "no code makes a %s, so it is shown as a storyboard would show it", storyboardClass)
	const screen model.Var = "screen"
	body := []model.Stmt{model.Declare{Name: string(screen), Type: model.ObjectType, Value: model.MessageTo(model.ClassRef(storyboardClass), "alloc")}}
	for _, m := range []model.Message{
		model.MessageTo(screen, "initWithCoder:", model.Unknown{}),
		model.MessageTo(screen, "viewDidLoad"),
		model.MessageTo(screen, "viewWillAppear:", model.Number(0)),
		model.MessageTo(screen, "viewDidAppear:", model.Number(0)),
	} {
		body = append(body, model.If{Cond: model.MessageTo(screen, "respondsToSelector:", model.SelectorRef(m.Sel)), Then: []model.Stmt{model.Do{Expr: m}}})
	}
	b.program.Main = append(slices.Clip(b.program.Main), body...)
}
