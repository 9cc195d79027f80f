package audit

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/report"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// The brute force runs the whole program in every order, under every linker. Its
// judge shares nothing with the audit's: it reads traces, and no log.

// bruteRun is one order under one linker, with the kinds of finding that its traces show.
type bruteRun struct {
	program model.Program
	linker  report.Linker
	trace   model.Trace
	shows   map[report.Kind]bool
}

func permutations[T any](items []T) (all [][]T) {
	if len(items) < 2 {
		return [][]T{items}
	}
	for i := range items {
		for _, rest := range permutations(slices.Delete(slices.Clone(items), i, i+1)) {
			all = append(all, append([]T{items[i]}, rest...))
		}
	}
	return all
}

func orderCount(p model.Program) float64 {
	n := 1.0
	for _, img := range p.Images {
		n *= math.Gamma(float64(len(img.Files)+1)) * math.Gamma(float64(len(img.Links)+1))
	}
	return n
}

// everyOrder begins with the order given.
func everyOrder(p model.Program) []model.Program {
	all := []model.Program{p}
	for i, img := range p.Images {
		var product []model.Program
		for _, q := range all {
			for _, files := range permutations(img.Files) {
				for _, links := range permutations(img.Links) {
					q.Images = slices.Clone(q.Images)
					q.Images[i].Files, q.Images[i].Links = files, links
					product = append(product, q)
				}
			}
		}
		all = product
	}
	return all
}

func bruteForce(t testing.TB, p model.Program, probes []model.Send) (runs []bruteRun) {
	for _, ordered := range everyOrder(p) {
		var programs []model.Program
		for stage, linker := range explore.LinkerNames {
			linked := ld64.Linked(ordered, stage)
			// Most linkers leave most programs as they are.
			var r bruteRun
			if same := slices.IndexFunc(programs, func(other model.Program) bool { return haveSameMethods(linked, other) }); same >= 0 {
				r = runs[len(runs)-len(programs)+same]
			} else {
				r = runAndProbe(t, ordered, linked, probes)
			}
			r.linker = linker
			programs, runs = append(programs, linked), append(runs, r)
		}
	}
	return runs
}

// haveSameMethods compares two links of one program, which differ in nothing but where the methods stand.
func haveSameMethods(a, b model.Program) bool {
	return slices.EqualFunc(slices.Collect(a.Defs()), slices.Collect(b.Defs()), func(x, y *model.Def) bool {
		return x.Class == y.Class && x.Category == y.Category && x.NonLazy == y.NonLazy &&
			slices.EqualFunc(x.Methods, y.Methods, func(m, n model.Method) bool { return x.Impl(m) == y.Impl(n) && reflect.DeepEqual(m.Origin, n.Origin) })
	})
}

func runAndProbe(t testing.TB, ordered, linked model.Program, probes []model.Send) bruteRun {
	launch := func(more ...model.Stmt) model.Trace {
		trace, err := objc4.RunValid(t.Context(), linked.WithMain(slices.Concat(linked.Main, more)...))
		require.NoError(t, err)
		return trace
	}
	r := bruteRun{program: ordered, trace: launch(), shows: map[report.Kind]bool{}}
	r.shows[report.Crash], r.shows[report.MessageBeforeLoad] = r.trace.Died(), hasEarlyMessage(r.trace)
	mark := model.Do{Expr: model.CallOf("NSLog", model.String("probe"))}
	for _, probe := range probes {
		trace := launch(model.Send{To: probe.To, Sel: model.Plus("class")}, mark, probe)
		if at := trace.Index(model.Is(model.Logged)); at >= 0 {
			r.judgeProbe(probe, trace[:at], trace[at+1:])
		}
	}
	return r
}

// hasEarlyMessage looks for a method that another class's +load runs for a class, before the class's own +load.
func hasEarlyMessage(trace model.Trace) bool {
	for i, e := range trace {
		byLoad := i > 0 && trace[i-1].Depth == 0 && trace[i-1].Cmd == model.Load.Name && e.Depth == 1
		if byLoad && e.Kind == model.Call && e.Cmd == run.Name && trace.Index(model.Runs(e.Class, "", model.Load)) > i {
			return true
		}
	}
	return false
}

// judgeProbe knows that in a tangled program each hook calls on, and stands beside the +load or +initialize that installs it on self.
func (r bruteRun) judgeProbe(probe model.Send, before, lines model.Trace) {
	if lines.Died() {
		r.shows[report.Crash] = true
		return
	}
	reached := slices.IndexFunc(lines, func(e model.Event) bool { return e.Impl.Sel == run })
	if reached < 0 {
		r.shows[report.HookSkipsOriginal] = r.shows[report.HookSkipsOriginal] || len(lines) > 0
		return
	}
	original := lines[reached].Impl.Class
	for d := range r.program.Defs() {
		// An override was passed over, so no hook above it was due.
		if d.Implements(run) && d.Class != original && r.inherits(probe.To, d.Class) && r.inherits(d.Class, original) && r.isLinked(d) {
			r.shows[report.HookSkipsOriginal] = true
			return
		}
	}
	for d := range r.program.Defs() {
		if len(d.Methods) < 2 || !strings.HasPrefix(d.Methods[0].Sel.Name, "hook") {
			continue
		}
		times := lines.Count(model.Runs(d.Class, d.Category, d.Methods[0].Sel))
		installed := d.Methods[1].Sel == model.Load && before.Index(model.Runs(d.Class, d.Category, model.Load)) >= 0
		r.shows[report.HookRunsTwice] = r.shows[report.HookRunsTwice] || times > 1
		r.shows[report.HookNeverRuns] = r.shows[report.HookNeverRuns] || times == 0 && installed && r.inherits(probe.To, d.Class) && r.inherits(d.Class, original)
	}
}

// isLinked is false in an image that the executable does not link itself, which may never be loaded.
func (r bruteRun) isLinked(d *model.Def) bool {
	return slices.ContainsFunc(r.program.Images, func(img model.Image) bool {
		return (img.Kind == model.Executable || slices.Contains(r.program.Images[0].Links, img.Name)) && slices.Contains(slices.Collect(img.Defs()), d)
	})
}

func (r bruteRun) inherits(class, ancestor string) bool {
	for d := range r.program.Defs() {
		if d.IsClass() && d.Class == class && class != ancestor {
			return r.inherits(d.Superclass(), ancestor)
		}
	}
	return class == ancestor
}

// leaves counts the calls of methods that have no body.
func (r bruteRun) leaves() string {
	counts := map[string]int{}
	for d := range r.program.Defs() {
		for _, m := range d.Methods {
			for _, line := range r.trace.Find(model.Runs(d.Class, d.Category, m.Sel)) {
				if m.Body == nil && m.Sel != model.Load {
					counts[r.trace[line].Impl.String()+r.trace[line].Class]++
				}
			}
		}
	}
	return fmt.Sprint(counts)
}

func (r bruteRun) meets(f Finding) bool {
	for _, c := range f.Constraints {
		img := r.program.Images[slices.IndexFunc(r.program.Images, func(img model.Image) bool { return img.Name == c.Image })]
		items := img.Links
		if c.Order == report.CompileOrder {
			items = nil
			for _, file := range img.Files {
				items = append(items, file.Name)
			}
		}
		if slices.Index(items, c.Before) > slices.Index(items, c.After) {
			return false
		}
	}
	return f.Linker == report.AnyLinker || f.Linker == r.linker
}

// caseOf is printed only if a test fails.
type caseOf struct {
	program model.Program
	report  Report
}

func (c caseOf) String() string { return c.program.Source() + c.report.String() }

// compareWithBruteForce counts what it got to compare.
func compareWithBruteForce(t testing.TB, p model.Program, probes []model.Send, seen map[string]int) {
	runs, r := bruteForce(t, p, probes), audited(t, p, Options{})
	about := caseOf{p, r}
	require.True(t, triedEveryOrder(r), about)
	seen["programs"]++
	shown, outcomes := map[report.Kind]bool{}, map[string]bool{}
	for _, run := range runs {
		outcomes[run.leaves()] = true
		for kind, shows := range run.shows {
			shown[kind] = shown[kind] || shows
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(shown)) {
		// A crash cuts off what else would show, and a silent hook is only a warning.
		if shown[kind] && (kind == report.Crash || !shown[report.Crash]) {
			seen[string(kind)]++
			require.True(t, slices.ContainsFunc(slices.Concat(r.Findings, r.Warnings), func(f Finding) bool { return hasKind(f, kind) || probes != nil && blamesRepeatedInitialize(f) }), "missed: %s\n%s", kind, about)
		}
	}
	if len(outcomes) > 1 {
		seen["differences"]++
		require.NotEmpty(t, r.Findings, "missed a difference\n%s", about)
	}
	for _, f := range r.Findings {
		confirm(t, f, runs, seen, about)
	}
	if len(r.Findings) == 0 {
		seen["clean"]++
	}
}

// blamesRepeatedInitialize is for a +initialize that swizzles again for a subclass. What that
// does depends on which subclasses an app uses, and the audit does not try every set of them.
func blamesRepeatedInitialize(f Finding) bool {
	isInitialize := func(text string) bool { return strings.Contains(text, " initialize]") }
	runs := map[string]int{}
	if f.Witness != nil && slices.ContainsFunc(f.Definitions, func(d report.Definition) bool { return isInitialize(d.Name) }) {
		for _, line := range f.Witness.Trace {
			if method, _, _ := strings.Cut(strings.TrimSpace(line), "] "); isInitialize(line) {
				runs[method]++
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(runs)), func(times int) bool { return times > 1 })
}

// confirm holds a finding to the brute force: its witness runs as shown, and its conditions are enough.
func confirm(t testing.TB, f Finding, runs []bruteRun, seen map[string]int, about caseOf) {
	if f.Witness == nil || f.Witness.Program == nil {
		return
	}
	require.Equal(t, f.Witness.Trace, rerun(t, f.Witness).Lines(), about)
	isInLaunch := !slices.Contains(f.Witness.Trace, "main")
	if f.Kind == report.OrderDependent {
		require.True(t, slices.ContainsFunc(runs, func(r bruteRun) bool { return r.trace.FirstDifference(runs[0].trace) >= 0 }), about)
	}
	if f.Kind == report.Crash && isInLaunch && f.Assumes == nil {
		seen["conditions"] += len(f.Constraints)
		for _, r := range runs {
			if r.meets(f) && !r.shows[report.Crash] {
				t.Fatalf("%s does not show with %s\n%s\n%s", f.ID, r.linker, r.program.Source(), about)
			}
		}
	}
}

// withDistinctFileNames lets a constraint be looked up by name.
func withDistinctFileNames(p model.Program) model.Program {
	p = p.Clone()
	for _, img := range p.Images {
		for f := range img.Files {
			img.Files[f].Name = string(rune('a'+f)) + "_" + img.Files[f].Name
		}
	}
	return p
}

func TestAuditAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	small := gen.Options{Classes: 3, Categories: 2, Hooks: 2, Statements: 2, Messages: 3, Images: 3, Without: gen.Threads}
	calm, free := small, small
	calm.Without |= gen.UnknownSelectors
	free.With, free.Images, free.Without = gen.FreeForm, 1, calm.Without
	everyClass := []model.Send{{To: "A", Sel: run}, {To: "B", Sel: run}, {To: "C", Sel: run}}
	seen, mostOrders := map[string]int{}, suite.Size(24.0, 120)
	for _, c := range []struct {
		name     string
		programs *rapid.Generator[model.Program]
		probes   []model.Send
		seeds    int
	}{
		{"any", gen.Programs(small), nil, 60}, {"calm", gen.Programs(calm), nil, 60}, {"free-form", gen.Programs(free), nil, 60}, {"tangled", tangledPrograms(), everyClass, 250},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := seen["programs"]
			for seed := range suite.Size(c.seeds, 12*c.seeds) {
				if p := c.programs.Example(seed); orderCount(p) > 1 && orderCount(p) <= mostOrders {
					compareWithBruteForce(t, withDistinctFileNames(p), c.probes, seen)
				}
			}
			require.Greater(t, seen["programs"], before)
		})
	}
	t.Log(seen)
	for _, what := range []string{"clean", "crash", "hook-never-runs", "differences"} {
		require.Positive(t, seen[what], what)
	}
}

// diesUnderSomeSchedule tries every schedule, and merges no states. It gives up on a program that has too many.
func diesUnderSomeSchedule(t testing.TB, p model.Program) (dies, finished bool) {
	pending := [][]int{nil}
	for runs := 0; len(pending) > 0 && runs < suite.Size(400, 4000); runs++ {
		given, asked := pending[len(pending)-1], 0
		pending = pending[:len(pending)-1]
		process, err := objc4.Launch(t.Context(), p, objc4.Options{Valid: true, BranchesOnly: true, Schedule: func(_ bool, ready []string, _ int) int {
			asked++
			if asked <= len(given) {
				return given[asked-1]
			}
			pending = append(pending, append(append(slices.Clone(given), make([]int, asked-1-len(given))...), 1))
			return 0
		}})
		require.NoError(t, err)
		if process.Log().Trace.Died() {
			return true, true
		}
	}
	return false, len(pending) == 0
}

func TestMergingStatesLosesNoDeadlock(t *testing.T) {
	t.Parallel()
	scheduled, safe := 0, 0
	for seed := range suite.Size(50, 600) {
		p := lockingPrograms().Example(seed)
		r := audited(t, p, Options{})
		require.True(t, triedEveryOrder(r), p.Source())
		crash := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Kind == report.Crash })
		if crash >= 0 && r.Findings[crash].Scheduled {
			scheduled++
			require.True(t, rerun(t, r.Findings[crash].Witness).Died(), p.Source())
		}
		if dies, finished := diesUnderSomeSchedule(t, p); finished {
			require.Equal(t, dies, crash >= 0, "%s%s", p.Source(), r)
			safe++
		}
	}
	require.Positive(t, scheduled)
	require.Positive(t, safe)
}
