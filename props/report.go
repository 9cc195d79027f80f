package props

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/search"
	"github.com/objcspec/objcspec/spec"
)

// Report is the result of a search.
type Report struct {
	Seed uint64
	// Asked is the number of distinct programs wanted, and Cases the number that ran to their end.
	Asked, Cases int
	// Discarded programs were rejected by a filter or not supported, Repeated ones
	// had been drawn before, and on Failed ones the runtime itself failed.
	Discarded, Repeated, Failed int
	// Replayed is the number of saved counterexamples that ran first.
	Replayed int

	Results []Result
	Labels  []Label
	// Failure is the first program on which the runtime itself failed. The search
	// goes on past it, unless the runtime hung or fails on most programs.
	Failure *Counterexample
}

// Result is what a search found for one invariant or claim.
type Result struct {
	Name, Sentence string
	// Exercised counts the programs that met the precondition, up to the first counterexample.
	Exercised      int
	Counterexample *Counterexample
	// FailsWith names another result whose counterexample departs from the model
	// in the same way, and so may well have the same cause.
	FailsWith string
	// Skipped says why no program met the precondition, where that was to be expected.
	Skipped string
}

// Label is a class of cases, as [Case.Classify] and [Case.Cover] name them.
type Label struct {
	Name  string
	Cases int
	// Required is the percentage of cases that must have the label.
	Required float64
}

// Counterexamples lists all that the search found, the runtime's own failure last.
func (r Report) Counterexamples() []*Counterexample {
	var found []*Counterexample
	for _, result := range r.Results {
		if result.Counterexample != nil {
			found = append(found, result.Counterexample)
		}
	}
	if r.Failure != nil {
		found = append(found, r.Failure)
	}
	return found
}

// Summary says what became of the programs, and then each label's share of them.
func (r Report) Summary() string {
	counts := search.Counts{Asked: r.Asked, Cases: r.Cases, Discarded: r.Discarded, Repeated: r.Repeated, Failed: r.Failed, Replayed: r.Replayed}
	lines := []string{summarize(counts, "programs", r.Seed)}
	for _, label := range r.Labels {
		lines = append(lines, fmt.Sprintf("%5.1f%% %s", r.share(label), label.Name))
	}
	return strings.Join(lines, "\n")
}

func summarize(c search.Counts, noun string, seed uint64) string {
	text := fmt.Sprintf("%d distinct %s of %d asked for, %d discarded", c.Cases, noun, c.Asked, c.Discarded)
	for _, more := range []struct {
		count int
		what  string
	}{{c.Repeated, "drawn again"}, {c.Failed, "did not finish"}, {c.Replayed, "saved and replayed first"}} {
		if more.count > 0 {
			text += fmt.Sprintf(", %d %s", more.count, more.what)
		}
	}
	return fmt.Sprintf("%s; seed %d", text, seed)
}

// share is a percentage.
func (r Report) share(label Label) float64 {
	return 100 * float64(label.Cases) / float64(max(r.Cases, 1))
}

func (r *Report) addLabels(labels []Label) {
	for _, label := range labels {
		total := labelNamed(&r.Labels, label.Name)
		total.Cases += label.Cases
		total.Required = max(total.Required, label.Required)
	}
}

// labelNamed adds the label if it is new.
func labelNamed(labels *[]Label, name string) *Label {
	i := slices.IndexFunc(*labels, func(l Label) bool { return l.Name == name })
	if i < 0 {
		i, *labels = len(*labels), append(*labels, Label{Name: name})
	}
	return &(*labels)[i]
}

var runtimeFinishes = spec.Rule{Name: search.Finishes, Sentence: "The runtime runs every valid program, and gives a trace."}

// fill puts what the loop found into the report.
func (s Search) fill(r *Report, properties []property, found search.Report[model.Program, *Case]) {
	r.Asked, r.Cases, r.Replayed = found.Asked, found.Cases, found.Replayed
	r.Discarded, r.Repeated, r.Failed = found.Discarded, found.Repeated, found.Failed
	r.Failure = s.counterexample(runtimeFinishes, r.Seed, found.Failure)

	checked := slices.DeleteFunc(slices.Clone(properties), func(p property) bool { return p.skipped != "" })
	for _, p := range properties {
		result := Result{Name: p.Name, Sentence: p.Sentence, Skipped: p.skipped}
		i := slices.IndexFunc(checked, func(other property) bool { return other.Name == p.Name })
		if i >= 0 {
			outcome := found.Results[i]
			result.Exercised, result.Counterexample = outcome.Exercised, s.counterexample(p.Rule, r.Seed, outcome.Failure)
			if outcome.Group != i {
				result.FailsWith = checked[outcome.Group].Name
			}
			if outcome.Exercised == 0 && outcome.Failure == nil && s.Programs == nil && s.lacks(p.Needs) != 0 {
				result.Skipped = leavesOut(s.lacks(p.Needs))
			}
		}
		r.Results = append(r.Results, result)
	}
	s.compareCounterexamples(r.Results)
}

// compareCounterexamples sets the model's trace beside that of each counterexample,
// if same-as-model is checked.
func (s Search) compareCounterexamples(results []Result) {
	i := slices.IndexFunc(results, func(r Result) bool { return r.Name == sameAsModel && r.Skipped == "" })
	if i < 0 {
		return
	}
	for _, result := range results[:i] {
		c := result.Counterexample
		if c == nil || c.Stack != "" {
			continue
		}
		judged := Case{Program: c.Program, Trace: c.Trace, linker: s.Linker}
		for _, v := range SameAsModel().Check(judged.Launch()).Violations {
			c.versusModel = v.Why
		}
		// What breaks a law is its second program, which same-as-model never sees.
		if results[i].Counterexample != nil && c.Violations[0].Other != nil {
			results[i].FailsWith = cmp.Or(results[i].FailsWith, result.FailsWith, result.Name)
		}
	}
}
