package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

// tree is what one walk of a folder found. Each list is in the order of names.
type tree struct {
	ctx     context.Context
	root    string
	exclude []string
	// files are source files and headers, and descriptions the files that say how to build them.
	files, descriptions, binaries []string
	// pods are the folders that CocoaPods made.
	pods []string
	// unvisited are the folders of other tools, and what the user excluded.
	unvisited []string
	remarks   []Remark

	realRoot string
	isLink   map[string]bool
	// entered has the folders outside the root that a link has led to.
	entered map[string]bool
	// asideNames has the answers of isAsideName.
	asideNames map[string]bool
}

// foreignFolders hold what other tools fetch or build. A project may still name files in them.
var foreignFolders = []string{"node_modules", "DerivedData", "Carthage", "SourcePackages"}

func walk(ctx context.Context, root string, exclude []string) (*tree, error) {
	t := &tree{ctx: ctx, root: filepath.Clean(root), realRoot: realPath(root), isLink: map[string]bool{}, entered: map[string]bool{}, asideNames: map[string]bool{}}
	for _, pattern := range exclude {
		pattern = filepath.ToSlash(filepath.Clean(pattern))
		if !doublestar.ValidatePattern(pattern) {
			return nil, fmt.Errorf("%q is no pattern of files; close its brackets, or escape them with a backslash", pattern)
		}
		t.exclude = append(t.exclude, pattern)
	}
	return t, t.enter(t.root)
}

// realPath is the one name of a file that links lead to.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

func (t *tree) enter(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil && folder == t.root {
		return err
	} else if err != nil {
		t.remark(folder, true, "the folder cannot be read: %v", errors.Unwrap(err))
	}
	if filepath.Base(folder) == "Pods" || folder == t.root && (filepath.Base(t.realRoot) == "Pods" || exists(filepath.Join(folder, "Manifest.lock"))) {
		t.pods = append(t.pods, folder)
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			if err := t.visit(filepath.Join(folder, entry.Name()), entry.Type()); err != nil {
				return err
			}
		}
	}
	return t.ctx.Err()
}

func (t *tree) visit(path string, mode fs.FileMode) error {
	isCode := IsHeader(path) || IsCompiled(path) || IsSwift(path)
	isLink := mode&fs.ModeSymlink != 0
	if isLink {
		info, err := os.Stat(path)
		if err != nil {
			if isCode || isBinary(path) || filepath.Ext(path) == "" {
				t.remark(path, IsCompiled(path) || isBinary(path), "this symbolic link leads nowhere")
			}
			return nil
		}
		mode, t.isLink[path] = info.Mode(), true
	}
	switch {
	case !mode.IsDir() && !isCode && !isBinary(path) && !IsDescription(path):
	case !IsHeader(path) && t.excludes(path), mode.IsDir() && slices.Contains(foreignFolders, filepath.Base(path)):
		t.unvisited = append(t.unvisited, path)
	case !mode.IsDir() && !mode.IsRegular():
		t.remark(path, isCode, "this is no plain file")
	case isBinary(path):
		t.binaries = append(t.binaries, path)
	case IsDescription(path):
		t.descriptions = append(t.descriptions, path)
	case !mode.IsDir():
		t.files = append(t.files, path)
	case hasExtension(path, ".xcassets", ".xcworkspace", ".lproj", ".dsym", ".docc", ".app", ".xcarchive"):
	case !isLink || t.follows(path):
		return t.enter(path)
	}
	return nil
}

// follows reports whether a link leads to a folder that the walk would not see otherwise.
func (t *tree) follows(link string) bool {
	real := realPath(link)
	if isWithin(t.realRoot, real) || t.entered[real] {
		return false
	}
	if isWithin(real, t.realRoot) {
		t.remark(link, false, "this symbolic link leads to a folder above the input, and is not followed")
		return false
	}
	t.entered[real] = true
	return true
}

func (t *tree) remark(path string, hides bool, format string, args ...any) {
	r := Remark{Path: path, Text: fmt.Sprintf(format, args...), Hides: hides}
	if !slices.Contains(t.remarks, r) {
		t.remarks = append(t.remarks, r)
	}
}

func (t *tree) relative(path string) string {
	if rest, err := filepath.Rel(t.root, path); err == nil {
		path = rest
	}
	return filepath.ToSlash(path)
}

// excludes matches a pattern against a path and the folders above it, from any level down.
func (t *tree) excludes(path string) bool {
	return slices.ContainsFunc(t.exclude, func(pattern string) bool {
		return doublestar.MatchUnvalidated("**/"+pattern+"/**", t.relative(path)) || doublestar.MatchUnvalidated(pattern+"/**", filepath.ToSlash(path))
	})
}

// below lists the source files and headers in a folder, which may lie outside the tree.
func (t *tree) below(folder string) []string {
	if files := within(folder, t.files); files != nil {
		return files
	}
	other, err := walk(t.ctx, folder, nil)
	if err != nil {
		return nil
	}
	return other.files
}

func within(folder string, paths []string) []string {
	return filter(paths, func(path string) bool { return isWithin(folder, path) })
}

func filter[E any](all []E, keep func(E) bool) []E {
	var kept []E
	for _, e := range all {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

var (
	nameWords = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+[0-9]*`)
	// A word may stand anywhere in the name of an example, but "Test" only at its ends, as ABTestKit is none.
	exampleWords = strings.Fields("example examples demo demos sample samples playground playgrounds fixture fixtures tests benchmark benchmarks")
	testNames    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(e2e|specs|_*(unit|ui)?[-_ ]?tests?_*|test[-_ ]?(app|host|harness|project|support|util|helper|case|suite)\w*)$|(?-i:Test ?(App|Host|Harness|Tools|Utils|Support|Helpers)|[a-z](Unit|UI)Test$)`)
	})
)

// isAsideName reports whether a folder or a target is named as tests and examples are.
func isAsideName(name string) bool {
	name = strings.TrimSuffix(name, ".xcodeproj")
	// The run of capitals in SDKDemo would take the first letter of the next word.
	spaced := capitalizedWord.ReplaceAllString(name, " $0")
	return testNames().MatchString(name) || slices.ContainsFunc(nameWords.FindAllString(spaced, -1), func(word string) bool {
		return slices.Contains(exampleWords, strings.ToLower(word))
	})
}

var capitalizedWord = regexp.MustCompile(`[A-Z][a-z]`)

// asideIn is the folder of tests or examples that a path is in, below some base. It is empty if there is none.
func (t *tree) asideIn(base, path string) string {
	folder := filepath.Dir(path)
	if folder == base || folder == path || !isWithin(base, folder) {
		return ""
	}
	if outer := t.asideIn(base, folder); outer != "" {
		return outer
	}
	name := filepath.Base(folder)
	isAside, known := t.asideNames[name]
	if !known {
		isAside = isAsideName(name)
		t.asideNames[name] = isAside
	}
	if isAside && !slices.Contains(t.pods, filepath.Dir(folder)) {
		return folder
	}
	return ""
}

var testFile = regexp.MustCompile(`[a-z]Tests\.\w+$`)

func (t *tree) isAside(path string) bool {
	return t.asideIn(t.root, path) != "" || testFile.MatchString(filepath.Base(path))
}

func (t *tree) isInPods(path string) bool {
	return slices.ContainsFunc(t.pods, func(pods string) bool { return isWithin(pods, path) })
}
