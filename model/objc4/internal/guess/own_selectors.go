package guess

import (
	"maps"
	"strings"
	"unicode"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

// OwnSelectors is true of the names that p has made up: it implements them, no
// header of Apple's or of a dependency declares them, and nobody sends them to super.
func OwnSelectors(p model.Program) map[string]bool {
	own, taken := map[string]bool{}, map[string]bool{}
	for _, img := range p.Images {
		names := own
		if img.System {
			names = taken
		}
		for def := range img.Defs() {
			for _, m := range def.Methods {
				names[m.Sel.Name] = true
			}
			for _, property := range def.Properties {
				names[property.Getter], names[property.Setter] = true, true
			}
		}
	}
	// An index of the whole program would be large.
	var mentions model.Mentions
	for body := range p.Bodies() {
		mentions.Reset()
		for node := range model.Nodes(*body) {
			mentions.Add(node)
		}
		for _, sel := range mentions.SentToSuper {
			taken[sel] = true
		}
	}
	maps.DeleteFunc(own, func(sel string, _ bool) bool { return taken[sel] || system.KnowsSelector(sel) })
	return own
}

// QuotedSelectors is true of the prefixed names that p has only in strings.
func QuotedSelectors(p model.Program) map[string]bool {
	mentions, quoted := p.Mentions(), map[string]bool{}
	for _, name := range mentions.Strings {
		quoted[name] = HasVendorPrefix(name)
	}
	for _, name := range mentions.Selectors {
		delete(quoted, name)
	}
	return quoted
}

// HasVendorPrefix is true of a name like acme_installed or application:acme_openURL:.
// It decides which way a guess goes, and never that something is a fact.
func HasVendorPrefix(sel string) bool {
	for word := range strings.SplitSeq(sel, ":") {
		if strings.Index(word, "_") > 0 {
			return true
		}
	}
	return false
}

// IsNamedAfterClass reports whether two or more words at the start of a selector name one of
// the classes, which are in lower case, as AcmeKit begins acmeKitIsInstalled. It is used as [HasVendorPrefix] is.
func IsNamedAfterClass(sel string, classes map[string]bool) bool {
	words := 0
	for i, letter := range sel {
		if unicode.IsUpper(letter) {
			if words++; words >= 2 && classes[strings.ToLower(sel[:i])] {
				return true
			}
		}
	}
	return false
}
