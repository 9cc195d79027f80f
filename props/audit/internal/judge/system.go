package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/report"
)

// systemCategories warns of what may clash with a method that the system has in private, or gains later.
func systemCategories(p model.Program, lists map[model.Entry][]listed) (warnings []report.Finding) {
	isSystem, standsIn, unprefixed := map[string]bool{model.Root: true}, map[string]bool{}, map[string][]listed{}
	for _, img := range p.Images {
		for d := range img.Defs() {
			// A description has a library of its own for the system's classes.
			if d.IsClass() && (img.System || img.Kind == model.Library && objc4.System.Knows(d.Class)) {
				isSystem[d.Class], standsIn[img.Name] = true, true
			}
		}
	}
	for key, entries := range lists {
		for _, e := range ownCategories(entries) {
			switch name := model.Category(key.Class, e.impl.Category).String(); {
			case !isSystem[key.Class] || standsIn[e.image.Name] || e.image.Name == objc4.SystemImage || key.Sel == model.Load:
			case key.Sel == model.Initialize:
				message := fmt.Sprintf("%s hides any +initialize that %s has itself", e.name(), key.Class)
				warnings = append(warnings, report.InEveryOrder(report.CategoryInitialize, e.name(), message, initializeFix, []report.Definition{e.definition()}))
			case !hasPrefix(e.impl) && hidden(key, entries) == nil:
				unprefixed[name] = append(unprefixed[name], e)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unprefixed)) {
		methods := unprefixed[name]
		slices.SortFunc(methods, func(a, b listed) int { return cmp.Or(a.place.Line-b.place.Line, cmp.Compare(a.name(), b.name())) })
		message := fmt.Sprintf("%s adds %s without a prefix", name, report.List(namesOf(methods, func(e listed) string { return e.impl.Sel.String() })))
		warnings = append(warnings, report.InEveryOrder(report.UnprefixedMethod, name, message, "add one, as in sdk_name, lest the system or another SDK has the name too", definitionsOf(methods)))
	}
	for i := range warnings {
		warnings[i].Severity = report.SeverityWarning
	}
	return warnings
}

// hasPrefix accepts sdk_name, setSdk_name: and a name with that of its category in it.
func hasPrefix(method model.Impl) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(method.Sel.Name, "_"), ":")
	return strings.Contains(first, "_") || len(method.Category) > 2 && strings.Contains(strings.ToLower(first), strings.ToLower(method.Category))
}
