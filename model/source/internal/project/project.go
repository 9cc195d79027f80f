// Package project works out which files of a folder make which program. It reads
// Xcode projects, podspecs, Package.swift and compile_commands.json as data, and runs nothing.
package project

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// A project file past one of these limits is refused.
const (
	MaxSize    = 64 << 20 // bytes
	MaxNesting = 1000     // levels of brackets, groups and subspecs
)

// Plan is the making of one program.
type Plan struct {
	// Name chooses the plan. It is empty for a folder without a project.
	Name string
	// Chosen says in words what the plan is.
	Chosen string
	// Targets make an image each. Only the first may be an app.
	Targets []*Target
}

// Target is what one image is built from.
type Target struct {
	Name string
	Kind Kind
	// Files are in compile order. They include Swift and C++.
	Files   []File
	Headers []string
	// Public are the public headers. It is nil if the project does not say.
	Public []string
	// Binaries are the libraries and frameworks that come built.
	Binaries []string
	Needs    []*Target
	// IsPrefixGuessed tells that no project names the prefix header of the files.
	IsPrefixGuessed bool

	// origin is the file that describes the target.
	origin string
	// platform is empty for iOS.
	platform platform
	isPod    bool
	// absent names the dependencies that are not in the folder.
	absent []string
	// isPartial tells that its description computes the list of files, so some may be missing.
	isPartial bool
	// isOptional marks one that is read only if it is asked for.
	isOptional bool
	// isResources marks a bundle without code.
	isResources bool
	// lacksPods is the folder where its pods would be, if they were installed.
	lacksPods string
}

// Kind is what a target builds.
type Kind uint8

// The kinds of target. An extension of an app and a tool count as apps.
const (
	Library Kind = iota
	App
	Tests
)

// File is a source file. Those that are compiled alike share their Settings.
type File struct {
	Path string
	*Settings
}

// Settings are the compiler's flags that matter to the reader.
type Settings struct {
	// Macros are flags such as -DNAME=VALUE and -UNAME, in their order.
	Macros []string
	// Prefixes are the paths of the prefix headers, and PrefixText follows them.
	Prefixes   []string
	PrefixText string
	// SearchPaths are folders of headers.
	SearchPaths []string
	// Manual tells that ARC is off.
	Manual bool
	// Language is that of -x, such as "objective-c++". If it is empty, the file's name decides.
	Language string
}

// Remark is a sentence on a file or a folder.
type Remark struct {
	Path, Text string
	// Hides tells that code which belongs to the program is missing from it.
	Hides bool
}

// Files yields the paths of the plan's source files.
func (p Plan) Files(yield func(string) bool) {
	for _, t := range p.Targets {
		for _, f := range t.Files {
			if !yield(f.Path) {
				return
			}
		}
	}
}

// withNeeds lists t, and then all that it depends on.
func (t *Target) withNeeds() []*Target {
	all, seen := []*Target{t}, map[*Target]bool{t: true}
	for i := 0; i < len(all); i++ {
		for _, need := range all[i].Needs {
			if !seen[need] && need.Kind == Library {
				seen[need], all = true, append(all, need)
			}
		}
	}
	return all
}

// add takes a source file or a header, and passes over any other.
func (t *Target) add(path string, s *Settings) {
	switch {
	case IsHeader(path):
		t.Headers = append(t.Headers, path)
	case IsCompiled(path) || IsSwift(path):
		t.Files = append(t.Files, File{path, s})
	}
}

func (t *Target) hasObjectiveC() bool {
	return slices.ContainsFunc(t.Files, func(f File) bool { return IsCompiled(f.Path) })
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// IsHeader reports whether a file is one to import.
func IsHeader(path string) bool {
	return hasExtension(path, ".h", ".hh", ".hpp", ".hxx", ".pch", ".inc", ".def", ".ipp", ".inl")
}

// IsCompiled reports whether a file is Objective-C, C or C++.
func IsCompiled(path string) bool { return hasExtension(path, ".m", ".mm", ".c") || IsCPlusPlus(path) }

// IsCPlusPlus reports whether a file is C++ without Objective-C.
func IsCPlusPlus(path string) bool {
	return hasExtension(path, ".cpp", ".cc", ".cxx", ".c++") || filepath.Ext(path) == ".C"
}

// IsSwift reports whether a file is Swift code, which a package's manifest is not.
func IsSwift(path string) bool { return hasExtension(path, ".swift") && !isManifest(path) }

func isManifest(path string) bool {
	name := filepath.Base(path)
	return name == "Package.swift" || strings.HasPrefix(name, "Package@swift")
}

func isBinary(path string) bool {
	return hasExtension(path, ".a", ".dylib", ".framework", ".xcframework")
}

func isPodspec(path string) bool {
	return strings.HasSuffix(path, ".podspec") || strings.HasSuffix(path, ".podspec.json")
}

func isXcodeProject(path string) bool { return hasExtension(path, ".xcodeproj") }
func isDatabase(path string) bool     { return filepath.Base(path) == "compile_commands.json" }
func isPackage(path string) bool      { return filepath.Base(path) == "Package.swift" }

// IsDescription reports whether a path is that of a project, a podspec, a package or a compilation database.
func IsDescription(path string) bool {
	return isXcodeProject(filepath.Clean(path)) || isPodspec(path) || isPackage(path) || isDatabase(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// under is a path that a project gives relative to a folder.
func under(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, filepath.FromSlash(path))
}

// isWithin reports whether a path is a folder, or lies below it.
func isWithin(folder, path string) bool {
	if folder == "." {
		return filepath.IsLocal(path)
	}
	rest, found := strings.CutPrefix(path, folder)
	return found && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}

// readText gives lines that end in \n, however the file was saved.
func readText(path string) (string, error) {
	if exists(path) && !isRegular(path) {
		return "", fmt.Errorf("%s: it is no plain file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := model.ReadText(io.LimitReader(f, MaxSize+1))
	if len(data) > MaxSize {
		err = fmt.Errorf("the file is past the limit of %d MiB", MaxSize>>20)
	}
	if err != nil {
		return "", &model.Error{File: path, Err: err}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if at := strings.Index(text, "\n<<<<<<< "); at >= 0 {
		return "", faultAt(path, text, at+1, "this is the marker of a merge conflict; resolve it")
	}
	return text, nil
}

func faultAt(path, text string, offset int, format string, args ...any) error {
	before := text[:offset]
	return &model.Error{File: path, Line: strings.Count(before, "\n") + 1, Column: offset - strings.LastIndex(before, "\n"), Err: fmt.Errorf(format, args...)}
}

// checkNesting spares the recursive readers a stack without end.
func checkNesting(path, text string) error {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			if depth++; depth > MaxNesting {
				return faultAt(path, text, i, "brackets are nested past the limit of %d", MaxNesting)
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return nil
}
