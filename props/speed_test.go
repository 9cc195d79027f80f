package props_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// BenchmarkCase compares a case (draw, run, check every invariant) with a draw of
// 100 integers by rapid. They take turns by the thousand, so that a busy machine
// slows both, and each pays for its own garbage.
func BenchmarkCase(b *testing.B) {
	const turn = 1000
	integers, programs, invariants := rapid.SliceOfN(rapid.IntRange(0, 255), 100, 100), gen.Programs(gen.Options{}), spec.Invariants()
	var unit, drawing, running, checking, searchUnit, searching time.Duration
	var size programSize
	var start time.Time
	lap := func(total *time.Duration) {
		now := time.Now()
		*total, start = *total+now.Sub(start), now
	}
	drawIntegers := func(seed int, total *time.Duration) {
		start = time.Now()
		for i := range turn {
			integers.Example(seed + i)
		}
		lap(total)
	}
	cases := 0
	for b.Loop() {
		drawIntegers(cases, &unit)
		for range turn {
			cases++
			start = time.Now()
			p := programs.Example(cases)
			lap(&drawing)
			trace, err := objc4.Run(b.Context(), p)
			lap(&running)
			launch, violations := spec.IndexValid(p, trace), 0
			for _, inv := range invariants {
				violations += len(inv.Check(launch).Violations)
			}
			launch.Release()
			lap(&checking)
			if err != nil || violations > 0 {
				require.FailNow(b, "the case failed", "%v\n%#v", err, p)
			}
			size.add(p, trace)
		}
	}
	// The searches come last, as they leave a larger heap, from which the single cases would profit.
	for seed := 0; seed < cases; seed += turn {
		drawIntegers(seed, &searchUnit)
		require.NoError(b, props.Search{Cases: turn, Seed: uint64(1 + seed)}.Verify(b.Context(), invariants...))
		lap(&searching)
	}

	rows := [][]string{{"", "draws of 100 integers", "microseconds"}}
	for _, part := range []struct {
		name       string
		took, unit time.Duration
	}{
		{"a case", drawing + running + checking, unit}, {"to draw", drawing, unit}, {"to run", running, unit}, {"to check", checking, unit},
		{"a case of a search", searching, searchUnit},
	} {
		draws, microseconds := part.took.Seconds()/part.unit.Seconds(), part.took.Seconds()*1e6/float64(cases)
		b.ReportMetric(draws, strings.ReplaceAll(part.name, " ", "-"))
		rows = append(rows, []string{part.name, fmt.Sprintf("%.1f", draws), fmt.Sprintf("%.0f", microseconds)})
	}
	b.ReportMetric((drawing+running+checking).Seconds()*1e6/float64(cases), "µs/case")
	text := manual.Table(rows...) + "\n" + size.mean(cases) + "\n"
	b.Log(size.mean(cases))
	if suite.Updating() {
		suite.Section(b, "docs/figures.md", "case", text)
	}
}

// programSize sums the sizes of programs.
type programSize struct{ definitions, methods, statements, lines float64 }

func (s *programSize) add(p model.Program, trace model.Trace) {
	for d := range p.Defs() {
		s.definitions++
		s.methods += float64(len(d.Methods))
	}
	for range p.Statements() {
		s.statements++
	}
	s.lines += float64(len(trace))
}

func (s programSize) mean(programs int) string {
	n := float64(programs)
	return fmt.Sprintf("The mean program has %.1f definitions, %.1f methods and %.1f statements, and prints %.1f lines.",
		s.definitions/n, s.methods/n, s.statements/n, s.lines/n)
}
