package project

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// buildSettings are Xcode's variables, with $(inherited) put in, and the others not yet.
type buildSettings struct {
	values        map[string]string
	configuration string
}

// buildSettings are those of a release build: the project's and then the target's, each over its xcconfig.
func (p *xcodeProject) buildSettings(target pbxObject) buildSettings {
	list := p.objects[target.ConfigurationList]
	s := buildSettings{configuration: list.DefaultConfiguration}
	for _, id := range list.Configurations {
		if name := p.objects[id].Name; name == "Release" || s.configuration == "" {
			s.configuration = name
		}
	}
	// Paths are relative to the project's folder, and so is what the variables give.
	s.values = map[string]string{
		"SRCROOT": ".", "SOURCE_ROOT": ".", "PROJECT_DIR": ".", "TARGET_NAME": target.Name, "CONFIGURATION": s.configuration,
		"PROJECT_NAME": strings.TrimSuffix(filepath.Base(p.path), ".xcodeproj"),
	}
	for _, level := range []pbxObject{p.objects[p.root.ConfigurationList], list} {
		for _, id := range level.Configurations {
			c := p.objects[id]
			if c.Name != s.configuration {
				continue
			}
			if c.BasePath != "" {
				s.include(under(p.paths[c.BaseAnchor], c.BasePath), map[string]bool{})
			}
			s.include(p.paths[c.Base], map[string]bool{})
			// A key with a condition sorts after the plain one, and so wins.
			for _, key := range slices.Sorted(maps.Keys(c.BuildSettings)) {
				s.set(key, string(c.BuildSettings[key]))
			}
		}
	}
	return s
}

var (
	xcconfigInclude = regexp.MustCompile(`^\s*#include\??\s*"(.*)"`)
	xcconfigLine    = regexp.MustCompile(`^\s*(\w+(?:\[[^\]]*\])*)\s*=(.*)`)
	keyCondition    = regexp.MustCompile(`(\w+)=([^\],]*)`)
	variable        = regexp.MustCompile(`\$[({](\w+)(:[^(){}$]*)?[)}]|\$(\w+)`)
)

// include reads an xcconfig file. One that is absent, as before pod install, sets nothing.
func (s buildSettings) include(file string, seen map[string]bool) {
	if file == "" || seen[file] {
		return
	}
	seen[file] = true
	text, _ := readText(file)
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		if m := xcconfigInclude.FindStringSubmatch(line); m != nil {
			s.include(under(filepath.Dir(file), m[1]), seen)
		} else if m := xcconfigLine.FindStringSubmatch(line); m != nil {
			s.set(m[1], strings.TrimSuffix(strings.TrimSpace(m[2]), ";"))
		}
	}
}

// longestSetting stops variables that double each other.
const longestSetting = 1 << 16

func (s buildSettings) set(key, value string) {
	name, conditions, _ := strings.Cut(key, "[")
	for _, m := range keyCondition.FindAllStringSubmatch(conditions, -1) {
		actual := map[string]string{"sdk": "iphoneos", "arch": "arm64", "config": s.configuration}[m[1]]
		if holds, _ := path.Match(m[2], actual); !holds {
			return
		}
	}
	s.values[name] = substitute(value, func(reference, other string) string {
		if other == "inherited" || other == name {
			return s.values[name]
		}
		return reference
	})
}

func substitute(text string, value func(reference, name string) string) string {
	room := longestSetting
	return variable.ReplaceAllStringFunc(text, func(reference string) string {
		m := variable.FindStringSubmatch(reference)
		replacement := value(reference, cmp.Or(m[1], m[3]))
		if room -= len(replacement); room < 0 {
			return ""
		}
		return replacement
	})
}

func (s buildSettings) get(name string) string { return s.expand(s.values[name]) }

func (s buildSettings) expand(text string) string {
	const deepest = 16
	for range deepest {
		if !strings.Contains(text, "$") || len(text) > longestSetting {
			break
		}
		text = substitute(text, func(_, name string) string { return s.values[name] })
	}
	return text
}

func (s buildSettings) platform() platform {
	sdks := cmp.Or(s.get("SUPPORTED_PLATFORMS"), s.get("SDKROOT"))
	for _, other := range otherPlatforms {
		if !strings.Contains(sdks, "iphone") && strings.Contains(sdks, other.sdk) {
			return other.name
		}
	}
	return ""
}

// compilerSettings has ARC off unless a setting turns it on, as Xcode has.
func (s buildSettings) compilerSettings(folder string) *Settings {
	flags := slices.Concat(s.platform().macros(), s.flags())
	if prefix := strings.Trim(s.get("GCC_PREFIX_HEADER"), `"`); prefix != "" {
		flags = append(flags, "-include", prefix)
	}
	if s.get("GCC_INPUT_FILETYPE") == "sourcecode.cpp.objcpp" {
		flags = append(flags, "-x", "objective-c++")
	}
	if s.get("ENABLE_NS_ASSERTIONS") == "NO" {
		flags = append(flags, "-DNS_BLOCK_ASSERTIONS=1")
	}
	return (&Settings{Manual: s.get("CLANG_ENABLE_OBJC_ARC") != "YES"}).with(folder, flags)
}

func (s buildSettings) flags() []string {
	return slices.Concat(
		prefixed("-D", words(s.get("GCC_PREPROCESSOR_DEFINITIONS"))),
		prefixed("-D", words(s.get("GCC_PREPROCESSOR_DEFINITIONS_NOT_USED_IN_PRECOMPS"))),
		prefixed("-I", words(s.get("USER_HEADER_SEARCH_PATHS"))),
		prefixed("-I", words(s.get("HEADER_SEARCH_PATHS"))),
		words(s.get("OTHER_CFLAGS")),
	)
}
