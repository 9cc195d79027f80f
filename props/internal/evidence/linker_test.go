package evidence

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

var stages = map[string]ld64.Stage{"ld64": ld64.Classic, "xcode": ld64.XcodeLoadFirst, "xcode, load last": ld64.XcodeLoadLast}

func saidToBreak(stage ld64.Stage, inv props.Invariant) bool {
	if stage == ld64.Classic {
		return inv.BrokenByLD64
	}
	return inv.BrokenByXcode
}

// behind links each program before it runs, so the invariants judge the source.
func behind(stage ld64.Stage) props.Runtime {
	return props.RuntimeFunc(func(ctx context.Context, p model.Program) (model.Trace, error) {
		return objc4.Run(ctx, ld64.Linked(p, stage))
	})
}

func survivors(stage ld64.Stage) []props.Invariant {
	return slices.DeleteFunc(spec.Invariants(), func(inv props.Invariant) bool { return saidToBreak(stage, inv) })
}

func TestRulesThatSurviveALinker(t *testing.T) {
	for name, stage := range stages {
		search := props.Search{Runtime: behind(stage), Seed: 1, Cases: suite.Size(props.DefaultCases, 5000)}
		assert.NoError(t, search.Verify(t.Context(), slices.DeleteFunc(survivors(stage), isLaw)...), name)
		search.Cases, search.Options.With = suite.Size(30, 200), gen.FreeForm
		assert.NoError(t, search.Verify(t.Context(), survivors(stage)...), name)
	}
	rules := survivors(ld64.Classic)
	for _, r := range recordings.All() {
		if r.TraceLD64 == nil {
			continue
		}
		launch := spec.IndexValid(r.Program, r.TraceLD64)
		for _, inv := range rules {
			assert.Empty(t, inv.Check(launch).Violations, r.Program.Name)
		}
	}
}

func isLaw(inv props.Invariant) bool { return inv.Law }

// changesWinner has a category that wins as written, and loses to another
// library's once it is merged into its class. That upsets every rule that names
// the method under a hook, which a search takes too long to show.
func changesWinner() model.Program {
	run, stop, pause, resume := model.Minus("run"), model.Minus("stop"), model.Minus("pause"), model.Minus("resume")
	exchange := func(sel model.Selector, hook string) model.Stmt {
		return model.Swizzle{Class: "A", Sel: sel, With: hook}
	}
	hook := func(name string) model.Method { return model.Minus(name).Does(model.SendSelf{Sel: name}) }
	install := model.Plus("install").Does(model.Once{Body: []model.Stmt{exchange(run, "first")}})
	replace := model.Plus("replace").Does(model.Swizzle{Idiom: model.Replace, Class: "B", Sel: stop, With: "third"}, exchange(resume, "fourth"))
	p := model.App(
		model.Category("A", "Hooks", hook("first"), hook("second"), hook("third"), hook("fourth")),
		model.Class("B", "A", install, replace, model.Plus("undo").Does(exchange(pause, "second"), exchange(pause, "second"))))
	rivals := []model.Method{model.Load.Does(), run.Does(), stop.Does(), pause.Does(), resume.Does()}
	p.Images[0].Links = []string{"one", "two"}
	p.Images = append(p.Images,
		model.Image{Name: "one", Kind: model.Library, Files: model.Files(model.Class("A", model.Root), model.Category("A", "One", rivals...))},
		model.Image{Name: "two", Kind: model.Library, Links: []string{"one"}, Files: model.Files(model.Category("A", "Two", rivals...))})
	return p.WithMain(model.List{Class: "A", Sel: model.Load}, model.Send{To: "A", Sel: model.Load},
		model.Send{To: "B", Sel: install.Sel}, model.Send{To: "B", Sel: install.Sel},
		model.Send{To: "B", Sel: replace.Sel}, model.Send{To: "A", Sel: stop}, model.Send{To: "A", Sel: resume},
		model.Send{To: "B", Sel: run}, model.Send{To: "B", Sel: model.Plus("undo")}, model.Send{To: "A", Sel: pause})
}

func searchForBreak(t *testing.T, stage ld64.Stage, inv props.Invariant, o gen.Options) *props.Counterexample {
	search := props.Search{Runtime: behind(stage), Options: o, Seed: 1, Cases: 200_000, StopAtFirst: true}
	report, err := search.Invariants(t.Context(), inv)
	require.NoError(t, err)
	require.NotNil(t, report.Results[0].Counterexample, "%s seems to survive", inv.Name)
	return report.Results[0].Counterexample
}

func TestRulesThatALinkerBreaks(t *testing.T) {
	for _, stage := range []ld64.Stage{ld64.Classic, ld64.XcodeLoadFirst} {
		trace, err := behind(stage).Run(t.Context(), changesWinner())
		require.NoError(t, err)
		launch, broken := spec.IndexValid(changesWinner(), trace), 0
		for _, inv := range spec.Invariants() {
			if inv.Check(launch).Violations != nil {
				assert.True(t, saidToBreak(stage, inv), inv.Name)
				broken++
			} else if saidToBreak(stage, inv) && suite.Campaign() {
				t.Logf("%s breaks on program %d", inv.Name, searchForBreak(t, stage, inv, gen.Options{Without: gen.Threads}).After)
			}
		}
		assert.Equal(t, 7, broken)
	}
}

func TestTheHeadlinesThatLD64BreaksAreShown(t *testing.T) {
	var page string
	for _, inv := range spec.Headlines() {
		if !inv.BrokenByLD64 || inv.Needs&gen.Swizzles != 0 {
			continue
		}
		c := searchForBreak(t, ld64.Classic, inv, gen.Options{Without: gen.Libraries | gen.Threads | gen.Swizzles})
		asWritten, err := objc4.Run(t.Context(), c.Program)
		require.NoError(t, err)
		page += "### " + inv.Name + " after ld64\n\n" + manual.Program(c.Program) +
			"As written:\n\n" + manual.Code("", asWritten.String()) + "Linked by ld64:\n\n" + manual.Code("", c.MarkedTrace())
	}
	suite.Section(t, "spec/README.md", "ld64", page)
}

func TestEveryRuleHoldsOfTheLinkedProgram(t *testing.T) {
	for _, linker := range []model.Linker{model.LD64, model.Xcode} {
		require.NoError(t, props.Search{Linker: linker, Seed: 1, Cases: suite.Size(500, 5000)}.Verify(t.Context()))
	}
}
