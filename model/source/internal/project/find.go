package project

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Options are the user's choices.
type Options struct {
	// Target is the name of a target, a pod or a subspec.
	Target string
	// Exclude has patterns of files and folders to leave out.
	Exclude []string
}

// Folder is what was found in a folder.
type Folder struct {
	Plans []Plan
	// Headers are those that the plans' files may import.
	Headers []string
	// LeftOut names the targets, and then the folders and files, that are in no plan.
	LeftOut []string
	// Strays are the source files that are in no target at all, and are no tests or examples.
	Strays  []string
	Remarks []Remark
}

type finder struct {
	*tree
	wanted string
	// nested are the Xcode projects in subfolders.
	nested []string
	// described has the targets of each description that has been read.
	described map[string][]*Target
	// products has the targets that make a library of each name, and links the uses that are not yet resolved.
	products map[string][]*Target
	links    []link

	shared    map[sharedSettings]*Settings
	lowerCase map[string]string
}

// Find plans the programs of a folder, or of one file for which [IsDescription] holds.
func Find(ctx context.Context, name string, o Options) (*Folder, error) {
	root, isNamed := filepath.Clean(name), IsDescription(name)
	if isNamed || hasExtension(root, ".xcworkspace") {
		root = filepath.Dir(root)
	}
	t, err := walk(ctx, root, o.Exclude)
	if err != nil {
		return nil, err
	}
	f := &finder{
		tree: t, wanted: o.Target, described: map[string][]*Target{}, products: map[string][]*Target{},
		shared: map[sharedSettings]*Settings{}, lowerCase: map[string]string{},
	}
	groups := f.groups()
	if isNamed {
		name = filepath.Clean(name)
		if f.described[name], err = f.read(name); err != nil {
			return nil, err
		}
		groups = [][]string{{name}}
	}
	chosen, others, err := f.choose(groups)
	if err != nil {
		return nil, err
	}
	if chosen == nil && isNamed {
		return nil, fmt.Errorf("%s: none of its targets has a file that is there; name the folder of the source", name)
	}
	if chosen == nil {
		chosen = []*Target{f.wholeFolder()}
	}
	return f.account(chosen, others), ctx.Err()
}

func (f *finder) read(description string) ([]*Target, error) {
	switch {
	case isXcodeProject(description):
		return f.readXcodeProject(description)
	case isPodspec(description):
		return f.readPodspec(description)
	case isPackage(description):
		return f.readPackage(description)
	}
	return f.readDatabase(description)
}

// targetsOf reads each description once. One that has a fault gets a remark, and another is taken.
func (f *finder) targetsOf(descriptions []string) (targets []*Target) {
	for _, path := range descriptions {
		if _, known := f.described[path]; !known && f.ctx.Err() == nil {
			var err error
			if f.described[path], err = f.read(path); err != nil {
				f.remark("", false, "a project file is not used: %v", err)
			}
		}
		targets = append(targets, f.described[path]...)
	}
	return targets
}

// groups lists the descriptions in the order in which they are believed. A library's podspec or
// package says what its users get, while its Xcode project often builds a demo too.
func (f *finder) groups() [][]string {
	const deepestProject = 2
	level := func(path string) int { return strings.Count(f.relative(path), "/") }
	own := filter(f.descriptions, func(path string) bool { return !f.isAside(path) && !f.isInPods(path) })
	at := func(depth int, is func(string) bool) []string {
		return filter(own, func(path string) bool { return is(path) && level(path) == depth })
	}
	groups := [][]string{at(0, isDatabase), at(0, isPodspec), at(0, isPackage), at(0, isXcodeProject)}
	var nested []string
	for depth := 1; depth <= deepestProject; depth++ {
		nested = append(nested, filter(at(depth, isXcodeProject), func(path string) bool { return !isAsideName(filepath.Base(path)) })...)
	}
	if f.wanted != "" {
		return append(groups, nested, filter(f.descriptions, func(path string) bool { return !f.isInPods(path) }))
	}
	// A project in a subfolder speaks for the repository only if it has most of the code, which a vendored library's has not.
	f.nested = nested
	return append(groups, nested)
}

// choose gives the targets that become programs, and the others of their descriptions.
func (f *finder) choose(groups [][]string) (chosen, others []*Target, err error) {
	var names []string
	var fallback, fallbackOthers []*Target
	for _, group := range groups {
		targets := f.targetsOf(group)
		if group != nil && isXcodeProject(group[0]) {
			f.readWorkspace()
		}
		f.resolveLinks()
		linkSiblings(targets)
		if f.wanted != "" {
			if i := slices.IndexFunc(targets, f.isWanted); i >= 0 {
				return targets[i : i+1], targets, nil
			}
			names = append(names, namesOf(filter(targets, func(t *Target) bool { return !t.isOptional }))...)
			continue
		}
		chosen = f.defaults(targets)
		switch {
		case chosen == nil || slices.Equal(group, f.nested) && !f.haveMostCode(chosen):
		case slices.ContainsFunc(chosen, func(t *Target) bool { return t.isPartial }):
			f.remark(chosen[0].origin, false, "a list of files is computed, which only running the file would tell; it is not used")
		case slices.ContainsFunc(chosen, needsObjectiveC):
			return chosen, targets, nil
		case fallback == nil:
			fallback, fallbackOthers = chosen, targets
		}
	}
	if f.wanted != "" && names == nil {
		return nil, nil, fmt.Errorf("%s: it has no project, and so no target %q; leave out -target", f.root, f.wanted)
	} else if f.wanted != "" {
		return nil, nil, fmt.Errorf("%s: it has no target %q, but %s", f.root, f.wanted, List(slices.Compact(slices.Sorted(slices.Values(names)))))
	}
	return fallback, fallbackOthers, nil
}

func (f *finder) isWanted(t *Target) bool {
	return t.Name == f.wanted || t.isPod && t.Name == strings.ReplaceAll(f.wanted, "/", "-")
}

// readWorkspace reads the other projects of the tree, if a link may lead to one of them.
func (f *finder) readWorkspace() {
	if slices.ContainsFunc(f.links, func(l link) bool { return l.path == "" && f.products[l.product] == nil }) {
		f.targetsOf(filter(f.descriptions, func(path string) bool { return isXcodeProject(path) && !f.isInPods(path) && !f.isAside(path) }))
	}
}

func needsObjectiveC(t *Target) bool {
	return slices.ContainsFunc(t.withNeeds(), func(t *Target) bool { return t.hasObjectiveC() || t.Binaries != nil })
}

func (f *finder) haveMostCode(targets []*Target) bool {
	has := filesOf(targets)
	own := filter(f.files, func(path string) bool { return !IsHeader(path) && !f.isAside(path) && !f.isInPods(path) })
	return 2*len(filter(own, func(path string) bool { return has[path] })) > len(own)
}

// filesOf has the files and binaries of some targets, and of all that they need.
func filesOf(targets []*Target) map[string]bool {
	has := map[string]bool{}
	for _, root := range targets {
		for _, t := range root.withNeeds() {
			for _, file := range t.Files {
				has[file.Path] = true
			}
			for _, binary := range t.Binaries {
				has[binary] = true
			}
		}
	}
	return has
}

// defaults are the apps, and the libraries that add a file to those. Tests never are, and
// examples and other systems than iOS only if there is nothing else.
func (f *finder) defaults(targets []*Target) []*Target {
	files := map[*Target]map[string]bool{}
	targets = filter(targets, func(t *Target) bool {
		files[t] = filesOf([]*Target{t})
		return t.Kind != Tests && !t.isOptional && (t.isPartial || slices.ContainsFunc(t.Files, func(file File) bool { return exists(file.Path) }) || t.Files == nil && len(files[t]) > 0)
	})
	for _, prefer := range []func(*Target) bool{
		func(t *Target) bool { return !f.isExample(t) },
		func(t *Target) bool { return t.platform == "" },
	} {
		if preferred := filter(targets, prefer); preferred != nil {
			targets = preferred
		}
	}
	slices.SortStableFunc(targets, func(a, b *Target) int {
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), cmp.Compare(len(files[b]), len(files[a])), cmp.Compare(len(a.Name), len(b.Name)))
	})
	var chosen []*Target
	covered := map[string]bool{}
	for _, t := range targets {
		added := filter(slices.Collect(maps.Keys(files[t])), func(path string) bool { return !covered[path] })
		maps.Copy(covered, files[t])
		switch {
		case t.Kind == App || t.isPartial || chosen == nil || slices.ContainsFunc(added, func(path string) bool { return !IsSwift(path) }):
			chosen = append(chosen, t)
		case added != nil:
			// Swift makes no program, so another one lists its swizzles.
			chosen[0].Needs = append(slices.Clip(chosen[0].Needs), t)
		}
	}
	return chosen
}

func (f *finder) isExample(t *Target) bool {
	return isAsideName(t.Name) || t.Files != nil && !slices.ContainsFunc(t.Files, func(file File) bool { return !f.isAside(file.Path) })
}

// wholeFolder is the one target of a folder without a project: its files, and the pods that it has installed.
func (f *finder) wholeFolder() *Target {
	t := f.folderTarget("", f.root, false)
	for _, pods := range f.pods {
		if !f.isAside(filepath.Join(pods, "pod")) {
			t.Needs = append(t.Needs, f.podsIn(pods)...)
		}
	}
	f.resolveLinks()
	if len(filesOf([]*Target{t})) == 0 {
		t = f.folderTarget("", f.root, true)
	}
	t.Kind = App
	return t
}

func namesOf(targets []*Target) []string {
	names := make([]string, len(targets))
	for i, t := range targets {
		names[i] = t.Name
	}
	return names
}

// List joins names as a sentence does, and counts those past the first thirty.
func List(names []string) string {
	const most = 30
	if len(names) > most+1 {
		names = append(names[:most:most], fmt.Sprintf("%d more", len(names)-most))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
