package props

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/props/internal/shrink"
)

// hangPatience is how long a candidate may take while a hang is shrunk. The result must hang for the whole limit.
const hangPatience = 250 * time.Millisecond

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

func (v *surveyor) shrinkTogether(sightings []sighting, patience time.Duration) {
	var shrinkers []func() (*question, bool)
	for _, seen := range sightings {
		next, stop := iter.Pull(func(ask func(*question) bool) { v.shrink(seen, ask) })
		defer stop()
		shrinkers = append(shrinkers, next)
	}
	for len(shrinkers) > 0 && v.ctx.Err() == nil {
		var questions []*question
		var programs []model.Program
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
func (v *surveyor) shrink(first sighting, ask func(*question) bool) {
	if v.ctx.Err() != nil {
		return
	}
	// tried has nil for a program that does not show it.
	tried, ended := map[uint64]*sighting{fingerprint(first.program): &first}, false
	failing := func(candidates []model.Program) (fails []bool) {
		q := &question{candidates: slices.DeleteFunc(slices.Clone(candidates), func(p model.Program) bool { _, ok := tried[fingerprint(p)]; return ok })}
		if ended = ended || len(q.candidates) > 0 && !ask(q) || v.ctx.Err() != nil; ended {
			return nil
		}
		for i, p := range q.candidates {
			tried[fingerprint(p)] = v.showsAgain(first, p, q.outcomes[i])
		}
		fails = make([]bool, len(candidates))
		for i, p := range candidates {
			fails[i] = tried[fingerprint(p)] != nil
		}
		return fails
	}
	p := first.program
	if first.departs {
		sliced := slices.DeleteFunc(first.departure.Slices(v.ctx), func(slice model.Program) bool { return !shrink.CompilesLike(p, slice) })
		if i := slices.Index(failing(sliced), true); i >= 0 {
			p = sliced[i]
		}
	}
	v.progress(Progress{Shrinking: first.name, Definitions: len(slices.Collect(p.Defs()))})
	forbidden := v.search.options().Without &^ gen.FeaturesOf(first.program)
	admits := func(p model.Program) bool { return gen.FeaturesOf(p)&forbidden == 0 }
	switch {
	case ended:
		return
	case v.runner.Batches():
		p = shrink.InLeaps(admits, p, failing)
	default:
		p = shrink.Within(func(p model.Program) bool { return !ended && admits(p) }, p, 1, func(one []model.Program) int { return slices.Index(failing(one), true) })
	}
	smallest := tried[fingerprint(p)]
	if ended && smallest == &first {
		return
	} else if search.KindOf(first.err) == Hung && v.showsAgain(first, p, v.runner.RunAll([]model.Program{p}, 0)[0]) == nil {
		smallest = &first
	}
	d := v.difference(first.name)
	d.Shrunk = !ended
	v.show(d, *smallest)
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
