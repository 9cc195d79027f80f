package props

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/props/internal/shrink"
)

// hangPatience is how long a candidate may take while a hang is shrunk. The result must hang for the whole limit.
const hangPatience = time.Second

// shrinkNew shrinks the new differences side by side, so that they share builds.
func (v *surveyor) shrinkNew() {
	var ending, hanging []sighting
	for _, seen := range v.unshrunk {
		if search.KindOf(seen.err) == Hung {
			hanging = append(hanging, seen)
		} else {
			ending = append(ending, seen)
		}
	}
	v.unshrunk = nil
	v.shrinkTogether(ending, 0)
	v.shrinkTogether(hanging, hangPatience)
}

// question is what one shrinker waits to know.
type question struct {
	candidates []model.Program
	outcomes   []search.Outcome[*Case]
}

// worthABuild is the number of small programs that take as long as the rest of a build.
const worthABuild = 24

func (v *surveyor) shrinkTogether(sightings []sighting, patience time.Duration) {
	var shrinkers []func() (*question, bool)
	var active int
	width := func() int {
		if !v.runner.Batches() {
			return 1
		}
		return max(1, worthABuild/active)
	}
	for _, seen := range sightings {
		next, stop := iter.Pull(func(ask func(*question) bool) { v.shrink(seen, width, ask) })
		defer stop()
		shrinkers = append(shrinkers, next)
	}
	for len(shrinkers) > 0 && v.ctx.Err() == nil {
		var questions []*question
		var programs []model.Program
		active = len(shrinkers)
		shrinkers = slices.DeleteFunc(shrinkers, func(next func() (*question, bool)) bool {
			q, asks := next()
			if asks {
				questions, programs = append(questions, q), append(programs, q.candidates...)
			}
			return !asks
		})
		outcomes := v.runner.RunAll(programs, patience)
		for _, q := range questions {
			q.outcomes, outcomes = outcomes[:len(q.candidates)], outcomes[len(q.candidates):]
		}
	}
}

// shrink keeps the difference. If the search ends first, it leaves the smallest program so far.
func (v *surveyor) shrink(first sighting, width func() int, ask func(*question) bool) {
	// tried has nil for a program that does not show it.
	tried := map[uint64]*sighting{fingerprint(first.program): &first}
	test := shrink.Test{Width: width, Ended: func() bool { return v.ctx.Err() != nil }}
	test.FirstFailing = func(candidates []model.Program) int {
		q, keys := &question{}, make([]uint64, len(candidates))
		for i, p := range candidates {
			keys[i] = fingerprint(p)
			if _, ok := tried[keys[i]]; !ok {
				q.candidates = append(q.candidates, p)
			}
		}
		if len(q.candidates) > 0 && !ask(q) || test.Ended() {
			return -1
		}
		for i, p := range q.candidates {
			tried[fingerprint(p)] = v.showsAgain(first, p, q.outcomes[i])
		}
		return slices.IndexFunc(keys, func(key uint64) bool { return tried[key] != nil })
	}
	p := first.program
	v.progress(Progress{Shrinking: first.name, Definitions: len(slices.Collect(p.Defs()))})
	forbidden := v.search.options().Without &^ gen.FeaturesOf(p)
	steps := v.stepsFor(p)
	// The model rules out most candidates. At first it is strict, which is fast, and then only as strict as is sure.
	for _, promising := range []func(model.Trace) bool{first.departure.HasTheLine, first.departure.HasALineLikeIt} {
		test.Admits = func(p model.Program) bool {
			if test.Ended() || forbidden != 0 && gen.FeaturesOf(p)&forbidden != 0 {
				return false
			}
			if steps == 0 {
				return true
			}
			expected, err := v.expect(p, steps)
			return err == nil && promising(expected)
		}
		p = shrink.InChunks(p, test)
	}
	smallest, confirmed := tried[fingerprint(p)], true
	if search.KindOf(first.err) == Hung && v.showsAgain(first, p, v.runner.RunAll([]model.Program{p}, 0)[0]) == nil && !test.Ended() {
		smallest, confirmed = &first, false
	}
	if d := v.difference(first.name); !test.Ended() || smallest != &first {
		d.Shrunk = confirmed && !test.Ended()
		v.show(d, *smallest)
	}
}

// expect is the model's trace, or an error if that takes more than so many steps.
func (v *surveyor) expect(p model.Program, steps int) (model.Trace, error) {
	process, err := objc4.Launch(v.ctx, ld64.Linked(p, ld64.StageOf(v.search.Linker)), objc4.Options{Valid: true, BranchesOnly: true, MaxSteps: steps})
	if err != nil {
		return nil, err
	}
	return process.Log().Trace, nil
}

// stepsFor is a few times what p takes, so that a candidate which has lost the end of a loop is soon ruled out.
// It is zero if the model cannot run p to its end.
func (v *surveyor) stepsFor(p model.Program) int {
	for steps := 128; steps < model.MaxSteps; steps *= 2 {
		if _, err := v.expect(p, steps); err == nil {
			return 2 * steps
		}
	}
	return 0
}

// showsAgain is nil unless a run has the difference of first. If that is to blame only for breaking an invariant, it must do that too.
func (v *surveyor) showsAgain(first sighting, p model.Program, outcome search.Outcome[*Case]) *sighting {
	t := first.trial
	t.program = p
	if errors.Is(outcome.Err, errors.ErrUnsupported) || first.departs && v.search.compare(v.ctx, t, outcome).name != first.name {
		return nil
	}
	seen := v.look(t, outcome)
	if seen.name != first.name || !v.comparesWithModel() && !slices.Contains(seen.breaks, first.breaks[0]) {
		return nil
	}
	return &seen
}
