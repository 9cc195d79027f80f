// Package native makes real compilers, linkers and runtimes into a
// [props.Runtime], so that the same generators and invariants test them.
package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/props/native/internal/traced"
)

// The time that one command may take, unless a toolchain says otherwise.
const (
	DefaultBuildLimit = 2 * time.Minute
	DefaultRunLimit   = 10 * time.Second
)

// Toolchain builds each program in a temporary folder, runs it, and reads its trace.
type Toolchain struct {
	Commands Commands
	// Without is what the runtime cannot do, beyond what the commands cannot.
	Without gen.Features
	// With is what it is tested with of [gen.Optional], without being asked.
	With gen.Features
	// BuildLimit is for each compile and link, and RunLimit for each run.
	BuildLimit, RunLimit time.Duration
	// Cache and Gaps may be nil.
	Cache *Cache
	Gaps  *Gaps
}

// Unsupported is what generators must leave out. It always has [gen.Threads].
func (t Toolchain) Unsupported() gen.Features { return t.Without | t.Commands.unsupported() }

// Supported is what generators may add.
func (t Toolchain) Supported() gen.Features { return t.With &^ t.Unsupported() }

// Timeout leaves it to the toolchain's own limits to end a run.
func (t Toolchain) Timeout() time.Duration {
	return 10*cmp.Or(t.BuildLimit, DefaultBuildLimit) + batchSize*cmp.Or(t.RunLimit, DefaultRunLimit)
}

// Run builds p and runs it. An error is a [*Failure], which comes with the
// trace so far, or it wraps [errors.ErrUnsupported], or it is not the toolchain's.
func (t Toolchain) Run(ctx context.Context, p model.Program) (model.Trace, error) {
	o := t.runAlone(ctx, p)
	return o.Trace, o.Err
}

// RunWithChanges makes t a [props.Reporter].
func (t Toolchain) RunWithChanges(ctx context.Context, p model.Program) (model.Trace, []model.Change, error) {
	o := t.runAlone(ctx, p)
	return o.Trace, o.Changes, o.Err
}

func (t Toolchain) runAlone(ctx context.Context, p model.Program) (o props.Outcome) {
	if ctx.Err() != nil {
		return props.Outcome{Err: ctx.Err()}
	}
	project, err := traced.EmitWithNotes(t.Commands.adapt(ctx, p))
	if err != nil {
		return props.Outcome{Err: err}
	}
	err = t.build(ctx, project, nil, func(b built) error {
		o = t.launch(ctx, p, b, traced.Launch{StandIns: project.StandIns})
		return nil
	})
	o.Err = cmp.Or(o.Err, err)
	return o
}

func (t Toolchain) launch(ctx context.Context, p model.Program, b built, l traced.Launch) props.Outcome {
	stdout, stderr, err := t.execute(ctx, b, l)
	if ctx.Err() != nil {
		return props.Outcome{Err: ctx.Err()}
	}
	out, garbled := traced.ReadOutput(stdout)
	t.Gaps.add(append(out.StandIns, l.StandIns...), out.Lacking)
	o := props.Outcome{Trace: out.Trace, Changes: out.Changes}
	failure := &Failure{Kind: Crashed, Command: b.run, Output: strings.ReplaceAll(stderr, l.Prefix, ""), Trace: o.Trace}
	switch {
	case out.Lacking != "":
		return props.Outcome{Err: fmt.Errorf("%w: the runtime has no %s", errors.ErrUnsupported, out.Lacking)}
	case errors.Is(err, errOverran):
		failure.Kind = Hung
	case err == nil && len(o.Trace) == 0:
		failure.Kind, err = Garbled, cmp.Or(garbled, errors.New("not one line"))
	case err == nil && !o.Trace.EndsIn(model.Deadlock):
		return o
	default:
		var own bool
		if o.Trace, own = ownDeath(ctx, p, o.Trace); own || err == nil {
			return o
		}
	}
	if failure.Status, o.Err = err.Error(), failure; garbled != nil {
		failure.Output = stdout[:min(len(stdout), mostOutput)] + failure.Output
	}
	return o
}

// spinShare is the part of its time limit that a program of a batch may spend on the CPU without printing.
const spinShare = 30

func (t Toolchain) execute(ctx context.Context, b built, l traced.Launch) (stdout, stderr string, err error) {
	sh := shell{filepath.Join(b.dir, l.Dir), search.Patience(ctx, cmp.Or(t.RunLimit, DefaultRunLimit)), strings.Fields(l.Env)}
	if t.Commands.Run != "" {
		// That may be an emulator, which is slow between any two lines.
		return sh.run(ctx, b.run)
	}
	sh.env = append(sh.env, traced.SpinLimit(sh.limit/spinShare))
	stdout, stderr, err = sh.run(ctx, b.run)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == traced.SpinStatus {
		err = fmt.Errorf("%w after %s of CPU time without a line", errOverran, (sh.limit / spinShare).Round(time.Millisecond))
	}
	return stdout, stderr, err
}

// ownDeath reports whether p has died as it would on Apple's runtime: by calling a null
// implementation, by entering a dispatch_once twice, or by an abort. That is the program's
// fault. The trace that it gives ends in the model's line for that, which has the reason.
func ownDeath(ctx context.Context, p model.Program, trace model.Trace) (_ model.Trace, own bool) {
	for _, linker := range []model.Linker{model.NoLinker, model.LD64, model.Xcode} {
		// On the way to its death, the runtime's cache may have chosen otherwise than the model's.
		process, err := objc4.Launch(ctx, ld64.Linked(p, ld64.StageOf(linker)), objc4.Options{Valid: true, BranchesOnly: true, Follow: trace})
		if err != nil {
			continue
		}
		want := process.Log().Trace
		last := len(want) - 1
		switch {
		case want.EndsIn(model.Abort) && len(trace) == last && trace.FirstDifference(want) == last,
			want.EndsIn(model.Crash) && len(trace) == len(want) && trace.Died() && trace.FirstDifference(want) == last && trace[last].Depth == want[last].Depth:
			return want, true
		case want.EndsIn(model.Crash) && trace.EndsIn(model.Crash):
			return trace, true
		}
	}
	return trace, false
}
