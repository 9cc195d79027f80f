package native

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// scripted builds nothing and runs a script. The test fails if it leaves a file behind.
func scripted(t *testing.T, run string) Toolchain {
	suite.Tool(t, "sh", "dash")
	temp := filepath.Join(t.TempDir(), `a "$b'`)
	require.NoError(t, os.Mkdir(temp, 0o777))
	t.Setenv("TMPDIR", temp)
	t.Cleanup(func() {
		left, err := os.ReadDir(temp)
		assert.NoError(t, err)
		assert.Empty(t, left)
	})
	return Toolchain{RunLimit: time.Minute, Commands: Commands{Compile: ": > $out", Link: ": > $out; :", Run: run}}
}

func TestFailuresAreToldApartAndKeepTheirOutput(t *testing.T) {
	suite.OnlyInCampaign(t)
	const soon = 200 * time.Millisecond
	for name, c := range map[string]struct {
		change         func(*Toolchain)
		kind           FailureKind
		status, output string
		lines          int
	}{
		"compile error":   {func(t *Toolchain) { t.Commands.Compile = "echo bad syntax >&2; exit 1" }, BuildFailed, "exit status 1", "bad syntax", 0},
		"link error":      {func(t *Toolchain) { t.Commands.Link = "echo undefined; false" }, BuildFailed, "exit status 1", "undefined", 0},
		"no output file":  {func(t *Toolchain) { t.Commands.Link = "true" }, BuildFailed, "$out", "", 0},
		"endless compile": {func(t *Toolchain) { t.Commands.Compile, t.BuildLimit = "mktemp; sleep 60", soon }, BuildFailed, "stopped after 200ms", "", 0},
		"signal":          {func(t *Toolchain) { t.Commands.Run = "echo main; printf '  +[A'; echo dying >&2; kill -TERM $$" }, Crashed, "terminated", "dying", 1},
		"exit status":     {func(t *Toolchain) { t.Commands.Run = "echo main; echo '  crash'; exit 3" }, Crashed, "exit status 3", "", 2},
		"hang":            {func(t *Toolchain) { t.Commands.Run, t.RunLimit = "echo main; echo stuck >&2; sleep 60", 2*time.Second }, Hung, "stopped after 2s", "stuck", 1},
		"endless output":  {func(t *Toolchain) { t.Commands.Run = "cat /dev/zero" }, Hung, "64 MiB", "", 0},
		"other output":    {func(t *Toolchain) { t.Commands.Run = "echo main; echo debug: hello" }, Garbled, "no trace line", "debug: hello", 0},
		"silence":         {func(t *Toolchain) { t.Commands.Run = "true" }, Garbled, "not one line", "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			toolchain := scripted(t, "echo main")
			c.change(&toolchain)
			trace, err := toolchain.Run(t.Context(), model.App())
			failure, ok := errors.AsType[*Failure](err)
			require.True(t, ok, err)
			assert.Equal(t, c.kind, failure.Kind)
			assert.Contains(t, failure.Status, c.status)
			assert.Contains(t, failure.Output, c.output)
			assert.Len(t, trace, c.lines)
			assert.Equal(t, trace, failure.Trace)
		})
	}
}

func TestNoProcessOutlivesARun(t *testing.T) {
	suite.OnlyInCampaign(t)
	suite.Tool(t, "ps", "procps")
	for name, ending := range map[string]string{"ends": "echo main", "hangs": "wait"} {
		t.Run(name, func(t *testing.T) {
			note := filepath.Join(t.TempDir(), "pid")
			t.Setenv("NOTE", note)
			toolchain := scripted(t, `sleep 60 >/dev/null 2>&1 & echo $! > "$NOTE"; `+ending)
			if name == "hangs" {
				toolchain.RunLimit = 2 * time.Second
			}
			_, err := toolchain.Run(t.Context(), model.App())
			assert.Equal(t, name == "hangs", err != nil, err)
			text, err := os.ReadFile(note)
			require.NoError(t, err)
			pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
			require.NoError(t, err)
			assert.Eventually(t, func() bool {
				state, _, _ := shell{dir: ".", limit: time.Minute}.run(t.Context(), "ps -o stat= -p "+strconv.Itoa(pid))
				return state == "" || strings.HasPrefix(state, "Z")
			}, 10*time.Second, 20*time.Millisecond)
		})
	}
}

func TestACommandMayBeLongerThanOneArgument(t *testing.T) {
	toolchain := scripted(t, ": "+strings.Repeat("some-object-file.o ", 20_000)+"; cat; echo main # the input is empty")
	assert.Equal(t, []string{"main"}, traceOn(t, toolchain, model.App()).Lines())
}

func TestCancellingIsNoFailure(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := scripted(t, "sleep 60").Run(ctx, model.App())
	assert.Equal(t, context.DeadlineExceeded, err)
}

func TestANullImplementationIsTheProgramsOwnCrash(t *testing.T) {
	found := 0
	for _, r := range recordings.All() {
		if r.Trace.EndsIn(model.Crash) && found < 2 {
			found++
			t.Setenv("LINES_TO_PRINT", r.Trace.String())
			toolchain := scripted(t, `printf %s "$LINES_TO_PRINT"; exit 139`)
			toolchain.Commands.Draft = toolchain.Commands.Link
			assert.Equal(t, r.Trace.Lines(), traceOn(t, toolchain, r.Program).Lines())
		}
	}
	assert.NotZero(t, found)
}

func TestWhatAToolchainCannotDoIsRefusedAndNotGenerated(t *testing.T) {
	toolchain := scripted(t, "echo main")
	library := func(name string, links ...string) model.Image {
		return model.Image{Name: name, Kind: model.Library, Links: links}
	}
	app := model.Image{Name: "app", Links: []string{"a"}}
	merged, err := ld64.Link(model.App(model.Class("A", ""), model.Category("A", "One", model.Load.Does())))
	require.NoError(t, err)
	for reason, p := range map[string]model.Program{
		"threads":         {Images: model.App().Images, Threads: []model.Thread{{Name: "t"}}},
		"link each other": {Images: []model.Image{app, library("a", "b"), library("b", "a")}},
		"weak links":      {Images: []model.Image{app, {Name: "a", Kind: model.Library, Missing: true}}},
		"moved methods":   merged,
	} {
		_, err := toolchain.Run(t.Context(), p)
		assert.ErrorIs(t, err, errors.ErrUnsupported)
		assert.ErrorContains(t, err, reason)
		assert.Equal(t, err, Batched{toolchain}.RunBatch(t.Context(), []model.Program{p})[0].Err)
	}
	assert.Equal(t, gen.Threads|gen.WeakLinks|gen.BlockHooks|gen.Lifetimes|gen.Queues, GCC().Unsupported())
	assert.Equal(t, gen.Threads|gen.Queues, Mac().Unsupported())
	for _, p := range generated(200, toolchain.Unsupported()) {
		assert.NoError(t, toolchain.canBuild(p))
	}
}

func TestABatchThatFailsToBuildIsBuiltAProgramAtATime(t *testing.T) {
	toolchain := Batched{scripted(t, "echo main")}
	toolchain.Commands.Compile = "! grep -q Bad $in && : > $out"
	outcomes := toolchain.RunBatch(t.Context(), []model.Program{model.App(model.Class("Bad", "")), model.App()})
	assert.ErrorContains(t, outcomes[0].Err, "the build failed")
	assert.Equal(t, props.Outcome{Trace: model.Trace{{Kind: model.MainCall}}}, outcomes[1])
}

func TestASearchGoesOnPastAFailureAndShrinksItWithinItsKind(t *testing.T) {
	suite.OnlyInCampaign(t)
	// A program with a category hangs if it has a class B. If not it crashes, which is another failure.
	toolchain := scripted(t, `echo main; grep -q '^@implementation .* (' 0*.m || exit 0; grep -q '^@implementation B$' 0*.m && exec cat /dev/zero`)
	a, b := model.Class("A", model.Root), model.Class("B", model.Root)
	hangs := model.App(a, b, model.Category("A", "One"), model.Constructor("setup"))
	programs := rapid.SampledFrom([]model.Program{model.App(a), model.App(b), hangs})
	report, err := props.Search{Runtime: toolchain, Programs: programs, Cases: 3, Seed: 1}.Invariants(t.Context(), spec.Headlines()[0])
	require.NoError(t, err)
	assert.Equal(t, 2, report.Cases)
	assert.Contains(t, report.Failure.String(), Hung.String())
	assert.Len(t, slices.Collect(report.Failure.Program.Defs()), 3, report.Failure.Program.Source())
}

// Shrinking a hang gives each candidate little time. Here all but the first program take longer than that to print a line.
func TestAHangShrinksAlikeWhenTheMachineTurnsSlow(t *testing.T) {
	suite.OnlyInCampaign(t)
	for name, run := range map[string]string{
		"before its first line": `grep -q '^@implementation Fast$' 0*.m || sleep 0.15; echo main`,
		"after it":              `echo main; grep -q '^@implementation Fast$' 0*.m || sleep 0.15`,
	} {
		t.Run(name, func(t *testing.T) {
			toolchain := scripted(t, run+`; grep -q '^@implementation B$' 0*.m || exit 0; exec cat /dev/zero`)
			a, b := model.Class("A", model.Root), model.Class("B", model.Root)
			drawn := 0
			programs := rapid.Custom(func(t *rapid.T) model.Program {
				rapid.Bool().Draw(t, "unused")
				drawn++
				return []model.Program{model.App(model.Class("Fast", model.Root)), model.App(a, b)}[min(drawn, 2)-1]
			})
			report, err := props.Search{Runtime: toolchain, Programs: programs, Cases: 2, Seed: 1}.Invariants(t.Context(), spec.Headlines()[0])
			require.NoError(t, err)
			assert.Equal(t, model.App(b).Source(), report.Failure.Program.Source())
		})
	}
}

func TestAProgramOfABatchThatSpinsIsStoppedByItsCPUTime(t *testing.T) {
	suite.OnlyInCampaign(t)
	toolchain := gcc(t)
	toolchain.RunLimit = 15 * time.Second
	// GCC's runtime looks for this method for ever.
	spins := model.App(model.Class("A", "", model.Initialize.Does(model.SendSelf{Sel: "run"}))).WithMain(model.Send{To: "A", Sel: model.Plus("class")})
	o := toolchain.RunBatch(t.Context(), []model.Program{spins})[0]
	assert.ErrorContains(t, o.Err, "the program hung (stopped after 500ms of CPU time without a line)")
	assert.Equal(t, []string{"main", "  +[A initialize] A"}, o.Trace.Lines())
}

func TestTheCacheSparesOnlyTheSameCommandOnTheSameText(t *testing.T) {
	note := filepath.Join(t.TempDir(), "compiled")
	t.Setenv("NOTE", note)
	toolchain := scripted(t, "echo main")
	toolchain.Cache, toolchain.Commands.Compile = new(Cache), `echo $in >> "$NOTE"; cp $in $out`
	compiled := func(p model.Program) []string {
		require.NoError(t, os.WriteFile(note, nil, 0o666))
		traceOn(t, toolchain, p)
		text, err := os.ReadFile(note)
		require.NoError(t, err)
		return strings.Fields(string(text))
	}
	a := model.Class("A", "")
	assert.Len(t, compiled(model.App(a)), 4)
	assert.ElementsMatch(t, []string{"01-B.m", "names.m"}, compiled(model.App(model.Class("B", ""), a)))
	toolchain.Commands.Compile += " # changed"
	assert.Len(t, compiled(model.App(a)), 4)
}
