package project

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/objcspec/objcspec/model"
)

// value is what a podspec's attribute has, in the shape of its JSON. A spec is a value too.
type value struct {
	// texts has one element for a string, a number or a boolean.
	texts []string
	table map[string]*value
	// specs are the elements that are tables.
	specs []*value
	// isComputed tells that only running Ruby would give all of it.
	isComputed bool
	// isList tells a list of one from a string, to which + does something else.
	isList bool
}

func text(s string) *value { return &value{texts: []string{s}} }

// at is never nil.
func (v *value) at(key string) *value { return cmp.Or(v.table[key], &value{}) }

func (v *value) set(key string, to *value) {
	if v.table == nil {
		v.table = map[string]*value{}
	}
	v.table[key] = to
}

// entry is at, but makes an entry that is not there.
func (v *value) entry(key string) *value {
	v.set(key, v.at(key))
	return v.table[key]
}

// longestList stops lists that double each other.
const longestList = 2000

func (v *value) plus(other *value) *value {
	if len(v.texts)+len(other.texts)+len(v.specs)+len(other.specs) > longestList {
		return &value{isComputed: true}
	}
	sum := &value{texts: slices.Concat(v.texts, other.texts), specs: slices.Concat(v.specs, other.specs), isComputed: v.isComputed || other.isComputed, isList: v.isList}
	for _, table := range []map[string]*value{v.table, other.table} {
		for key, entry := range table {
			sum.set(key, entry)
		}
	}
	return sum
}

func (v *value) String() string { return strings.Join(v.texts, " ") }

func (v *value) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	switch d.PeekKind() {
	case '{':
		return json.UnmarshalDecode(d, &v.table)
	case '[':
		var elements []value
		err := json.UnmarshalDecode(d, &elements)
		for _, e := range elements {
			if v.texts = append(v.texts, e.texts...); e.table != nil {
				v.specs = append(v.specs, &e)
			}
		}
		return err
	}
	token, err := d.ReadToken()
	if err == nil {
		v.texts = []string{token.String()}
	}
	return err
}

// pod is a podspec that is being turned into targets.
type pod struct {
	*finder
	file     string
	platform platform
	// specs are the root and its subspecs, under names such as Kit/Core.
	names []string
	specs map[string]subspec
}

type subspec struct {
	*value
	// line is the root, the specs between, and this one, from which it inherits.
	line []*value
}

// readPodspec gives a target with all the subspecs that have files, and an optional one for each subspec.
func (f *finder) readPodspec(file string) ([]*Target, error) {
	source, err := readText(file)
	if err == nil {
		err = checkNesting(file, source)
	}
	if err != nil {
		return nil, err
	}
	root := &value{}
	if strings.HasSuffix(file, ".json") {
		err = decodeJSON(file, source, root)
	} else if root = readRuby(source); root == nil {
		err = &model.Error{File: file, Err: errors.New("it has no Pod::Spec.new")}
	}
	if err != nil {
		return nil, err
	}
	// CocoaPods wants the file to be named after the pod, which helps where the name is computed.
	name := cmp.Or(root.at("name").String(), strings.TrimSuffix(strings.TrimSuffix(filepath.Base(file), ".json"), ".podspec"))
	p := pod{finder: f, file: file, specs: map[string]subspec{}}
	if platforms := root.at("platforms").table; len(platforms) > 0 {
		if _, isForIOS := platforms["ios"]; !isForIOS {
			p.platform = platform(slices.Min(slices.Collect(maps.Keys(platforms))))
		}
	}
	p.declare(name, root, nil)
	targets := []*Target{p.target(name, slices.Concat(p.withNeeds(name), p.names))}
	if wanted, found := p.specs[f.wanted]; found && wanted.value != root {
		targets = append(targets, p.target(f.wanted, p.withNeeds(f.wanted)))
		targets[1].isOptional = true
	}
	return targets, nil
}

func (p *pod) declare(name string, spec *value, above []*value) {
	if platforms := spec.at("platforms").table; above != nil && len(platforms) > 0 {
		if _, fits := platforms[cmp.Or(string(p.platform), "ios")]; !fits {
			return
		}
	}
	if _, taken := p.specs[name]; taken || len(p.names) > longestList {
		return
	}
	line := append(slices.Clip(above), spec)
	p.names, p.specs[name] = append(p.names, name), subspec{spec, line}
	for _, sub := range spec.at("subspecs").specs {
		p.declare(name+"/"+sub.at("name").String(), sub, line)
	}
}

// own is an attribute of one spec, with what it adds for the platform.
func (p *pod) own(spec *value, keys ...string) *value {
	sum := &value{}
	for _, key := range keys {
		sum = sum.plus(spec.at(key)).plus(spec.at(cmp.Or(string(p.platform), "ios")).at(key))
	}
	return sum
}

// withNeeds lists the specs that a Podfile gets if it names one.
func (p *pod) withNeeds(name string) []string {
	names, seen := []string{name}, map[string]bool{name: true}
	for i := 0; i < len(names); i++ {
		spec := p.specs[names[i]]
		subspecs := p.own(spec.value, "default_subspecs", "default_subspec").texts
		if subspecs == nil {
			for _, sub := range spec.at("subspecs").specs {
				subspecs = append(subspecs, sub.at("name").String())
			}
		}
		for _, need := range slices.Concat(prefixed(names[i]+"/", subspecs), p.dependencies(spec)) {
			if _, isOwn := p.specs[need]; isOwn && !seen[need] {
				seen[need], names = true, append(names, need)
			}
		}
	}
	return names
}

func (p *pod) dependencies(spec subspec) (names []string) {
	for _, s := range spec.line {
		names = append(names, slices.Sorted(maps.Keys(p.own(s, "dependencies").table))...)
	}
	return names
}

// target passes over a later spec that adds no file, as it only sets flags that another choice of subspecs has.
func (p *pod) target(name string, specs []string) *Target {
	t := &Target{Name: strings.ReplaceAll(name, "/", "-"), origin: p.file, platform: p.platform, isPod: true}
	defaults := len(p.withNeeds(name))
	shared := new(Settings).with("", append(p.platform.macros(), "-DCOCOAPODS=1"))
	applied := map[*value]bool{}
	for _, name := range specs[:defaults] {
		for _, spec := range p.specs[name].line {
			if !applied[spec] {
				applied[spec], shared = true, p.configure(shared, spec)
			}
		}
	}
	has, isPublic, isPrivate := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i, name := range specs {
		spec, settings := p.specs[name], shared
		sources := p.own(spec.value, "source_files")
		t.isPartial = t.isPartial || sources.isComputed
		excluded := p.matches(p.own(spec.value, "exclude_files"), true)
		files := filter(p.matches(sources, false), func(file string) bool { return !has[file] && !slices.Contains(excluded, file) })
		binaries := filter(p.glob(p.own(spec.value, "vendored_frameworks", "vendored_framework", "vendored_libraries", "vendored_library"), p.binaries, false),
			func(path string) bool { return !slices.Contains(t.Binaries, path) })
		if i >= defaults && files == nil && binaries == nil {
			continue
		}
		if i >= defaults {
			settings = p.configure(shared, spec.value)
		}
		t.Binaries = append(t.Binaries, binaries...)
		flags, usesARC := p.flagsOf(spec)
		for _, file := range files {
			has[file] = true
			t.add(file, p.share(settings, filepath.Dir(p.file), flags+map[bool]string{false: " -fno-objc-arc"}[usesARC(file)]))
		}
		for _, header := range p.publicHeaders(spec, files) {
			isPublic[header] = true
		}
		for _, header := range p.matches(p.own(spec.value, "private_header_files", "project_header_files"), false) {
			isPrivate[header] = true
		}
		for _, need := range p.dependencies(spec) {
			if need, _, _ = strings.Cut(need, "/"); need != p.names[0] && !slices.Contains(t.absent, need) {
				t.absent = append(t.absent, need)
			}
		}
	}
	t.Public = append([]string{}, filter(t.Headers, func(header string) bool { return isPublic[header] && !isPrivate[header] })...)
	// CocoaPods compiles a pod's files in the order of their names.
	slices.SortStableFunc(t.Files, func(a, b File) int { return cmp.Compare(filepath.Base(a.Path), filepath.Base(b.Path)) })
	return t
}

func (p *pod) publicHeaders(spec subspec, files []string) []string {
	if patterns := p.own(spec.value, "public_header_files"); patterns.texts != nil {
		return p.matches(patterns, false)
	}
	return files
}

// configure adds what a spec sets for the whole of its pod.
func (p *pod) configure(s *Settings, spec *value) *Settings {
	folder := filepath.Dir(p.file)
	values := buildSettings{values: map[string]string{"PODS_TARGET_SRCROOT": "."}, configuration: "Release"}
	for _, key := range []string{"xcconfig", "pod_target_xcconfig"} {
		table := p.own(spec, key)
		for _, name := range slices.Sorted(maps.Keys(table.table)) {
			values.set(name, "$(inherited) "+table.at(name).String())
		}
	}
	more := *s.with(folder, values.flags())
	for _, prefix := range p.own(spec, "prefix_header_file").texts {
		if prefix != "false" && prefix != "true" {
			more.Prefixes = append(slices.Clip(more.Prefixes), under(folder, prefix))
		}
	}
	for _, line := range p.own(spec, "prefix_header_contents").texts {
		more.PrefixText += line + "\n"
	}
	return &more
}

// flagsOf gives what a spec sets or inherits for its own files.
func (p *pod) flagsOf(spec subspec) (flags string, usesARC func(file string) bool) {
	arc := text("true")
	for _, s := range spec.line {
		flags += " " + p.own(s, "compiler_flags").String()
		if own := p.own(s, "requires_arc"); own.texts != nil {
			arc = own
		}
	}
	files := p.matches(arc, false)
	return flags, func(file string) bool { return arc.String() == "true" || slices.Contains(files, file) }
}

func (p *pod) matches(patterns *value, deep bool) []string {
	if patterns.texts == nil {
		return nil
	}
	return p.glob(patterns, p.files, deep)
}

// glob ignores case, as CocoaPods does. A folder stands for the files in it, and if deep for those below too.
func (p *pod) glob(patterns *value, paths []string, deep bool) (found []string) {
	folder, seen := filepath.Dir(p.file), map[string]bool{}
	for _, pattern := range patterns.texts {
		// Each pair of braces multiplies the work of matching.
		const mostBraces = 8
		if strings.Count(pattern, "{") > mostBraces {
			continue
		}
		pattern = strings.ToLower(strings.Trim(strings.TrimPrefix(pattern, "./"), "/"))
		start := pattern[:strings.IndexAny(pattern+"*", `*?[{\`)]
		inside := pattern + map[bool]string{false: "/*", true: "/**"}[deep]
		for _, path := range paths {
			name := p.lowerName(folder, path)
			if strings.HasPrefix(name, start) && !seen[path] && isWithin(folder, path) && (doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(inside, name)) {
				seen[path], found = true, append(found, path)
			}
		}
	}
	return found
}

// lowerName is a path below a folder, as patterns are matched against it.
func (f *finder) lowerName(folder, path string) string {
	lower, known := f.lowerCase[path]
	if !known {
		lower = strings.ToLower(filepath.ToSlash(path))
		f.lowerCase[path] = lower
	}
	if folder == "." {
		return lower
	}
	return lower[min(len(strings.ToLower(folder))+1, len(lower)):]
}

// linkSiblings lets the pods of one repository depend on each other.
func linkSiblings(targets []*Target) {
	for _, t := range targets {
		t.absent = slices.DeleteFunc(t.absent, func(name string) bool {
			i := slices.IndexFunc(targets, func(other *Target) bool { return other.Name == name })
			if i >= 0 {
				t.Needs = append(t.Needs, targets[i])
			}
			return i >= 0
		})
	}
}
