package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// ld64 moves the +load of Z's sole category before A's.
const soleCategory = `{"name": "sole", "images": [{"files": [{"defs": [
	{"class": "A", "methods": [{"sel": "+load"}]}, {"class": "Z"},
	{"class": "Z", "category": "One", "methods": [{"sel": "+load"}]}]}]}]}`

const withAThread = `{"name": "threaded", "images": [{}], "threads": [{"name": "t"}]}`

func TestEmitWritesAFolderOrSaysWhyNot(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	require.Equal(t, exitClean, invoke(t, "emit", tempFile(t, "a.json", soleCategory), dir).status)
	assert.FileExists(t, filepath.Join(dir, "Makefile"))

	mine := tempFile(t, "Makefile", "mine")
	got := invoke(t, "emit", tempFile(t, "a.json", soleCategory), filepath.Dir(mine))
	assert.Equal(t, exitBadInput, got.status)
	assert.Contains(t, got.err, mine+" is in the way")

	got = invoke(t, "emit", tempFile(t, "a.json", withAThread), filepath.Join(dir, "other"))
	assert.Equal(t, exitBadInput, got.status)
	assert.Contains(t, got.err, "threads")
	assert.NoDirExists(t, filepath.Join(dir, "other"))
}

func TestToolchainFlagsNameTheirMistakes(t *testing.T) {
	suite.Tool(t, "sh", "dash")
	for want, args := range map[string][]string{
		"-compile needs -link":          {"-compile", "cc $in -o $out"},
		"-arch needs -ld":               {"-arch", "x86_64"},
		"single quotes":                 {"-compile", "cc -c  -o ", "-link", "cc $in -o $out"},
		"only one of":                   {"-toolchain", "gcc", "-ld", "ld"},
		"is none of gcc":                {"-toolchain", "objc3"},
		"libobjfwrt.so":                 {"-toolchain", "objfw", "-lib", t.TempDir()},
		"-clang needs":                  {"-clang", "clang-19"},
		"only one of -known":            {"-known", "a.md", "-write-known", "a.md"},
		"-write-known makes one":        {"-known", tempFile(t, "known.md", "{}")},
		"-time must be above 0":         {"-time", "0s"},
		"neither arm64":                 {"-ld", "ld", "-arch", "ppc; ls"},
		"above 0":                       {"-n", "0"},
		`no feature is named "swizzle"`: {"-without", "lists,swizzle"},
		"no invariant is named":         {"-only", "superclass"},
		"use source, ld64 or xcode":     {"-against", "lld"},
		"no such compiler today":        {"-compile", "echo no such compiler $in $out | sed 's/r .*/r today/'; false", "-link", "cc $in -o $out"},
	} {
		got := invoke(t, append([]string{"check"}, args...)...)
		assert.Equal(t, exitBadInput, got.status, args)
		assert.Contains(t, got.err, want)
	}
}

func TestCheckFailsForAnInvariantThatNeverApplied(t *testing.T) {
	suite.GCC(t)
	got := invoke(t, "check", "-only", "swizzle-chains-compose", "-without", "libraries,code-before-main,unknown-selectors,swizzles", "-n", "1", "-seed", "1")
	assert.Equal(t, exitBadInput, got.status)
	assert.Contains(t, got.err, "swizzle-chains-compose")
}

// This is the path of a recording on a Mac, with Apple's linker and without its runtime.
func TestRecordTellsWhichLinkerStageATraceFollows(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.jsonl")
	args := []string{"record", "-clang", suite.Tool(t, "clang-19", "clang-19"), "-without", "libraries",
		"-ld", suite.Tool(t, "x86_64-apple-darwin13.4.0-ld", "ld64_osx-64 (conda-forge)"),
		out, tempFile(t, "a.json", soleCategory), tempFile(t, "b.json", withAThread)}
	got := invoke(t, args...)
	require.Equal(t, exitClean, got.status, got.err)
	assert.Contains(t, got.out, " 1 as the model with -linker ld64 only")
	assert.Contains(t, got.out, " 1 beyond this toolchain")
	assert.Equal(t, exitClean, invoke(t, "verify", "-linker", "ld64", out).status)
	assert.Equal(t, exitFound, invoke(t, "verify", out).status)
}

func TestRecordKeepsEveryGeneratedProgramAndOverwritesNothing(t *testing.T) {
	suite.GCC(t)
	out := filepath.Join(t.TempDir(), "out.jsonl")
	args := []string{"record", "-toolchain", "gcc", "-without", "libraries,unknown-selectors", "-n", "4", "-seed", "1", out}
	got := invoke(t, args...)
	assert.Equal(t, exitFound, got.status, got.err)
	assert.Regexp(t, `seed-1-program-\d: line \d+ is ".*", and the model's is ".*"`, got.out)
	assert.Contains(t, invoke(t, args...).err, "file exists")
	recorded, err := model.ReadFile(out)
	require.NoError(t, err)
	assert.Len(t, recorded, 4)
}

func TestCheckShrinksThroughTheUsersCommandsAndGoesOnPastACrash(t *testing.T) {
	suite.OnlyInCampaign(t)
	suite.GCC(t)
	dir := t.TempDir()
	got := invoke(t, "check", "-compile", "gcc -std=gnu11 -fPIC -c $in -o $out", "-link", "gcc $in -lobjc -o $out", "-run", "env $in", "-batch",
		"-without", "libraries,swizzles,unknown-selectors,root-categories,super-calls,constructors", "-only", "classes-before-categories,initialize-once",
		"-n", "12", "-seed", "1", "-save", dir, "-json")
	assert.Equal(t, exitFound, got.status, got.err)
	assert.Regexp(t, `initialize-once: [1-9]\d* of \d+ programs met its precondition, and none broke it`, got.err)
	var results struct {
		StandIns    []string `json:"stand_ins"`
		Differences []struct {
			Name, File, Source string
			Shrunk             bool
		}
	}
	require.NoError(t, json.Unmarshal([]byte(got.out), &results))
	assert.Contains(t, results.StandIns, "object_getClass")
	sizes := map[string]int{}
	for _, d := range results.Differences {
		assert.True(t, d.Shrunk)
		assert.FileExists(t, d.File)
		sizes[d.Name] = strings.Count(d.Source, "@implementation")
	}
	assert.Equal(t, 2, sizes[`the program crashed, saying "objc runtime: cannot find"`], sizes)
	assert.Contains(t, []int{2, 3}, sizes["a category's +load comes before a class's +load"], sizes)
	saved, err := filepath.Glob(filepath.Join(dir, "*.json"))
	require.NoError(t, err)
	assert.Len(t, saved, len(sizes), "what was saved before shrinking is gone")
}

// The planted bug is in the runtime as the program meets it: a library that is loaded first takes the place of one function.
func TestAFileOfKnownDifferencesIsGreenUntilABugIsPlanted(t *testing.T) {
	suite.OnlyInCampaign(t)
	suite.GCC(t)
	dir := t.TempDir()
	file, bug := filepath.Join(dir, "known.md"), filepath.Join(dir, "bug.so")
	check := func(more ...string) result {
		return invoke(t, append([]string{"check", "-toolchain", "gcc", "-n", "10", "-save", filepath.Join(dir, "saved"),
			"-without", "libraries,swizzles,code-before-main,root-categories,unknown-selectors,constructors"}, more...)...)
	}
	got := check("-write-known", file, "-seed", "1")
	require.Equal(t, exitClean, got.status, got.err)
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Contains(t, string(text), "\n## ")
	annotated := string(text) + "\nThis is our choice.\n"
	require.NoError(t, os.WriteFile(file, []byte(annotated), 0o666))

	got = check("-known", file)
	assert.Equal(t, exitClean, got.status, got.out)
	assert.Regexp(t, `seed 1\. Differences: 0 new, [1-9]`, got.out)
	assert.NotContains(t, got.out, "\ngone, ")

	assert.Regexp(t, `Runs that showed it: [1-9]\d*, with 10 programs`, annotated)

	code := tempFile(t, "bug.c", "void *class_copyMethodList(void *cls, unsigned *count) { *count = 0; return 0; }")
	require.NoError(t, exec.Command("gcc", "-shared", "-fPIC", code, "-o", bug).Run())
	got = check("-known", file, "-run", "LD_PRELOAD="+bug+" $in")
	assert.Equal(t, exitFound, got.status, got.err)
	assert.Contains(t, got.out, "== class_copyMethodList lacks an entry")
}

func TestBlocksThatTheCompilerLacksAreAMistakeInTheCommands(t *testing.T) {
	suite.GCC(t)
	got := invoke(t, "check", "-compile", "gcc -std=gnu11 -fPIC -c $in -o $out", "-link", "gcc $in -lobjc -o $out", "-blocks", "-batch")
	assert.Equal(t, exitBadInput, got.status)
	assert.Contains(t, got.err, "compile with -fblocks")
	assert.NotContains(t, got.out, "found")
}

func TestTheTimeEndsACheckBeforeItsFirstProgram(t *testing.T) {
	suite.Tool(t, "sh", "dash")
	got := invoke(t, "check", "-compile", "sleep 60; cp $in $out", "-link", "cc $in -o $out", "-time", "100ms")
	assert.Equal(t, exitBadInput, got.status)
	assert.Contains(t, got.err, "nothing was checked: the time was up")
}

func TestCheckComparesALinkerWithTheModel(t *testing.T) {
	suite.OnlyInCampaign(t)
	args := []string{"check", "-clang", suite.Tool(t, "clang-19", "clang-19"), "-without", "libraries,swizzles,root-categories,constructors", "-n", "1", "-seed", "1",
		"-save", filepath.Dir(tempFile(t, "sole.json", soleCategory)),
		"-ld", suite.Tool(t, "x86_64-apple-darwin13.4.0-ld", "ld64_osx-64 (conda-forge)"), "-against"}
	assert.Equal(t, exitClean, invoke(t, append(args, "ld64")...).status)
	got := invoke(t, append(args, "source")...)
	assert.Equal(t, exitFound, got.status, got.err)
	assert.Regexp(t, `(?s)\n> .*line \d+ should be `, got.out)
}
