package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/recordings"
)

// absorbsLoad starts in one order as written, and in two others under Xcode.
var absorbsLoad = model.App(model.Class("B", "", model.Load.Does()), model.Class("A", ""), model.Category("A", "One", model.Load.Does()))

func TestRunLinksAsXcodeDoesByDefault(t *testing.T) {
	file := recordingFile(t, model.Recording{Program: absorbsLoad})
	got := invoke(t, "run", file)
	assert.Equal(t, "+[A(One) load] A\n+[B load] B\nmain\n", got.out)
	assert.Contains(t, got.err, "from line 1:\n  first: +[A(One) load] A\n  last:  +[B load] B\n")
	assert.Equal(t, got, invoke(t, "run", "-linker", "xcode", file))
	assert.Equal(t, "+[B load] B\n+[A(One) load] A\nmain\n", invoke(t, "run", "-linker", "none", file).out)

	alone := model.App(model.Class("A", ""), model.Category("A", "One", model.Load.Does()))
	assert.Empty(t, invoke(t, "run", recordingFile(t, model.Recording{Program: alone})).err, "last makes no difference")
}

func TestAFileWithATraceRunsWithItsOwnLinker(t *testing.T) {
	r := recordings.Named("sole-category-load")
	for name, c := range map[string]struct {
		file model.Recording
		want model.Trace
	}{
		"as written":            {model.Recording{Program: r.Program, Trace: r.Trace}, r.Trace},
		"named":                 {model.Recording{Program: r.Program, Trace: r.Trace, Linker: model.LD64}, r.TraceLD64},
		"only trace_ld64":       {model.Recording{Program: r.Program, TraceLD64: r.TraceLD64}, r.TraceLD64},
		"by ld64, and not said": {model.Recording{Program: r.Program, Trace: r.TraceLD64}, r.TraceLD64},
	} {
		assert.Equal(t, c.want.String(), invoke(t, "run", recordingFile(t, c.file)).out, name)
	}
}
