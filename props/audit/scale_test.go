package audit

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// hookedApp is an app of 200 files, of which some hook one method in turn of idiom.
// Each of the others has a +load that messages itself and a shared logger.
func hookedApp(hooks int, more ...model.Def) model.Program {
	log := model.Send{To: "Logger", Sel: model.Plus("log")}
	defs := append(more,
		model.Class("Base", model.Root, run.Does(log), model.Load.Does()),
		model.Class("Logger", model.Root, log.Sel.Does(model.Once{Body: []model.Stmt{model.Send{To: "Base", Sel: model.Plus("class")}}})))
	for i := range hooks {
		defs = append(defs, hookOn("Base", fmt.Sprint("Hook", i), model.Idioms()[i%6]))
	}
	for i := len(defs); i < 200; i++ {
		if load := model.Load.Does(model.SendSelf{Sel: "class"}, log); i%2 == 0 {
			defs = append(defs, model.Class(fmt.Sprint("Screen", i), "Base", load, run.Does()))
		} else {
			defs = append(defs, model.Category("Base", fmt.Sprint("Extra", i), load))
		}
	}
	return model.App(defs...).WithMain(model.Send{To: "Base", Sel: run})
}

func TestOnlyFilesThatInteractAreReordered(t *testing.T) {
	r := audited(t, hookedApp(5), Options{})
	assert.Empty(t, r.Findings)
	assert.Equal(t, report.Complete, r.Coverage)
	assert.GreaterOrEqual(t, r.Runs, 5*4*3*2)
	assert.Less(t, r.Runs, 5*4*3*2+10)
}

func TestARareOrderIsFoundAmongManyFiles(t *testing.T) {
	// The message crashes only between the two steps of a set-up.
	step := func(name string, body ...model.Stmt) model.Def {
		return model.Category("Base", name, model.Load.Does(body...))
	}
	swap := model.Swizzle{Idiom: model.Exchange, Class: "Base", Sel: model.Minus("walk"), With: "stumble"}
	p := hookedApp(2,
		model.Category("Base", "Gaits", swap.Sel.Does(), model.Minus(swap.With).Does(model.SendSelf{Sel: "fall"})),
		step("On", swap), step("Off", swap), step("Use", model.Send{To: "Base", Sel: swap.Sel}))
	r := audited(t, p, Options{})
	require.Equal(t, report.Crash, r.Findings[0].Kind)
	assert.Len(t, r.Findings[0].Constraints, 2)
	assert.False(t, r.Findings[0].Present)
	assert.Equal(t, report.Complete, r.Coverage)
}

func TestGroupsThatShareNothingAddUp(t *testing.T) {
	var defs []model.Def
	for c := range 10 {
		class := fmt.Sprint("C", c)
		defs = append(defs, model.Class(class, model.Root, run.Does()))
		for i := range 3 {
			defs = append(defs, hookOn(class, fmt.Sprint("Hook", i), model.Dynamic))
		}
	}
	r := audited(t, model.App(defs...), Options{})
	assert.Equal(t, report.Complete, r.Coverage)
	assert.LessOrEqual(t, r.Runs, 10*(6+2))
}

func TestFifteenSDKsGetEveryOrderOfAnyThree(t *testing.T) {
	suite.OnlyInCampaign(t)
	silent := hookOn("Base", "Silent", model.Replace)
	silent.Methods[1].Body = nil
	r := audited(t, hookedApp(14, silent), Options{})
	assert.Equal(t, report.Bounded, r.Coverage)
	assert.Contains(t, r.Verdict(), "every order of any three files")
	require.Equal(t, []string{"hook-skips-original -[Base(Silent) Silent_run] for -run"}, ids(r))
	assert.Len(t, r.Findings[0].Also, 14)
}

func TestAnInterruptedAuditHasWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := hookedApp(8, model.Class("Child", "Base"), hookOn("Child", "Leaking", model.Set))
	r, err := Program(ctx, p, Options{Progress: func(runs int) {
		if runs == 50 {
			cancel()
		}
	}})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, report.Interrupted, r.Coverage)
	assert.Less(t, r.Runs, 60)
	assert.Contains(t, allIDs(r), "hook-leaks -[Child(Leaking) Leaking_run] for -run")
}

// shapes are programs that are large in one way, by their size.
var shapes = []struct {
	name  string
	size  int
	build func(n int) model.Program
}{
	{"categories with +load on one class", 5000, func(n int) model.Program {
		defs := []model.Def{model.Class("Base", model.Root, model.Load.Does(), run.Does()), hookOn("Base", "SDK", model.Exchange)}
		for i := range n {
			defs = append(defs, model.Category("Base", fmt.Sprint("K", i), model.Load.Does(model.SendSelf{Sel: "class"})))
		}
		return model.App(defs...)
	}},
	{"categories that each hook a method of one class", 5000, func(n int) model.Program {
		defs := []model.Def{model.Class("Base", model.Root)}
		for i := range n {
			sel, hook := model.Minus(fmt.Sprint("m", i)), model.Minus(fmt.Sprint("hook_m", i))
			defs[0].Methods = append(defs[0].Methods, sel.Does())
			install := model.Load.Does(model.Swizzle{Idiom: model.Exchange, Class: "Base", Sel: sel, With: hook.Name})
			defs = append(defs, model.Category("Base", fmt.Sprint("K", i), install, hook.Does(model.SendSelf{Sel: hook.Name})))
		}
		return model.App(defs...)
	}},
	{"images", 5000, func(n int) model.Program {
		p := model.App(hookOn("Base", "SDK", model.Exchange))
		p.Images[0].Links = []string{"Kit"}
		p.Images = append(p.Images, model.Image{Name: "Kit", Kind: model.Library, Files: model.Files(model.Class("Base", model.Root, model.Load.Does(), run.Does()))})
		for i := range n {
			class := model.Class(fmt.Sprint("C", i), "Base", model.Load.Does(model.SendSelf{Sel: "class"}))
			p.Images = append(p.Images, model.Image{Name: fmt.Sprint("lib", i), Kind: model.Library, Links: []string{"Kit"}, Files: model.Files(class)})
			p.Images[0].Links = append(p.Images[0].Links, fmt.Sprint("lib", i))
		}
		return p
	}},
	{"levels of a hierarchy", 999, func(n int) model.Program {
		guarded := model.Initialize.Does(model.IfSelf{Class: "Base", Body: []model.Stmt{model.SendSelf{Sel: "class"}}})
		defs, super := []model.Def{model.Class("Base", model.Root, run.Does(), guarded), hookOn("Base", "SDK", model.Exchange)}, "Base"
		for i := range n - 1 {
			name := fmt.Sprint("C", i)
			defs, super = append(defs, model.Class(name, super, model.Load.Does(model.SendSelf{Sel: "class"}), run.Does(model.SendSuper{Sel: run.Name}))), name
		}
		return model.App(defs...)
	}},
}

// BenchmarkGrowth reports how many times as much a program costs as one of a tenth of its size.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range shapes {
		b.Run(fmt.Sprint(shape.size, " ", shape.name), func(b *testing.B) {
			small, large := shape.build(shape.size/10), shape.build(shape.size)
			var ofSmall, ofLarge time.Duration
			for b.Loop() {
				start := time.Now()
				for range 10 {
					assertClean(b, small, Options{})
				}
				middle := time.Now()
				assertClean(b, large, Options{})
				ofSmall, ofLarge = ofSmall+middle.Sub(start)/10, ofLarge+time.Since(middle)
			}
			b.ReportMetric(float64(ofLarge.Milliseconds())/float64(b.N), "ms/large")
			b.ReportMetric(float64(ofLarge)/float64(ofSmall), "large/tenth")
		})
	}
}

func BenchmarkApps(b *testing.B) {
	for _, c := range []struct {
		name    string
		program model.Program
		options Options
	}{
		{"50 screens that call super", fault(b, "screens-call-super.json"), Options{}},
		{"20,000 classes", bigApp(), Options{}},
		{"20,000 classes with rivals", bigApp(), Options{Rivals: true}},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := c.program
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(float64(audited(b, p, c.options).Runs), "runs")
			}
		})
	}
}

func BenchmarkManyFiles(b *testing.B) {
	silent := hookOn("Base", "Silent", model.Replace)
	silent.Methods[1].Body = nil
	for name, p := range map[string]model.Program{"no hook": hookedApp(0), "8 sound hooks": hookedApp(8), "1 of 8 faulty": hookedApp(7, silent)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r := audited(b, p, Options{})
				require.Equal(b, report.Complete, r.Coverage)
				b.ReportMetric(float64(r.Runs), "runs")
			}
		})
	}
}
