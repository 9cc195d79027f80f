package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func TestVerifyShowsTheModelsTraceBesideAWrongOne(t *testing.T) {
	got := pipe(t, strings.Replace(oneLoad, `"main"`, `"main", "  +[A load] A"`, 1), "verify", "-")
	assert.Equal(t, exitFound, got.status)
	assert.Contains(t, got.out, "same-as-model: the model's trace ends before line 3")
	assert.Regexp(t, `> 3 +\| +\+\[A load\] A`, got.out)
}

func TestVerifyTakesTheLinkerThatTheFileNames(t *testing.T) {
	r := recordings.Named("sole-category-load")
	file := recordingFile(t, model.Recording{Program: r.Program, Trace: r.TraceLD64, Linker: model.LD64})
	assert.Equal(t, exitClean, invoke(t, "verify", file).status)
	asWritten := invoke(t, "verify", "-linker", "none", file)
	assert.Equal(t, exitFound, asWritten.status)
	assert.Contains(t, asWritten.err, "is right with -linker ld64")
}

func TestVerifyAllowsXcodeEitherPlaceForAnAbsorbedLoad(t *testing.T) {
	load := model.Load.Does()
	p := model.App(model.Class("A", "", load), model.Class("Z", ""), model.Category("Z", "One", load))
	for _, stage := range []ld64.Stage{ld64.XcodeLoadFirst, ld64.XcodeLoadLast} {
		trace, err := objc4.Run(t.Context(), ld64.Linked(p, stage))
		require.NoError(t, err)
		assert.Equal(t, exitClean, invoke(t, "verify", "-linker", "xcode", recordingFile(t, model.Recording{Program: p, Trace: trace})).status)
	}
}

func TestVerifyPicksAProgramByName(t *testing.T) {
	file := recordingFile(t, recordings.Named("family-quiz"), recordings.Named("swizzle-chain"))
	assert.Contains(t, invoke(t, "verify", "-name", "family-quiz", file).err, "traces judged: 1,")
	assert.Equal(t, exitBadInput, invoke(t, "verify", "-name", "other", file).status)
}

// Release 553bc02 saved this program as a counterexample, which verify then accepted.
func TestSearchJudgesAsVerifyDoes(t *testing.T) {
	const file = "testdata/saved/ld64-two-copies.json"
	assert.Equal(t, exitClean, invoke(t, "verify", "-linker", "ld64", file).status)
	for _, linker := range []string{"ld64", "xcode"} {
		dir := t.TempDir()
		require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/saved")))
		got := invoke(t, "search", "-linker", linker, "-n", suite.Size("100", "300"), "-seed", "1", "-save", dir)
		assert.Equal(t, exitClean, got.status, got.out)
		assert.Contains(t, got.out, "1 saved and replayed first")
		assert.Regexp(t, `[1-9][0-9.]*% break classes-before-categories as written, which is expected`, got.out)
	}
}
