package project

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
	"unicode"

	"github.com/objcspec/objcspec/model"
)

// swift is a run of the tokens of a Package.swift. A string has its quotes.
type swift []string

// swiftCall is a call such as .target(name: "Kit"). Arguments without a label are under "".
type swiftCall struct {
	name      string
	arguments map[string]swift
}

// manifest is a Package.swift.
type manifest struct {
	folder string
	// constants are what let and var define.
	constants map[string]swift
}

func (f *finder) readPackage(file string) ([]*Target, error) {
	text, err := readText(file)
	if err == nil {
		err = checkNesting(file, text)
	}
	if err != nil {
		return nil, err
	}
	tokens := scanSwift(text)
	if !slices.Contains(tokens, "Package") {
		return nil, &model.Error{File: file, Err: errors.New("it makes no Package")}
	}
	m := manifest{folder: filepath.Dir(file), constants: tokens.constants()}
	var targets []*Target
	isPartial := false
	byName, needs := map[string]*Target{}, map[*Target][]string{}
	calls := tokens.calls("target", "executableTarget", "testTarget", "binaryTarget", "library")
	for _, c := range calls {
		name, known := m.text(c.arguments["name"])
		if c.name == "library" || byName[name] != nil {
			continue
		}
		if !known {
			isPartial = isPartial || c.name != "testTarget"
			continue
		}
		byName[name] = f.packageTarget(m, c, name)
		byName[name].origin = file
		targets, needs[byName[name]] = append(targets, byName[name]), m.dependencies(c.arguments["dependencies"])
	}
	for t, names := range needs {
		t.isPartial = t.isPartial || isPartial
		for _, name := range names {
			if byName[name] != nil {
				t.Needs = append(t.Needs, byName[name])
			} else {
				t.absent = append(t.absent, name)
			}
		}
	}
	for _, c := range calls {
		product, _ := m.text(c.arguments["name"])
		for _, name := range m.resolve(c.arguments["targets"]).texts() {
			if byName[name] != nil {
				f.products[product] = append(f.products[product], byName[name])
			}
		}
	}
	return targets, nil
}

func (f *finder) packageTarget(m manifest, c swiftCall, name string) *Target {
	t := &Target{Name: name, Kind: map[string]Kind{"executableTarget": App, "testTarget": Tests}[c.name]}
	path, known := m.text(c.arguments["path"])
	if c.name == "binaryTarget" {
		if known && isBinary(path) && exists(under(m.folder, path)) {
			t.Binaries = []string{under(m.folder, path)}
		}
		return t
	}
	if !known {
		t.isPartial = len(c.arguments["path"]) > 0 && c.arguments["path"][0] != "nil"
		parents := []string{"Sources", "Source", "src", "srcs", "Tests"}
		found := slices.IndexFunc(parents, func(parent string) bool { return isFolder(filepath.Join(m.folder, parent, name)) })
		if path = "Sources"; found >= 0 {
			path = filepath.Join(parents[found], name)
		} else if t.Kind == Tests || t.isPartial {
			return t
		}
	}
	folder := filepath.Join(m.folder, path)
	isAmong := func(paths []string, file string) bool {
		return slices.ContainsFunc(paths, func(p string) bool { return isWithin(filepath.Join(folder, p), file) })
	}
	public, _ := m.text(c.arguments["publicHeadersPath"])
	public = cmp.Or(public, "include")
	flags := slices.Concat([]string{"-DSWIFT_PACKAGE=1", "-I" + public}, m.flags(c.arguments["cSettings"]), m.flags(c.arguments["cxxSettings"]))
	settings := new(Settings).with(folder, flags)
	excluded, sources := m.resolve(c.arguments["exclude"]).texts(), m.resolve(c.arguments["sources"]).texts()
	for _, file := range f.below(folder) {
		if !isAmong(excluded, file) && (sources == nil || IsHeader(file) || isAmong(sources, file)) {
			t.add(file, settings)
		}
	}
	t.Public = within(filepath.Join(folder, public), t.Headers)
	return t
}

// flags are those of a release build for iOS.
func (m manifest) flags(settings swift) (flags []string) {
	for _, c := range m.resolve(settings).calls("define", "headerSearchPath", "unsafeFlags") {
		plain := c.arguments[""]
		condition := plain[len(plain):]
		if at := slices.Index(plain, "when"); at >= 0 {
			plain, condition = plain[:at], plain[at:]
		}
		texts := plain.texts()
		if texts == nil || slices.Contains(condition, "debug") || slices.Contains(condition, "platforms") && !slices.Contains(condition, "iOS") {
			continue
		}
		switch value, hasValue := m.text(c.arguments["to"]); {
		case c.name == "define" && hasValue:
			flags = append(flags, "-D"+texts[0]+"="+value)
		case c.name == "define":
			flags = append(flags, "-D"+texts[0])
		case c.name == "headerSearchPath":
			flags = append(flags, "-I"+texts[0])
		default:
			flags = append(flags, texts...)
		}
	}
	return flags
}

// dependencies takes the first string of each element, as in "A" and .product(name: "B", package: "b").
func (m manifest) dependencies(list swift) (names []string) {
	list = m.resolve(list)
	for i := 0; i < len(list); i++ {
		element := list[i : i+1]
		if list[i] == "(" {
			element = list[i:list.after(i)]
			i += len(element) - 1
		}
		isElsewhere := slices.Contains(element, "platforms") && !slices.Contains(element, "iOS")
		if texts := element.texts(); texts != nil && !isElsewhere {
			names = append(names, texts[0])
		}
	}
	return names
}

// resolve puts in the values of constants, to a depth that real manifests do not pass.
func (m manifest) resolve(s swift) swift {
	const deepest, longest = 3, 100_000
	for range deepest {
		var resolved swift
		for i, token := range s {
			if value, found := m.constants[token]; found && len(resolved) < longest && (i+1 == len(s) || s[i+1] != ":" && s[i+1] != "(") {
				if n := len(resolved); n > 1 && resolved[n-1] == "." && unicode.IsUpper(rune(resolved[n-2][0])) {
					resolved = resolved[:n-2] // a static constant, such as Targets.core
				}
				resolved = append(resolved, value...)
			} else {
				resolved = append(resolved, token)
			}
		}
		s = resolved
	}
	return s
}

// text is the value of a string, or of strings joined by +.
func (m manifest) text(s swift) (string, bool) {
	s = slices.DeleteFunc(m.resolve(s), func(token string) bool { return token == "+" })
	texts := s.texts()
	return strings.Join(texts, ""), len(s) > 0 && len(texts) == len(s)
}

func scanSwift(text string) (tokens swift) {
	var s scanner.Scanner
	s.Init(strings.NewReader(text))
	s.Mode, s.Error = scanner.ScanIdents|scanner.ScanStrings|scanner.ScanComments|scanner.SkipComments, func(*scanner.Scanner, string) {}
	for s.Scan() != scanner.EOF {
		tokens = append(tokens, s.TokenText())
	}
	return tokens
}

// texts are the plain strings among the tokens.
func (s swift) texts() (texts []string) {
	for _, token := range s {
		if text, err := strconv.Unquote(token); err == nil {
			texts = append(texts, text)
		}
	}
	return texts
}

// after is the index past a token, or past all that a bracket encloses.
func (s swift) after(i int) int {
	for depth := 0; i < len(s); {
		switch s[i] {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return i
}

// constants knows those whose value is a sum of strings, lists and names.
func (s swift) constants() map[string]swift {
	constants := map[string]swift{}
	for i := 0; i+3 < len(s); i++ {
		if s[i] != "let" && s[i] != "var" {
			continue
		}
		const longestType = 12
		equals := slices.Index(s[i:min(i+longestType, len(s))], "=")
		if equals < 2 || equals > 2 && s[i+2] != ":" {
			continue
		}
		end := s.after(i + equals + 1)
		for end < len(s) && s[end] == "+" {
			end = s.after(end + 1)
		}
		if end == len(s) || s[end] != "(" && s[end] != "." && s[end] != "?" {
			constants[s[i+1]] = s[i+equals+1 : end]
		}
	}
	return constants
}

// calls finds the outermost calls of some names.
func (s swift) calls(names ...string) (calls []swiftCall) {
	for i := 1; i+1 < len(s); i++ {
		if s[i-1] != "." || s[i+1] != "(" || !slices.Contains(names, s[i]) {
			continue
		}
		c, end := swiftCall{s[i], map[string]swift{}}, s.after(i+1)-1
		for at := i + 2; at < end; at++ {
			label := ""
			if s[at+1] == ":" {
				label, at = s[at], at+2
			}
			start := at
			for at < end && s[at] != "," {
				at = s.after(at)
			}
			c.arguments[label] = append(c.arguments[label], s[min(start, end):min(at, end)]...)
		}
		calls, i = append(calls, c), end
	}
	return calls
}
