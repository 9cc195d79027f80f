package props

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/search"
)

// Difference is one way in which a runtime departs from the model. One cause can
// show as a few differences, and break many invariants.
type Difference struct {
	// Name is a sentence about the first line of a trace that is not the model's.
	// It is the same for every program that differs in this way.
	Name string
	// Known is true if the search was told of it. Programs counts the runs that showed it.
	Known    bool
	Programs int
	// Example is the smallest program so far that shows it, with Expected as the
	// model's trace. A known difference that no run showed has none.
	Example  *Counterexample
	Expected model.Trace
	Shrunk   bool
	// Breaks names the chosen invariants that the example breaks.
	Breaks []string
}

// Known is a [Difference] that a search is to go past. Its program may be left out.
type Known struct {
	Name    string
	Program *model.Program
}

// Survey is the result of [Search.Differences].
type Survey struct {
	Seed uint64
	// Cases is the number of generated programs that ran, and Discarded of those that the runtime does not support.
	Cases, Discarded int
	// Runs also counts the laws' programs, and each run of a program past a difference. Shrinking is not counted.
	Runs int
	// Judged is the number of runs that the invariants saw, and Results has what each of them said.
	Judged  int
	Results []Tally
	// Differences are the known ones, and then the new ones in the order in which they were found.
	Differences []Difference
}

// Tally counts the runs that met the precondition of an invariant, and those that broke it.
type Tally struct {
	Name              string
	Exercised, Broken int
	// Skipped says why no run met the precondition, where that was to be expected.
	Skipped string
}

// New lists the differences that were not known.
func (s Survey) New() []Difference {
	return slices.DeleteFunc(slices.Clone(s.Differences), func(d Difference) bool { return d.Known })
}

// Differences is [Search.Invariants] for a runtime that is wrong in many ways. It sorts the
// programs that break an invariant by how they first differ from the model, and shrinks one of
// each new kind. It then takes out of a program what differed, and runs the rest again.
//
// tell, if set, hears of each new difference when it is found, and again when it has shrunk.
// If ctx ends the search, the survey has what was found so far.
func (s Search) Differences(ctx context.Context, known []Known, tell func(Difference)) (Survey, error) {
	s.Runtime = s.runtime()
	properties, err := s.choose(nil)
	if err = cmp.Or(err, s.validate()); err != nil {
		return Survey{}, err
	}
	saved, err := s.savedCases(properties)
	if err != nil {
		return Survey{}, err
	}
	v := &surveyor{search: s, ctx: ctx, tell: tell, properties: properties, turns: make([]int, len(properties)), Survey: Survey{Seed: s.seed()}}
	v.runner = search.Search[model.Program, *Case]{Subject: s.launches(ctx, properties), Cases: s.cases(), Seed: v.Seed}.Runner(ctx)
	for _, p := range properties {
		v.Results = append(v.Results, Tally{Name: p.Name, Skipped: p.skipped})
	}
	var replays []trial
	for _, k := range known {
		v.Differences = append(v.Differences, Difference{Name: k.Name, Known: true})
		if k.Program != nil {
			replays = append(replays, trial{program: *k.Program, cuts: mostCuts, stored: true})
		}
	}
	for _, c := range saved {
		replays = append(replays, trial{program: c.Input, file: c.File, stored: true})
	}
	v.try(replays)
	err = v.drawAndTry()
	for i, p := range properties {
		if tally := &v.Results[i]; tally.Exercised == 0 && s.Programs == nil && s.lacks(p.Needs) != 0 {
			tally.Skipped = cmp.Or(tally.Skipped, leavesOut(s.lacks(p.Needs)))
		}
	}
	return v.Survey, cmp.Or(err, ctx.Err())
}

type surveyor struct {
	Survey
	search     Search
	ctx        context.Context
	tell       func(Difference)
	properties []property
	runner     search.Runner[model.Program, *Case]

	drawn int
	// waiting has the programs that are to run again, past a difference.
	waiting []trial
	// agreeing has the runs that wait for their laws.
	agreeing []sighting
	// turns counts the programs on which each property, if it is a law, has asked for further runs.
	turns []int
	// unshrunk has the smallest sighting of each new difference.
	unshrunk []sighting
}

// trial is a program to run.
type trial struct {
	program model.Program
	// number is that of the generated program that it comes from. A stored one may have a file.
	number int
	stored bool
	file   string
	// cuts counts the differences that were taken out of it.
	cuts int
	// further is set for a law's further program, and law too if that was broken by it.
	further bool
	law     *brokenLaw
	// suspect is what was taken out last, if that may have broken no chosen invariant.
	suspect *sighting
}

const (
	// mostCuts bounds the time that one program takes. What is left after more is seldom worth a run.
	mostCuts = 4
	// stretch is the number of programs after which new differences are shrunk.
	stretch = 200
)

func (v *surveyor) drawAndTry() error {
	for goal := min(stretch, v.search.cases()); v.ctx.Err() == nil; {
		if v.search.StopAtFirst && len(v.New()) > 0 {
			break
		}
		size := v.batchSize()
		if len(v.agreeing) >= size {
			v.tryLaws()
		}
		trials := v.waiting
		v.waiting = nil
		cases, err := v.runner.Draw(min(size-len(trials), goal-v.Cases))
		if err != nil {
			return err
		}
		for _, c := range cases {
			v.drawn++
			trials = append(trials, trial{program: c.Input, number: v.drawn})
		}
		if len(trials) > 0 {
			v.try(trials)
			v.progress(Progress{})
			continue
		} else if len(v.agreeing) > 0 {
			v.tryLaws()
			continue
		}
		v.shrinkNew()
		if v.Cases < goal || goal == v.search.cases() {
			break
		}
		goal = min(goal+stretch, v.search.cases())
	}
	v.shrinkNew()
	return nil
}

// batchSize is large, as each build costs as much as dozens of programs. The first is small, for an early result.
func (v *surveyor) batchSize() int {
	switch {
	case !v.runner.Batches():
		return 1
	case v.drawn == 0:
		return 25
	}
	return 300
}

func (v *surveyor) progress(p Progress) {
	if p.Cases = v.Cases; v.search.Progress != nil {
		v.search.Progress(p)
	}
}

// try runs some programs, and keeps for the laws those that did not differ.
func (v *surveyor) try(trials []trial) {
	// The first program to show a difference is the one that is shown.
	slices.SortStableFunc(trials, func(a, b trial) int { return sizeOf(a.program) - sizeOf(b.program) })
	programs := make([]model.Program, len(trials))
	for i, t := range trials {
		programs[i] = t.program
	}
	for i, outcome := range v.runner.RunAll(programs, 0) {
		t := trials[i]
		generated := t.cuts == 0 && !t.stored
		if v.ctx.Err() != nil {
			return
		} else if errors.Is(outcome.Err, errors.ErrUnsupported) {
			v.Discarded += count(generated)
			v.blame(t.suspect)
			continue
		}
		seen := v.look(t, outcome)
		if v.ctx.Err() != nil {
			return
		}
		v.Cases += count(generated)
		v.tally(seen)
		if v.sort(seen); seen.name == "" && !t.further && !t.stored {
			v.agreeing = append(v.agreeing, seen)
		}
	}
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

func sizeOf(p model.Program) (size int) {
	for d := range p.Defs() {
		size += 1 + len(d.Methods)
	}
	for range p.Statements() {
		size++
	}
	return size
}

func (v *surveyor) tally(seen sighting) {
	v.Runs++
	v.Judged += count(seen.verdicts != nil)
	for i, verdict := range seen.verdicts {
		v.Results[i].Exercised += count(verdict.Exercised)
		v.Results[i].Broken += count(verdict.Violations != nil)
	}
}

// sort decides what a run shows. Without same-as-model, its first departure may be a harmless
// one that only comes before the fault. So that is to blame only if the fault goes with it.
func (v *surveyor) sort(seen sighting) {
	if len(seen.breaks) == 0 {
		v.blame(seen.suspect)
		if seen.stored && seen.name != "" && v.isKnown(seen.name) {
			// A stored program cannot show that it breaks a law.
			v.blame(&seen)
		}
		return
	}
	seen = v.unlessKnownOnRetrial(seen)
	next := seen.trial
	next.cuts, next.suspect = next.cuts+1, nil
	// A suspect is worth more runs than a search for further differences is.
	doubtful := !v.comparesWithModel() && !v.isKnown(seen.name)
	more := seen.departs && (seen.cuts < mostCuts || doubtful && seen.cuts < 4*mostCuts)
	if more {
		next.program, more = seen.departure.Past(v.ctx)
	}
	if more && doubtful {
		next.suspect = &seen
	} else {
		v.blame(&seen)
	}
	if more {
		v.waiting = append(v.waiting, next)
	}
}

// unlessKnownOnRetrial runs a program again that seems to show a new difference. A known bug that follows
// a wild pointer can end in another way each time, and must not fail a check now and then.
func (v *surveyor) unlessKnownOnRetrial(seen sighting) sighting {
	const retrials = 6
	if v.difference(seen.name) != nil || !slices.ContainsFunc(v.Differences, func(d Difference) bool { return d.Known }) {
		return seen
	}
	for _, outcome := range v.runner.RunAll(slices.Repeat([]model.Program{seen.program}, retrials), 0) {
		if errors.Is(outcome.Err, errors.ErrUnsupported) {
			continue
		}
		if again := v.look(seen.trial, outcome); len(again.breaks) > 0 && v.isKnown(again.name) {
			return again
		}
	}
	return seen
}

func (v *surveyor) comparesWithModel() bool {
	return slices.ContainsFunc(v.properties, func(p property) bool { return p.Name == sameAsModel && p.skipped == "" })
}

func (v *surveyor) difference(name string) *Difference {
	if i := slices.IndexFunc(v.Differences, func(d Difference) bool { return d.Name == name }); i >= 0 {
		return &v.Differences[i]
	}
	return nil
}

func (v *surveyor) isKnown(name string) bool {
	d := v.difference(name)
	return d != nil && d.Known
}

// blame counts a sighting, which may be nil, for its difference.
func (v *surveyor) blame(seen *sighting) {
	// The end of the search also stops the model, whose run then says nothing.
	if seen == nil || v.ctx.Err() != nil {
		return
	}
	if v.difference(seen.name) == nil {
		v.Differences = append(v.Differences, Difference{Name: seen.name})
		v.unshrunk = append(v.unshrunk, *seen)
	}
	i := slices.IndexFunc(v.unshrunk, func(other sighting) bool { return other.name == seen.name })
	if i >= 0 && !v.unshrunk[i].stored && sizeOf(seen.program) < sizeOf(v.unshrunk[i].program) {
		v.unshrunk[i] = *seen
	}
	d := v.difference(seen.name)
	if d.Programs++; d.Example == nil {
		v.show(d, *seen)
	}
}

func (v *surveyor) show(d *Difference, seen sighting) {
	d.Example, d.Expected, d.Breaks = v.example(seen), seen.expected.Trace, seen.breaks
	if v.tell != nil && !d.Known {
		v.tell(*d)
	}
}
