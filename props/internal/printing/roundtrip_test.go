// Package printing tests the model's printer against the reader of source and against clang.
package printing

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/suite"
)

func read(t rapid.TB, text string) model.Program {
	read, err := source.Read("printed", strings.NewReader(text))
	require.NoError(t, err, text)
	return read[0].Program
}

// outcome is the trace of p, or the limit at which it stops.
func outcome(t rapid.TB, p model.Program) string {
	process, err := objc4.Launch(context.Background(), p, objc4.Options{MaxSteps: 20_000})
	if err != nil {
		require.ErrorIs(t, err, objc4.ErrLimit)
		return "it stops at a limit"
	}
	return process.Log().Trace.String()
}

func opaqueIn(p model.Program) (texts []string) {
	for s := range p.Statements() {
		if opaque, ok := s.(model.Opaque); ok {
			texts = append(texts, opaque.Text)
		}
	}
	slices.Sort(texts)
	return texts
}

// readsBack is the property: printing and reading a program keeps its trace,
// and makes nothing more or less opaque. It returns what was read.
func readsBack(t rapid.TB, p model.Program) model.Program {
	text := p.Source()
	again := read(t, text)
	require.Equal(t, outcome(t, p), outcome(t, again), text)
	require.Equal(t, opaqueIn(p), opaqueIn(again), text)
	return again
}

// staysAsJSON is the same property for the file format, whose version 2 holds the printed source.
func staysAsJSON(t rapid.TB, p model.Program) model.Program {
	var text strings.Builder
	require.NoError(t, model.Recording{Program: p}.Write(&text))
	again := read(t, text.String())
	require.Equal(t, outcome(t, p), outcome(t, again), text.String())
	require.Equal(t, opaqueIn(p), opaqueIn(again), text.String())
	return again
}

func TestPrintingAndReadingAGeneratedProgramKeepsItsTrace(t *testing.T) {
	for name, options := range map[string]gen.Options{"shorthand": {}, "free-form": {With: gen.FreeForm}} {
		t.Run(name, func(t *testing.T) {
			programs := gen.Programs(options)
			stages := rapid.SampledFrom([]ld64.Stage{ld64.AsWritten, ld64.Classic, ld64.XcodeLoadFirst})
			for range suite.Size(1, 5) {
				rapid.Check(t, func(t *rapid.T) {
					p := ld64.Linked(programs.Draw(t, "program"), stages.Draw(t, "linker"))
					readsBack(t, readsBack(t, p))
					staysAsJSON(t, p)
					require.Equal(t, outcome(t, p), outcome(t, p.Longhand()))
				})
			}
		})
	}
}

func recorded() []model.Recording { return slices.Concat(recordings.All(), recordings.Unparsed()) }

// A campaign takes them all.
func TestRecordingsReadBackWithTheirRecordedTraces(t *testing.T) {
	for i, r := range recorded() {
		if i%suite.Size(20, 1) != 0 {
			continue
		}
		r = recordings.Parsed(r)
		text := r.Program.Source()
		require.Equal(t, r.Trace.String(), outcome(t, read(t, text)), "%s\n%s", r.Program.Name, text)
		if r.TraceLD64 != nil && r.TraceLD64.FirstDifference(r.Trace) >= 0 {
			text = ld64.Linked(r.Program, ld64.Classic).Source()
			require.Equal(t, r.TraceLD64.String(), outcome(t, read(t, text)), "%s\n%s", r.Program.Name, text)
		}
	}
}
