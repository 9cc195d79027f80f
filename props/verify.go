package props

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/spec"
)

// Verify judges a trace of p by the invariants and by [SameAsModel], so no wrong
// trace passes. The error is for a program that is invalid, or that the model
// cannot run to its end.
func Verify(ctx context.Context, p model.Program, trace model.Trace) ([]spec.Violation, error) {
	violations, err := spec.Verify(p, trace)
	if err != nil {
		return nil, err
	}
	differences, err := compareWithModel(ctx, p, trace)
	return append(violations, differences...), err
}

const sameAsModel = "same-as-model"

// SameAsModel is the check that a trace is the reference runtime's, line for line.
// It catches whatever the invariants cannot see, and is no evidence for the model.
func SameAsModel() Invariant {
	return Invariant{
		Rule: spec.Rule{
			Name:         sameAsModel,
			Sentence:     "The trace is the model's, line for line; with threads, under some schedule. A failed lookup may be cached or not.",
			Precondition: "The model runs the program to its end.",
			Standing:     spec.Observed,
			Source:       "The recordings, which the model reproduces.",
		},
		Predicate: func(l *spec.Launch, v *spec.Verdict) {
			violations, err := compareWithModel(context.Background(), l.Program, l.Trace)
			v.Exercised, v.Violations = err == nil, append(v.Violations, violations...)
		},
	}
}

// compareWithModel takes a valid program. It gives at most one violation, for the first line that differs.
func compareWithModel(ctx context.Context, p model.Program, trace model.Trace) ([]spec.Violation, error) {
	log, err := nearestExpected(ctx, p, trace)
	if err != nil {
		return nil, err
	}
	line := log.Trace.FirstDifference(trace)
	if line < 0 {
		return nil, nil
	}
	why := explainDifference(log, trace, line, hasThreads(p, trace, log.Trace)) + "\n" + sideBySide(log.Trace, trace, line)
	return []spec.Violation{{Invariant: sameAsModel, Why: why, Lines: []int{line}}}, nil
}

// nearestExpected is the run of the model that follows a trace for longest, of all
// that schedules and the method cache allow. If that is the trace itself, it may have no steps.
func nearestExpected(ctx context.Context, p model.Program, trace model.Trace) (model.Log, error) {
	expected, err := objc4.RunExpecting(ctx, p, trace)
	same := err == nil && expected.FirstDifference(trace) < 0
	if !same && hasThreads(p, trace, expected) {
		p, same, err = objc4.FindSchedule(ctx, p, trace)
	}
	if same {
		return model.Log{Trace: trace}, nil
	}
	if err != nil {
		return model.Log{}, err
	}
	// Only a trace that differs pays for the log.
	process, err := objc4.Launch(ctx, p, objc4.Options{Valid: true, Follow: trace})
	if err != nil {
		return model.Log{}, err
	}
	return process.Log(), nil
}

// hasThreads counts those that queues start, which only a trace shows.
func hasThreads(p model.Program, traces ...model.Trace) bool {
	return len(p.Threads) > 0 || slices.ContainsFunc(traces, func(t model.Trace) bool { return t.Index(model.Is(model.ThreadCall)) >= 0 })
}

func explainDifference(log model.Log, actual model.Trace, line int, threaded bool) string {
	var text strings.Builder
	if threaded {
		text.WriteString("no schedule gives this trace; under the nearest, ")
	}
	switch {
	case line == len(log.Trace):
		fmt.Fprintf(&text, "the model's trace ends before line %d, %s", line+1, quoted(actual[line]))
		return text.String()
	case line == len(actual):
		fmt.Fprintf(&text, "the trace ends before line %d, which should be %s", line+1, quoted(log.Trace[line]))
	case quoted(actual[line]) == quoted(log.Trace[line]):
		fmt.Fprintf(&text, "line %d, %s, should be at depth %d, not %d", line+1, quoted(actual[line]), log.Trace[line].Depth, actual[line].Depth)
	default:
		fmt.Fprintf(&text, "line %d should be %s, not %s", line+1, quoted(log.Trace[line]), quoted(actual[line]))
	}
	reason := log.Why()[line]
	if reason.Text != "" {
		fmt.Fprintf(&text, ": %s", reason.Text)
	}
	if reason.Rule != "" {
		fmt.Fprintf(&text, " (%s)", reason.Rule)
	}
	return text.String()
}

func quoted(e model.Event) string {
	e.Depth = 0
	return fmt.Sprintf("%q", e.Line())
}

// sideBySide shows both traces around the first line that differs.
func sideBySide(expected, actual model.Trace, first int) string {
	const before, after = 4, 8
	length := max(len(expected), len(actual))
	from, to := max(0, first-before), min(length, first+after+1)
	cell := func(trace model.Trace, i int) string {
		if i >= len(trace) {
			return ""
		}
		return trace[i].Line()
	}
	width := len("expected")
	for i := from; i < to; i++ {
		width = max(width, len([]rune(cell(expected, i))))
	}
	digits := len(fmt.Sprint(to))
	rows := []string{fmt.Sprintf("  %*s  %-*s | actual", digits, "", width, "expected")}
	for i := from; i < to; i++ {
		row := fmt.Sprintf("%s %*d  %-*s | %s", marker(i == first), digits, i+1, width, cell(expected, i), cell(actual, i))
		rows = append(rows, strings.TrimRight(row, " "))
	}
	if to < length {
		rows = append(rows, fmt.Sprintf("  (of %d lines expected, and %d actual)", len(expected), len(actual)))
	}
	return strings.Join(rows, "\n")
}
