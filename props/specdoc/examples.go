package specdoc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/manual"
	"github.com/objcspec/objcspec/spec"
)

// example is a program with its trace, and what else there is to show of it.
func (p Page) example(ctx context.Context, inv props.Invariant) (string, error) {
	if inv.Probe != "" {
		return "", nil // The probe is the example.
	}
	example, err := p.chooseExample(ctx, inv)
	if err != nil {
		return "", err
	}
	runtime := p.Search.Runtime
	if runtime == nil {
		runtime = props.Reference()
	}
	trace, err := runtime.Run(ctx, example.Program)
	if err != nil {
		return "", err
	}
	launch, err := spec.Index(example.Program, trace)
	if err != nil {
		return "", err
	}
	var secondRun model.Trace
	launch.Runtime = func(other model.Program) (trace model.Trace, err error) {
		secondRun, err = runtime.Run(ctx, other)
		return secondRun, err
	}
	switch verdict := inv.Check(launch); {
	case verdict.Violations != nil:
		return "", fmt.Errorf("it is false of its example: %s\n\n%s", verdict.Violations[0].Why, example.Program.Source())
	case !verdict.Exercised:
		return "", errors.New("its example does not meet its precondition")
	}
	text := manual.Program(example.Program) + manual.Code("", trace.String())
	if secondRun != nil {
		text += folded("The second run", secondRun.String())
	}
	if example.Trace == nil {
		return text, nil
	}
	wrong := props.Counterexample{Trace: example.Trace, Violations: inv.Check(spec.IndexValid(example.Program, example.Trace)).Violations}
	if wrong.Violations == nil {
		return "", errors.New("it accepts the trace of its example, which should be one that it rejects")
	}
	return text + folded("A trace that it rejects", wrong.MarkedTrace()), nil
}

func folded(summary, trace string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + manual.Code("", trace) + "</details>\n\n"
}

// chooseExample searches for a counterexample to "the precondition never holds",
// so that shrinking makes it small.
func (p Page) chooseExample(ctx context.Context, inv props.Invariant) (model.Recording, error) {
	if i := slices.IndexFunc(p.Examples, func(r model.Recording) bool { return r.Program.Name == inv.Name }); i >= 0 {
		return p.Examples[i], nil
	}
	neverExercised := inv
	neverExercised.Predicate = func(l *spec.Launch, v *spec.Verdict) {
		v.Expect(!inv.Check(l).Exercised, "the precondition holds")
	}
	search := p.Search
	search.Seed, search.Cases = cmp.Or(search.Seed, 1), cmp.Or(search.Cases, props.DefaultCases)
	if search.Programs == nil {
		search.Options.With |= inv.Needs & gen.Optional
	}
	report, err := search.Invariants(ctx, neverExercised)
	switch {
	case err != nil:
		return model.Recording{}, err
	case report.Failure != nil:
		return model.Recording{}, errors.New(report.Failure.String())
	case report.Results[0].Counterexample == nil:
		return model.Recording{}, fmt.Errorf("none of %d programs met its precondition; give the Page a Search or an example that does", report.Cases)
	}
	return model.Recording{Program: report.Results[0].Counterexample.Program}, nil
}
