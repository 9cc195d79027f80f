package faults

import (
	"context"
	"errors"
	"slices"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props"
)

// fault is a wrong runtime. It has either patches or a rewrite.
type fault struct {
	name, what string
	// seenIn names a real runtime that has had it.
	seenIn string
	// caughtBy are invariants that must each find it alone.
	caughtBy []string
	// options are those of the search, for a fault that default programs cannot show.
	options gen.Options
	patches []patch
	rewrite func(*model.Program)
}

// patch replaces text that stands exactly once in the source of model/objc4.
type patch struct{ old, new string }

func before(old, text string) patch { return patch{old, text + "\n" + old} }
func after(old, text string) patch  { return patch{old, old + "\n" + text} }

func field(typeName, declaration string) patch {
	return after("type "+typeName+" struct {", declaration)
}

func by(invariants ...string) []string { return invariants }

var faults = slices.Concat(loadFaults, initializeFaults, categoryFaults, swizzleFaults, imageFaults, threadFaults, callFaults, messageFaults,
	lifeFaults, classFaults, exceptionFaults, queueFaults)

func (f fault) runtime() props.Runtime {
	if f.patches != nil {
		return patched(1 + slices.IndexFunc(faults, func(other fault) bool { return other.name == f.name }))
	}
	return props.RuntimeFunc(func(ctx context.Context, p model.Program) (model.Trace, error) {
		p = p.Clone()
		f.rewrite(&p)
		if p.Validate() != nil {
			// A rewrite may take away the only start of a thread.
			return nil, errors.ErrUnsupported
		}
		return objc4.Run(ctx, p)
	})
}
