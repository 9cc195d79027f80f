package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Baseline lists the findings and unchecked places that are known and accepted.
type Baseline []Known

// Known is a finding as a baseline remembers it. One from a file of version 1
// has only its ID, and accepts any finding of that ID.
type Known struct {
	ID        string    `json:"id"`
	When      Frequency `json:"when"`
	Receivers []string  `json:"receivers,omitempty"`
	// Also has the IDs of its consequences.
	Also []string `json:"also,omitempty"`
}

// Frequency says in which launches a finding shows.
type Frequency string

// The frequencies, from the rarest up.
const (
	InOtherOrder   Frequency = "another order"
	InPresentOrder Frequency = "the present order"
	InAllOrders    Frequency = "every order"
)

var frequencies = []Frequency{InOtherOrder, InPresentOrder, InAllOrders}

func (f Finding) known() Known {
	k := Known{ID: f.ID, When: InOtherOrder, Receivers: f.Receivers, Also: each(f.Also, func(c Consequence) string { return c.ID })}
	switch {
	case len(f.Constraints) == 0 && f.Linker == AnyLinker && !f.Scheduled && len(f.Assumes) == 0:
		k.When = InAllOrders
	case f.isPresentAtAll():
		k.When = InPresentOrder
	}
	return k
}

// Baseline accepts all that the audit found, and all that it left unchecked.
func (r Report) Baseline() Baseline {
	b := each(slices.Concat(r.Findings, r.Accepted), Finding.known)
	for _, u := range slices.Concat(r.Unchecked, r.AcceptedUnchecked) {
		b = append(b, Known{ID: u.ID, When: InAllOrders})
	}
	slices.SortFunc(b, func(x, y Known) int { return cmp.Compare(x.ID, y.ID) })
	return b
}

// IDs names the findings, without their consequences.
func (b Baseline) IDs() []string { return each(b, func(k Known) string { return k.ID }) }

// worsening says how a finding has grown past what was accepted, or is empty.
func (k Known) worsening(now Known, listed map[string]Known) string {
	receivers := k.Receivers
	var consequences []string
	for _, id := range now.Also {
		// What had been a finding of its own may now stand under another.
		if other, known := listed[id]; known {
			receivers = slices.Concat(receivers, other.Receivers)
		} else {
			consequences = append(consequences, id)
		}
	}
	receivers = lacking(receivers, now.Receivers)
	switch {
	case k.When == "":
		return ""
	case slices.Index(frequencies, now.When) > slices.Index(frequencies, k.When):
		return fmt.Sprintf("it showed in %s, and now shows in %s", k.When, now.When)
	case len(receivers) > 0:
		return "it now shows for " + List(receivers)
	case len(consequences) > 0:
		return "it now leads to " + List(consequences)
	}
	return ""
}

func lacking(old, now []string) []string {
	return slices.DeleteFunc(slices.Clone(now), func(s string) bool { return slices.Contains(old, s) })
}

// skips reports whether an ID is of a kind that this audit could not have found.
func (r Report) skips(id string) bool {
	return slices.ContainsFunc(r.NotChecked, func(k Kind) bool { return strings.HasPrefix(id, k.ID("")) })
}

// Accept returns the report with the baseline's findings moved to Accepted. A
// finding that has become worse stays, and a note says how.
func (r Report) Accept(b Baseline) Report {
	listed, met := map[string]Known{}, map[string]bool{}
	// A consequence may become a finding of its own when a graver one is mended.
	for _, k := range b {
		for _, id := range k.Also {
			listed[id] = k
		}
	}
	for _, k := range b {
		// Two blocks of one method have one ID.
		if twin := listed[k.ID]; twin.ID == k.ID && k.When != "" {
			k.Receivers = slices.Concat(k.Receivers, twin.Receivers)
			k.When = frequencies[max(slices.Index(frequencies, k.When), slices.Index(frequencies, twin.When), 0)]
		}
		listed[k.ID] = k
	}
	all := r.Findings
	r.Findings, r.Accepted, r.Notes = nil, slices.Clone(r.Accepted), slices.Clone(r.Notes)
	for _, f := range all {
		k, known := listed[f.ID]
		switch worse := k.worsening(f.known(), listed); {
		case !known:
			r.Findings = append(r.Findings, f)
		case worse != "":
			r.Findings = append(r.Findings, f)
			r.Notes = append(r.Notes, fmt.Sprintf("the baseline lists %s, but %s", f.ID, worse))
		default:
			r.Accepted = append(r.Accepted, f)
		}
	}
	unchecked := r.Unchecked
	r.Unchecked, r.AcceptedUnchecked = nil, slices.Clone(r.AcceptedUnchecked)
	for _, u := range unchecked {
		if _, met[u.ID] = listed[u.ID]; met[u.ID] {
			r.AcceptedUnchecked = append(r.AcceptedUnchecked, u)
		} else {
			r.Unchecked = append(r.Unchecked, u)
		}
	}
	for _, f := range slices.Concat(all, r.Warnings, r.Unavoidable) {
		met[f.ID], met[listed[f.ID].ID] = true, true
		for _, c := range f.Also {
			met[c.ID] = true
		}
	}
	if stale := slices.DeleteFunc(b.IDs(), func(id string) bool { return met[id] || r.skips(id) }); len(stale) > 0 {
		r.Notes = append(r.Notes, "the baseline lists what this audit did not find: "+List(SortedSet(stale)))
	}
	if slices.ContainsFunc(b, func(k Known) bool { return k.When == "" }) {
		r.Notes = append(r.Notes, "the baseline is of version 1, which holds only IDs, so it accepts a finding that has become worse; renew it with -write-baseline")
	}
	return r
}
