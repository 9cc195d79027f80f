package props

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/props/internal/departure"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/spec"
)

// sighting is a run, with what the model and the invariants say of it.
type sighting struct {
	trial
	run *Case
	err error
	// expected is the model's run.
	expected  model.Log
	departure departure.Departure
	departs   bool
	// name is that of its difference, if it has one.
	name string
	// verdicts has one for each property, if the run ended. Those of laws are zero.
	verdicts []spec.Verdict
	breaks   []string
}

// look compares a run with the model's, and judges it by all but the laws.
func (v *surveyor) look(t trial, outcome search.Outcome[*Case]) sighting {
	seen := v.search.compare(v.ctx, t, outcome)
	if seen.err != nil {
		seen.breaks = []string{search.Finishes}
	} else {
		seen.verdicts = make([]spec.Verdict, len(v.properties))
	}
	for i := range seen.verdicts {
		if p := v.properties[i]; p.skipped == "" && !p.Law {
			if seen.verdicts[i] = p.judge(seen.run); seen.verdicts[i].Violations != nil {
				seen.breaks = append(seen.breaks, p.Name)
			}
		}
	}
	if t.law != nil && t.law.isShownBy(seen) {
		seen.breaks = slices.Insert(seen.breaks, 0, t.law.Name)
	}
	if !seen.departs && len(seen.breaks) > 0 {
		seen.name = seen.breaks[0] + " is broken, though the trace is the model's"
	}
	return seen
}

// compare is the part of look that needs no invariant.
func (s Search) compare(ctx context.Context, t trial, outcome search.Outcome[*Case]) sighting {
	seen := sighting{trial: t, run: cmp.Or(outcome.Output, &Case{Program: t.program}), err: outcome.Err}
	var err error
	linked := ld64.Linked(t.program, ld64.StageOf(s.Linker))
	if seen.expected, err = nearestExpected(ctx, linked, seen.run.Trace); err != nil && seen.err == nil {
		// The model cannot run it to its end, so there is nothing to differ from.
		return seen
	}
	if seen.departure, seen.departs = departure.Find(t.program, seen.expected, seen.run.Trace, failureOf(seen.err)); seen.departs {
		seen.name = seen.departure.Name()
	}
	return seen
}

func failureOf(err error) departure.Failure {
	failure := departure.Failure{Kind: strings.Join(strings.Fields(search.KindOf(err)), " ")}
	if failure.Kind == Hung {
		failure.Kind = "the program hung"
	}
	if complaining, ok := errors.AsType[search.Complaining](err); ok {
		failure.Complaint = search.WithoutParticulars(complaining.Complaint())
	}
	return failure
}

// example shows a sighting as a counterexample to the first invariant that it breaks.
func (v *surveyor) example(seen sighting) *Counterexample {
	rule, failure := SameAsModel().Rule, search.Failure[model.Program, *Case]{Output: seen.run, After: seen.number}
	failure.Input, failure.File = seen.program, seen.file
	first := slices.IndexFunc(seen.verdicts, func(verdict spec.Verdict) bool { return verdict.Violations != nil })
	switch {
	case seen.err != nil:
		rule, failure.Err = runtimeFinishes, seen.err
	case seen.law != nil && seen.law.isShownBy(seen):
		rule, failure.Violations = seen.law.Rule, []spec.Violation{{Invariant: seen.law.Name, Lines: seen.run.Trace.Find(seen.law.isFalse)}}
	case first >= 0:
		rule, failure.Violations = v.properties[first].Rule, seen.verdicts[first].Violations
	}
	c := v.search.counterexample(rule, v.Seed, &failure)
	if line := seen.expected.Trace.FirstDifference(c.Trace); line >= 0 && rule.Name != sameAsModel {
		c.versusModel = sideBySide(seen.expected.Trace, c.Trace, line)
	}
	return c
}

// brokenLaw is a law that one of its further programs broke. That program then stands by itself.
type brokenLaw struct {
	spec.Rule
	// logged is the line in which the law's probe found something false, if it did.
	logged string
}

func (law *brokenLaw) isFalse(e model.Event) bool {
	return e.Kind == model.Logged && e.Name == law.logged
}

func (law *brokenLaw) isShownBy(seen sighting) bool {
	if law.logged == "" {
		return seen.departs
	}
	return slices.ContainsFunc(seen.run.Trace, law.isFalse) && !slices.ContainsFunc(seen.expected.Trace, law.isFalse)
}

// A law needs a further run, so a program gets only one: that which has had the fewest.
// Few programs meet the precondition of some laws, so any program serves one that has had fewer than leastTurns.
const leastTurns = 3

// lawTrial is one law on one program, with the further programs that it has asked for.
type lawTrial struct {
	law     int
	on      sighting
	asked   []model.Program
	verdict spec.Verdict
}

// tryLaws runs the laws' further programs in batches: a law is checked again once what it asked for has run.
func (v *surveyor) tryLaws() {
	agreeing := v.agreeing
	v.agreeing = nil
	outcomes := map[uint64]search.Outcome[*Case]{}
	var trials []*lawTrial
	var wanted []model.Program
	var checking *lawTrial
	rerun := func(p model.Program) (model.Trace, error) {
		checking.asked = append(checking.asked, p)
		outcome, ran := outcomes[fingerprint(p)]
		if !ran {
			wanted = append(wanted, p)
			return nil, errors.ErrUnsupported
		} else if outcome.Err != nil {
			return nil, outcome.Err
		}
		return outcome.Output.Trace, nil
	}
	check := func(t *lawTrial) {
		checking, t.asked = t, nil
		if t.verdict = v.properties[t.law].judge(t.on.run); t.asked != nil {
			// A launch remembers what its further runs gave.
			t.on.run.launch = nil
		}
	}
	laws := v.laws()
	for _, seen := range agreeing {
		seen.run.launch, seen.run.rerun = nil, rerun
		slices.SortStableFunc(laws, func(a, b int) int { return v.turns[a] - v.turns[b] })
		served := false
		for _, law := range laws {
			if served && v.turns[law] >= leastTurns {
				break
			}
			t := &lawTrial{law: law, on: seen}
			check(t)
			trials, served = append(trials, t), served || t.asked != nil
			v.turns[law] += count(t.asked != nil)
		}
	}
	for len(wanted) > 0 {
		for i, outcome := range v.runner.RunAll(wanted, 0) {
			outcomes[fingerprint(wanted[i])] = outcome
		}
		if wanted = nil; v.ctx.Err() != nil {
			return
		}
		for _, t := range trials {
			if t.asked != nil {
				check(t)
			}
		}
	}
	for _, t := range trials {
		if v.ctx.Err() == nil {
			v.sortLaw(t, outcomes)
		}
	}
}

// laws has the positions of those that are checked.
func (v *surveyor) laws() (laws []int) {
	for i, p := range v.properties {
		if p.Law && p.skipped == "" {
			laws = append(laws, i)
		}
	}
	return laws
}

func (v *surveyor) sortLaw(t *lawTrial, outcomes map[uint64]search.Outcome[*Case]) {
	tally, rule := &v.Results[t.law], v.properties[t.law].Rule
	tally.Exercised += count(t.verdict.Exercised)
	tally.Broken += count(t.verdict.Violations != nil)
	var law *brokenLaw
	for _, violation := range slices.Backward(t.verdict.Violations) {
		if law = (&brokenLaw{Rule: rule}); violation.Other != nil && len(violation.Lines) > 0 && violation.Lines[0] < len(violation.Other.Trace) {
			if e := violation.Other.Trace[violation.Lines[0]]; e.Kind == model.Logged {
				law.logged = e.Name
			}
		}
	}
	shown := false
	for _, p := range t.asked {
		if outcome := outcomes[fingerprint(p)]; !errors.Is(outcome.Err, errors.ErrUnsupported) {
			seen := v.look(trial{program: p, number: t.on.number, cuts: 1, law: law, further: true}, outcome)
			v.Runs++
			v.sort(seen)
			shown = shown || len(seen.breaks) > 0
		}
	}
	if law != nil && !shown {
		seen := t.on
		seen.name, seen.breaks = rule.Name+" is broken, though the traces are the model's", []string{rule.Name}
		seen.verdicts = make([]spec.Verdict, len(v.properties))
		seen.verdicts[t.law] = t.verdict
		v.blame(&seen)
	}
}
