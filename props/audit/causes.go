package audit

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// byCause makes one finding of the flaws that have one cause. A warning is left out where a finding has its cause.
func byCause(flaws []judge.Flaw) (merged []Finding) {
	slices.SortStableFunc(flaws, func(a, b judge.Flaw) int { return report.Compare(a.Finding, b.Finding) })
	wider := causesByCategories(flaws)
	groups, warned := map[string][]Finding{}, map[string]bool{}
	for _, flaw := range flaws {
		if flaw.Kind == report.DuplicateCategory {
			flaw.Cause = causeByCopies(flaw, flaws)
		}
		if cause, isContest := wider[flaw.Cause]; isContest {
			flaw.Cause = cause
		}
		if flaw.Severity == report.SeverityFinding {
			groups[flaw.Cause] = append(groups[flaw.Cause], flaw.Finding)
		}
	}
	for _, flaw := range flaws {
		switch {
		case flaw.Severity == report.SeverityNote:
			merged = append(merged, flaw.Finding)
		case flaw.Severity == report.SeverityWarning && groups[flaw.Cause] == nil && !warned[flaw.Cause]:
			warned[flaw.Cause], merged = true, append(merged, flaw.Finding)
		}
	}
	for _, group := range groups {
		merged = append(merged, joined(group))
	}
	return merged
}

// joined puts the gravest effect first, unless two categories with one selector are the cause itself.
func joined(group []Finding) Finding {
	lead := max(slices.IndexFunc(group, func(f Finding) bool { return f.Kind == report.CategoryConflict }), 0)
	f := group[lead]
	for _, other := range slices.Delete(group, lead, lead+1) {
		f.Also = append(f.Also, report.Consequence{ID: other.ID, Kind: other.Kind, Message: other.Message, Present: other.Present})
		f.Receivers = append(slices.Clip(f.Receivers), other.Receivers...)
	}
	f.Receivers = report.SortedSet(f.Receivers)
	return f
}

// causesByCategories gives one cause to all the selectors over which the same categories conflict.
func causesByCategories(flaws []judge.Flaw) map[string]string {
	causes := map[string]string{}
	for _, flaw := range flaws {
		if flaw.Kind != report.CategoryConflict {
			continue
		}
		var categories []string
		for _, d := range flaw.Definitions {
			owner, _, _ := strings.Cut(d.Name[1:], " ")
			categories = append(categories, owner)
		}
		causes[flaw.Cause] = "conflict of " + strings.Join(report.SortedSet(categories), " ")
	}
	return causes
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
