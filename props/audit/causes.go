package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// byCause merges the findings that have one cause. A warning is left out where a finding has its cause.
func byCause(findings []judge.Finding) (merged []Finding) {
	slices.SortStableFunc(findings, func(a, b judge.Finding) int { return report.Compare(a.Finding, b.Finding) })
	wider := causesByCategories(findings)
	maps.Copy(wider, causesByLoads(findings))
	groups, warned := map[string][]Finding{}, map[string]bool{}
	for _, finding := range findings {
		if finding.Kind == report.DuplicateCategory {
			finding.Cause = causeByCopies(finding, findings)
		}
		if cause, isPart := wider[finding.Cause]; isPart {
			finding.Cause = cause
		}
		if finding.Severity == report.SeverityFinding {
			groups[finding.Cause] = append(groups[finding.Cause], finding.Finding)
		}
	}
	for _, finding := range findings {
		switch {
		case finding.Severity == report.SeverityNote:
			merged = append(merged, finding.Finding)
		case finding.Severity == report.SeverityWarning && groups[finding.Cause] == nil && !warned[finding.Cause]:
			warned[finding.Cause], merged = true, append(merged, finding.Finding)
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

// causesByCategories gives one cause to all the selectors over which the same categories conflict, or that one category hides.
func causesByCategories(findings []judge.Finding) map[string]string {
	causes := map[string]string{}
	for _, finding := range findings {
		_, isContest := causes[finding.Cause]
		if finding.Kind != report.CategoryConflict && (finding.Kind != report.HiddenMethod || finding.Severity != report.SeverityFinding || isContest) {
			continue
		}
		var categories []string
		for _, d := range finding.Definitions {
			owner, _, _ := strings.Cut(d.Name[1:], " ")
			if finding.Kind == report.CategoryConflict || categories == nil {
				categories = append(categories, owner)
			}
		}
		causes[finding.Cause] = "conflict of " + strings.Join(report.SortedSet(categories), " ")
	}
	return causes
}

// causesByLoads gives one cause to the early messages that hang together, as when each +load messages the next class.
func causesByLoads(findings []judge.Finding) map[string]string {
	findings = slices.DeleteFunc(slices.Clone(findings), func(f judge.Finding) bool { return f.Kind != report.MessageBeforeLoad })
	above := map[string]string{}
	var top func(string) string
	top = func(name string) string {
		if above[name] == "" {
			return name
		}
		above[name] = top(above[name])
		return above[name]
	}
	for _, finding := range findings {
		for _, d := range finding.Definitions {
			if from, to := top(d.Name), top(finding.Cause); from != to {
				above[to] = from
			}
		}
	}
	causes := map[string]string{}
	for _, finding := range findings {
		causes[finding.Cause] = "early messages around " + top(finding.Cause)
	}
	return causes
}

// causeByCopies is that of a finding in which both copies of a category's +load have a hand, if there is one.
func causeByCopies(duplicate judge.Finding, findings []judge.Finding) string {
	load := "+[" + strings.TrimPrefix(duplicate.ID, duplicate.Kind.ID("")) + " " + model.Load.Name + "]"
	for _, finding := range findings {
		copies := slices.DeleteFunc(slices.Clone(finding.Definitions), func(d report.Definition) bool { return d.Name != load })
		if len(copies) > 1 && finding.Severity == report.SeverityFinding && finding.Rival == nil {
			return finding.Cause
		}
	}
	return duplicate.Cause
}
