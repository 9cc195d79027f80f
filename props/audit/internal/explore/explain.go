package explore

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// LinkerNames are the names that a report gives to the linkers.
var LinkerNames = map[Linker]report.Linker{
	ld64.AsWritten: report.AsWritten, ld64.Classic: report.LD64, ld64.XcodeLoadFirst: report.Xcode, ld64.XcodeLoadLast: report.XcodeLast,
}

// Explain fills in when a finding shows, given the outcomes that show it and its
// definitions. It returns a launch that meets those conditions.
func (x *Exploration) Explain(f *report.Finding, shows func(Outcome) bool) Example {
	triggers := func(r Result) bool { return slices.ContainsFunc(r.Outcomes, shows) }
	conditions, meeting := x.separate(f.Definitions, triggers)
	result := int(meeting.TrailingZeroBits())
	if x.Coverage == report.Bounded && f.Kind != report.OrderDependent && len(conditions) > 0 {
		conditions = x.tested(conditions, x.Results[result].Trial, shows)
	}
	f.Constraints, f.Linker = x.constraints(conditions)
	present := slices.DeleteFunc(slices.Clone(x.Results[:min(len(x.linkers), len(x.Results))]), func(r Result) bool { return !triggers(r) })
	switch f.Present = len(present) > 0; {
	case len(present) == len(x.linkers):
		f.PresentLinker = report.AnyLinker
	case f.Present:
		f.PresentLinker = LinkerNames[present[0].Linker]
	}
	if f.Linker != report.AnyLinker {
		f.Linkers = x.linkersThatDo(conditions, triggers)
	}
	outcomes := x.Results[result].Outcomes
	f.Scheduled = slices.ContainsFunc(outcomes, func(o Outcome) bool { return !shows(o) })
	return Example{result, slices.IndexFunc(outcomes, shows)}
}

func (x *Exploration) separate(definitions []report.Definition, triggers func(Result) bool) ([]condition, *big.Int) {
	search := separation{triggered: x.resultsWhere(triggers)}
	if size(search.triggered) < len(x.Results) {
		search.conditions = x.conditions(x.pairsNear(definitions))
	}
	return search.fewest(x.resultsWhere(func(Result) bool { return true }))
}

// Example is one launch of an exploration.
type Example struct{ result, outcome int }

// Outcomes lists those of the exploration, each once.
func (x *Exploration) Outcomes() (outcomes []Outcome) {
	met := map[Outcome]bool{}
	for _, r := range x.Results {
		for _, o := range r.Outcomes {
			if !met[o] {
				met[o], outcomes = true, append(outcomes, o)
			}
		}
	}
	return outcomes
}

// linkersThatDo are those under which the other conditions are enough.
func (x *Exploration) linkersThatDo(conditions []condition, triggers func(Result) bool) (names []report.Linker) {
	for _, linker := range x.slice.Linkers {
		isException := func(r Result) bool {
			breaks := func(c condition) bool { return !c.isLinker && r.order.place(c.first) > r.order.place(c.second) }
			return r.Linker == x.standsFor[linker] && !triggers(r) && !slices.ContainsFunc(conditions, breaks)
		}
		if !slices.ContainsFunc(x.Results, isException) {
			names = append(names, LinkerNames[linker])
		}
	}
	return names
}

// pairsNear puts first the pairs that hold the definitions, as those make the best explanation.
func (x *Exploration) pairsNear(definitions []report.Definition) []pair {
	holds := func(it item) bool {
		return slices.ContainsFunc(definitions, func(d report.Definition) bool { return d.Image == it.String() || d.File == it.String() })
	}
	pairs := slices.Clone(x.races.pairs)
	var near []item
	for it := range x.races.unpaired {
		if holds(it) {
			near = append(near, it)
		}
	}
	slices.SortFunc(near, compareItems)
	for i, b := range near {
		for _, a := range near[:i] {
			if a.inListOf(b) {
				pairs = append(pairs, pair{a, b})
			}
		}
	}
	distance := map[pair]int{}
	for _, p := range pairs {
		for _, it := range []item{p.a, p.b} {
			if !holds(it) {
				distance[p]++
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return distance[p] - distance[q] })
	return pairs
}

// String is the name of the linked image, the static library or the file.
func (it item) String() string {
	if it.isLink {
		return it.image.Links[it.index]
	}
	file := it.image.Files[it.index]
	return cmp.Or(file.Library, file.Name)
}

// constraints puts conditions into the user's terms.
func (x *Exploration) constraints(conditions []condition) (constraints []report.Constraint, linker report.Linker) {
	for _, c := range conditions {
		if c.isLinker {
			linker = LinkerNames[c.linker]
			continue
		}
		constraint := report.Constraint{Order: report.CompileOrder, Image: c.first.image.Name, Before: c.first.String(), After: c.second.String()}
		if c.first.isLink || c.first.image.Files[c.first.index].Library != "" {
			constraint.Order = report.LinkOrder
		}
		constraints = append(constraints, constraint)
		for _, file := range x.earlyLoadersLeftOut(c.second) {
			constraint.After = itemOf(file).String()
			constraints = append(constraints, constraint)
		}
	}
	slices.SortFunc(constraints, func(a, b report.Constraint) int { return cmp.Compare(a.String(), b.String()) })
	constraints = slices.DeleteFunc(constraints, func(c report.Constraint) bool { return c.Before == c.After })
	return slices.Compact(constraints), cmp.Or(linker, report.AnyLinker)
}

// earlyLoadersLeftOut are the files outside the slice that would bring the +load of a file's class forward.
func (x *Exploration) earlyLoadersLeftOut(it item) (files []*outline.File) {
	if it.isLink {
		return nil
	}
	for _, r := range it.image.Files[it.index].Routines {
		if r.Name.Sel != model.Load || !r.Def.IsClass() || !x.slice.routines[r] {
			continue
		}
		for _, d := range x.slice.outline.Classes[r.Name.Class].Loaders() {
			if !x.slice.defs[d] {
				files = append(files, d.File)
			}
		}
	}
	return files
}

// Racing names the files and links whose order matters.
func (x *Exploration) Racing() (names []string) {
	for _, it := range itemsOf(x.races.pairs) {
		names = append(names, it.String())
	}
	for it := range x.races.unpaired {
		names = append(names, it.String())
	}
	return report.SortedSet(names)
}
