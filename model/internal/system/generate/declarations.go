package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// sdk is what one folder declares.
type sdk struct {
	classes, protocols map[string]*declaration
	structs, enums     map[string]bool
}

// declaration is a class or a protocol.
type declaration struct {
	name, super string
	protocols   []string
	members     []member
}

// member is a method or a property, with its types as TypeScript spells them.
type member struct {
	name                               string
	static, optional, property, writes bool
	params                             []string
	result                             string
}

// leftOut are NativeScript's own libraries, and Matter, which is as large as all the rest and which nobody hooks.
var leftOut = regexp.MustCompile(`TNSWidgets|NativeScript|NSCWinterTC|nsswiftsupport|Matter\.d\.ts`)

var (
	typeArguments = regexp.MustCompile(`<[^<>]*>`)
	heading       = regexp.MustCompile(`^(?:declare )?(class|interface|var|const enum) (\w+)(?: extends ([\w, ]+?))?(?: implements ([\w, ]+?))?:? \{$`)
	structType    = regexp.MustCompile(`^declare var (\w+): interop\.StructType`)
	memberStart   = regexp.MustCompile(`^(static )?(readonly )?(get |set )?(\w+)(\?)?([(:<].*);$`)
)

func readSDK(dir string) (*sdk, error) {
	s := &sdk{map[string]*declaration{}, map[string]*declaration{}, map[string]bool{}, map[string]bool{}}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.d.ts"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no .d.ts files", dir)
	}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return leftOut.MatchString(filepath.Base(path)) }) {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		s.read(strings.ReplaceAll(string(text), "_UIEvent", "UIEvent"))
	}
	// Only a protocol's interface is followed by a second declaration, which has its class methods.
	for name, p := range s.protocols {
		if p.super != protocolMark {
			delete(s.protocols, name)
		}
		p.super = ""
	}
	return s, nil
}

const protocolMark = "protocol"

func (s *sdk) read(text string) {
	var open *declaration
	var allStatic bool
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case structType.MatchString(line):
			s.structs[structType.FindStringSubmatch(line)[1]] = true
		case line == "":
		case line[0] != ' ' && line[0] != '\t':
			open, allStatic = s.begin(line)
		case open == nil || strings.Contains(line, "// inherited from"):
		case strings.HasPrefix(line, "\tprototype:"):
			open.super = protocolMark
		default:
			if m, ok := parseMember(strings.TrimSpace(line)); ok {
				m.static = m.static || allStatic
				open.members = append(open.members, m)
			}
		}
	}
}

// begin gives the declaration that a line opens, if any, and whether its members are the class's own.
func (s *sdk) begin(line string) (d *declaration, allStatic bool) {
	for typeArguments.MatchString(line) {
		line = typeArguments.ReplaceAllString(line, "")
	}
	match := heading.FindStringSubmatch(line)
	if match == nil {
		return nil, false
	}
	kind, name, extends, implements := match[1], match[2], match[3], match[4]
	switch {
	case kind == "const enum":
		s.enums[name] = true
	case kind == "interface":
		s.protocols[name] = &declaration{name: name, protocols: names(extends)}
		return s.protocols[name], false
	case kind == "var":
		return s.protocols[name], true
	case s.protocols[name] != nil && implements == name:
		s.protocols[name].super = protocolMark
		return s.protocols[name], false
	case extends == "" && implements == "":
		s.structs[name] = true
	default:
		s.classes[name] = &declaration{name: name, super: strings.TrimSuffix(extends, "NativeObject"), protocols: names(implements)}
		return s.classes[name], false
	}
	return nil, false
}

func names(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

func parseMember(line string) (member, bool) {
	match := memberStart.FindStringSubmatch(line)
	if match == nil || match[4] == "constructor" {
		return member{}, false
	}
	m, rest := member{name: match[4], static: match[1] != "", optional: match[5] != ""}, match[6]
	if rest[0] == '<' {
		rest = rest[closing(rest)+1:]
	}
	if rest[0] == ':' {
		m.property, m.writes, m.result = true, match[2] == "", strings.TrimSpace(rest[1:])
		return m, true
	}
	end := closing(rest)
	m.result = strings.TrimSpace(strings.TrimPrefix(rest[end+1:], ":"))
	for _, param := range splitParams(rest[1:end]) {
		if name, typ, _ := strings.Cut(param, ": "); name != "this" && !strings.HasPrefix(name, "...") {
			m.params = append(m.params, typ)
		}
	}
	switch match[3] {
	case "get ":
		m.property = true
	case "set ":
		m.property, m.writes, m.result, m.params = true, true, m.params[0], nil
	}
	return m, true
}

// depthChange does not take the > of => for a bracket.
func depthChange(text string, i int) int {
	switch {
	case strings.IndexByte("(<{[", text[i]) >= 0:
		return 1
	case strings.IndexByte(")}]", text[i]) >= 0, text[i] == '>' && text[i-1] != '=':
		return -1
	}
	return 0
}

// closing finds the partner of the bracket that text begins with.
func closing(text string) int {
	depth := 0
	for i := range len(text) {
		if depth += depthChange(text, i); depth == 0 {
			return i
		}
	}
	return len(text) - 1
}

func splitParams(list string) (params []string) {
	depth, start := 0, 0
	for i := range len(list) {
		if depth += depthChange(list, i); depth == 0 && list[i] == ',' {
			params, start = append(params, strings.TrimSpace(list[start:i])), i+1
		}
	}
	if last := strings.TrimSpace(list[start:]); last != "" {
		params = append(params, last)
	}
	return params
}
