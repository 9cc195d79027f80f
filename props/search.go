package props

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/search"
)

// DefaultCases is the number of distinct programs in a search, unless it or
// -rapid.checks asks for another.
const DefaultCases = 1000

// DefaultTimeout is the time after which a run of one program has hung.
const DefaultTimeout = 10 * time.Second

// Search says where and for how long to look for counterexamples. The zero value
// searches the default generator's programs on the reference runtime.
type Search struct {
	Runtime Runtime
	// Linker is the linker that the runtime stands behind. The invariants then
	// judge the program as that has linked it.
	Linker model.Linker
	// Options go to [gen.Programs], less what a [Limited] runtime cannot do.
	Options gen.Options
	// Programs replaces that generator. A counterexample to a claim or an invariant
	// of your own then shrinks only to programs that this generator can draw.
	Programs *rapid.Generator[model.Program]
	// Cases is the number of distinct programs. Zero means -rapid.checks, or else
	// DefaultCases; -short takes a fifth of either.
	Cases int
	// Seed fixes the programs. Zero means -rapid.seed, or else a random one.
	Seed uint64
	// Timeout is the time after which a run has hung. Zero means what a [Slow]
	// runtime asks for, or else DefaultTimeout.
	Timeout time.Duration
	// Dir is the folder of saved counterexamples, which are replayed first. In a
	// test, empty means testdata/counterexamples.
	Dir string

	// Only chooses invariants by name, and OnlyDocumented those that Apple documents.
	Only           []string
	OnlyDocumented bool
	// Waive names invariants that the runtime is known to break. They are skipped,
	// and so is same-as-model, which would fail for the same cause.
	Waive []string

	// Classify, if set, sees each case, to call [Case.Classify] and [Case.Cover].
	Classify func(*Case)
	// StopAtFirst ends the search at the first counterexample to anything.
	StopAtFirst bool
	// Progress, if set, is told of each batch of programs and each step of shrinking.
	Progress func(Progress)

	// insists is set where an invariant that is never exercised would be a failure.
	insists bool
	// test is nil outside a test.
	test *testing.T
}

// Progress is how far a search has come.
type Progress struct {
	Cases int
	// Shrinking is the name of what failed, and Definitions the size of its
	// counterexample so far. Both are zero while the search still draws.
	Shrinking   string
	Definitions int
}

// Invariants checks the given invariants, or else all of [Invariants]. Each
// program is run once for all.
func (s Search) Invariants(ctx context.Context, invariants ...Invariant) (Report, error) {
	properties, err := s.choose(invariants)
	if err != nil {
		return Report{}, err
	}
	return s.run(ctx, properties)
}

// Claim checks one claim. The report has one result.
func (s Search) Claim(ctx context.Context, claim Claim) (Report, error) {
	switch {
	case claim.Check == nil:
		return Report{}, errors.New("the claim has no Check function")
	case s.Only != nil || s.OnlyDocumented || s.Waive != nil:
		return Report{}, errors.New("a search for a claim has no invariants to choose from; leave out Only, OnlyDocumented and Waive")
	}
	return s.run(ctx, []property{claim.property()})
}

func (s Search) validate() error {
	switch {
	case s.Cases < 0 || s.Timeout < 0:
		return errors.New("neither Cases nor Timeout may be negative")
	case s.Programs != nil && s.hasOptions():
		return errors.New("the Options would be ignored, since Programs replaces their generator; set only one of the two")
	case s.Options.Always&s.unsupported() != 0:
		return fmt.Errorf("the Options ask for %s always, which the runtime does not support", s.Options.Always&s.unsupported())
	}
	return s.options().Validate()
}

func (s Search) cases() int { return cmp.Or(s.Cases, search.Checks(DefaultCases)) }

func (s Search) seed() uint64 { return cmp.Or(s.Seed, search.Seed()) }

// run is where every search for launches enters the loop.
func (s Search) run(ctx context.Context, properties []property) (Report, error) {
	if err := s.validate(); err != nil {
		return Report{}, err
	}
	saved, err := s.savedCases(properties)
	if err != nil {
		return Report{}, err
	}
	report := Report{Seed: s.seed()}
	loop := search.Search[model.Program, *Case]{
		Subject: s.launches(ctx, properties), Saved: saved, Cases: s.cases(), Seed: report.Seed, StopAtFirst: s.StopAtFirst,
		OnCase: func(c *Case) {
			if s.Classify != nil {
				s.Classify(c)
			}
			report.addLabels(c.labels)
			c.release()
		},
	}
	for _, p := range properties {
		if p.skipped == "" {
			expected := !p.own && s.lacks(p.Needs) == 0 && excuse(loop.Cases, s.isNarrowed(), false) == ""
			loop.Properties = append(loop.Properties, search.Property[*Case]{Name: p.Name, Judge: p.judge, MustBeExercised: s.insists && expected, Broad: p.Name == sameAsModel})
		}
	}
	if s.Progress != nil {
		loop.OnBatch = func(cases int) { s.Progress(Progress{Cases: cases}) }
		loop.OnShrink = func(cases int, name string, p model.Program) {
			s.Progress(Progress{cases, cmp.Or(name, "the claim"), len(slices.Collect(p.Defs()))})
		}
	}
	found, err := loop.Run(ctx)
	s.fill(&report, properties, found)
	if err == nil && report.Cases == 0 && len(report.Counterexamples()) == 0 {
		err = fmt.Errorf("nothing was checked: all %d programs drawn were rejected by a filter, or not supported by the runtime", report.Discarded)
	}
	return report, err
}
