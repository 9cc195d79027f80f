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
