package judge

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
)

// copied is what the copies of one category have in common.
type copied struct {
	// shown is the selector that stands for them, and same its entries in the copies.
	shown            model.Entry
	same             []listed
	hasMore, hasLoad bool
}

// duplicateCategories takes two categories of one name for copies if they share
// a selector. A shared +load counts only if they have nothing else.
func duplicateCategories(lists map[model.Entry][]listed) (findings []Finding) {
	categories := map[string]copied{}
	for key, entries := range lists {
		byName := map[string][]listed{}
		for _, e := range ownCategories(entries) {
			name := model.Category(key.Class, e.impl.Category).String()
			byName[name] = append(byName[name], e)
		}
		for name, same := range byName {
			c, isCopied := categories[name], len(same) > 1 && len(namesOf(same, imageOf)) > 1
			c.hasMore, c.hasLoad = c.hasMore || key.Sel != model.Load, c.hasLoad || isCopied && key.Sel == model.Load
			if isCopied && (c.same == nil || c.isBetterShownBy(key, len(same))) {
				c.shown, c.same = key, same
			}
			categories[name] = c
		}
	}
	for name, c := range categories {
		if c.same != nil && (c.shown.Sel != model.Load || !c.hasMore) {
			findings = append(findings, Finding{c.finding(name, lists[c.shown]), "categories in " + report.List(namesOf(c.same, imageOf))})
		}
	}
	return findings
}

// isBetterShownBy picks, whatever the order of a map, the selector that is no +load, is in the most copies, and is first by name.
func (c copied) isBetterShownBy(key model.Entry, copies int) bool {
	if (key.Sel == model.Load) != (c.shown.Sel == model.Load) {
		return key.Sel != model.Load
	}
	return copies > len(c.same) || copies == len(c.same) && key.String() < c.shown.String()
}

func (c copied) finding(name string, list []listed) report.Finding {
	message := fmt.Sprintf("category %s is in %s; ", name, report.List(namesOf(c.same, imageOf)))
	if c.hasLoad {
		message += "each copy gets its +load, and "
	}
	definitions := definitionsOf(c.same)
	for i := range definitions {
		definitions[i].Name = name
	}
	f := report.InEveryOrder(report.DuplicateCategory, name, message+"today the methods in "+imageOf(c.same[0])+" win",
		"link the static library that holds it into one image only, or make it a dynamic library", definitions)
	f.Witness = listWitness(c.shown, list)
	return f
}
