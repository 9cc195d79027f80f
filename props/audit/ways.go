package audit

import (
	"slices"

	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// way has the routines with a place that no launch has run, and their callers, the nearest first.
type way struct {
	routines []*outline.Routine
	has      map[*outline.Routine]bool
	// progress is that of the account when the way was found.
	progress int
}

// longestWay bounds the callers on it.
const longestWay = 300

func (a *auditor) wayIn(o *outline.Outline) way {
	w := way{routines: a.awaited(o), has: map[*outline.Routine]bool{}, progress: a.progress}
	for _, r := range w.routines {
		w.has[r] = true
	}
	for i, most := 0, len(w.routines)+longestWay; i < len(w.routines) && len(w.routines) < most; i++ {
		for _, caller := range o.Callers(w.routines[i]) {
			if len(w.routines) < most && !w.has[caller] {
				w.routines, w.has[caller] = append(w.routines, caller), true
			}
		}
	}
	return w
}

// leadsTo reports whether a goal is such a place, or a call on the way to one.
func (a *auditor) leadsTo(w way, g *outline.Goal) bool {
	if g.Place != nil {
		return a.awaitsPlace(a.whole.PlaceAt(g.Place.Site()))
	}
	return slices.ContainsFunc(g.Callees, func(callee *outline.Routine) bool { return w.has[callee] })
}

// awaitsGoal is also true of a place that has only run in a try with a fault, unless this is another try.
func (s *study) awaitsGoal(g *outline.Goal) bool {
	if g.Place != nil && s.onVerdict == nil {
		p := s.whole.PlaceAt(g.Place.Site())
		return p != nil && s.mayBeChecked(p)
	}
	if g.Place == nil && (s.way.has == nil || s.way.progress != s.progress) {
		s.way = s.wayIn(s.outline)
	}
	return s.leadsTo(s.way, g)
}
