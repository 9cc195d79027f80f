package audit

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func TestHarmlessProgramsHaveNoFindings(t *testing.T) {
	overrides := model.Class("Overrides", "Base", run.Does())
	extends := model.Class("Extends", "Base", run.Does(model.SendSuper{Sel: run.Name}))
	for _, first := range model.Idioms() {
		for _, main := range [][]model.Stmt{nil, {runBase, runBase}, {model.Send{To: "Overrides", Sel: run}}} {
			assertClean(t, model.App(base, child, overrides, extends, hookOn("Base", "One", first)).WithMain(main...), Options{})
		}
		for _, second := range model.Idioms() {
			assertClean(t, model.App(base, hookOn("Base", "One", first), hookOn("Base", "Two", second)), Options{})
			assertClean(t, model.App(base, extends, hookOn("Base", "One", first), hookOn("Extends", "Two", second)), Options{})
		}
	}
	for _, name := range []string{
		"sole-category-load", "initialize-unguarded", "initialize-cycle", "once-survives-manual-load",
		"dlopen-inside-class-load", "dlopen-inside-category-load", "root-instance-method-answers-class", "swizzle-chain",
	} {
		assertClean(t, example(name), Options{})
	}
}

func TestHooksOnInheritedAndRepeatedMethodsAreHarmless(t *testing.T) {
	twice := model.Class("Child", "Base", run.Does(model.SendSuper{Sel: run.Name}, model.SendSuper{Sel: run.Name}))
	assertClean(t, model.App(base, twice, hookOn("Base", "One", model.Exchange)), Options{})
	for _, idiom := range []model.Idiom{model.AddExchange, model.CopyExchange, model.Replace, model.Dynamic} {
		for _, sel := range []model.Selector{model.Minus("description"), model.Alloc} {
			hook := model.Selector{Side: sel.Side, Name: "sdk_" + sel.Name}
			install := model.Load.Does(model.Swizzle{Idiom: idiom, Class: "Base", Sel: sel, With: hook.Name})
			assertClean(t, model.App(base, model.Category("Base", "SDK", install, hook.Does(idiom.CallOn(hook.Name)))), Options{})
		}
	}
}

func TestAProbeIsNotBlamedOnAHook(t *testing.T) {
	abstract := model.Class("Base", model.Root, run.Does(model.SendSelf{Sel: "step"}))
	concrete := model.Class("Child", "Base", model.Minus("step").Does())
	assertClean(t, model.App(abstract, concrete, hookOn("Child", "One", model.Dynamic)), Options{})
}

func TestAHookOnAMissingWeakClassIsNoFinding(t *testing.T) {
	p := model.App(hookOn("Base", "One", model.Exchange)).WithMain(runBase)
	p.Images[0].Links = []string{"New"}
	p.Images = append(p.Images, model.Image{Name: "New", Kind: model.Library, Missing: true, Files: model.Files(base)})
	assertClean(t, p, Options{})
}

func TestEachFaultGetsItsFinding(t *testing.T) {
	with := func(d model.Def, body ...model.Stmt) model.Def {
		d.Methods[1].Body = body
		return d
	}
	misnamed := hookOn("Base", "One", model.Exchange)
	misnamed.Methods[1].Sel.Name = "one_run"
	inheritsHook := model.Category("Child", "Two", model.Load.Does(model.Swizzle{Idiom: model.AddExchange, Class: "Child", Sel: model.Minus("walk"), With: "run"}))
	for want, p := range map[string]model.Program{
		"crash unrecognized -One_run from -[Child(One) One_run]": model.App(base, child, hookOn("Child", "One", model.Exchange)),
		"crash unrecognized -[Base walk] from main":              model.App(base).WithMain(model.Send{To: "Base", Sel: model.Minus("walk")}),
		"crash runaway in -[Base(One) One_run]":                  model.App(model.Class("Base", model.Root), hookOn("Base", "One", model.AddExchange)),
		"crash null implementation in main":                      model.App(base, child, inheritsHook).WithMain(model.Send{To: "Child", Sel: run}),
		"crash deadlock in +[A initialize]":                      example("once-reentered-from-initialize"),
		"hook-leaks -[Child(One) One_run] for -run":              model.App(base, child, hookOn("Child", "One", model.Set)),
		"hook-skips-original -[Base(One) One_run] for -run":      model.App(base, with(hookOn("Base", "One", model.Exchange), model.Original{})),
		"hook-never-runs -One_run for -run in +[Base(One) load]": model.App(base, misnamed),
		"hook-never-runs -[Base(One) one_run] for -run":          example("late-category-hides-swizzle"),
		"hook-runs-twice -[Base(One) One_run] for -run":          model.App(base, hookOn("Base", "One", model.Set), with(hookOn("Base", "Two", model.Set), model.Original{}, model.Original{})),
		"hidden-initialize +[Son initialize] by Category":        example("family-quiz"),
		"hidden-method -[NSObject description] by One":           model.App(model.Category(model.Root, "One", model.Minus("description").Does())),
		"message-before-load B from +[A load]":                   example("message-before-load"),
		"undefined-class Bsae":                                   model.App(base).WithMain(model.Send{To: "Bsae", Sel: run}),
		"order-dependent -[Base(One) One_run]":                   model.App(base, hookOn("Base", "One", model.Set), model.Category("Base", "Use", model.Load.Does(runBase))),
	} {
		f := findingByID(t, audited(t, p, Options{}), want)
		assert.NotEmpty(t, f.Definitions, want)
		assert.NotEmpty(t, f.Fix, want)
	}
}

func TestAFindingThatNeedsLD64SaysSo(t *testing.T) {
	early := model.Category("A", "One", model.Load.Does(model.Send{To: "B", Sel: model.Plus("class")}))
	r := audited(t, model.App(model.Class("B", model.Root, model.Load.Does()), model.Class("A", model.Root), early), Options{})
	f := findingByID(t, r, "message-before-load B from +[A(One) load]")
	assert.Equal(t, report.LD64, f.Linker)
	assert.Equal(t, "in every order with ld64 or Xcode's linker if it puts an absorbed +load first", f.When())
	assert.Contains(t, audited(t, example("loading-category-between-plain-ones"), Options{}).String(), "+[Base(Three) initialize] wins, but with ld64 +[Base(Two) initialize]")
}

func TestBothPlacesOfAnAbsorbedLoadAreTried(t *testing.T) {
	// Only as the last of the classes does the +load of A(One) come after B's and before C(Two)'s.
	set := model.Swizzle{Idiom: model.Exchange, Class: "B", Sel: model.Plus("use"), With: "fail"}
	p := model.App(
		model.Category(model.Root, "Two", model.Load.Does(model.Once{}, set)),
		model.Class("A", model.Root), model.Category("A", "One", model.Load.Does(model.Send{To: "B", Sel: set.Sel})),
		model.Class("B", model.Root, model.Load.Does(set), set.Sel.Does(), model.Plus("fail").Does(model.SendSelf{Sel: "missing"})))
	p.Images[0].Files[0].Defs = append(p.Images[0].Files[0].Defs, p.Images[0].Files[2].Defs...)
	p.Images[0].Files = slices.Delete(p.Images[0].Files, 2, 3)
	f := findingByID(t, audited(t, p, Options{}), "crash unrecognized +missing from +[B fail]")
	assert.Equal(t, []report.Linker{report.XcodeLast}, f.Linkers)
	assert.Equal(t, f.Witness.Trace, rerun(t, f.Witness).Lines())
}

func TestLinkOrdersAreExplored(t *testing.T) {
	library := func(name string, defs ...model.Def) model.Image {
		return model.Image{Name: name, Kind: model.Library, Links: []string{"System"}, Files: model.Files(defs...)}
	}
	r := audited(t, model.Program{Images: []model.Image{
		{Name: "app", Links: []string{"Upper", "Idle", "Lower"}}, {Name: "System", Kind: model.Library, Files: model.Files(base, child)},
		library("Upper", hookOn("Base", "Upper", model.Replace)), library("Lower", hookOn("Child", "Lower", model.Replace)), library("Idle"),
	}}, Options{})
	require.Len(t, r.Findings, 1)
	assert.Equal(t, "app links Lower before Upper (the present order does not trigger it)", r.Findings[0].When())
}

func TestASubclassThatPullsALoadForwardCounts(t *testing.T) {
	user := model.Class("User", model.Root, model.Load.Does(model.Send{To: "Base", Sel: model.Plus("class")}))
	r := audited(t, model.App(model.Class("Child", "Base", model.Load.Does()), user, model.Class("Base", model.Root, model.Load.Does())), Options{})
	require.Len(t, r.Findings, 1)
	assert.Equal(t, "User.m is compiled before Base.m, User.m is compiled before Child.m (the present order does not trigger it)", r.Findings[0].When())
}

func TestBadProgramsAndInterruptsAreErrors(t *testing.T) {
	_, err := Program(t.Context(), model.App(child), Options{})
	assert.ErrorContains(t, err, "unknown class")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Program(ctx, model.App(base).WithMain(runBase), Options{})
	assert.ErrorIs(t, err, context.Canceled)
}

// A recording is the real runtime's word on the present order.
func TestRecordedProgramsGetTrueReports(t *testing.T) {
	crashes, witnesses := 0, 0
	for i, recorded := range recordings.All() {
		if i%suite.Size(300, 20) != 0 && (crashes >= 10 || !recorded.Trace.Died()) {
			continue
		}
		p := recorded.Program
		r := audited(t, p, Options{Limit: 100})
		if recorded.Trace.Died() || recorded.TraceLD64.Died() {
			crashes++
			assert.True(t, slices.ContainsFunc(r.Findings, func(f Finding) bool { return hasKind(f, report.Crash) }), p.Name)
		}
		for _, f := range r.Findings {
			if w := f.Witness; w != nil && w.Program != nil {
				witnesses++
				assert.Equal(t, w.Trace, rerun(t, w).Lines(), "%s: %s", p.Name, f.ID)
			}
		}
	}
	assert.Positive(t, crashes)
	assert.Positive(t, witnesses)
}

func TestIDsSurviveReorderingAndLinking(t *testing.T) {
	compared := 0
	for _, recorded := range recordings.All() {
		p := recorded.Program
		if !strings.HasPrefix(p.Name, "inherited-") && !slices.Contains([]string{"family-quiz", "same-hook-name-twice", "static-library-linked-twice"}, p.Name) {
			continue
		}
		want := audited(t, p, Options{})
		for seed := range 2 {
			reordered := gen.LinkOrders(gen.CompileOrders(p).Example(seed)).Example(seed)
			assert.Equal(t, ids(want), ids(audited(t, reordered, Options{})), p.Name)
		}
		merged, err := ld64.Link(p)
		require.NoError(t, err)
		assert.Subset(t, ids(want), ids(audited(t, merged, Options{})), p.Name)
		compared += len(want.Findings)
	}
	assert.Positive(t, compared)
}
