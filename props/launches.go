package props

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/choices"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/props/internal/shrink"
)

// launches is the search's subject: programs, and a runtime that launches them.
func (s Search) launches(ctx context.Context, properties []property) search.Subject[model.Program, *Case] {
	rt, timeout := s.runtime(), s.timeout()
	run := rt.Run
	reporter, reports := rt.(Reporter)
	ours, isOurs := rt.(reference)
	if isOurs {
		run, reporter = ours.runValid, trusting(ours)
	}
	rerun := func(p model.Program) (model.Trace, error) {
		trace, err := search.Guard(ctx, timeout, func(ctx context.Context) (model.Trace, error) { return run(ctx, p) })
		if err != nil && ctx.Err() != nil {
			// An interrupted search is no fault of the runtime's.
			err = errors.Join(err, errors.ErrUnsupported)
		}
		return trace, err
	}
	newCase := func(p model.Program, o Outcome) *Case {
		return &Case{Program: p, Trace: o.Trace, changes: o.Changes, reported: reports, linker: s.Linker, rerun: rerun}
	}
	subject := search.Subject[model.Program, *Case]{
		Draw: s.drawer(), Key: fingerprint, Timeout: timeout, Cheap: isOurs && s.Programs == nil && timeout == 0,
		Run: func(ctx context.Context, p model.Program) (*Case, error) {
			var o Outcome
			if reports {
				o.Trace, o.Changes, o.Err = reporter.RunWithChanges(ctx, p)
			} else {
				o.Trace, o.Err = run(ctx, p)
			}
			return newCase(p, o), o.Err
		},
		Cause: func(p model.Program, o search.Outcome[*Case]) string {
			if o.Output == nil || len(o.Output.Trace) == 0 {
				return ""
			}
			return s.compare(ctx, trial{program: p}, o).name
		},
		Shrink: func(ctx context.Context, shrinker search.Shrinker[model.Program]) {
			s.shrink(ctx, shrinker, properties)
		},
	}
	// The caller's own code might keep a trace.
	if subject.Cheap && s.Classify == nil && !slices.ContainsFunc(properties, func(p property) bool { return p.own }) {
		subject.Release = func(c *Case) { objc4.Release(c.Trace) }
	}
	if batcher, ok := rt.(Batcher); ok {
		subject.RunBatch = func(ctx context.Context, programs []model.Program) (outcomes []search.Outcome[*Case]) {
			for i, o := range batcher.RunBatch(ctx, programs) {
				outcomes = append(outcomes, search.Outcome[*Case]{Output: newCase(programs[i], o), Err: o.Err})
			}
			return outcomes
		}
	}
	return subject
}

func (s Search) runtime() Runtime {
	if s.Runtime == nil {
		return ReferenceAfter(s.Linker)
	}
	return s.Runtime
}

// timeout is zero for the reference, which has limits of its own, and is faster unwatched.
func (s Search) timeout() time.Duration {
	if s.Timeout != 0 {
		return s.Timeout
	}
	switch rt := s.runtime().(type) {
	case reference:
		return 0
	case Slow:
		return rt.Timeout()
	}
	return DefaultTimeout
}

func (s Search) unsupported() gen.Features {
	if limited, ok := s.Runtime.(Limited); ok {
		return limited.Unsupported()
	}
	return 0
}

func (s Search) hasOptions() bool { return !reflect.ValueOf(s.Options).IsZero() }

// options are the caller's, with what the runtime asks for and without what it cannot do.
func (s Search) options() gen.Options {
	o := s.Options
	o.Without |= s.unsupported()
	if extended, ok := s.Runtime.(Extended); ok {
		o.With |= extended.Supported()
	}
	return o
}

// drawer gives the program of a seed. Those of package gen are valid and supported by construction.
func (s Search) drawer() func(seed uint64) (model.Program, error) {
	if s.Programs == nil {
		programs := gen.Programs(s.options())
		return func(seed uint64) (model.Program, error) { return programs.Example(int(seed)), nil }
	}
	return func(seed uint64) (model.Program, error) {
		p, err := search.Draw(s.generator(), seed)
		if err != nil {
			return p, err
		}
		if err := p.Validate(); err != nil {
			return p, fmt.Errorf("the generator drew an invalid program: %w\n%#v", err, p)
		}
		if !s.admits(p) {
			return p, errors.ErrUnsupported
		}
		return p, nil
	}
}

func (s Search) generator() choices.Generator[model.Program] {
	return choices.Generator[model.Program]{Generator: s.Programs, Test: s.test}
}

// admits reports whether a valid program lies within the Options, and within what the runtime supports.
func (s Search) admits(p model.Program) bool {
	if s.Programs != nil {
		return s.unsupported() == 0 || gen.FeaturesOf(p)&s.unsupported() == 0
	}
	return s.options().Allows(p)
}

// shrink changes the program itself where it may. The project's invariants are
// about every program, but the caller's own may be only about those of their generator.
func (s Search) shrink(ctx context.Context, shrinker search.Shrinker[model.Program], properties []property) {
	bound := slices.ContainsFunc(properties, func(p property) bool {
		return p.own && (p.Name == shrinker.Property || shrinker.Property == search.Finishes)
	})
	if s.Programs == nil || !bound {
		shrink.Within(s.admits, shrinker.Input, shrinker.BatchSize, shrinker.FirstFailing)
		return
	}
	firstFailing := shrinker.FirstFailing
	shrinker.FirstFailing = func(one []model.Program) int {
		if one[0].Validate() != nil || !s.admits(one[0]) {
			return -1
		}
		return firstFailing(one)
	}
	search.ShrinkWithin(ctx, s.generator(), fingerprint, shrinker)
}
