// Package source reads Objective-C into a [model.Program]. It needs no compiler and no SDK.
//
// It reads real files and snippets alike. A value that the model has no use for
// is unknown, a statement that is not understood is [model.Opaque], and a class
// that is only used is the system's. docs/source.md has the details.
package source

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source/internal/project"
)

// Source past one of these limits is refused.
const (
	MaxNesting      = 1000      // levels of brackets, statements and operators
	MaxMacroNesting = 200       // levels of macros, and of imports
	MaxTokens       = 8_000_000 // tokens of one file, which is about 50 MB of code
	MaxExpansion    = 2_000_000 // tokens that macros and repeated #includes make in one file
)

// Reader reads programs. Its zero value is ready for use.
type Reader struct {
	// Defines are macros as the compiler's -D takes them: NAME or NAME=VALUE.
	Defines []string
	// Target chooses one target of a project, by name.
	Target string
	// Exclude has patterns such as "Vendor" or "**/*Mock*", for files and folders to leave out.
	Exclude []string
	// AsConfigured spares [Reader.ReadBuilds] the further builds of a target, and [Survey.Public].
	AsConfigured bool
	// Fragments leaves JSON without source unvalidated, as [model.ReadFragments] does.
	Fragments bool
	// Stdin, if it is set, is the file that [Reader.ReadFiles] knows as "-".
	Stdin io.Reader
	// Notes grows by all that the reader assumed, left out or did not understand.
	Notes []Note
}

// Read is [Reader.Read] without macros or notes.
func Read(name string, r io.Reader) ([]model.Recording, error) { return new(Reader).Read(name, r) }

// ReadFile is [Reader.ReadFiles] on one file or folder, without macros or notes.
func ReadFile(name string) ([]model.Recording, error) { return new(Reader).ReadFiles(name) }

// Read reads and validates the programs in a text: JSON of any version, one
// file of Objective-C, or an archive of several. It opens no other file. A
// fault is a [*model.Error].
func (r *Reader) Read(name string, text io.Reader) ([]model.Recording, error) {
	file, err := readText(name, text)
	if err != nil {
		return nil, err
	}
	if err := checkDefines(r.Defines); err != nil {
		return nil, err
	}
	plain := *r
	plain.AsConfigured = true
	builds, err := plain.readAlone(context.Background(), file, &headers{})
	r.Notes = plain.Notes
	return recordingsOf(builds), err
}

// readAlone reads a text that may be of any kind.
func (r *Reader) readAlone(ctx context.Context, file *textFile, h *headers) ([]Build, error) {
	switch {
	case isJSON(file):
		return r.readJSON(ctx, file.name, file.text)
	case isArchive(file.text):
		b, err := r.archiveBuild(ctx, file.name, file.text)
		if err != nil {
			return nil, err
		}
		return b.builds()
	}
	b := r.newBuild(ctx, model.App(), h)
	b.add(0, file)
	return b.builds()
}

// IsFileName reports whether a name ends as that of a source file, a header or a project does.
func IsFileName(name string) bool {
	return isHeaderName(name) || project.IsCompiled(name) || project.IsSwift(name) || project.IsDescription(name)
}

func isHeaderName(name string) bool { return project.IsHeader(name) }

func isJSON(file *textFile) bool {
	text := strings.TrimSpace(file.text)
	return !IsFileName(file.name) && (strings.Contains(filepath.Base(file.name), ".json") || text == "" || strings.HasPrefix(strings.TrimLeft(text, "[ \t\r\n"), "{"))
}

func (r *Reader) readJSON(ctx context.Context, name, text string) ([]Build, error) {
	read := model.Read
	if r.Fragments {
		read = model.ReadFragments
	}
	recordings, err := read(name, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	builds := make([]Build, len(recordings))
	for i, recording := range recordings {
		if builds[i].Recording = recording; !recording.Program.HasSource() {
			continue
		}
		// A stored program is one configuration, and its trace is that one's.
		b := r.storedBuild(ctx, recording.Program)
		b.isStored = true
		made, err := b.builds()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		builds[i].Program, builds[i].Survey = made[0].Program, made[0].Survey
	}
	return builds, nil
}

// Parse returns p with the Source of its files parsed, and validated if it had any.
func (r *Reader) Parse(p model.Program) (model.Program, error) {
	if !p.HasSource() {
		return p, nil
	}
	if err := checkDefines(r.Defines); err != nil {
		return model.Program{}, err
	}
	b := r.storedBuild(context.Background(), p)
	parsed, err := b.finish()
	r.Notes = append(r.Notes, b.survey.Notes...)
	return parsed, err
}

func (r *Reader) storedBuild(ctx context.Context, p model.Program) *build {
	b := r.newBuild(ctx, p.Clone(), &headers{})
	for _, h := range p.Headers {
		b.headers.add(&textFile{name: h.Name, path: h.Name, text: h.Source})
	}
	for i, img := range p.Images {
		for f, file := range img.Files {
			if file.Source != "" {
				b.inputs = append(b.inputs, input{&textFile{name: file.Name, path: file.Name, text: file.Source, manual: file.Memory == model.Manual, neverFreed: file.Memory == model.NeverFreed}, i, f})
			}
		}
	}
	b.program.Headers = nil
	return b
}
