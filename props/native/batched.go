package native

import (
	"bytes"
	"context"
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
	var together []int
	programs = slices.Clone(programs)
	for i, p := range programs {
		p = t.Commands.adapt(ctx, p)
		if programs[i] = p; ctx.Err() != nil {
			outcomes[i].Err = ctx.Err()
		} else if traced.CanBatch(p) && t.canBuild(p) == nil {
			together = append(together, i)
		} else {
			outcomes[i] = t.runAlone(ctx, p)
		}
	}
	// A batch may need a compiler for each file of its largest program.
	files := func(i int) int { return len(slices.Collect(programs[i].Files())) }
	slices.SortStableFunc(together, func(a, b int) int { return files(a) - files(b) })
	for batch := range slices.Chunk(together, batchSize) {
		t.runInHalves(ctx, programs, batch, outcomes)
	}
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
