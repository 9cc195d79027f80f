package audit

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// byCause makes one finding of the flaws that have one cause.
func byCause(flaws []judge.Flaw) (merged []Finding) {
	slices.SortStableFunc(flaws, func(a, b judge.Flaw) int { return report.Compare(a.Finding, b.Finding) })
	groups := map[string][]Finding{}
	for _, flaw := range flaws {
		if flaw.Kind == report.DuplicateCategory {
			flaw.Cause = causeByCopies(flaw, flaws)
		}
		if flaw.Severity == report.SeverityFinding {
			groups[flaw.Cause] = append(groups[flaw.Cause], flaw.Finding)
		} else {
			merged = append(merged, flaw.Finding)
		}
	}
	for _, group := range groups {
		// Two categories with one selector are the cause itself. Otherwise the gravest effect leads.
		lead := max(slices.IndexFunc(group, func(f Finding) bool { return f.Kind == report.CategoryConflict }), 0)
		f := group[lead]
		for _, other := range slices.Delete(group, lead, lead+1) {
			f.Also = append(f.Also, report.Consequence{ID: other.ID, Kind: other.Kind, Message: other.Message, Present: other.Present})
			f.Receivers = report.SortedSet(slices.Concat(f.Receivers, other.Receivers))
		}
		merged = append(merged, f)
	}
	return merged
}

// causeByCopies is that of a finding in which both copies of a category's +load have a hand, if there is one.
func causeByCopies(duplicate judge.Flaw, flaws []judge.Flaw) string {
	load := "+[" + strings.TrimPrefix(duplicate.ID, duplicate.Kind.ID("")) + " " + model.Load.Name + "]"
	for _, flaw := range flaws {
		copies := slices.DeleteFunc(slices.Clone(flaw.Definitions), func(d report.Definition) bool { return d.Name != load })
		if len(copies) > 1 && flaw.Severity == report.SeverityFinding && flaw.Rival == nil {
			return flaw.Cause
		}
	}
	return duplicate.Cause
}
