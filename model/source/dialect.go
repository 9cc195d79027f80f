package source

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/objcspec/objcspec/model/source/internal/project"
)

// language is one of the four that clang may take a file for. The zero one is Objective-C.
type language struct{ isCPlusPlus, lacksObjects bool }

// languageOf goes by the name, unless a flag such as "objective-c++" is given.
func languageOf(path, flag string) language {
	if flag != "" {
		return language{isCPlusPlus: strings.Contains(flag, "c++"), lacksObjects: !strings.HasPrefix(flag, "objective-c")}
	}
	ext := filepath.Ext(path)
	isPlainCPlusPlus := project.IsCPlusPlus(path)
	return language{isCPlusPlus: isPlainCPlusPlus || ext == ".M" || strings.EqualFold(ext, ".mm"), lacksObjects: isPlainCPlusPlus || ext == ".c"}
}

func (l language) flag() string {
	return map[bool]string{false: "objective-c", true: "c"}[l.lacksObjects] + map[bool]string{true: "++"}[l.isCPlusPlus]
}

func isCPlusPlus(file *textFile) bool { return file.dialect().isCPlusPlus }

// dialect is how a file is compiled. Files of one dialect can share precompiled headers.
type dialect struct {
	language
	manual   bool
	settings *project.Settings
}

var noSettings = &project.Settings{}

func (f *textFile) dialect() dialect {
	s := f.settings
	if s == nil {
		s = noSettings
	}
	return dialect{languageOf(f.path, s.Language), f.manual, s}
}

// flags are the -D and -U flags that the language and the project stand for.
func (d dialect) flags() []string {
	flags := []string{"-D__OBJC__", "-D__OBJC2__", "-D__NEXT_RUNTIME__", "-DOBJC_NEW_PROPERTIES", "-DOS_OBJECT_HAVE_OBJC_SUPPORT", "-DOS_OBJECT_USE_OBJC"}
	if d.lacksObjects {
		flags = []string{"-U__OBJC__", "-U__OBJC2__"}
	}
	if d.isCPlusPlus {
		return slices.Concat(flags, []string{"-D__cplusplus=201703L"}, d.settings.Macros)
	}
	return slices.Concat(flags, []string{"-D__STDC_VERSION__=201112L"}, d.settings.Macros)
}

// prefixFile imports the prefix headers. It is nil if there are none.
func (d dialect) prefixFile() *textFile {
	if d.settings.Prefixes == nil && d.settings.PrefixText == "" {
		return nil
	}
	file := &textFile{name: "<prefix header>", text: d.settings.PrefixText}
	at := token{file: file, line: 1, column: 1}
	for _, path := range d.settings.Prefixes {
		hash, word, name := at, at, at
		hash.kind, hash.text, hash.startsLine = punctuator, "#", true
		word.kind, word.text = identifier, "import"
		name.kind, name.text = stringLiteral, `"`+path+`"`
		file.tokens = append(file.tokens, hash, word, name)
	}
	file.tokens = lex(file, file.tokens)
	return file
}

var features = setOf(`blocks modules nullability nullability_on_arrays nullability_nullable_result assume_nonnull tls enumerator_attributes
	objc_arc_weak objc_arc_fields objc_array_literals objc_bool objc_boxed_expressions objc_boxed_nsvalue_expressions objc_bridge_id
	objc_bridge_id_on_typedefs objc_class_property objc_default_synthesize_properties objc_dictionary_literals objc_fixed_enum objc_generics
	objc_generics_variance objc_instancetype objc_kindof objc_modules objc_nonfragile_abi objc_property_explicit_atomic
	objc_protocol_qualifier_mangling objc_subscripting objc_weak_class arc_cf_code_audited ownership_holds ownership_returns ownership_takes`)

// has answers __has_feature. Each of the two languages has the other's features as extensions.
func (d dialect) has(feature string, orExtension bool) bool {
	switch feature = strings.Trim(feature, "_"); {
	case feature == "objc_arc" || feature == "objc_arc_weak":
		return !d.manual && !d.lacksObjects
	case strings.HasPrefix(feature, "cxx_"):
		return d.isCPlusPlus
	case strings.HasPrefix(feature, "c_"):
		return !d.isCPlusPlus || orExtension
	case strings.HasPrefix(feature, "objc_") && d.lacksObjects:
		return false
	}
	return features[feature] || strings.HasPrefix(feature, "attribute_")
}

// sdkVersion is the macro by which code tells the version of the SDK.
const sdkVersion = "__IPHONE_OS_VERSION_MAX_ALLOWED"

// systemVersion is the value of a name such as __IPHONE_13_4. It is 0 for other names, and for a version that the SDK does not know yet.
func (p *preprocessor) systemVersion(name string) int {
	for _, prefix := range []string{"__IPHONE_", "__MAC_", "__TVOS_", "__WATCHOS_", "__VISIONOS_", "MAC_OS_X_VERSION_", "MAC_OS_VERSION_"} {
		if version, ok := strings.CutPrefix(name, prefix); ok {
			parts := append(strings.Split(version, "_"), "")
			major, minor, newest := numberOrZero(parts[0]), numberOrZero(parts[1]), 26
			if m := p.findMacro(sdkVersion); m != nil {
				newest = numberOrZero(spell(m.body)) / 10000
			}
			switch {
			case major > newest:
				p.trial.meetSDK()
				return 0
			case major == 10 && minor < 10 && strings.Contains(prefix, "MAC"):
				return 1000 + 10*minor
			}
			return 10000*major + 100*minor
		}
	}
	return 0
}

func numberOrZero(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
