package audit

import (
	"slices"

	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// In machine code the text does not show where a selector comes from: it may lie in a field,
// in a table of witnesses or in a closure. So one call of the runtime that has run says nothing
// of its other callers, and each way back from it is followed until it installs a hook.

// This part of the limit goes to those ways, on each of which so many routines are tried.
const (
	waysBackShare = 25
	triesOnWay    = 6
)

// tryWaysBack returns the triggers that were tried, with more of them.
func (s *study) tryWaysBack(tried []trigger) ([]trigger, error) {
	type way struct {
		routine *outline.Routine
		tries   int
	}
	var pending []way
	met, triggersOf := map[*outline.Routine]bool{}, map[*outline.Routine][]trigger{}
	for _, t := range tried {
		triggersOf[t.routine] = append(triggersOf[t.routine], t)
	}
	for _, r := range s.outline.Swizzlers() {
		if r.Pos.Address != 0 && !met[r] {
			met[r], pending = true, append(pending, way{routine: r})
		}
	}
	for start := s.budget.Spent(); len(pending) > 0; pending = pending[1:] {
		r, tries := pending[0].routine, pending[0].tries
		if s.budget.IsExhausted() || s.budget.Spent()-start > s.Limit/waysBackShare {
			s.skippedTriggers = true
			break
		}
		hasRun := s.entered[r.Site()]
		if triggersOf[r] == nil && !hasRun && s.isEntry(r) {
			triggers, err := s.tryCalls(r, tries)
			if err != nil {
				return tried, err
			}
			triggersOf[r], tried = triggers, append(tried, triggers...)
		}
		if triggersOf[r] != nil {
			tries++
		}
		if tries >= triesOnWay || hasRun && r.Params == nil || slices.ContainsFunc(triggersOf[r], s.needsNoCaller) {
			continue
		}
		for _, caller := range s.outline.Callers(r) {
			if !met[caller] {
				met[caller], pending = true, append(pending, way{caller, tries})
			}
		}
	}
	return tried, nil
}

func (s *study) needsNoCaller(t trigger) bool {
	hasClass := !slices.ContainsFunc(t.hooks, func(h judge.Hook) bool { return h.Target.Class == "" })
	return t.hooks != nil && hasClass && !t.crashes && !s.outline.IsHelper(t.routine)
}
