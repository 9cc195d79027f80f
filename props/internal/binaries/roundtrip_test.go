package binaries

import (
	"flag"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/suite"
)

var readBack = flag.Int("readback", 28, "how many programs of each kind a campaign compiles and reads back")

// compilerFlags are the ways to build. Each program takes the next in turn.
var compilerFlags = []string{"-O0", "-Os -fobjc-arc", "-O2", "-O0 -fobjc-arc", "-Os", "-O2 -fobjc-arc", "-Oz -fobjc-arc"}

func TestGeneratedProgramsReadBack(t *testing.T) {
	suite.OnlyInCampaign(t)
	// A binary shows neither the threads that a program starts nor what it lists.
	programs := gen.Programs(gen.Options{With: feature.FreeForm, Without: feature.Threads | feature.Lists | feature.CyclicLinks | feature.WeakLinks})
	tally := tally{}
	var traces []model.Trace
	for seed := 0; tally.total() < *readBack; seed++ {
		p := programs.Example(seed)
		trace, err := objc4.Run(t.Context(), p)
		if err == nil && runsToItsEnd(trace) {
			flags := compilerFlags[tally.total()%len(compilerFlags)]
			tally.add(flags, readsBack(t, fmt.Sprint("seed ", seed), p.AsSource(), flags, methodsEntered(p, trace)))
			traces = append(traces, trace)
		}
	}
	requireCalls(t, traces)
	tally.check(t)
	assert.Zero(t, tally.count(refused), "what is printed compiles")
}

func TestRecordedSourcesReadBack(t *testing.T) {
	suite.OnlyInCampaign(t)
	all := slices.DeleteFunc(recordedSources(t), func(r model.Recording) bool { return !runsToItsEnd(r.Trace) })
	tally, count := tally{}, min(*readBack, len(all))
	var traces []model.Trace
	for i := range count {
		r, flags := all[i*len(all)/count], compilerFlags[len(compilerFlags)-1-i%len(compilerFlags)]
		parsed, err := new(source.Reader).Parse(r.Program)
		require.NoError(t, err)
		tally.add(flags, readsBack(t, r.Program.Name, r.Program, flags, methodsEntered(parsed, r.Trace)))
		traces = append(traces, r.Trace)
	}
	requireCalls(t, traces)
	tally.check(t)
}

// recordedSources are not parsed, so that clang compiles the very text that was recorded.
func recordedSources(t *testing.T) []model.Recording {
	names, err := fs.Glob(recordings.Files(), "source/*.jsonl*")
	require.NoError(t, err)
	var all []model.Recording
	for _, name := range names {
		some, err := model.ReadFile(suite.Path(t, "model/recordings/testdata/"+name))
		require.NoError(t, err)
		all = append(all, some...)
	}
	return all
}

func runsToItsEnd(trace model.Trace) bool {
	return !slices.ContainsFunc(trace, func(e model.Event) bool { return e.Kind.Fatal() })
}

// requireCalls keeps a test from comparing only empty traces.
func requireCalls(t *testing.T, traces []model.Trace) {
	require.True(t, slices.ContainsFunc(slices.Concat(traces...), func(e model.Event) bool { return e.Kind == model.Call && e.Depth > 0 }))
}

// methodsEntered returns what a trace of p's source shows, and a function that
// gives the same for its binary. There an accessor is a method like any other, a
// block belongs to the function that its maker was inlined into, and two statics of one name differ.
func methodsEntered(p model.Program, trace model.Trace) expectation {
	accessors := map[model.Impl]bool{}
	for d := range p.Defs() {
		for _, property := range d.Properties {
			for _, sel := range []model.Selector{model.Minus(property.Getter), model.Minus(property.Setter)} {
				accessors[model.Impl{Class: d.Class, Sel: sel}] = !d.Implements(sel)
			}
		}
	}
	lines := func(trace model.Trace) []string {
		var lines []string
		for _, e := range trace {
			if e.Impl.Block > 0 {
				e.Impl = model.Impl{Function: "block"}
			} else if !e.Impl.IsMethod() {
				e.Impl.Function = withoutAddress.ReplaceAllString(e.Impl.Function, "")
			}
			if e.Kind == model.Call && !accessors[e.Impl] || e.Kind == model.Logged || e.Kind.Fatal() {
				lines = append(lines, e.Line())
			}
		}
		return lines
	}
	return expectation{lines(trace), lines}
}

var withoutAddress = regexp.MustCompile(`_[0-9a-f]{3,}_*$`)

type expectation struct {
	lines   []string
	linesOf func(model.Trace) []string
}

type outcome uint8

const (
	same    outcome = iota
	opaque          // the trace differs, and the run says that it met opaque code
	wrong           // the trace differs without a word
	refused         // by clang, as ARC refuses some casts
)

// readsBack builds a program that has source, and launches what is read from its binaries.
func readsBack(t *testing.T, name string, p model.Program, flags string, want expectation) outcome {
	w := newWorkshop(t, iPhone)
	app, compiled := w.buildAndRead(p, flags)
	if !compiled {
		return refused
	}
	app.Program.MaxDepth = p.MaxDepth
	process, err := objc4.Launch(t.Context(), app.Program, objc4.Options{})
	require.NotNil(t, process, "%s %s: %v", name, flags, err)
	log := process.Log()
	got := want.linesOf(log.Trace)
	switch {
	case err == nil && slices.Equal(want.lines, got):
		return same
	case slices.ContainsFunc(log.Steps, func(s model.Step) bool { return s.Kind == model.StepOpaque }):
		t.Logf("%s %s meets opaque code", name, flags)
		return opaque
	}
	assert.Equal(t, want.lines, got, "%s %s: %v\n%s\nwas read as\n%s", name, flags, err, p.Source(), app.Program.Source())
	return wrong
}

// tally has the outcomes for each way to build.
type tally map[string][]outcome

func (ty tally) add(flags string, o outcome) { ty[flags] = append(ty[flags], o) }

func (ty tally) count(wanted outcome) (count int) {
	for _, outcomes := range ty {
		for _, o := range outcomes {
			if o == wanted {
				count++
			}
		}
	}
	return count
}

func (ty tally) total() int {
	return ty.count(same) + ty.count(opaque) + ty.count(wrong) + ty.count(refused)
}

func (ty tally) check(t *testing.T) {
	for _, flags := range compilerFlags {
		one := tally{flags: ty[flags]}
		t.Logf("%-15s %d same, %d opaque, %d wrong, %d refused by clang", flags, one.count(same), one.count(opaque), one.count(wrong), one.count(refused))
	}
	built := ty.total() - ty.count(refused)
	require.Positive(t, built)
	assert.GreaterOrEqual(t, 100*ty.count(same), 95*built)
}
