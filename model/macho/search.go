package macho

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// MissingError says that a library of an executable is not where its link leads, so
// that dyld would refuse to launch the app. [Options] has two remedies.
type MissingError struct {
	// Library is the path in the link, such as "@rpath/Kit.framework/Kit".
	Library string
	Tried   []string
}

func (e *MissingError) Error() string {
	if e.Tried == nil {
		return fmt.Sprintf("it links %s, which is missing (no run path leads into the app)", e.Library)
	}
	return fmt.Sprintf("it links %s, which is missing (tried %s)", e.Library, strings.Join(e.Tried, ", "))
}

// pathsOf lists the first few places, for a message.
func pathsOf(tried []place) []string {
	var names []string
	for _, p := range tried {
		if name := label(p.path); !slices.Contains(names, name) && len(names) < 8 {
			names = append(names, name)
		}
	}
	return names
}

// isSystem reports whether a library comes with the operating system.
func isSystem(link string) bool {
	return slices.ContainsFunc([]string{"/System/", "/usr/lib/", "/Library/Apple/", "/Developer/"}, func(folder string) bool {
		return strings.HasPrefix(link, folder)
	})
}

// find is nil for a library that is not to be read.
func (l *loader) find(from *image, link link) (*image, error) {
	name, known := path.Base(link.path), l.byInstallName[link.path]
	switch {
	case isSystem(link.path) || slices.Contains(l.Without, name):
		return nil, nil
	case known != nil && !known.missing:
		return known, nil
	}
	tried := l.candidates(from, link.path)
	switch i := slices.IndexFunc(tried, place.isFile); {
	case i >= 0:
		return l.readLinked(tried[i])
	case strings.HasPrefix(link.path, "@rpath/libswift"):
		// An app embeds Swift's libraries only for systems that lack them.
		return nil, nil
	case !link.weak && (link.delayed || !l.hasApp()):
		l.absent[label(name)] = true
		return nil, nil
	case !link.weak:
		return nil, from.place.fail(&MissingError{Library: label(link.path), Tried: pathsOf(tried)})
	case known != nil:
		return known, nil
	}
	l.byInstallName[link.path] = &image{name: name, kind: model.Library, missing: true}
	l.app.note("%s is weakly linked and not there, so its classes are nil, and their subclasses and categories are ignored", label(name))
	return l.byInstallName[link.path], nil
}

// hasApp reports whether an executable is among the inputs, which should come with all that it links.
func (l *loader) hasApp() bool { return slices.Contains(l.inputs, l.images[0]) }

func (l *loader) noteAbsent() {
	if l.Source != nil {
		for _, img := range l.Source.Images {
			delete(l.absent, img.Name)
		}
	}
	if l.app.Absent = slices.Sorted(maps.Keys(l.absent)); l.app.Absent != nil {
		l.app.note("linked but not found, and so taken as unknown code: %s; to have them read, give them as inputs or name their folder with -frameworks", someOf(l.app.Absent))
	}
}

// candidates are the places for a linked library, in the order of search.
// Absolute paths are left out: they lead into the machine that runs the app.
func (l *loader) candidates(from *image, link string) []place {
	found := l.expand(from, link)
	rest, byRunPath := strings.CutPrefix(link, "@rpath/")
	if byRunPath {
		for img := from; img != nil; img = img.loadedBy {
			for _, rpath := range img.rpaths {
				found = append(found, l.expand(img, rpath+"/"+rest)...)
			}
		}
	}
	// A library's host would have its neighbours on a run path. A link that is
	// a plain path names where the library was built.
	for _, input := range l.inputs {
		if input.kind != model.Executable || !strings.HasPrefix(link, "@") {
			found = append(found, input.place.neighbour(link))
		}
	}
	for _, folder := range l.Frameworks {
		found = append(found, onDisk(folder).join(partialPath(link)))
	}
	return found
}

// expand gives the place of a path that starts from an image, and none for another.
func (l *loader) expand(from *image, link string) []place {
	if rest, ok := strings.CutPrefix(link, "@loader_path/"); ok {
		return []place{from.place.join("..", rest)}
	}
	if rest, ok := strings.CutPrefix(link, "@executable_path/"); ok && l.hasApp() {
		return []place{l.images[0].place.join("..", rest)}
	}
	return nil
}

// neighbour is where a library would be if it lay beside this binary, or beside its framework.
func (p place) neighbour(link string) place {
	up := strings.Repeat("../", strings.Count(partialPath(p.path), "/")+1)
	return p.join(up, partialPath(link))
}

// partialPath is "Kit.framework/Versions/A/Kit" for the binary of a framework,
// and the file's name for any other.
func partialPath(name string) string {
	parts := strings.Split(name, "/")
	for _, depth := range []int{2, 4} {
		if i := len(parts) - depth; i >= 0 && path.Ext(parts[i]) == ".framework" && (depth == 2 || parts[i+1] == "Versions") {
			return path.Join(parts[i:]...)
		}
	}
	return path.Base(name)
}
