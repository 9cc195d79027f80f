package audit

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/audit/report"
)

var (
	run     = model.Minus("run")
	base    = model.Class("Base", model.Root, run.Does())
	child   = model.Class("Child", "Base")
	runBase = model.Send{To: "Base", Sel: run}
)

// hookOn is a category whose +load hooks -run, and whose hook calls on.
func hookOn(class, name string, idiom model.Idiom) model.Def {
	hook := name + "_run"
	return model.Category(class, name,
		model.Load.Does(model.Once{Body: []model.Stmt{model.Swizzle{Idiom: idiom, Class: class, Sel: run, With: hook}}}),
		model.Minus(hook).Does(idiom.CallOn(hook)))
}

func withThread(p model.Program, body ...model.Stmt) model.Program {
	p.Threads = []model.Thread{{Name: "worker", Body: body}}
	p.Main = slices.Insert(slices.Clone(p.Main), 0, model.Stmt(model.Start{Thread: "worker"}))
	return p
}

func example(name string) model.Program { return recordings.Named(name).Program.Clone() }

func fault(t testing.TB, name string) model.Program {
	read, err := source.ReadFile("testdata/faults/" + name)
	require.NoError(t, err)
	return read[0].Program
}

// parsed reads one file of Objective-C, or an archive of several.
func parsed(t testing.TB, text string) model.Program {
	name := "SDK.m"
	if strings.Contains(text, "\n-- ") {
		name = "app.txtar"
	}
	read, err := source.Read(name, strings.NewReader(text))
	require.NoError(t, err)
	return read[0].Program
}

func audited(t testing.TB, p model.Program, o Options) Report {
	r, err := Program(t.Context(), p, o)
	require.NoError(t, err)
	return r
}

func assertClean(t testing.TB, p model.Program, o Options) {
	t.Helper()
	r := audited(t, p, o)
	assert.Empty(t, ids(r), "%s\n%s", p.Name, r)
	assert.Empty(t, r.Unchecked, p.Name)
	assert.True(t, triedEveryOrder(r), "%s\n%s", p.Name, r)
}

func triedEveryOrder(r Report) bool { return r.Coverage.Worse(report.Partial) == report.Partial }

func ids(r Report) []string {
	list := []string{}
	for _, f := range r.Findings {
		list = append(list, f.ID)
	}
	return list
}

// allIDs has those of the consequences too.
func allIDs(r Report) (list []string) {
	for _, f := range r.Findings {
		list = append(list, idsIn(f)...)
	}
	return list
}

func idsIn(f Finding) []string {
	list := []string{f.ID}
	for _, c := range f.Also {
		list = append(list, c.ID)
	}
	return list
}

func hasKind(f Finding, kind report.Kind) bool {
	return slices.ContainsFunc(idsIn(f), func(id string) bool { return strings.HasPrefix(id, kind.ID("")) })
}

func kinds(findings []Finding) (list []report.Kind) {
	for _, f := range findings {
		list = append(list, f.Kind)
	}
	return list
}

// findingByID is the finding that has an ID, or a consequence with it.
func findingByID(t testing.TB, r Report, id string) Finding {
	t.Helper()
	require.Contains(t, allIDs(r), id)
	return r.Findings[slices.IndexFunc(r.Findings, func(f Finding) bool { return slices.Contains(idsIn(f), id) })]
}

func rerun(t testing.TB, w *report.Witness) model.Trace {
	linker, err := model.ParseLinker(string(w.Linker))
	require.NoError(t, err)
	p, err := ld64.StageOf(linker).Link(*w.Program)
	require.NoError(t, err)
	trace, err := objc4.Run(t.Context(), p)
	require.NoError(t, err)
	return trace
}

func sourceCase(name string) model.Program {
	all := recordings.Unparsed()
	return recordings.Parsed(all[slices.IndexFunc(all, func(r model.Recording) bool { return r.Program.Name == name })]).Program
}
