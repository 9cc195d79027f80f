package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/report"
)

// PrefixFix is the advice for a name that other libraries use too.
const PrefixFix = "use a prefix of your own, as in acme_name"

const hookInsteadFix = "hook the method and call the original, or override it in a subclass"

var dealloc = model.Minus("dealloc")

// systemCategories finds what may clash with a method that the system has in private, or gains later.
func systemCategories(p model.Program, lists map[model.Entry][]listed) (findings []report.Finding) {
	isSystem, standsIn := map[string]bool{model.Root: true}, map[string]bool{}
	for _, img := range p.Images {
		for d := range img.Defs() {
			// A description has a library of its own for the system's classes.
			if d.IsClass() && (img.System || img.Kind == model.Library && objc4.System.Knows(d.Class)) {
				isSystem[d.Class], standsIn[img.Name] = true, true
			}
		}
	}
	vendors, unprefixed, overrides, common := vendorsOf(p), map[string][]listed{}, map[string][]listed{}, map[string][]listed{}
	private, observed := map[string][]listed{}, map[string][]listed{}
	named := sync.OnceValue(func() []string { return p.Mentions().Selectors })
	for key, entries := range lists {
		for _, e := range ownCategories(entries) {
			switch name := model.Category(key.Class, e.impl.Category).String(); {
			case !isSystem[key.Class] || standsIn[e.image.Name] || e.image.Name == objc4.SystemImage || key.Sel == model.Load:
			case key.Sel == model.Initialize && objc4.System.IsObserved(key.Class, key.Sel):
				message := fmt.Sprintf("%s hides the +initialize that %s has on devices", e.name(), key.Class)
				findings = append(findings, report.InEveryOrder(report.HiddenInitialize, key.String()+" by "+e.impl.Category, message, InitializeFix, definitionsOf([]listed{e})))
			case key.Sel == model.Initialize:
				message := fmt.Sprintf("%s hides any +initialize that %s has itself", e.name(), key.Class)
				findings = append(findings, warning(report.CategoryInitialize, e.name(), message, InitializeFix, []listed{e}))
			case hidden(key, entries) != nil || conflict(key, entries, nil) != nil:
			case key.Sel == dealloc && objc4.System.Knows(key.Class):
				message := fmt.Sprintf("%s takes the place of the system's -dealloc, so %s no longer cleans up", e.name(), key.Class)
				findings = append(findings, report.InEveryOrder(report.HiddenMethod, key.String()+" by "+e.impl.Category, message, hookInsteadFix, definitionsOf([]listed{e})))
			case objc4.System.IsObserved(key.Class, key.Sel) && isCalledForEffect(key):
				observed[name] = append(observed[name], e)
			case isCalledBySystem(key):
				overrides[name] = append(overrides[name], e)
			case HasCommonPrefix(key.Sel.Name) && slices.Contains(named(), key.Sel.Name):
				common[name] = append(common[name], e)
			case !vendors.havePrefixed(key.Sel.Name):
				unprefixed[name] = append(unprefixed[name], e)
				if objc4.System.IsObserved(key.Class, key.Sel) {
					private[name] = append(private[name], e)
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(observed)) {
		methods := observed[name]
		message := fmt.Sprintf("%s has its own %s on devices, and the category %s hides it", methods[0].impl.Class, selectorsOf(methods), methods[0].impl.Category)
		finding := warning(report.HiddenMethod, "overrides by "+name, message, hookInsteadFix, methods)
		finding.Severity = report.SeverityFinding
		findings = append(findings, finding)
	}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		methods := overrides[name]
		message := fmt.Sprintf("if %s has its own %s, the category %s hides it", methods[0].impl.Class, selectorsOf(methods), methods[0].impl.Category)
		findings = append(findings, warning(report.HiddenMethod, name, message, hookInsteadFix, methods))
	}
	for _, name := range slices.Sorted(maps.Keys(private)) {
		methods := private[name]
		message := fmt.Sprintf("if the system still has its private %s, as iOS 12 and 17 do, %s hides it", selectorsOf(methods), name)
		findings = append(findings, warning(report.HiddenMethod, "private methods by "+name, message, "add a prefix of your own, as in acme_name", methods))
	}
	for _, name := range slices.Sorted(maps.Keys(common)) {
		message := fmt.Sprintf("if another library also adds %s to %s, as many would, only one of the methods is kept", selectorsOf(common[name]), common[name][0].impl.Class)
		findings = append(findings, warning(report.CategoryConflict, name, message, PrefixFix, common[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(unprefixed)) {
		message := fmt.Sprintf("%s adds %s without a prefix", name, selectorsOf(unprefixed[name]))
		findings = append(findings, warning(report.UnprefixedMethod, name, message, "add one of your own, as in acme_name", unprefixed[name]))
	}
	return findings
}

func selectorsOf(methods []listed) string {
	return report.List(namesOf(methods, func(e listed) string { return e.impl.Sel.String() }))
}

func warning(kind report.Kind, subject, message, fix string, methods []listed) report.Finding {
	slices.SortFunc(methods, func(a, b listed) int { return cmp.Or(a.place.Line-b.place.Line, cmp.Compare(a.name(), b.name())) })
	w := report.InEveryOrder(kind, subject, message, fix, definitionsOf(methods))
	w.Severity = report.SeverityWarning
	return w
}

// isCalledBySystem is true of an override and of a delegate's method, which a new name would cut off from its caller.
func isCalledBySystem(method model.Entry) bool {
	if _, inherited := objc4.System.Lookup(method.Class, method.Sel); inherited || method.Sel == dealloc || model.RootImplements(method.Sel) {
		return true
	}
	return slices.ContainsFunc(objc4.System.Declarations(method.Sel.Name), func(m objc4.SystemMethod) bool {
		// Protocols have many a plain name too, such as title, which a category may use for a purpose of its own.
		return m.OfProtocol && m.Sel == method.Sel && len(m.Params()) > 0 && !m.Accessor
	})
}

// isCalledForEffect is true of an override that returns nothing. One that gives an answer is mostly replaced on purpose.
func isCalledForEffect(method model.Entry) bool {
	declared, inherited := objc4.System.Lookup(method.Class, method.Sel)
	return inherited && declared.Result() == objc4.VoidKind
}
