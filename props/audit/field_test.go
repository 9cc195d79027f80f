package audit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/model"
)

// edited is p with the body of one method changed.
func edited(p model.Program, impl string, edit func(*model.Method)) model.Program {
	p = p.Clone()
	for d := range p.Defs() {
		for i, m := range d.Methods {
			if d.Impl(m).String() == impl {
				edit(&d.Methods[i])
			}
		}
	}
	return p
}

func underOnce(m *model.Method) { m.Body = []model.Stmt{model.Once{Body: m.Body}} }

func movedTo(sel model.Selector) func(*model.Method) { return func(m *model.Method) { m.Sel = sel } }

func withoutImage(p model.Program, name string) model.Program {
	p = p.Clone()
	for i, img := range p.Images {
		if img.Name == name {
			p.Images[i].Files = nil
		}
	}
	return p
}

// Each of these has gone wrong in real apps, and is here in its smallest shape.
func TestFailuresOfRealApps(t *testing.T) {
	touch := func(class string) model.Stmt { return model.Send{To: class, Sel: model.Plus("class")} }
	lockFirst := model.App(
		model.Class("A", model.Root, model.Initialize.Does(model.Send{To: "Lock", Sel: model.Plus("take")})),
		model.Class("Lock", model.Root, model.Plus("take").Does(model.Once{Body: []model.Stmt{touch("A")}})),
		model.Class("B", model.Root, model.Initialize.Does(touch("C"))), model.Class("C", model.Root, model.Initialize.Does(touch("B"))))
	opposite := withThread(lockFirst.WithMain(touch("B")), touch("C"))
	warmed := opposite.WithMain(append([]model.Stmt{touch("B")}, opposite.Main...)...)
	swallowing := model.App(base, hookOn("Base", "App", model.AddExchange), hookOn("Base", "SDK", model.AddExchange))
	clashing := model.App(model.Class("Base", model.Root), model.Category("Base", "One", run.Does()),
		model.Category("Base", "Two", run.Does(model.SendSelf{Sel: "prepare"}))).WithMain(runBase)
	ownSetUp := model.App(model.Class("Base", model.Root, model.Initialize.Does()), model.Category("Base", "One", model.Initialize.Does()))

	for name, c := range map[string]struct {
		broken, corrected model.Program
		options           Options
		id                string
		// cause has parts of the finding's text.
		cause []string
	}{
		"a subclass sends load to super": {
			broken: example("super-load-undoes-swizzle"), corrected: edited(example("super-load-undoes-swizzle"), "+[Base(One) load]", underOnce),
			id: "hook-never-runs -[Base(One) one_run] for -run", cause: []string{"[super load] in +[Child load]", "the second exchange undoes the first"},
		},
		"an inherited +initialize exchanges": {
			broken: example("swizzle-in-initialize-runs-twice").WithMain(), corrected: edited(example("swizzle-in-initialize-runs-twice"), "+[Base(One) initialize]", underOnce),
			id: "hook-never-runs -[Base(One) one_run] for -run", cause: []string{"exchanged twice", "Child inherits the +initialize"},
		},
		"a category hides the class's +initialize": {
			broken: ownSetUp, corrected: edited(ownSetUp, "+[Base(One) initialize]", movedTo(model.Load)),
			id: "hidden-initialize +[Base initialize] by One", cause: []string{"+[Base(One) initialize] hides it"},
		},
		"a category hides a +initialize that swizzles": {
			broken: example("swizzle-in-initialize-is-overridden"), corrected: edited(example("swizzle-in-initialize-is-overridden"), "+[Base(One) initialize]", movedTo(model.Load)),
			id: "hook-never-runs -one_run for -run in +[Base(One) initialize]", cause: []string{"+[Base(Two) initialize] hides"},
		},
		"two categories define one selector": {
			broken: clashing, corrected: edited(clashing, "-[Base(Two) run]", movedTo(model.Minus("two_run"))),
			id: "category-conflict -[Base run] in One, Two", cause: []string{"-[Base(Two) run] wins"},
		},
		"the wrong one of two categories crashes": {
			broken: clashing, corrected: edited(clashing, "-[Base(Two) run]", movedTo(model.Minus("two_run"))),
			id: "crash unrecognized -prepare from -[Base(Two) run]", cause: []string{"Base+One.m is compiled before Base+Two.m (the present order triggers it)"},
		},
		"a static library is linked twice": {
			broken: example("static-library-linked-twice"), corrected: withoutImage(example("static-library-linked-twice"), "lib2"),
			id: "hook-never-runs -[Base(One) one_run] for -run", cause: []string{"exchanged twice", "of lib2", "of app"},
		},
		"a test bundle has a second copy": {
			broken: example("second-copy-loaded-late"), corrected: withoutImage(example("second-copy-loaded-late"), "plugin1"),
			id: "crash runaway in -[Base(One) one_run]", cause: []string{"installed 2 times", "of plugin1"},
		},
		"the subclass is hooked first": {
			broken: example("inherited-copy-exchange-child-first"), corrected: example("inherited-dynamic-child-first"),
			id: "hook-never-runs -[Base(Upper) upper_run] for -run", cause: []string{"Child was hooked first", "Child+Lower.m is compiled before Base+Upper.m"},
		},
		"an exchange changes _cmd for the hook under it": {
			broken:    model.App(base, hookOn("Base", "Monitor", model.Replace), hookOn("Base", "Other", model.Exchange)),
			corrected: model.App(base, hookOn("Base", "Monitor", model.Replace), hookOn("Base", "Other", model.Replace)), options: Options{ReadsCmd: true},
			id: "changed-cmd -[Base(Monitor) Monitor_run] for -run", cause: []string{"Monitor_run] gets _cmd Other_run, not run"},
		},
		"a later hook never calls on": {
			broken: edited(swallowing, "-[Base(SDK) SDK_run]", func(m *model.Method) { m.Body = nil }), corrected: swallowing,
			id: "hook-never-runs -[Base(App) App_run] for -run", cause: []string{"-[Base(SDK) SDK_run] comes first, and never calls the original"},
		},
		"two threads initialize in opposite orders": {
			broken: opposite, corrected: warmed,
			id: "crash deadlock between threads +[B initialize], +[C initialize]", cause: []string{"thread main waits for thread worker to finish the +initialize of C", "if the threads take turns as below"},
		},
		"two threads take +initialize and a lock in opposite orders": {
			broken:    withThread(lockFirst.WithMain(touch("A")), model.Send{To: "Lock", Sel: model.Plus("take")}),
			corrected: withThread(edited(lockFirst, "+[Lock take]", func(m *model.Method) { m.Body = []model.Stmt{model.Once{}, touch("A")} }).WithMain(touch("A")), model.Send{To: "Lock", Sel: model.Plus("take")}),
			id:        "crash deadlock between threads +[Lock take]", cause: []string{"to leave a dispatch_once", "to finish the +initialize of A"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := findingByID(t, audited(t, c.broken, c.options), c.id)
			assert.True(t, f.Present)
			for _, part := range c.cause {
				assert.Contains(t, f.String(), part)
			}
			assertClean(t, c.corrected, c.options)
		})
	}
}

func TestOnceDoesNotSaveAHookWhoseSelfIsASubclass(t *testing.T) {
	p := edited(example("super-load-undoes-swizzle"), "+[Base(One) load]", func(m *model.Method) {
		m.Body = []model.Stmt{model.Once{Body: []model.Stmt{model.Swizzle{Idiom: model.AddExchange, Class: model.Self, Sel: run, With: "one_run"}}}}
	})
	assert.Contains(t, audited(t, p.WithMain(), Options{}).String(), "does not run for -[Base run]: the +load was first sent to Child")
}

func TestAChangedCmdIsANoteUnlessHooksReadIt(t *testing.T) {
	r := audited(t, model.App(base, hookOn("Base", "Monitor", model.Replace), hookOn("Base", "Other", model.Exchange)), Options{})
	assert.Empty(t, r.Findings)
	assert.Contains(t, r.String(), "note: -[Base(Monitor) Monitor_run] gets _cmd Other_run, not run")
	assert.Contains(t, ids(audited(t, example("swizzle-chain"), Options{ReadsCmd: true})), "changed-cmd -[ViewController(Category1) viewWillAppear_1] for -viewWillAppear")
}
