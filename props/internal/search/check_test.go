package search_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/spec"
)

func TestAFailureIsExplainedSavedAndReplayed(t *testing.T) {
	test := inChild(t, func() { props.Check(t, backward) })
	output := test.fails("-rapid.seed=1", "-test.run=^"+t.Name()+"$/^last-category-wins$")
	report := regexp.MustCompile(`(?s)(last-category-wins: .*?)Saved as (.*?)\n\s*Replay: go test -count=1 \S+/search -run '(.*?)' (-rapid.seed=\d+)`)
	first := report.FindStringSubmatch(output)
	require.NotNil(t, first, output)
	assert.Contains(t, first[1], "@implementation A (One)")
	assert.Regexp(t, `(?m)^\s*> +[-+]\[A\(One\)`, first[1])
	assert.Regexp(t, `expected +\| actual`, first[1])

	saved, err := source.ReadFile(first[2])
	require.NoError(t, err)
	violations, err := spec.Verify(saved[0].Program, saved[0].Trace)
	require.NoError(t, err)
	assert.NotEmpty(t, violations)
	assert.LessOrEqual(t, count(saved[0].Program, anyKind), 4)
	text, err := os.ReadFile(strings.TrimSuffix(first[2], ".json") + ".m")
	require.NoError(t, err)
	assert.Contains(t, string(text), "@implementation A (One)")

	assert.Contains(t, test.fails("-test.run="+first[3], "-rapid.checks=1"), "This is false of the program saved in testdata")
	test.dir = t.TempDir()
	assert.Contains(t, test.fails("-test.run="+first[3], first[4], "-rapid.nofailfile"), strings.TrimSpace(first[1]))
	assert.NoDirExists(t, filepath.Join(test.dir, "testdata"))
}

func TestEachCauseIsShownOnce(t *testing.T) {
	output := inChild(t, func() { props.Search{Runtime: backward, Cases: 200}.Check(t) }).fails("-rapid.seed=1")
	assert.GreaterOrEqual(t, strings.Count(output, "It fails together with"), 2, output)
	// The orders of classes and of categories are two faults, though most programs meet both.
	assert.Contains(t, output, "classes-load-in-compile-order: An image's classes load")
	assert.Contains(t, output, "categories-load-in-compile-order: An image's categories load")
}

func TestTheNumberOfCasesFollowsTheFlags(t *testing.T) {
	test := inChild(t, func() { props.Search{Options: gen.Options{Classes: 2}}.Holds(t, printsSomething) })
	for flags, cases := range map[string]string{"": "1000", "-rapid.checks=10": "10", "-rapid.checks=100": "100", "-test.short": "200", "-test.short -rapid.checks=3": "1"} {
		assert.Contains(t, test.passes(strings.Fields(flags)...), ": "+cases+" distinct programs of "+cases+" asked for, 0 discarded", flags)
	}
	assert.Regexp(t, `(?s)program 1:.*main.*program 2:`, test.passes("-rapid.checks=2", "-rapid.v"))
}

func TestFewCasesPass(t *testing.T) {
	output := inChild(t, func() {
		props.Check(t, props.Reference())
		props.ReferenceObjects().Check(t)
	}).passes("-rapid.checks=10")
	assert.Contains(t, output, "none of so few cases, 10, met its precondition")
}

func TestRapidsFlagsNeverChange(t *testing.T) {
	settings := func() (values []string) {
		flag.VisitAll(func(f *flag.Flag) { values = append(values, f.Name+"="+f.Value.String()) })
		return values
	}
	before, shrinks := settings(), 0
	search := props.Search{Programs: gen.Programs(gen.Options{}), Seed: 1, Progress: func(p props.Progress) {
		if p.Shrinking != "" {
			shrinks++
			require.Equal(t, before, settings())
		}
	}}
	search.Refute(t, props.Claim{Check: func(c *props.Case) { c.Expect(count(c.Program, model.Def.IsCategory) == 0) }})
	assert.Greater(t, shrinks, 1)
}

func TestAClaimThatChecksNothingFails(t *testing.T) {
	vacuous := props.Claim{Sentence: "Nothing.", Check: func(*props.Case) {}}
	output := inChild(t, func() { props.Search{Cases: 10}.Holds(t, vacuous) }).fails()
	assert.Contains(t, output, "nothing was checked: none of 10 programs")
}

func TestOneEmptyProgramIsNoPass(t *testing.T) {
	output := inChild(t, func() { props.Search{Runtime: props.Reference(), Programs: rapid.Just(model.App())}.Check(t) }).fails()
	assert.Contains(t, output, "nothing was checked: none of 1 programs")
}

func TestATrueClaimIsNotRefuted(t *testing.T) {
	output := inChild(t, func() { props.Search{Cases: 10}.Refute(t, printsSomething) }).fails()
	assert.Contains(t, output, "Not refuted: 10 of 10 programs")
}

func TestAPanicRefutesNothing(t *testing.T) {
	output := inChild(t, func() { props.Refute(t, props.Claim{Check: func(*props.Case) { panic("a slip") }}) }).fails()
	assert.Contains(t, output, "the check panicked: a slip")
}

func TestCoverageThatIsNotMetFails(t *testing.T) {
	search := props.Search{Cases: 100, Seed: 1, Classify: func(c *props.Case) {
		c.Classify("with threads", len(c.Program.Threads) > 0)
		c.Cover(10, "with a category", count(c.Program, model.Def.IsCategory) > 0)
	}}
	report, err := search.Claim(t.Context(), printsSomething)
	require.NoError(t, err)
	assert.Regexp(t, `\n *\d+\.0% with threads\n *\d+\.0% with a category$`, report.Summary())
	require.NoError(t, search.Verify(t.Context()))
	search.Options.Without = gen.Categories
	assert.ErrorContains(t, search.Verify(t.Context()), `0.0% of 100 programs have the label "with a category", and 10% must`)
}

func TestSavedProgramsStayWithTheSearchesThatTheyFit(t *testing.T) {
	dir := t.TempDir()
	threaded := model.App()
	threaded.Threads = []model.Thread{{Name: "t"}}
	_, err := (&props.Counterexample{Name: "mine", Program: threaded}).Save(dir)
	require.NoError(t, err)
	replayed := func(s props.Search, name string) int {
		s.Dir, s.Cases = dir, 1
		report, err := s.Claim(t.Context(), props.Claim{Name: name, Check: printsSomething.Check})
		require.NoError(t, err)
		return report.Replayed
	}
	assert.Equal(t, 1, replayed(props.Search{}, "other"))
	assert.Equal(t, 1, replayed(props.Search{Programs: rapid.Just(model.App())}, "mine"))
	assert.Zero(t, replayed(props.Search{Programs: rapid.Just(model.App())}, "other"))
	assert.Zero(t, replayed(props.Search{Runtime: &oneThread{Runtime: props.Reference()}}, "mine"))

	require.NoError(t, os.WriteFile(filepath.Join(dir, "cut.json"), []byte(`{"images": [`), 0o666))
	assert.ErrorContains(t, props.Search{Dir: dir}.Verify(context.Background()), "cut.json")
}

func TestAClaimsNameStaysInsideTheFolder(t *testing.T) {
	dir := t.TempDir()
	path, err := (&props.Counterexample{Name: "../../a b", Program: model.App()}).Save(dir)
	require.NoError(t, err)
	assert.Equal(t, dir, filepath.Dir(path))
}

func TestASavedCounterexampleNamesItsLinker(t *testing.T) {
	silent := props.Claim{Check: func(c *props.Case) { c.Expect(len(c.Trace) == 1) }}
	for _, search := range []props.Search{{Linker: model.LD64}, {Runtime: props.ReferenceAfterLD64()}} {
		path, err := search.Refute(t, silent).Save(t.TempDir())
		require.NoError(t, err)
		saved, err := source.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, model.LD64, saved[0].Linker)
	}
}
