package project

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// linkPods gives an app the pods behind a product such as Pods_App.framework or libPods-App.a.
func (f *finder) linkPods(l link) {
	folder := filepath.Dir(l.from.origin)
	pods := filepath.Join(folder, "Pods")
	if above := filepath.Join(folder, "..", "Pods"); !isFolder(pods) && isFolder(above) {
		pods = above
	}
	if !isFolder(pods) {
		if !f.excludes(pods) {
			l.from.lacksPods = pods
		}
		return
	}
	all := f.podsIn(pods)
	if i := slices.IndexFunc(f.products[l.product], func(t *Target) bool { return isWithin(pods, t.origin) }); i >= 0 {
		all = f.products[l.product][i].Needs
	}
	l.from.Needs = append(l.from.Needs, all...)
}

// podsIn makes a target of each pod in a folder that CocoaPods made. Its project
// says how they are compiled. Without that, each folder is a pod.
func (f *finder) podsIn(folder string) []*Target {
	if pods, known := f.described[folder]; known {
		return pods
	}
	var pods []*Target
	if project := filepath.Join(folder, "Pods.xcodeproj"); exists(project) {
		for _, t := range f.targetsOf([]string{project}) {
			if t.Kind == Library && t.Name != "Pods" && !strings.HasPrefix(t.Name, "Pods-") && !t.isResources {
				t.isPod, t.isOptional, pods = true, false, append(pods, t)
			}
			t.Files = filter(t.Files, func(file File) bool { return !strings.HasSuffix(file.Path, "-dummy.m") })
		}
	}
	hasProject := pods != nil
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name, own := entry.Name(), filepath.Join(folder, entry.Name())
		if slices.Contains([]string{"Headers", "Local Podspecs", "Target Support Files"}, name) || name[0] == '.' || isXcodeProject(name) || !isFolder(own) || f.excludes(own) {
			continue
		}
		// A pod that several apps use in different ways has a target for each, such as Kit-iOS.
		targets := filter(pods, func(t *Target) bool { return podName(t.Name, folder) == name })
		if !hasProject {
			targets = []*Target{f.folderTarget(name, own, false)}
			targets[0].isPod, pods = true, append(pods, targets[0])
		}
		for _, t := range targets {
			t.Binaries = oneForEachName(f.ownIn(own, f.binariesBelow(own)))
		}
	}
	f.described[folder] = pods
	return pods
}

var podVariant = regexp.MustCompile(`[-.][^-.]*$`)

// podName is the longest start of a target's name that a folder in Pods has.
func podName(target, pods string) string {
	for podVariant.MatchString(target) && !isFolder(filepath.Join(pods, target)) {
		target = podVariant.ReplaceAllString(target, "")
	}
	return target
}

func (f *finder) binariesBelow(folder string) []string {
	if isWithin(f.root, folder) {
		return within(folder, f.binaries)
	}
	other, err := walk(f.ctx, folder, nil)
	if err != nil {
		return nil
	}
	return other.binaries
}

var otherSystems = regexp.MustCompile(`(?i)mac|osx|tvos|watchos|vision|simulator|catalyst`)

// oneForEachName keeps, of an SDK's builds for several systems, that for iOS.
func oneForEachName(binaries []string) []string {
	var kept []string
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	misfit := func(path string) int { return len(otherSystems.FindAllString(path, -1)) }
	for _, path := range binaries {
		i := slices.IndexFunc(kept, func(other string) bool { return stem(other) == stem(path) })
		if i < 0 {
			kept = append(kept, path)
		} else if misfit(path) < misfit(kept[i]) {
			kept[i] = path
		}
	}
	return kept
}

// ownIn drops the tests and examples of a folder, and the pods that it has installed.
func (f *finder) ownIn(folder string, paths []string) []string {
	return filter(paths, func(path string) bool {
		isInner := func(pods string) bool { return isWithin(folder, pods) && isWithin(pods, path) }
		return f.asideIn(folder, path) == "" && !testFile.MatchString(filepath.Base(path)) && !slices.ContainsFunc(f.pods, isInner)
	})
}

// folderTarget is a folder that nothing describes. Its one prefix header, if it has just one, goes before each file.
func (f *finder) folderTarget(name, folder string, whole bool) *Target {
	t, settings := &Target{Name: name, origin: folder}, &Settings{}
	files := f.below(folder)
	if t.Binaries = within(folder, f.binaries); !whole {
		files, t.Binaries = f.ownIn(folder, files), f.ownIn(folder, t.Binaries)
	}
	t.Binaries = oneForEachName(t.Binaries)
	for _, file := range files {
		t.add(file, settings)
	}
	switch prefixes := filter(files, func(file string) bool { return hasExtension(file, ".pch") }); len(prefixes) {
	case 0:
	case 1:
		settings.Prefixes, t.IsPrefixGuessed = prefixes, true
	default:
		for _, prefix := range prefixes {
			f.remark(prefix, false, "no project says which files this prefix header is for, so it is not read; name it before them")
		}
	}
	return t
}
