package explore

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// A launch that dies in a +load hides all that comes after. If it dies only because of how
// an unknown condition went, a real launch most likely goes the other way, and so do these.

// nearestChoices is how many of the conditions before a death are tried the other way.
const nearestChoices = 4

// avoidDeath returns a launch of the same program that gets further, if it can find one.
func (e *Explorer) avoidDeath(l *Launch) (*Launch, error) {
	for range 2 * mostSurveys {
		if !l.over || l.Cut != nil {
			break
		}
		further, err := e.detour(l)
		if further == nil {
			return l, err
		}
		l = further
	}
	return l, nil
}

func (e *Explorer) detour(dead *Launch) (*Launch, error) {
	start := 0
	for i := range dead.Log.Steps {
		if dead.Log.Steps[i].Kind == model.StepLoad {
			start = i
		}
	}
	sites := dead.lastChoices(start, len(dead.Log.Steps))
	// A short program can afford to have every way tried, and its death reported as it is.
	if len(dead.Log.Steps) < shortLaunch {
		return nil, nil
	}
	for _, site := range slices.DeleteFunc(sites, func(site model.Site) bool { return e.Detours[site] }) {
		e.Detours[site] = true
		l, err := e.launchAndProbe(dead.Program, dead.Trial, e.surveyed())
		if err != nil || !l.over || loadsIn(l) > loadsIn(dead) || l.launched > dead.launched && l.placeOfDeath() != dead.placeOfDeath() {
			return l, err
		}
		delete(e.Detours, site)
	}
	return nil, nil
}

const shortLaunch = 300

func (l *Launch) placeOfDeath() model.Site { return l.Log.Steps[l.launched-1].Site() }

func loadsIn(l *Launch) (loads int) {
	for i := range l.Log.Steps {
		if l.Log.Steps[i].Kind == model.StepLoad {
			loads++
		}
	}
	return loads
}

// lastChoices are the places of the unknown conditions that most likely led to a death, the latest
// first: those in the calls that were still open, and then the last of all.
func (l *Launch) lastChoices(from, to int) []model.Site {
	steps := l.Log.Steps
	var inOpenCalls, others []model.Site
	isOpen := map[int]bool{}
	for i := to - 1; i >= from; i = steps[i].Parent {
		isOpen[i] = true
	}
	for i := to - 1; i >= from && len(inOpenCalls) < nearestChoices; i-- {
		switch s := &steps[i]; {
		case s.Kind != model.StepBranch || slices.Contains(inOpenCalls, s.Site()) || slices.Contains(others, s.Site()):
		case isOpen[s.Parent]:
			inOpenCalls = append(inOpenCalls, s.Site())
		case len(others) < nearestChoices/2:
			others = append(others, s.Site())
		}
	}
	return slices.Concat(inOpenCalls, others)
}

func (l *Launch) takesDetour(site model.Site) bool {
	detour := len(l.explorer.Detours) > 0 && l.explorer.Detours[site]
	l.Detoured = l.Detoured || detour
	return detour
}
