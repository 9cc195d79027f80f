// Package objc4 is the reference runtime: a Program in, a Trace out, and on
// request a log of what happened and why. It is the only interpreter.
//
// What Apple's runtime does is in package [github.com/objcspec/objcspec/model/objc4/rules].
// This package wires that to an evaluator for the program's code, to stand-ins
// for the system, and to the guesses about code that is not there.
package objc4

import (
	"context"
	"runtime"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/guess"
	"github.com/objcspec/objcspec/model/objc4/internal/shims"
)

var (
	// ErrLimit is wrapped by the error of every run that stops at a limit.
	ErrLimit = eval.ErrLimit
	// ErrTooManyEvents stops a run that would print more than [model.MaxEvents] lines.
	ErrTooManyEvents = eval.ErrTooManyEvents
)

// Run validates p, launches it and returns what it prints. A program that
// crashes or deadlocks is no error: its trace says so in the last line.
func Run(ctx context.Context, p model.Program) (model.Trace, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return RunValid(ctx, p)
}

// RunValid is [Run] for a program that is known to be valid, as a generated one is.
func RunValid(ctx context.Context, p model.Program) (model.Trace, error) {
	return RunExpecting(ctx, p, nil)
}

// RunExpecting is [RunValid] for a caller who has the trace that should come out.
// The result shares its memory with that one if they are equal, so change neither.
func RunExpecting(ctx context.Context, p model.Program, expected model.Trace) (model.Trace, error) {
	if len(expected) > longTrace {
		// What made or judged that trace is garbage by now. Left to itself, the collector would put this run on top of it.
		runtime.GC()
	}
	machine := eval.New(ctx, p, eval.Options{Expected: expected}, shims.New)
	if err := machine.Run(); err != nil {
		return nil, err
	}
	trace, _ := machine.Close()
	return trace, nil
}

// longTrace is the number of lines whose run takes about 50 MB.
const longTrace = 100_000

// RunWithChanges is [RunValid], and also reports the changes to method entries.
func RunWithChanges(ctx context.Context, p model.Program) (model.Trace, []model.Change, error) {
	machine := eval.New(ctx, p, eval.Options{Changes: true}, shims.New)
	if err := machine.Run(); err != nil {
		return nil, nil, err
	}
	trace, changes := machine.Close()
	return trace, changes, nil
}

// Release lets a later run use the memory of a trace that this package gave. It is
// optional, and the trace may not be used afterwards.
func Release(trace model.Trace) { eval.ReleaseTrace(trace) }

// Guesses lists all that the interpreter may assume about code that is not there.
func Guesses() []*model.Guess { return guess.All() }

// OwnSelectors is true of the selectors that are taken to be the program's own, and so not the system's.
func OwnSelectors(p model.Program) map[string]bool { return guess.OwnSelectors(p) }
