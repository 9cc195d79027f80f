package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// fork is an unknown condition that a launch met.
type fork struct {
	site model.Site
	// lane is the actor or probe that met it first. Lanes seldom affect each other.
	lane lane
}

type lane struct {
	actor *actor
	// probed is the selector of the hook that a probe examines.
	probed string
}

// ways hands out the sets of unknown conditions to flip. A few conditions are tried
// in all combinations. Of many, each is first flipped once, together with those that had
// to be flipped to reach it; and each launch does that for one condition in every lane.
type ways struct {
	matters func(model.Site) bool
	// combinations wait their turn, and combining says that the last set was one of them.
	combinations [][]model.Site
	combining    bool
	known        map[model.Site]bool
	// queues has what waits in each lane, and lanes their order.
	queues map[lane][]flip
	lanes  []lane
	// done has the conditions that have gone the other way.
	done map[model.Site]bool
}

// flip is a condition, after those that lead to it.
type flip []model.Site

func (f flip) site() model.Site { return f[len(f)-1] }

// Up to fewConditions, only combinations are tried. Past someConditions, none are.
const (
	fewConditions  = 5
	someConditions = 10
)

func newWays(matters func(model.Site) bool) *ways {
	return &ways{matters: matters, combining: true, known: map[model.Site]bool{}, queues: map[lane][]flip{}, done: map[model.Site]bool{}}
}

// next returns nil when nothing is left. Unless all are wanted, that is when nothing is left that matters.
func (w *ways) next(all bool) (flipped []model.Site) {
	if len(w.known) > fewConditions {
		flipped = w.take(w.matters)
		if flipped == nil && all {
			flipped = w.take(func(model.Site) bool { return true })
		}
	}
	w.combining = flipped == nil && len(w.combinations) > 0 && (len(w.known) <= fewConditions || all && len(w.known) <= someConditions)
	if w.combining {
		flipped, w.combinations = w.combinations[0], w.combinations[1:]
	}
	return flipped
}

func (w *ways) take(wanted func(model.Site) bool) (flipped []model.Site) {
	for _, l := range w.lanes {
		queue := slices.DeleteFunc(w.queues[l], func(f flip) bool { return w.done[f.site()] })
		if i := slices.IndexFunc(queue, func(f flip) bool { return wanted(f.site()) }); i >= 0 {
			flipped = append(flipped, queue[i]...)
			queue = slices.Delete(queue, i, i+1)
		}
		w.queues[l] = queue
	}
	return flipped
}

// someLeft reports whether a combination of the conditions has not been tried.
func (w *ways) someLeft() bool { return len(w.combinations) > 0 }

// learn takes in the conditions that were met with a set flipped.
func (w *ways) learn(flipped []model.Site, met []fork) {
	before, last := map[lane]flip{}, -1
	for i, f := range met {
		if slices.Contains(flipped, f.site) {
			w.done[f.site], before[f.lane], last = true, append(before[f.lane], f.site), i
			continue
		}
		if w.known[f.site] {
			continue
		}
		if w.queues[f.lane] == nil {
			w.lanes = append(w.lanes, f.lane)
		}
		// It waits twice, as a flip in another lane may keep the first launch from it.
		waiting := append(slices.Clone(before[f.lane]), f.site)
		w.known[f.site], w.queues[f.lane] = true, append(w.queues[f.lane], waiting, append(slices.Clone(flipped), f.site))
	}
	if w.combining {
		for _, f := range met[last+1 : min(len(met), last+2+someConditions)] {
			w.combinations = append(w.combinations, append(slices.Clip(flipped), f.site))
		}
	}
}
