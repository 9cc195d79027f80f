package native

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
)

// Probe runs a program that any runtime gets right, so that a mistake in a
// toolchain's commands is not taken for a finding.
func Probe(ctx context.Context, rt props.Runtime) error {
	class := model.Class("A", model.Root, model.Plus("run").Does())
	p := model.App(class).WithMain(model.Send{To: "A", Sel: model.Plus("run")})
	if err := probe(ctx, rt, p); err != nil {
		return fmt.Errorf("the toolchain cannot run a program of one class; check that it is installed, and check its commands: %w", err)
	}
	for _, extra := range optionalParts {
		if Unsupported(rt)&extra.feature != 0 {
			continue
		}
		read, err := source.Read("probe.m", strings.NewReader(extra.source))
		if err == nil {
			err = probe(ctx, rt, read[0].Program)
		}
		if failure, ok := errors.AsType[*Failure](err); ok && failure.Kind == BuildFailed {
			return fmt.Errorf("the toolchain cannot build a program with %s: %w", extra.advice, err)
		}
	}
	if Unsupported(rt)&gen.Libraries != 0 {
		return nil
	}
	// Nothing refers to the first library, and only that one refers to the second.
	p.Images = []model.Image{
		{Name: "app", Links: []string{"lib1"}},
		{Name: "lib1", Kind: model.Library, Links: []string{"lib2"}, Files: model.Files(model.Class("B", "A"), model.Constructor("setup"))},
		{Name: "lib2", Kind: model.Library, Files: model.Files(class)},
	}
	if err := probe(ctx, rt, p); err != nil {
		return fmt.Errorf("the toolchain cannot run a program with libraries; with GNU ld, link with -Wl,--no-as-needed,-rpath-link,. or else leave libraries out: %w", err)
	}
	return nil
}

// optionalParts must build, if the toolchain is said to have them. How they then run is for a search to judge.
var optionalParts = []struct {
	feature        gen.Features
	advice, source string
}{
	{gen.BlockHooks, "blocks; compile with -fblocks, or else leave blocks out", `int main(void) { int n = 1; imp_implementationWithBlock(^(id self) { NSLog(@"%d", n); }); }`},
	{gen.Lifetimes, "ARC; check the flag for it, or else leave ARC out", `int main(void) { id object = [NSObject new]; __weak id other = object; NSLog(@"%d", other != nil); }`},
}

func probe(ctx context.Context, rt props.Runtime, p model.Program) error {
	want, err := props.Reference().Run(ctx, p)
	if err != nil {
		return err
	}
	got := props.RunAll(ctx, rt, []model.Program{p})[0]
	if got.Err == nil && got.Trace.FirstDifference(want) >= 0 {
		return fmt.Errorf("it printed %q, not %q", got.Trace.Lines(), want.Lines())
	}
	return got.Err
}

// Unsupported is what rt declares as a [props.Limited], or nothing.
func Unsupported(rt props.Runtime) gen.Features {
	if limited, ok := rt.(props.Limited); ok {
		return limited.Unsupported()
	}
	return 0
}
