package guess

import (
	"maps"
	"strings"
	"sync"
	"unicode"

	"github.com/objcspec/objcspec/model"
)

// OwnSelectors is true of the selectors that p implements or names after its own classes,
// with no sign that the system has them: no system class declares them, and nobody sends them to super.
// A system class is taken to have any other method that is asked of it.
//
// Machine code shows few of those signs. There a method of a class, such as a task's
// -resume, makes its selector the program's own only if @selector names it.
func OwnSelectors(p model.Program) map[string]bool {
	own, mayBeHook := map[string]bool{}, map[string]bool{}
	for _, img := range p.Images {
		for def := range img.Defs() {
			for _, m := range def.Methods {
				stillOwn, seen := own[m.Sel.Name]
				own[m.Sel.Name] = !img.System && (stillOwn || !seen)
				if m.Pos.Address == 0 || def.IsCategory() || HasVendorPrefix(m.Sel.Name) {
					mayBeHook[m.Sel.Name] = true
				}
			}
		}
	}
	vendors := sync.OnceValue(func() vendorNames { return vendorNamesOf(p) })
	for node := range p.Nodes() {
		switch n := node.(type) {
		case model.SelectorRef:
			mayBeHook[string(n)] = true
			if _, seen := own[string(n)]; !seen && vendors().begin(string(n)) {
				own[string(n)] = true
			}
		case model.Swizzle:
			mayBeHook[n.With] = true
		case model.SendSuper:
			own[n.Sel] = false
		case model.Message:
			if n.Receiver == nil {
				own[n.Sel] = false
			}
		default:
		}
	}
	maps.DeleteFunc(own, func(sel string, _ bool) bool { return !mayBeHook[sel] })
	return own
}

// QuotedSelectors are true if p names them only in strings.
func QuotedSelectors(p model.Program) map[string]bool {
	quoted := map[string]bool{}
	for node := range p.Nodes() {
		switch n := node.(type) {
		case model.SelectorRef:
			quoted[string(n)] = false
		case model.String:
			if _, seen := quoted[string(n)]; !seen && HasVendorPrefix(string(n)) {
				quoted[string(n)] = true
			}
		default:
		}
	}
	return quoted
}

// HasVendorPrefix is true of a name like acme_installed or application:acme_openURL:.
func HasVendorPrefix(sel string) bool {
	for word := range strings.SplitSeq(sel, ":") {
		if strings.Index(word, "_") > 0 {
			return true
		}
	}
	return false
}

// vendorNames are the names of a program's own classes, in lower case.
type vendorNames map[string]bool

func vendorNamesOf(p model.Program) vendorNames {
	names := vendorNames{}
	for _, img := range p.Images {
		for def := range img.Defs() {
			if def.IsClass() && !img.System {
				names[strings.ToLower(def.Class)] = true
			}
		}
	}
	return names
}

// begin reports whether two or more words at the start of a selector name such a
// class, as AcmeKit begins acmeKitIsInstalled. The system has no such method.
func (names vendorNames) begin(sel string) bool {
	words := 0
	for i, letter := range sel {
		if unicode.IsUpper(letter) {
			words++
			if words >= 2 && names[strings.ToLower(sel[:i])] {
				return true
			}
		}
	}
	return false
}
