package main

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
)

// linkerChoice is the value of -linker. Without the flag it is [model.NoLinker].
type linkerChoice struct {
	model.Linker
	given bool
}

// flag takes the words that say what the command does without it.
func (c *linkerChoice) flag(byDefault string) cli.Flag {
	usage := "link with this `linker`: xcode and ld64 merge categories, and none leaves the program as written (default " + byDefault + ")"
	return parsedFlag("linker", usage, func(name string) (err error) {
		c.Linker, err = model.ParseLinker(name)
		c.given = true
		return err
	})
}

// forRun is the linker that was chosen, or else the one that made the
// recording's trace, or else Xcode's.
func (c linkerChoice) forRun(r model.Recording) model.Linker {
	switch {
	case c.given:
		return c.Linker
	case r.Trace != nil:
		return r.Linker
	case r.TraceLD64 != nil:
		return model.LD64
	}
	return model.Xcode
}

// needsLD64 knows a counterexample of version 1, which does not name its linker, by the trace that it has given without one.
func (c linkerChoice) needsLD64(ctx context.Context, r model.Recording, unlinked model.Trace) bool {
	return !c.given && r.Trace != nil && r.Linker == model.NoLinker && unlinked.FirstDifference(r.Trace) >= 0 && gives(ctx, model.LD64, r)
}

// gives reports whether a linker leads a valid program to its recorded trace.
func gives(ctx context.Context, l model.Linker, r model.Recording) bool {
	trace, err := objc4.RunExpecting(ctx, ld64.Linked(r.Program, ld64.StageOf(l)), r.Trace)
	return err == nil && trace.FirstDifference(r.Trace) < 0
}

// link validates p and returns it as the linker leaves it.
func link(l model.Linker, p model.Program) (model.Program, error) { return ld64.StageOf(l).Link(p) }

// linkerNotes say where a valid program's trace would differ if Xcode put an
// absorbed +load last, and where it would with another linker. They take p as
// the used linker left it, and its trace.
func linkerNotes(ctx context.Context, used model.Linker, p, linked model.Program, trace model.Trace) []string {
	c := traceComparison{source: p, trace: trace, tried: []model.Program{linked}}
	var notes []string
	if used == model.Xcode {
		if d := c.difference(ctx, ld64.XcodeLoadLast); d != nil {
			notes = append(notes, fmt.Sprintf("Xcode's linker loads a class that absorbed a category's +load first or last, by no known rule. "+
				"The trace has it first, and depends on that from line %d:\n  first: %s\n  last:  %s", d.line, d.ours, d.theirs))
		}
	}
	for _, other := range []model.Linker{model.NoLinker, model.LD64, model.Xcode} {
		if other == used {
			continue
		}
		if d := c.difference(ctx, ld64.StageOf(other)); d != nil {
			return append(notes, fmt.Sprintf("the trace depends on the linker, from line %d:\n  -linker %s: %s\n  -linker %s: %s", d.line, used, d.ours, other, d.theirs))
		}
	}
	return notes
}

// traceComparison holds a trace against those of the same source, linked in other ways.
type traceComparison struct {
	source model.Program
	trace  model.Trace
	// tried are the linked programs that need not run again.
	tried []model.Program
}

type traceDifference struct {
	line         int
	ours, theirs string
}

func (c *traceComparison) difference(ctx context.Context, stage ld64.Stage) *traceDifference {
	linked := ld64.Linked(c.source, stage)
	if slices.ContainsFunc(c.tried, func(tried model.Program) bool { return linkedAlike(linked, tried) }) {
		return nil
	}
	c.tried = append(c.tried, linked)
	trace, err := objc4.RunExpecting(ctx, linked, c.trace)
	if err != nil {
		return &traceDifference{1, lineOrEnd(c.trace, 0), fmt.Sprintf("(the run fails: %v)", err)}
	}
	if i := c.trace.FirstDifference(trace); i >= 0 {
		return &traceDifference{i + 1, lineOrEnd(c.trace, i), lineOrEnd(trace, i)}
	}
	return nil
}

// linkedAlike compares two linkings of one program. It is quick, since they share what did not change.
func linkedAlike(a, b model.Program) bool {
	return slices.EqualFunc(a.Images, b.Images, func(a, b model.Image) bool {
		return slices.EqualFunc(a.Files, b.Files, func(a, b model.File) bool {
			return len(a.Defs) == len(b.Defs) && (len(a.Defs) == 0 || &a.Defs[0] == &b.Defs[0] || reflect.DeepEqual(a.Defs, b.Defs))
		})
	})
}

const endOfTrace = "(the trace has ended)"

func lineOrEnd(trace model.Trace, i int) string {
	if i >= len(trace) {
		return endOfTrace
	}
	return trace[i].Line()
}
