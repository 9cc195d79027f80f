// Package props searches generated programs for counterexamples: to the
// invariants, on the reference runtime or on yours, and to claims of your own.
package props

import (
	"context"
	"time"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/search"
)

// Runtime is anything that turns a Program into a Trace. It must not change the
// program. An error, a panic or a hang is a failure that gets shrunk like any
// other, unless it wraps [errors.ErrUnsupported]: then the program is discarded.
type Runtime interface {
	Run(context.Context, model.Program) (model.Trace, error)
}

// RuntimeFunc makes a function a [Runtime].
type RuntimeFunc func(context.Context, model.Program) (model.Trace, error)

// Run calls f.
func (f RuntimeFunc) Run(ctx context.Context, p model.Program) (model.Trace, error) { return f(ctx, p) }

// Reference is the reference runtime, which runs a program as it is written. It is a [Reporter].
func Reference() Runtime { return reference{} }

// ReferenceAfter is the reference runtime behind one of Apple's linkers. A search
// on it sees the program as written; set [Search.Linker] to judge it as linked.
func ReferenceAfter(linker model.Linker) Runtime { return reference{linker} }

// ReferenceAfterLD64 is [ReferenceAfter] Apple's classic linker.
func ReferenceAfterLD64() Runtime { return ReferenceAfter(model.LD64) }

type reference struct{ linker model.Linker }

func (r reference) Run(ctx context.Context, p model.Program) (model.Trace, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return r.runValid(ctx, p)
}

func (r reference) RunWithChanges(ctx context.Context, p model.Program) (model.Trace, []model.Change, error) {
	if err := p.Validate(); err != nil {
		return nil, nil, err
	}
	return trusting(r).RunWithChanges(ctx, p)
}

// trusting is the reference for programs that are known to be valid.
type trusting reference

func (r trusting) RunWithChanges(ctx context.Context, p model.Program) (model.Trace, []model.Change, error) {
	return objc4.RunWithChanges(ctx, ld64.Linked(p, ld64.StageOf(r.linker)))
}

// runValid is Run for a program that is known to be valid, as all of a search are.
func (r reference) runValid(ctx context.Context, p model.Program) (model.Trace, error) {
	return objc4.RunValid(ctx, ld64.Linked(p, ld64.StageOf(r.linker)))
}

// Reporter is a [Runtime] that also tells what the program changed in method lists.
// The swizzling invariants then judge every hook, and not only those written in shorthand.
// If it is a [Batcher] too, each of its outcomes must have the changes.
type Reporter interface {
	RunWithChanges(context.Context, model.Program) (model.Trace, []model.Change, error)
}

// Limited is a [Runtime] that cannot do everything. The generators leave out
// what it names.
type Limited interface {
	Unsupported() gen.Features
}

// Extended is a [Runtime] that asks for some of [gen.Optional]. Others get only
// the statements that have a shorthand, unless the [Search.Options] say otherwise.
type Extended interface {
	Supported() gen.Features
}

// Slow is a [Runtime] that needs more than [DefaultTimeout] for one program.
type Slow interface {
	Timeout() time.Duration
}

// KindedError is an error of a [Runtime] that says what kind of failure it is.
// Shrinking keeps the kind. Of any other error it keeps the words of the first line,
// but for numbers and for what stands in quotes or brackets.
type KindedError interface {
	error
	FailureKind() string
}

// Hung is the FailureKind of a run that did not finish. Shrinking gives such runs less time.
const Hung = search.Hung

// Batcher is a [Runtime] that runs many programs faster than one at a time.
type Batcher interface {
	// RunBatch returns one outcome for each program.
	RunBatch(context.Context, []model.Program) []Outcome
}

// Outcome is what Run would have returned for one program.
type Outcome struct {
	Trace model.Trace
	Err   error
	// Changes count only if the runtime is a [Reporter].
	Changes []model.Change
}

// RunAll gives an outcome for each program: from one batch if rt is a [Batcher],
// and else from one run each, in which a panic becomes an error.
func RunAll(ctx context.Context, rt Runtime, programs []model.Program) []Outcome {
	if batcher, ok := rt.(Batcher); ok {
		return batcher.RunBatch(ctx, programs)
	}
	outcomes := make([]Outcome, len(programs))
	for i, p := range programs {
		outcomes[i].Trace, outcomes[i].Err = search.Guard(ctx, 0, func(ctx context.Context) (model.Trace, error) { return rt.Run(ctx, p) })
	}
	return outcomes
}
