package project

import (
	"slices"
	"strings"

	"github.com/google/shlex"
)

// platform is one of Apple's systems, as a podspec spells it. The zero one is iOS.
type platform string

var otherPlatforms = []struct {
	name       platform
	title, sdk string
	macros     string
}{
	{"osx", "macOS", "macosx", "-DTARGET_OS_OSX=1 -DTARGET_OS_IPHONE=0 -DTARGET_OS_IOS=0 -U__IPHONE_OS_VERSION_MIN_REQUIRED -U__IPHONE_OS_VERSION_MAX_ALLOWED " +
		"-D__MAC_OS_X_VERSION_MIN_REQUIRED=120000 -D__MAC_OS_X_VERSION_MAX_ALLOWED=260000 -DMAC_OS_X_VERSION_MIN_REQUIRED=120000 -DMAC_OS_X_VERSION_MAX_ALLOWED=260000"},
	{"tvos", "tvOS", "appletvos", "-DTARGET_OS_TV=1 -DTARGET_OS_IOS=0"},
	{"watchos", "watchOS", "watchos", "-DTARGET_OS_WATCH=1 -DTARGET_OS_IOS=0"},
	{"visionos", "visionOS", "xros", "-DTARGET_OS_VISION=1 -DTARGET_OS_IOS=0"},
}

// macros are the flags that turn the reader's macros for iOS into those of p.
func (p platform) macros() []string {
	for _, other := range otherPlatforms {
		if other.name == p {
			return strings.Fields(other.macros)
		}
	}
	return nil
}

// SystemOf gives the name and the flags of the system for which a macro such as TARGET_OS_OSX is 1. They are empty for any other macro.
func SystemOf(macro string) (title string, flags []string) {
	for _, other := range otherPlatforms {
		if strings.HasPrefix(other.macros, "-D"+macro+"=1 ") {
			return other.title, other.name.macros()
		}
	}
	return "", nil
}

func (p platform) clause() string {
	for _, other := range otherPlatforms {
		if other.name == p {
			return " for " + other.title
		}
	}
	return ""
}

// words splits as a shell would. Xcode forgives a quote that never ends, and so does this.
func words(text string) []string {
	split, _ := shlex.Split(text)
	return split
}

// with returns the settings that clang has after some more flags, whose paths are relative to a folder.
func (s *Settings) with(folder string, flags []string) *Settings {
	if len(flags) == 0 {
		return s
	}
	more := *s
	for i := 0; i < len(flags); i++ {
		flag := flags[i]
		// takes gives the value of a flag, joined to it or in the next word.
		takes := func(names ...string) (string, bool) {
			for _, name := range names {
				value, found := strings.CutPrefix(flag, name)
				if found && value == "" && i+1 < len(flags) {
					i++
					return flags[i], true
				} else if found {
					return value, value != ""
				}
			}
			return "", false
		}
		if flag == "-fobjc-arc" || flag == "-fno-objc-arc" {
			more.Manual = flag == "-fno-objc-arc"
		} else if macro, ok := takes("-D", "-U"); ok {
			more.Macros = append(slices.Clip(more.Macros), flag[:2]+macro)
		} else if path, ok := takes("-I", "-iquote", "-isystem"); ok {
			more.SearchPaths = append(slices.Clip(more.SearchPaths), under(folder, path))
		} else if _, ok := takes("-include-pch"); ok {
			continue
		} else if path, ok := takes("-include"); ok {
			more.Prefixes = append(slices.Clip(more.Prefixes), under(folder, path))
		} else if language, ok := takes("-x"); ok {
			more.Language = language
		}
	}
	return &more
}

func prefixed(flag string, values []string) []string {
	flags := make([]string, len(values))
	for i, value := range values {
		flags[i] = flag + value
	}
	return flags
}
