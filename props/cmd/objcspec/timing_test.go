package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/audit"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/props/loadlog"
	"github.com/objcspec/objcspec/spec"
)

// randomApp has random hierarchies in a random compile order. Every class calls
// super and is used by main, some have +load or +initialize, and one in fifty
// is hooked from a category, by each idiom in turn.
func randomApp(classes int) model.Program {
	random := rand.New(rand.NewPCG(1, uint64(classes)))
	var defs []model.Def
	var main []model.Stmt
	for i := range classes {
		class := model.Class(fmt.Sprint("Class", i), "", model.Minus("appear").Does(), model.Minus(fmt.Sprint("work", i)).Does())
		if i > 0 && random.IntN(4) > 0 {
			class.Super = fmt.Sprint("Class", random.IntN(i))
			class.Methods[0].Body = []model.Stmt{model.SendSuper{Sel: "appear"}}
		}
		if random.IntN(20) == 0 {
			class.Methods = append(class.Methods, model.Load.Does(), model.Initialize.Does(model.IfSelf{Class: class.Class}))
		}
		defs, main = append(defs, class), append(main, model.Send{To: class.Class, Sel: model.Minus("appear")})
		if i%50 == 5 {
			idiom, hook := model.Idioms()[i/50%6], fmt.Sprint("sdk", i, "_appear")
			swizzle := model.Swizzle{Idiom: idiom, Class: class.Class, Sel: model.Minus("appear"), With: hook}
			defs = append(defs, model.Category(class.Class, "SDK", model.Load.Does(model.Once{Body: []model.Stmt{swizzle}}), model.Minus(hook).Does(idiom.CallOn(hook))))
		}
	}
	random.Shuffle(len(defs), func(i, j int) { defs[i], defs[j] = defs[j], defs[i] })
	return model.App(defs...).WithMain(main...)
}

// timedApp is one app in each form that objcspec reads.
type timedApp struct {
	model.Recording
	json, source, object, dir string
}

func newTimedApp(b *testing.B, classes int) timedApp {
	app := timedApp{Recording: model.Recording{Program: randomApp(classes)}, dir: b.TempDir()}
	app.Trace = must(objc4.Run(b.Context(), app.Program))
	app.json, app.source = recordingFile(b, app.Recording), tempFile(b, "app.txtar", app.Program.Source())

	// One file of source compiles far sooner than thousands.
	whole := app.Program.Clone()
	var defs []model.Def
	for def := range whole.Defs() {
		defs = append(defs, *def)
	}
	whole.Images[0].Files = []model.File{{Name: "app.m", Defs: defs}}
	printed, text := whole.AsSource(), ""
	for _, header := range printed.Headers {
		require.NoError(b, os.WriteFile(filepath.Join(app.dir, header.Name), []byte("#pragma once\n"+header.Source), 0o666))
	}
	for file := range printed.Files() {
		text += file.Source
	}
	app.object = filepath.Join(app.dir, "app.o")
	clang := exec.Command(suite.Tool(b, "clang-19", "clang-19"), "-target", "arm64-apple-ios15", "-w", "-c", "-x", "objective-c", "-", "-o", app.object,
		"-I", app.dir, "-I", suite.Path(b, "model/recordings/testdata/include"))
	clang.Stdin = strings.NewReader(text)
	out, err := clang.CombinedOutput()
	require.NoError(b, err, "%s", out)
	return app
}

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// timedFeature is one row of the table.
type timedFeature struct {
	name string
	use  func(b *testing.B, app timedApp)
}

// command runs a command line in this process. JSON, SOURCE, OBJECT and DIR stand for the app's files.
func command(line string) timedFeature {
	return timedFeature{line, func(b *testing.B, app timedApp) {
		files := map[string]string{"JSON": app.json, "SOURCE": app.source, "OBJECT": app.object}
		args := strings.Fields(line)
		for i, arg := range args {
			if arg == "DIR" {
				args[i] = must(os.MkdirTemp(app.dir, ""))
			} else if files[arg] != "" {
				args[i] = files[arg]
			}
		}
		got := invoke(b, args...)
		require.NotEqual(b, exitBadInput, got.status, got.err)
	}}
}

var timedFeatures = []timedFeature{
	command("run JSON"), command("run SOURCE"), command("run OBJECT"), command("run -why JSON"), command("run -format html JSON"),
	command("verify JSON"), command("hooks SOURCE"), command("hooks OBJECT"), command("hooks -format html JSON"),
	command("audit JSON"), command("audit SOURCE"), command("audit OBJECT"), command("audit -format sarif SOURCE"), command("audit -rivals JSON"),
	command("describe OBJECT"), command("describe -format objc OBJECT"), command("emit JSON DIR"),
	{"model.ReadFile", func(_ *testing.B, a timedApp) { must(model.ReadFile(a.json)) }},
	{"Recording.Write", func(b *testing.B, a timedApp) { require.NoError(b, a.Write(new(bytes.Buffer))) }},
	{"Program.Source", func(_ *testing.B, a timedApp) { a.Program.Source() }},
	{"source.ReadFile", func(_ *testing.B, a timedApp) { must(source.ReadFile(a.source)) }},
	{"macho.Read", func(_ *testing.B, a timedApp) { must(macho.Read(a.object, macho.Options{})) }},
	{"ld64.Link", func(_ *testing.B, a timedApp) { must(ld64.Link(a.Program)) }},
	{"objc4.Run", func(b *testing.B, a timedApp) { must(objc4.Run(b.Context(), a.Program)) }},
	{"objc4.Launch", func(b *testing.B, a timedApp) { must(objc4.Launch(b.Context(), a.Program, objc4.Options{})) }},
	{"spec.Verify", func(_ *testing.B, a timedApp) { must(spec.Verify(a.Program, a.Trace)) }},
	{"props.Verify", func(b *testing.B, a timedApp) { must(props.Verify(b.Context(), a.Program, a.Trace)) }},
	{"gen.CompileOrders", func(_ *testing.B, a timedApp) { gen.CompileOrders(a.Program).Example(1) }},
	{"loadlog.Predict", func(b *testing.B, a timedApp) { must(loadlog.Predict(b.Context(), a.Program)) }},
	{"audit.Hooks", func(b *testing.B, a timedApp) { must(audit.Hooks(b.Context(), a.Program, audit.Options{})) }},
	{"audit.Program", func(b *testing.B, a timedApp) { must(audit.Program(b.Context(), a.Program, audit.Options{})) }},
}

// BenchmarkEveryFeature times each command and each entry point for Go on
// three sizes of app. What counts is how the time grows between the last two.
func BenchmarkEveryFeature(b *testing.B) {
	apps := []timedApp{newTimedApp(b, 10), newTimedApp(b, 1000), newTimedApp(b, 10_000)}
	rows := [][]string{{"milliseconds", "10 classes", "1,000", "10,000", "growth"}}
	for _, feature := range timedFeatures {
		b.Run(feature.name, func(b *testing.B) {
			took := make([][]time.Duration, len(apps))
			for b.Loop() {
				for i, app := range apps {
					// The small ones are noisy, so they get more turns.
					for range 2*(len(apps)-i) - 1 {
						start := time.Now()
						feature.use(b, app)
						took[i] = append(took[i], time.Since(start))
					}
				}
			}
			row, medians := []string{"`" + feature.name + "`"}, []float64{}
			for _, times := range took {
				slices.Sort(times)
				medians = append(medians, times[len(times)/2].Seconds()*1000)
				row = append(row, milliseconds(medians[len(medians)-1]))
			}
			b.ReportMetric(medians[2], "large-ms")
			b.ReportMetric(medians[2]/medians[1], "growth")
			rows = append(rows, append(row, fmt.Sprintf("%.0f", medians[2]/medians[1])))
		})
	}
	if suite.Updating() {
		suite.Section(b, "docs/figures.md", "features", manual.Table(rows...))
	}
}

func milliseconds(ms float64) string {
	if ms < 10 {
		return fmt.Sprintf("%.2f", ms)
	}
	return fmt.Sprintf("%.0f", ms)
}
