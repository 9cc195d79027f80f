package project

import (
	"path/filepath"
	"slices"
	"strings"
)

// account makes a plan of each chosen target, and says what became of all else.
func (f *finder) account(chosen, others []*Target) *Folder {
	found := &Folder{}
	var absent []string
	inPlan := map[*Target]bool{}
	for _, root := range chosen {
		for _, t := range root.withNeeds() {
			if !inPlan[t] {
				inPlan[t] = true
				f.prune(t)
				absent = append(absent, t.absent...)
			}
		}
		found.Plans = append(found.Plans, f.plan(root))
	}
	for _, t := range others {
		if !inPlan[t] && !t.isOptional && t.Kind != Tests && t.Files != nil {
			found.LeftOut = append(found.LeftOut, t.String())
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(absent))) {
		found.LeftOut = append(found.LeftOut, name+" (which is not there)")
	}
	read := filesOf(chosen)
	unread := f.unread(read)
	found.LeftOut = append(found.LeftOut, fold(f.root, unread, read)...)
	found.Strays, found.Headers = f.strays(unread, others), f.headersFor(read)
	found.Remarks = filter(f.remarks, func(r Remark) bool { return r.Path == "" || !f.isAside(r.Path) || f.isInPods(r.Path) && r.Hides })
	return found
}

// prune drops what the user excluded, and what is not there.
func (f *finder) prune(t *Target) {
	var absent []string
	t.Files = filter(t.Files, func(file File) bool {
		if f.excludes(file.Path) {
			return false
		}
		if !isRegular(file.Path) {
			absent = append(absent, filepath.ToSlash(file.Path))
			return false
		}
		return true
	})
	t.Binaries = filter(t.Binaries, func(path string) bool { return !f.excludes(path) })
	if absent != nil {
		f.remark(t.origin, true, "%s compiles files that are not there: %s", t, List(absent))
	}
	if t.lacksPods != "" {
		f.remark(t.lacksPods, true, "the pods are not installed, so their hooks are not known; run pod install, or go on with -exclude Pods")
	}
}

func (f *finder) plan(root *Target) Plan {
	targets := filter(root.withNeeds(), func(t *Target) bool { return t == root || t.Files != nil || t.Binaries != nil })
	p := Plan{Name: root.Name, Targets: targets, Chosen: root.String() + " of " + filepath.ToSlash(root.origin)}
	switch {
	case root.Name == "" && f.root == ".":
		p.Chosen = "the current folder"
	case root.Name == "":
		p.Chosen = "the folder " + filepath.ToSlash(f.root)
	}
	var parts []string
	for _, kind := range []string{"target", "pod"} {
		names := namesOf(filter(targets[1:], func(t *Target) bool { return t.isPod == (kind == "pod") }))
		if len(names) > 1 {
			kind += "s"
		}
		if len(names) > 0 {
			parts = append(parts, "the "+kind+" "+List(names))
		}
	}
	if parts != nil {
		p.Chosen += ", with " + strings.Join(parts, ", and ")
	}
	return p
}

// unread lists the code that is in no plan. Another name of a file that is read does not count.
func (f *finder) unread(read map[string]bool) []string {
	real := map[string]bool{}
	for path := range read {
		if f.isLink[path] {
			real[f.local(realPath(path))] = true
		}
	}
	return filter(slices.Concat(f.files, f.binaries, f.unvisited), func(path string) bool {
		isRead := read[path] || real[path] || f.isLink[path] && read[f.local(realPath(path))]
		return !isRead && !IsHeader(path) && !strings.HasSuffix(path, "-dummy.m")
	})
}

// fold names, in place of files, the topmost folders from which nothing is read.
func fold(root string, unread []string, read map[string]bool) (names []string) {
	hasRead, named := map[string]bool{root: true}, map[string]bool{}
	for path := range read {
		for path = filepath.Dir(path); !hasRead[path]; path = filepath.Dir(path) {
			hasRead[path] = true
		}
	}
	for _, path := range unread {
		for !hasRead[filepath.Dir(path)] && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
		if !named[path] && !hasRead[path] {
			named[path] = true
			names = append(names, filepath.ToSlash(path)+map[bool]string{true: "/"}[isFolder(path)])
		}
	}
	// Folders come first, as they say more.
	return slices.Concat(filter(names, func(name string) bool { return strings.HasSuffix(name, "/") }), filter(names, func(name string) bool { return !strings.HasSuffix(name, "/") }))
}

func (f *finder) strays(unread []string, others []*Target) []string {
	if f.wanted != "" {
		return nil
	}
	inTarget := filesOf(others)
	return filter(unread, func(path string) bool {
		isAlias := f.isLink[path] && isWithin(f.realRoot, realPath(path))
		return !isAlias && !inTarget[path] && !f.isAside(path) && !f.isInPods(path) && !f.excludes(path) && (IsCompiled(path) || IsSwift(path)) && isRegular(path)
	})
}

// headersFor leaves out the headers of tests, examples and pods, unless files beside them are read.
func (f *finder) headersFor(read map[string]bool) []string {
	apart := func(path string) string {
		for _, pods := range f.pods {
			if isWithin(pods, path) {
				pod, _, _ := strings.Cut(strings.TrimPrefix(filepath.ToSlash(path), filepath.ToSlash(pods)+"/"), "/")
				return filepath.Join(pods, pod)
			}
		}
		return f.asideIn(f.root, path)
	}
	used := map[string]bool{"": true}
	for path := range read {
		used[apart(path)] = true
	}
	headers := filter(f.files, func(path string) bool { return IsHeader(path) && used[apart(path)] })
	for path := range read {
		if hasExtension(path, ".framework", ".xcframework") {
			headers = append(headers, filter(f.below(path), IsHeader)...)
		}
	}
	slices.Sort(headers)
	return headers
}
