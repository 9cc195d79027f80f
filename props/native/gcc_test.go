package native

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// ending is how a run ended, less the signal: a wild pointer gives one or another.
func ending(t testing.TB, o props.Outcome) string {
	if o.Err == nil {
		return "finished"
	}
	failure, ok := errors.AsType[*Failure](o.Err)
	require.True(t, ok && (failure.Kind == Crashed || failure.Kind == Hung), o.Err)
	return failure.Kind.String()
}

func TestAProgramInABatchBehavesAsItDoesAlone(t *testing.T) {
	t.Parallel()
	suite.OnlyInCampaign(t)
	compareBatchWithAlone(t, gcc(t))
}

// furtherPrograms gives n of those that some laws run, or any laws if none is named.
func furtherPrograms(t *testing.T, options gen.Options, n int, laws ...string) (programs []model.Program) {
	noting := props.RuntimeFunc(func(ctx context.Context, p model.Program) (model.Trace, error) {
		if strings.Contains(p.Source(), "objcspec_probe") {
			programs = append(programs, p)
		}
		return props.Reference().Run(ctx, p)
	})
	_, err := props.Search{Runtime: noting, Options: options, Only: laws, Cases: 100, Seed: 1}.Differences(t.Context(), nil, nil)
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(programs), n)
	return programs[:n]
}

func compareBatchWithAlone(t *testing.T, toolchain Batched) {
	without := toolchain.Unsupported().WithDependents()
	options := gen.Options{With: gen.Optional &^ without, Without: without}
	programs, wild := slices.Concat(generated(size(0, 10, 50), without),
		furtherPrograms(t, options, size(0, 3, 40)), furtherPrograms(t, options, 2, "conformance-follows-protocols")), 0
	for i, together := range toolchain.RunBatch(t.Context(), programs) {
		alone := props.RunAll(t.Context(), toolchain.Toolchain, programs[i:i+1])[0]
		if errors.Is(together.Err, errors.ErrUnsupported) {
			assert.ErrorIs(t, alone.Err, errors.ErrUnsupported)
			continue
		}
		if partAtAWildPointer(programs[i], alone.Trace, together.Trace) {
			wild++
			continue
		}
		assert.Equal(t, alone.Trace.Lines(), together.Trace.Lines(), "%#v", programs[i])
		assert.Equal(t, ending(t, alone), ending(t, together), "%#v", programs[i])
	}
	t.Logf("%d of %d programs follow a wild pointer, and only one of their two builds dies of it", wild, len(programs))
	assert.LessOrEqual(t, wild, 1+len(programs)/50)
}

// partAtAWildPointer reports whether two traces part where one crashes in a +load
// that uses its superclass. GCC then takes a string for a class (gcc-super-in-load),
// and what lies behind that string differs between any two builds.
func partAtAWildPointer(p model.Program, a, b model.Trace) bool {
	at := a.FirstDifference(b)
	if at < 0 || !a[:min(at+1, len(a))].EndsIn(model.Crash) && !b[:min(at+1, len(b))].EndsIn(model.Crash) {
		return false
	}
	d := departure{program: p, before: a[:at]}
	body := slices.Collect(model.Statements(d.body(d.opened())))
	return isCall(d.opened(), model.Load) && (has[model.Swizzle](body) || has[model.SendSuper](body))
}

// inSafeOrder compiles classes from the top down, then categories, then
// constructors, each in a file of its own. Generated superclasses have the earlier names.
func inSafeOrder(p model.Program) model.Program {
	var classes, categories, constructors []model.Def
	for d := range p.Defs() {
		switch {
		case d.IsClass():
			classes = append(classes, *d)
		case d.IsCategory():
			categories = append(categories, *d)
		default:
			constructors = append(constructors, *d)
		}
	}
	slices.SortFunc(classes, func(a, b model.Def) int { return strings.Compare(a.Class, b.Class) })
	p.Images = model.App(slices.Concat(classes, categories, constructors)...).Images
	return p
}

// The harness is not to blame for a finding: without what the findings name, nothing differs.
func TestGCCAgreesWithObjc4WhereNoFindingApplies(t *testing.T) {
	const findings = gen.CodeBeforeMain | gen.Swizzles | gen.UnknownSelectors | gen.RootCategories | gen.Libraries
	toolchain := gcc(t)
	programs := generated(size(10, 100, 500), toolchain.Unsupported()|findings)
	for i, p := range programs {
		programs[i] = inSafeOrder(p)
	}
	for i, o := range toolchain.RunBatch(t.Context(), programs) {
		require.NoError(t, o.Err, programs[i].Source())
		require.Equal(t, traceOn(t, props.Reference(), programs[i]).String(), o.Trace.String(), programs[i].Source())
	}
}

// These are the statements and endings that the test above leaves out.
func TestEveryStatementDoesOnGCCWhatItDoesOnObjc4(t *testing.T) {
	run, hook := model.Minus("run"), model.Minus("hook")
	send := func(class string, sel model.Selector) model.Stmt { return model.Send{To: class, Sel: sel} }
	oneClass := func(body ...model.Stmt) model.Program {
		return model.App(model.Class("A", "", run.Does(body...))).WithMain(send("A", run))
	}
	runaway := oneClass(model.SendSelf{Sel: "run"})
	runaway.MaxDepth = model.MaxCallDepth / 10
	late := oneClass()
	late.Main = append(late.Main, send("B", run), model.Dlopen{Image: "plugin"}, model.Dlopen{Image: "plugin"}, send("B", run), send("A", run))
	late.Images[0].Name, late.Images[0].Kind = "lib", model.Library
	late.Images = append(late.Images, model.Image{Links: []string{"lib", "lib"}},
		model.Image{Name: "plugin", Kind: model.Plugin, Links: []string{"lib"}, Files: model.Files(
			model.Class("B", "A", model.Load.Does()), model.Category("A", "One", run.Does()), model.Constructor("setup"))})
	programs := []model.Program{
		runaway, late,
		oneClass(model.Once{Body: []model.Stmt{model.SendSelf{Sel: "run"}}}),
		oneClass(model.SendSelf{Sel: "stop"}),
		oneClass(send("A", model.Plus("run"))),
		oneClass(send("Object", run), model.List{Class: "Object", Sel: run}, model.Original{}, send("A", model.Minus("isEqual:"))),
	}
	for _, idiom := range model.Idioms() {
		for _, sel := range []model.Selector{run, model.Minus("absent")} {
			swizzle := model.Swizzle{Idiom: idiom, Class: model.Self, Sel: sel, With: hook.Name}
			class := model.Class("A", "", run.Does(), hook.Does(idiom.CallOn(hook.Name)), model.Minus("install").Does(swizzle))
			programs = append(programs, model.App(class).WithMain(
				send("A", model.Minus("install")), model.List{Class: "A", Sel: sel}, model.List{Class: "A", Sel: hook}, send("A", sel)))
		}
	}
	for i, o := range gcc(t).RunBatch(t.Context(), programs) {
		assert.NoError(t, o.Err, programs[i].Source())
		trace, changes, err := objc4.RunWithChanges(t.Context(), programs[i])
		require.NoError(t, err)
		assert.Equal(t, trace.String(), o.Trace.String(), programs[i].Source())
		assert.Equal(t, changes, o.Changes, programs[i].Source())
	}
}

// These recordings meet none of the findings, so they show that the stand-ins for the system do as the model does.
func TestSourceDoesOnGCCWhatItDidOnObjc4(t *testing.T) {
	suite.OnlyInCampaign(t)
	var programs []model.Program
	var want []model.Trace
	for name := range strings.FieldsSeq(`tutorial-guarded-initialize tutorial-swizzle-chain api-class-pair-names api-messages-to-nil api-method-set-to-forward
		api-new-sends api-nil-arguments api-forward-class-messages api-invocation forwarding-hook-under-exchange.fixed original-reads-cmd.broken`) {
		r := recordings.Named(name)
		programs, want = append(programs, r.Program), append(want, r.Trace)
	}
	system, err := source.Read("system.m", strings.NewReader(`
		@interface Screen : UIViewController @end
		@implementation Screen
		+ (void)load { [self class]; [super load]; [NSObject load]; }
		- (void)viewDidLoad { [super viewDidLoad]; [self setTitle:UIKitsOwn(kTitle, @[@1])]; NSLog(@"%@ %s", self, "loaded"); }
		@end
		int main(void) { [[Screen new] viewDidLoad]; return 1; }`))
	require.NoError(t, err)
	programs, want = append(programs, system[0].Program), append(want, traceOn(t, props.Reference(), system[0].Program))
	for i, o := range gcc(t).RunBatch(t.Context(), programs) {
		assert.NoError(t, o.Err, programs[i].Name)
		assert.Equal(t, want[i].String(), o.Trace.String(), programs[i].Name)
	}
}

// tally counts how programs end on GCC. It leaves out those that GCC cannot compile.
func tally(t *testing.T, programs []model.Program) map[string]int {
	counts := map[string]int{}
	for i, o := range gcc(t).RunBatch(t.Context(), programs) {
		if errors.Is(o.Err, errors.ErrUnsupported) {
			continue
		}
		counts[ending(t, o)]++
		if o.Err != nil && o.Trace.Index(model.Is(model.MainCall)) < 0 {
			counts["crashed or hung before main"]++
		}
		if o.Err == nil && o.Trace.FirstDifference(traceOn(t, props.Reference(), programs[i])) < 0 {
			counts["finished as on objc4"]++
		}
	}
	t.Log(len(programs), counts)
	return counts
}

func TestGCCRunsWhatItCanCompileOfTheSourceRecordings(t *testing.T) {
	onlyInHunt(t)
	var programs []model.Program
	for _, r := range recordings.Source() {
		programs = append(programs, r.Program)
	}
	assert.GreaterOrEqual(t, tally(t, programs)["finished as on objc4"], 50)
}

func TestGCCRunsManyGeneratedProgramsToTheirEnd(t *testing.T) {
	suite.OnlyInCampaign(t)
	count := size(0, 100, 1000)
	assert.GreaterOrEqual(t, tally(t, generated(count, GCC().Unsupported()))["finished"], count*2/5)
}

// The harness must not answer in the runtime's place, or a broken function would pass.
func TestTheRuntimesOwnFunctionsAreUsedAndStandInsAreNamed(t *testing.T) {
	read, err := source.Read("send.m", strings.NewReader(`int main(void) { ((void (*)(id, SEL))objc_msgSend)([NSObject class], @selector(class)); }`))
	require.NoError(t, err)
	toolchain := gcc(t).Toolchain
	toolchain.Gaps = new(Gaps)
	traceOn(t, toolchain, read[0].Program)
	assert.Contains(t, toolchain.Gaps.StandIns(), "objc_msgSend")

	toolchain.Commands.Run = `echo 'void objc_msgSend(void) { __builtin_trap(); }' | gcc -w -shared -x c - -o send.so && LD_PRELOAD=./send.so $in`
	_, err = toolchain.Run(t.Context(), read[0].Program)
	assert.ErrorContains(t, err, Crashed.String())
}

func TestAProgramThatNeedsWhatTheRuntimeLacksIsNotRun(t *testing.T) {
	read, err := source.Read("lacks.m", strings.NewReader(`int main(void) { class_setSuperclass([NSObject class], Nil); }`))
	require.NoError(t, err)
	read[0].Program.Images[0].Files[0].Memory = model.NeverFreed
	toolchain := gcc(t).Toolchain
	toolchain.Gaps = new(Gaps)
	_, err = toolchain.Run(t.Context(), read[0].Program)
	assert.ErrorIs(t, err, errors.ErrUnsupported)
	assert.Equal(t, []string{"class_setSuperclass"}, toolchain.Gaps.Lacking())
}

func TestProbeNamesAMistakeInTheCommands(t *testing.T) {
	toolchain := gcc(t).Toolchain
	require.NoError(t, Probe(t.Context(), toolchain))
	toolchain.Commands.Link = "gcc -Wl,--as-needed $in -lobjc -o $out"
	assert.ErrorContains(t, Probe(t.Context(), toolchain), "--no-as-needed")
	assert.ErrorContains(t, Probe(t.Context(), scripted(t, "echo main")), `it printed ["main"]`)
}

// BenchmarkBatching gives both sides all cores and no cache. It leaves out the
// programs that hang, as waiting for the limit is not building.
func BenchmarkBatching(b *testing.B) {
	toolchain := gcc(b)
	toolchain.Cache = nil
	var programs []model.Program
	const size = 100
	drawn := generated(2*size, toolchain.Unsupported())
	for i, o := range toolchain.RunBatch(b.Context(), drawn) {
		if ending(b, o) != Hung.String() && len(programs) < size {
			programs = append(programs, drawn[i])
		}
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, rt := range []props.Runtime{toolchain.Toolchain, toolchain} {
			start := time.Now()
			props.RunAll(b.Context(), rt, programs)
			spent[i] += time.Since(start)
		}
	}
	for i, way := range []string{"alone", "batched"} {
		b.ReportMetric(float64(b.N*len(programs))/spent[i].Seconds(), fmt.Sprintf("%s-programs/s", way))
	}
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "times-as-fast")
}
