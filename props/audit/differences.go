package audit

import (
	"maps"
	"slices"

	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
)

// differencesAmong finds the effects that happen less often in some outcomes than in
// others of the same situation. Those that go missing together are one fault.
func (s *study) differencesAmong(outcomes []explore.Outcome) (faults []faultInOutcomes) {
	if len(outcomes) < 2 {
		return nil
	}
	most, hooks := map[string]map[judge.Effect]int{}, []judge.Hook(nil)
	for _, o := range outcomes {
		situation := situationOf(s.outcomes[o])
		if most[situation] == nil {
			most[situation] = map[judge.Effect]int{}
		}
		for effect, times := range s.outcomes[o].Effects {
			most[situation][effect] = max(most[situation][effect], times)
		}
		hooks = append(hooks, s.outcomes[o].Hooks...)
	}
	short := map[judge.Effect][]explore.Outcome{}
	for _, o := range outcomes {
		for effect, times := range most[situationOf(s.outcomes[o])] {
			if counts := s.outcomes[o].Effects; counts != nil && counts[effect] < times {
				short[effect] = append(short[effect], o)
			}
		}
	}
	for effects := slices.SortedFunc(maps.Keys(short), judge.CompareEffects); len(effects) > 0 && effects[0].Decisive; {
		first := effects[0]
		together := func(e judge.Effect) bool {
			return slices.Equal(short[e], short[first]) || e.Kind == judge.Lists && e.Topic() == first.Topic()
		}
		group := slices.DeleteFunc(slices.Clone(effects), func(e judge.Effect) bool { return !together(e) })
		effects = slices.DeleteFunc(effects, together)
		found := faultInOutcomes{s.judge.Shortfall(group, s.outcomes[short[first][0]].Effects[first], hooks), map[explore.Outcome]bool{}, first.Kind == judge.Installs}
		for _, o := range short[first] {
			found.outcomes[o] = true
		}
		faults = append(faults, found)
	}
	return faults
}
