package props

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/objcspec/objcspec/props/internal/search"
)

// Check tests a runtime against every invariant, each as a subtest of its name.
func Check(t *testing.T, rt Runtime) {
	t.Helper()
	Search{Runtime: rt}.Check(t)
}

// Holds fails the test with a shrunk counterexample if the claim is false on the
// reference runtime.
func Holds(t *testing.T, claim Claim) {
	t.Helper()
	Search{}.Holds(t, claim)
}

// Refute is the opposite of [Holds]: the test passes by finding a counterexample.
func Refute(t *testing.T, claim Claim) *Counterexample {
	t.Helper()
	return Search{}.Refute(t, claim)
}

// Check is [Check] with these settings, for the given invariants or else for all.
//
// An invariant whose precondition no program met has checked nothing, and fails.
// It is only skipped if it needs a feature that is left out, if there are fewer
// cases than the default, or if the generator is the caller's. A search that
// exercised no invariant at all always fails.
func (s Search) Check(t *testing.T, invariants ...Invariant) {
	t.Helper()
	s = s.inTest(t)
	s.insists = true
	report, err := s.Invariants(t.Context(), invariants...)
	if err != nil {
		t.Fatal(err)
	}
	s.conclude(report).runSubtests(t)
}

// Holds is [Holds] with these settings.
func (s Search) Holds(t *testing.T, claim Claim) {
	t.Helper()
	s = s.inTest(t)
	report, err := s.Claim(t.Context(), claim)
	if err != nil {
		t.Fatal(err)
	}
	s.conclude(report).require(t)
}

// Refute is [Refute] with these settings. It logs the counterexample, and replays
// no saved one. The search ends at the first, so no flag lowers its cases.
func (s Search) Refute(t *testing.T, claim Claim) *Counterexample {
	t.Helper()
	s = s.inTest(t)
	fresh := s
	fresh.Dir, fresh.Cases, fresh.StopAtFirst = "", cmp.Or(s.Cases, max(DefaultCases, s.cases())), true
	report, err := fresh.Claim(t.Context(), claim)
	if err != nil {
		t.Fatal(err)
	}
	result := report.Results[0]
	switch {
	case report.Failure != nil || result.Counterexample != nil && result.Counterexample.Stack != "":
		// A panic refutes nothing.
		s.conclude(report).require(t)
	case result.Counterexample == nil:
		t.Fatalf("%s\nNot refuted: %d of %d programs met its precondition (seed %d).", claim.Sentence, result.Exercised, report.Cases, report.Seed)
	}
	t.Logf("passed: the claim is refuted, as it should be.\n%s", result.Counterexample)
	return result.Counterexample
}

// Verify is [Search.Check] outside a test: the error has all that it would report.
func (s Search) Verify(ctx context.Context, invariants ...Invariant) error {
	s.insists = true
	report, err := s.Invariants(ctx, invariants...)
	if err != nil {
		return err
	}
	return s.conclude(report).err()
}

// inTest adds the folder of saved counterexamples, and logs each case under -rapid.v.
func (s Search) inTest(t *testing.T) Search {
	s.Dir, s.test = cmp.Or(s.Dir, filepath.Join("testdata", "counterexamples")), t
	if !search.Verbose() {
		return s
	}
	classify, cases := s.Classify, 0
	s.Classify = func(c *Case) {
		cases++
		t.Logf("program %d:\n%s\n%s", cases, c.Program.Source(), c.Trace)
		if classify != nil {
			classify(c)
		}
	}
	return s
}

// conclude says of each result of a report whether it is a pass, a skip or a failure.
func (s Search) conclude(report Report) conclusions {
	all := conclusions{seed: report.Seed, noun: "programs", summary: []string{report.Summary()}}
	// The whole catalogue would be too much to read, and spec/README.md has it.
	const fewEnoughToRead = 10
	all.showsSentences = len(report.Results) <= fewEnoughToRead
	failed := len(report.Counterexamples()) > 0
	for _, result := range report.Results {
		c := conclusion{
			name: result.Name, sentence: result.Sentence, exercised: result.Exercised, cases: report.Cases, failsWith: result.FailsWith,
			excuse:  cmp.Or(result.Skipped, excuse(report.Asked, s.isNarrowed(), failed)),
			failure: s.failure(result.Counterexample),
		}
		all.list = append(all.list, c)
	}
	if report.Failure != nil {
		all.list = append(all.list, conclusion{name: report.Failure.Name, failure: s.failure(report.Failure)})
	}
	if failed {
		return all
	}
	// Any program at all exercises same-as-model.
	exercises := func(r Result) bool { return r.Exercised > 0 && (r.Name != sameAsModel || len(report.Results) == 1) }
	if !slices.ContainsFunc(report.Results, exercises) {
		all.errs = append(all.errs, unchecked(report.Cases, "programs", report.Seed))
	}
	for _, label := range report.Labels {
		if report.share(label) < label.Required {
			all.errs = append(all.errs, fmt.Errorf("too little coverage: %.1f%% of %d programs have the label %q, and %v%% must (seed %d)",
				report.share(label), report.Cases, label.Name, label.Required, report.Seed))
		}
	}
	return all
}

func (s Search) failure(c *Counterexample) *failure {
	if c == nil {
		return nil
	}
	return &failure{full: c.String(), brief: c.Brief(), after: c.After, save: func() (string, error) { return c.Save(s.Dir) }}
}
