package judge

import (
	"slices"
	"strings"
	"unicode"

	"github.com/objcspec/objcspec/model"
)

// commonPrefixes are those that many libraries choose, so that they keep no two apart.
var commonPrefixes = strings.Fields("swizzled swizzle swizzling swiz xxx my new custom original orig override hook hooked replaced replacement safe")

// HasCommonPrefix is true of a selector that another library may well have too.
func HasCommonPrefix(sel string) bool {
	end := strings.IndexFunc(sel, func(letter rune) bool { return letter == '_' || unicode.IsUpper(letter) })
	// A plain word such as new is a prefix only before an underscore.
	return end > 0 && slices.Contains(commonPrefixes, sel[:end]) && (sel[end] == '_' || strings.HasPrefix(sel, "swiz"))
}

// vendors has, in lower case, the names of a program's own classes and the capitals that begin them.
type vendors map[string]bool

func vendorsOf(p model.Program) vendors {
	v := vendors{}
	for _, img := range p.Images {
		for d := range img.Defs() {
			if img.System || d.IsConstructor() {
				continue
			}
			name := d.Category
			if d.IsClass() {
				name, v[strings.ToLower(d.Class)] = d.Class, true
			}
			// In QMUIButton, the last capital belongs to the next word.
			switch end := strings.IndexFunc(name, unicode.IsLower); {
			case end < 0 && len(name) > 1:
				v[strings.ToLower(name)] = true
			case end > 2:
				v[strings.ToLower(name[:end-1])] = true
			}
		}
	}
	return v
}

// havePrefixed accepts acme_name, setAcme_name:, and acmeName or setAcmeName: in a program with a class Acme or ACMEView.
func (v vendors) havePrefixed(sel string) bool {
	for keyword := range strings.SplitSeq(sel, ":") {
		if prefix, _, cut := strings.Cut(strings.TrimLeft(keyword, "_"), "_"); cut && !slices.Contains(commonPrefixes, strings.ToLower(prefix)) {
			return true
		}
	}
	name, _, _ := strings.Cut(strings.TrimLeft(sel, "_"), ":")
	name = strings.TrimPrefix(name, "set")
	for i, letter := range name {
		if i > 1 && unicode.IsUpper(letter) && v[strings.ToLower(name[:i])] {
			return true
		}
	}
	return false
}
