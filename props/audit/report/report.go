// Package report is what an audit hands back: findings, hooks and baselines, as
// values, as text and as JSON. It runs nothing.
package report

import (
	"cmp"
	"slices"
)

// Report is the result of an audit.
type Report struct {
	Coverage Coverage `json:"coverage"`
	// Runs counts the launches that were judged.
	Runs int `json:"runs"`
	// Findings make the audit fail. They are sorted by kind, then by ID.
	Findings []Finding `json:"findings"`
	// Warnings leave the exit status alone.
	Warnings []Finding `json:"warnings"`
	// Accepted are the findings that a [Baseline] lists.
	Accepted []Finding `json:"accepted"`
	// Checked and Unchecked account for every place that swizzles. An audit
	// passes only if it has no finding and nothing is unchecked.
	Checked   []Swizzle   `json:"checked"`
	Unchecked []Unchecked `json:"unchecked"`
	// AcceptedUnchecked are the unchecked places that a [Baseline] lists.
	AcceptedUnchecked []Unchecked `json:"accepted_unchecked,omitzero"`
	// Ignored is what comments in the source accept.
	Ignored []Ignored `json:"ignored,omitzero"`
	// LeftOut has a clause for each other thing that kept the search from being complete.
	LeftOut []string `json:"left_out"`
	// Input says what was read, if the user named a project and not its files.
	Input string `json:"input,omitzero"`
	// Unavoidable is what rivals do to the program whatever its idioms. One of
	// the Notes sums it up.
	Unavoidable []Finding `json:"-"`
	// Chains are the hooked methods, in the program's present order.
	Chains []Chain `json:"chains"`
	// NotChecked are the kinds that this audit could not have found.
	NotChecked []Kind `json:"not_checked"`
	// Unseen says, for a binary, in what no finding of any kind could be made.
	Unseen []string `json:"unseen,omitzero"`
	Opaque Opacity  `json:"opaque,omitzero"`
	// Linked means that a linker has been at the program already, so none was tried.
	Linked bool `json:"-"`
	// Notes are sentences on what else the audit saw, or could not see.
	Notes []string `json:"notes"`
}

// Opacity counts the code that was not understood.
type Opacity struct {
	// Statements is the number of opaque statements in the program, and
	// Reached is how many of them the audit ran into.
	Statements int `json:"statements"`
	Reached    int `json:"reached"`
	// Conditions is the number of unknown conditions that the audit branched on.
	Conditions int `json:"conditions"`
}

// Coverage says which orders an audit has seen.
type Coverage string

// The coverages, from the best to the worst.
const (
	AsLinked    Coverage = "as-linked"   // the order of a binary; nothing was run
	Complete    Coverage = "complete"    // every order, linker and schedule that can differ, and nothing left out
	Partial     Coverage = "partial"     // the same, but something is unchecked or left out
	Bounded     Coverage = "bounded"     // at least every order of any three files
	Sampled     Coverage = "sampled"     // only some schedules, unknown conditions or orders
	Interrupted Coverage = "interrupted" // whatever was done when the audit was stopped
)

// Worse returns the coverage that promises less.
func (c Coverage) Worse(other Coverage) Coverage {
	ranked := []Coverage{AsLinked, Complete, Partial, Bounded, Sampled, Interrupted}
	return ranked[max(slices.Index(ranked, c), slices.Index(ranked, other), 0)]
}

// Add files each finding under its severity, and keeps the lists sorted.
func (r *Report) Add(findings ...Finding) {
	for _, f := range findings {
		switch f.Severity {
		case SeverityWarning:
			r.Warnings = append(r.Warnings, f)
		case SeverityNote:
			r.Unavoidable = append(r.Unavoidable, f)
		default:
			r.Findings = append(r.Findings, f)
		}
	}
	for _, list := range [][]Finding{r.Findings, r.Warnings, r.Unavoidable} {
		slices.SortStableFunc(list, Compare)
	}
}

// Compare puts the graver kind first, and then goes by ID.
func Compare(a, b Finding) int {
	return cmp.Or(a.Kind.Compare(b.Kind), cmp.Compare(a.ID, b.ID))
}
