package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// tables merges the SDKs. ../tables/README.md gives the format.
type tables struct {
	types map[string]*typeRow
	// methods has, for each key, the entry of each owner, such as "-UIView".
	methods map[string]map[string]entry
	// macOS tells which SDK is being added.
	macOS bool
}

type typeRow struct {
	super, superOnMacOS string
	protocols           []string
	onIOS, onMacOS      bool
}

type entry struct {
	kinds              string
	accessor, optional bool
	onIOS, onMacOS     bool
}

func newTables() *tables {
	return &tables{types: map[string]*typeRow{}, methods: map[string]map[string]entry{}}
}

func (t *tables) add(s *sdk, macOS bool) {
	t.macOS = macOS
	for _, p := range s.protocols {
		owner := s.protocolName(p.name)
		t.addType(s, owner, p, macOS)
		for _, m := range p.members {
			t.addMember(s, owner, m)
		}
	}
	for _, c := range s.classes {
		t.addType(s, c.name, c, macOS)
		adopted := s.adoptedMembers(c)
		for _, m := range c.members {
			// The mirror repeats in a class all that its protocols declare.
			if from, repeated := adopted[m.id()]; repeated && (from.optional || from.ofRoot && c.super != "") {
				continue
			}
			// On macOS most of NSObject's categories are informal protocols, which it does not implement.
			m.optional = macOS && c.name == "NSObject"
			t.addMember(s, c.name, m)
		}
	}
}

// protocolName drops the suffix that tells a protocol from the class of its name.
func (s *sdk) protocolName(name string) string {
	if class, suffixed := strings.CutSuffix(name, "Protocol"); suffixed && s.classes[class] != nil {
		name = class
	}
	return "<" + name + ">"
}

func (t *tables) addType(s *sdk, name string, d *declaration, macOS bool) {
	row := t.types[name]
	if row == nil {
		row = &typeRow{super: d.super, onIOS: !macOS}
		t.types[name] = row
	}
	row.onMacOS = row.onMacOS || macOS
	if macOS && row.onIOS && d.super != row.super {
		row.superOnMacOS = d.super
	}
	for _, p := range d.protocols {
		row.protocols = append(row.protocols, s.protocolName(p))
	}
}

func (m member) id() string {
	return m.sign() + m.name + strings.Repeat(":", len(m.params))
}

func (m member) sign() string {
	if m.static {
		return "+"
	}
	return "-"
}

type adoptedMember struct{ optional, ofRoot bool }

func (s *sdk) adoptedMembers(d *declaration) map[string]adoptedMember {
	members := map[string]adoptedMember{}
	for _, name := range d.protocols {
		p := s.protocols[name]
		if p == nil {
			continue
		}
		maps.Copy(members, s.adoptedMembers(p))
		for _, m := range p.members {
			// A header that adopts an optional property, as UITextField does keyboardType, means that the class has it.
			members[m.id()] = adoptedMember{m.optional && !m.property && !strings.HasPrefix(m.name, "set"), name == "NSObjectProtocol"}
		}
	}
	return members
}

func (t *tables) addMember(s *sdk, owner string, m member) {
	result := s.kind(m.result, owner)
	if !m.property {
		for _, param := range m.params {
			result += s.kind(param, "")
		}
		t.set(m.id()[1:], m.sign()+owner, entry{kinds: result, optional: m.optional})
		return
	}
	t.set(m.name, m.sign()+owner, entry{kinds: result, accessor: m.writes, optional: m.optional})
	if m.writes {
		t.set("set"+capitalized(m.name)+":", m.sign()+owner, entry{kinds: "v" + s.kind(m.result, ""), accessor: true, optional: m.optional})
	}
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func (t *tables) set(key, owner string, e entry) {
	if t.methods[key] == nil {
		t.methods[key] = map[string]entry{}
	}
	e.onIOS, e.onMacOS = !t.macOS, t.macOS
	if old, known := t.methods[key][owner]; known {
		e = entry{sharper(old.kinds, e.kinds), old.accessor || e.accessor, old.optional && e.optional, old.onIOS || e.onIOS, old.onMacOS || e.onMacOS}
	}
	t.methods[key][owner] = e
}

// sharper keeps the first kinds, but for those of which the second says more.
func sharper(first, second string) string {
	kinds := []byte(first)
	for i, kind := range kinds {
		if kind == '?' || kind == 'n' && second[i] == 'q' || kind == '@' && second[i] == 'I' {
			kinds[i] = second[i]
		}
	}
	return string(kinds)
}

// kind is the letter of a system.Kind.
func (s *sdk) kind(typ, owner string) string {
	name := typ[:strings.IndexAny(typ+" ", " <[")]
	switch {
	case strings.HasPrefix(typ, "("), name == "interop.FunctionReference":
		return "^"
	case name == "this", name == "InstanceType", name == owner:
		return "I"
	case name == "void":
		return "v"
	case name == "boolean":
		return "B"
	case name == "number":
		return "n"
	case name == "string":
		return "s"
	case name == "interop.Enum", s.enums[name]:
		return "q"
	case s.structs[name]:
		return "{"
	case name == "any", name == "interop.Object", name == "typeof", name == "Date", s.classes[name] != nil, s.protocols[name] != nil:
		return "@"
	case strings.HasPrefix(name, "interop."):
		return "^"
	}
	return "?"
}

// renameGetters mends boolean properties. The mirror lists "hidden" even where the getter is
// isHidden, which two of the sources list as a method besides.
func (t *tables) renameGetters() {
	for key, owners := range t.methods {
		for owner, e := range owners {
			other := t.methods["is"+capitalized(key)]
			if getter, renamed := other[owner]; renamed && e.kinds == "B" {
				getter.accessor, getter.onIOS, getter.onMacOS = e.accessor, getter.onIOS || e.onIOS, getter.onMacOS || e.onMacOS
				other[owner] = getter
				delete(owners, owner)
			}
		}
	}
}

func (t *tables) typesText() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t.types)) {
		row := t.types[name]
		words := []string{name, cmp.Or(row.super, ".")}
		if row.superOnMacOS != "" {
			words[1] += "/" + row.superOnMacOS
		}
		slices.Sort(row.protocols)
		text.WriteString(strings.Join(append(words, slices.Compact(row.protocols)...), " ") + "\n")
	}
	return text.String()
}

func (t *tables) methodsText() string {
	t.renameGetters()
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(t.methods)) {
		words := []string{key}
		for _, owner := range slices.Sorted(maps.Keys(t.methods[key])) {
			e := t.methods[key][owner]
			word := owner + "," + e.kinds
			if e.accessor {
				word += ",property"
			}
			if row := t.types[owner[1:]]; row.onIOS && row.onMacOS && e.onIOS != e.onMacOS && owner[1] != '<' {
				word += map[bool]string{true: ",ios", false: ",macos"}[e.onIOS]
			}
			if e.optional {
				word += ",optional"
			}
			words = append(words, word)
		}
		if len(words) > 1 {
			text.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return text.String()
}
