// Package traced writes a Program as a project of Objective-C that prints its
// own trace. It is a layer on the model's printer: it adds calls that print the
// lines, and a library that stands in for the system.
package traced

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// BuildDir is the folder of a project's binaries.
const BuildDir = "objcspec-build"

// Project is Objective-C that prints its own trace, and what to build from it.
// Paths need no quoting. They are relative to the project's folder, which is
// also where the executable must be run.
type Project struct {
	Sources []Source
	// Binaries has one for each image, in their order, and then a library that prints the trace.
	Binaries []Binary
	// HasBlocks is set if the compiler must know blocks. One that dispatch_once runs does not count.
	HasBlocks bool
	// StandIns names what the program uses of the system, and gets only as something that does nothing.
	StandIns []string

	written  model.Program
	spelling *spelling
}

// Source is a header or a file to compile.
type Source struct {
	Path, Text string
	ARC        bool
}

// Binary is the executable or a shared library.
type Binary struct {
	Path       string
	Executable bool
	// Missing marks a library that is linked weakly, and is not at Path at run time.
	Missing bool
	// Sources and Links are paths, in link order.
	Sources, Links []string
	// Upward has those of the links that are upward.
	Upward []string
	// Fixed marks a binary that depends on its sources and on the names of its links alone.
	Fixed bool
}

const (
	executable = BuildDir + "/app"
	// supportLibrary prints the trace. Every image links it, last.
	supportLibrary = BuildDir + "/trace.so"
	// Header is what every source imports.
	Header = "trace.h"
)

// Emit writes p as Objective-C, with a source file for each of its files and a
// binary for each of its images. For a program with threads, or one that a linker
// has rewritten, the error wraps [errors.ErrUnsupported].
func Emit(p model.Program) (*Project, error) { return emit(p, false) }

// EmitWithNotes is [Emit] for a program whose output goes to [ReadOutput].
func EmitWithNotes(p model.Program) (*Project, error) { return emit(p, true) }

// Outline is enough of a project to tell whether a toolchain can build it: it has no code.
func Outline(p model.Program) (*Project, error) {
	bare := p.Clone()
	bare.Main = nil
	for file := range bare.Files() {
		*file = model.File{Memory: file.Memory}
	}
	project, err := Emit(bare)
	if err == nil {
		project.HasBlocks = has[model.Block](model.Rewriter{Stmt: onceWithoutBlock}.Program(p).Nodes())
	}
	return project, err
}

func emit(p model.Program, notes bool) (*Project, error) {
	if err := checkEmittable(p); err != nil {
		return nil, err
	}
	pathOf := func(image int) string {
		if p.Images[image].Kind == model.Executable {
			return executable
		}
		return BuildDir + "/" + fileName(image, p.Images[image].Name, ".so")
	}
	code := instrument(p, "")
	project := &Project{HasBlocks: code.hasBlocks(), StandIns: code.standIns, written: p, spelling: code.spelling}
	printed := code.AsSourceWith(Header, tracingFunctions...)
	for i, links := range linksOf(code.Program) {
		img := printed.Images[i]
		binary := Binary{Path: pathOf(i), Executable: img.Kind == model.Executable, Missing: img.Missing}
		for _, link := range links {
			binary.Links = append(binary.Links, pathOf(link))
			if slices.Contains(img.Upward, p.Images[link].Name) {
				binary.Upward = append(binary.Upward, pathOf(link))
			}
		}
		binary.Links = append(binary.Links, supportLibrary)
		binary.Sources = project.addImage(img)
		project.Binaries = append(project.Binaries, binary)
	}
	names := code.tables(pathOf, notes) + "__attribute__((constructor)) static void begin(void) { trace_begin(&program); }\n"
	sources := append(project.addSupport(), project.add("names.m", "#import \"support.h\"\n\n"+names))
	project.Binaries = append(project.Binaries, Binary{Path: supportLibrary, Sources: sources})
	return project, nil
}

// HasARC reports whether any source needs ARC.
func (project *Project) HasARC() bool {
	return slices.ContainsFunc(project.Sources, func(s Source) bool { return s.ARC })
}

func checkEmittable(p model.Program) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(p.Threads) > 0 {
		return fmt.Errorf("%w: real threads follow no schedule, so a program with threads runs only on the model", errors.ErrUnsupported)
	}
	for d := range p.Defs() {
		if slices.ContainsFunc(d.Methods, func(m model.Method) bool { return m.Origin != nil }) {
			return fmt.Errorf("%w: a linker has moved methods into %s, which a compiler cannot repeat; use the program as it was written", errors.ErrUnsupported, d)
		}
	}
	return nil
}

// addImage returns the paths of the image's sources. There is always one, for the linker's sake.
func (project *Project) addImage(img model.Image) (paths []string) {
	files := img.Files
	if len(files) == 0 {
		files = []model.File{{Name: "empty.m"}}
	}
	for i, file := range files {
		name := fileName(len(project.Sources)+1, strings.TrimSuffix(file.Name, ".m"), ".m")
		if img.Kind == model.Executable && i == len(files)-1 && file.Name == "main.m" {
			name = file.Name
		}
		paths = append(paths, name)
		project.Sources = append(project.Sources, sourceOf(name, file))
	}
	return paths
}

// givesObject matches the head of a static function that returns an object.
var givesObject = regexp.MustCompile(`(?m)^static id \w+\(`)

// sourceOf has ARC's static functions hand their results over. Whether a returned object
// enters the pool is otherwise the runtime's choice, and the model takes it not to.
func sourceOf(path string, printed model.File) Source {
	if printed.Memory != model.ARC {
		return Source{Path: path, Text: printed.Source}
	}
	return Source{Path: path, ARC: true, Text: givesObject.ReplaceAllStringFunc(printed.Source, func(head string) string {
		if strings.Contains(head, entrySuffix) {
			return head
		}
		return "RETAINED " + head
	})}
}

func (project *Project) add(path, text string) string {
	project.Sources = append(project.Sources, Source{Path: path, Text: text})
	return path
}

// linksOf gives each image's links as positions in p.Images, without repeats.
func linksOf(p model.Program) [][]int {
	position := map[string]int{}
	for i, img := range p.Images {
		position[img.Name] = i
	}
	links := make([][]int, len(p.Images))
	for i, img := range p.Images {
		seen := map[string]bool{}
		for _, name := range img.Links {
			if !seen[name] {
				seen[name], links[i] = true, append(links[i], position[name])
			}
		}
	}
	return links
}
