package report

import (
	"fmt"
	"slices"
	"strings"
)

// Comment is "// objcspec:ignore KIND reason" in source. Its Place is the line that it is about.
type Comment struct {
	Place
	Kind   Kind   `json:"kind"`
	Reason string `json:"reason"`
}

// Ignored is a finding, a warning or an unchecked place that a comment accepts.
type Ignored struct {
	ID string `json:"id"`
	Comment
}

func (c Comment) covers(kind Kind, place Place) bool {
	return c.Kind == kind && c.File == place.File && c.Line == place.Line
}

// fault says why a comment cannot count, or is empty.
func (c Comment) fault() string {
	switch {
	case c.Kind != UncheckedKind && !slices.Contains(Kinds(), c.Kind):
		return fmt.Sprintf("names no kind; %q is none", c.Kind)
	case c.Reason == "":
		return "gives no reason after its kind"
	}
	return ""
}

// Ignore returns the report without what the comments accept. A comment may
// stand at any place that a finding names. One that accepts nothing gets a note.
func (r Report) Ignore(comments []Comment) Report {
	r.Findings, r.Warnings, r.Unchecked = slices.Clone(r.Findings), slices.Clone(r.Warnings), slices.Clone(r.Unchecked)
	r.Ignored, r.Notes = slices.Clone(r.Ignored), slices.Clone(r.Notes)
	used := map[Comment]bool{}
	accepts := func(id string, kind Kind, places ...Place) (accepted bool) {
		for _, c := range comments {
			if slices.ContainsFunc(places, func(p Place) bool { return c.covers(kind, p) }) && c.fault() == "" {
				if !accepted {
					r.Ignored = append(r.Ignored, Ignored{id, c})
				}
				used[c], accepted = true, true
			}
		}
		return accepted
	}
	acceptsFinding := func(f Finding) bool {
		return accepts(f.ID, f.Kind, each(f.Definitions, func(d Definition) Place { return d.Place })...)
	}
	r.Findings, r.Warnings = slices.DeleteFunc(r.Findings, acceptsFinding), slices.DeleteFunc(r.Warnings, acceptsFinding)
	r.Unchecked = slices.DeleteFunc(r.Unchecked, func(u Unchecked) bool { return accepts(u.ID, UncheckedKind, u.Place) })
	for _, c := range comments {
		if fault := c.fault(); fault != "" {
			r.Notes = append(r.Notes, fmt.Sprintf("the objcspec:ignore for %s %s, so it accepts nothing", c.Place, fault))
		} else if !used[c] && !slices.Contains(r.NotChecked, c.Kind) {
			r.Notes = append(r.Notes, fmt.Sprintf("the objcspec:ignore for %s matches no %s", c.Place, c.Kind))
		}
	}
	return r
}

// ParseKinds reads a list such as "crash,hook-leaks".
func ParseKinds(list string) (parsed []Kind, err error) {
	for name := range strings.SplitSeq(list, ",") {
		kind := Kind(strings.TrimSpace(name))
		if !slices.Contains(Kinds(), kind) {
			return nil, fmt.Errorf("unknown kind %q; use one of %s", kind, joinKinds(Kinds()))
		}
		parsed = append(parsed, kind)
	}
	return parsed, nil
}

func joinKinds(kinds []Kind) string {
	return strings.Join(each(kinds, func(k Kind) string { return string(k) }), ", ")
}

// Without returns the report without the findings and warnings of some kinds. If
// the cause of such a finding has an effect of another kind, that takes its place.
func (r Report) Without(kinds []Kind) Report {
	all := slices.Concat(r.Findings, r.Warnings)
	r.Findings, r.Warnings = nil, nil
	var kept []Finding
	for _, f := range all {
		f.Also = slices.DeleteFunc(slices.Clone(f.Also), func(c Consequence) bool { return slices.Contains(kinds, c.Kind) })
		if slices.Contains(kinds, f.Kind) {
			if len(f.Also) == 0 {
				continue
			}
			next := f.Also[0]
			f.ID, f.Kind, f.Message, f.Present, f.Also, f.Witness = next.ID, next.Kind, next.Message, next.Present, f.Also[1:], nil
		}
		kept = append(kept, f)
	}
	r.Add(kept...)
	notChecked := r.NotChecked
	r.NotChecked = slices.DeleteFunc(Kinds(), func(k Kind) bool { return !slices.Contains(kinds, k) && !slices.Contains(notChecked, k) })
	return r
}
