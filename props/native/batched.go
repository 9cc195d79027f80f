package native

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/native/internal/traced"
)

// Batched is a toolchain that puts many programs into one build; see [traced.Batch].
// It needs ELF, and a compiler that gives classes to the runtime by __objc_exec_class or __objc_load.
type Batched struct{ Toolchain }

// batchSize keeps a translation unit within a few megabytes.
const batchSize = 300

// RunBatch returns what [Toolchain.RunWithChanges] would for each program.
func (t Batched) RunBatch(ctx context.Context, programs []model.Program) []props.Outcome {
	outcomes := make([]props.Outcome, len(programs))
	companies := map[string][]int{}
	programs = slices.Clone(programs)
	// One build has steps that use a single core, so a second goes on beside it.
	var builds errgroup.Group
	builds.SetLimit(min(2, runtime.GOMAXPROCS(0)))
	for i, p := range programs {
		if outcomes[i].Err = ctx.Err(); ctx.Err() != nil {
			continue
		}
		programs[i] = t.Commands.adapt(ctx, p)
		if company, ok := traced.Company(programs[i]); ok && t.canBuild(programs[i]) == nil {
			companies[company] = append(companies[company], i)
		} else {
			builds.Go(func() error { outcomes[i] = t.runAlone(ctx, programs[i]); return nil })
		}
	}
	for _, company := range slices.Sorted(maps.Keys(companies)) {
		together := companies[company]
		batches := (len(together)-1)/batchSize + 1
		for batch := range slices.Chunk(together, (len(together)-1)/batches+1) {
			builds.Go(func() error { t.runInHalves(ctx, programs, batch, outcomes); return nil })
		}
	}
	_ = builds.Wait()
	return outcomes
}

// canBuild keeps out of a batch what could not be built alone.
func (t Toolchain) canBuild(p model.Program) error {
	project, err := traced.Outline(p)
	if err == nil {
		_, err = t.Commands.plan(project)
	}
	return err
}

// runInHalves finds the programs that keep a batch from building, and builds each of those alone.
func (t Batched) runInHalves(ctx context.Context, programs []model.Program, positions []int, outcomes []props.Outcome) {
	switch {
	case ctx.Err() != nil:
		for _, i := range positions {
			outcomes[i].Err = ctx.Err()
		}
	case t.runTogether(ctx, programs, positions, outcomes) == nil:
	case len(positions) == 1:
		outcomes[positions[0]] = t.runAlone(ctx, programs[positions[0]])
	default:
		t.runInHalves(ctx, programs, positions[:len(positions)/2], outcomes)
		t.runInHalves(ctx, programs, positions[len(positions)/2:], outcomes)
	}
}

func (t Batched) runTogether(ctx context.Context, programs []model.Program, positions []int, outcomes []props.Outcome) error {
	chosen := make([]model.Program, len(positions))
	for i, position := range positions {
		chosen[i] = programs[position]
	}
	loading, err := t.loading(ctx)
	if err != nil {
		return err
	}
	batch, err := traced.EmitBatch(ctx, chosen, loading)
	if err != nil {
		return err
	}
	return t.build(ctx, &batch.Project, batch.Symlinks, func(b built) error {
		var runs errgroup.Group
		runs.SetLimit(runtime.GOMAXPROCS(0))
		for i, launch := range batch.Launches {
			runs.Go(func() error {
				outcomes[positions[i]] = t.launch(ctx, chosen[i], b, launch)
				return nil
			})
		}
		return runs.Wait()
	})
}

// loading compiles one class, and looks for the function that the object file calls.
func (t Toolchain) loading(ctx context.Context) (loading traced.Loading, err error) {
	source := traced.Source{Path: "class.m", Text: "@interface A { Class isa; } @end\n@implementation A @end\n"}
	compile := t.Commands.compile(source)
	err = t.follow(ctx, plan{compiles: []step{compile}}, []traced.Source{source}, nil, func(b built) error {
		object, err := os.ReadFile(filepath.Join(b.dir, compile.out))
		if bytes.Contains(object, []byte("__objc_load\x00")) {
			loading = traced.ByImage
		}
		return err
	})
	return loading, err
}
