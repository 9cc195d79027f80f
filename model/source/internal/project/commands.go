package project

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// command is an entry of compile_commands.json.
type command struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
	Output    string   `json:"output"`
}

// objectFolder has the name of the target, in the paths of Xcode's and CMake's object files.
var objectFolder = regexp.MustCompile(`([^/]+)\.build/Objects-|CMakeFiles/([^/]+)\.dir/`)

// readDatabase makes a target of each that the object files name. A database does not say what links what.
func (f *finder) readDatabase(file string) ([]*Target, error) {
	text, err := readText(file)
	if err != nil {
		return nil, err
	}
	var commands []command
	if err := decodeJSON(file, text, &commands); err != nil {
		return nil, err
	}
	var targets []*Target
	byName, alike := map[string]*Target{}, map[string]*Settings{}
	for _, c := range commands {
		if c.Arguments == nil {
			c.Arguments = words(c.Command)
		}
		name := filepath.Base(f.realRoot)
		if m := objectFolder.FindStringSubmatch(c.Output + "/ " + strings.Join(c.Arguments, "/ ")); m != nil {
			name = m[1] + m[2]
		}
		if byName[name] == nil {
			byName[name] = &Target{Name: name, origin: file}
			targets = append(targets, byName[name])
		}
		t, folder := byName[name], under(filepath.Dir(file), c.Directory)
		s := (&Settings{Manual: true}).with(folder, c.Arguments)
		if alike[s.key()] == nil {
			alike[s.key()] = s
		}
		path := f.local(under(folder, c.File))
		t.add(path, alike[s.key()])
		if strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) == "main" {
			t.Kind = App
		}
	}
	libraries := filter(targets, func(t *Target) bool { return t.Kind == Library && !isAsideName(t.Name) })
	for _, t := range targets {
		if t.Kind == App {
			t.Needs = libraries
		}
	}
	return targets, nil
}

func decodeJSON[T any](file, text string, into *T) error {
	err := json.Unmarshal([]byte(text), into, jsontext.AllowDuplicateNames(true))
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return faultAt(file, text, min(int(fault.ByteOffset), len(text)), "this is no JSON: %v", fault.Err)
	} else if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		return faultAt(file, text, min(int(fault.ByteOffset), len(text)), "this value is not of the kind that belongs here")
	}
	return err
}

func (s *Settings) key() string {
	flags := slices.Concat(s.Macros, []string{""}, s.Prefixes, []string{""}, s.SearchPaths, []string{s.Language})
	if s.Manual {
		flags = append(flags, "-fno-objc-arc")
	}
	return strings.Join(flags, "\n")
}

// local gives an absolute path inside the tree the name that the walk has for it.
func (t *tree) local(path string) string {
	if rest, err := filepath.Rel(t.realRoot, realPath(path)); err == nil && filepath.IsAbs(path) && filepath.IsLocal(rest) {
		return filepath.Join(t.root, rest)
	}
	return path
}
