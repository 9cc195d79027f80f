package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/source"
)

// input is the program that a command's arguments make.
type input struct {
	model.Recording
	// app is nil unless the arguments are binaries.
	app *macho.App
	// name is what a message calls it.
	name string
	// survey is what the reader of source learnt beside the program.
	survey source.Survey
}

// inputFlags say how to read the arguments of a command: JSON, source files in
// compile order, folders, an archive of source, standard input, or binaries.
type inputFlags struct {
	name     string
	defines  []string
	allNotes bool
	binary   binaryFlags
}

// flags are those for every kind of input.
func (f *inputFlags) flags() []cli.Flag { return append(f.textFlags(), f.binary.flags()...) }

// textFlags are those of a command that takes no binary.
func (f *inputFlags) textFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "name", Destination: &f.name, Usage: "take the program of this `name`, in a file that holds several"},
		&cli.StringSliceFlag{Name: "D", Destination: &f.defines, Usage: "for source: define this `macro`, as NAME or NAME=VALUE"},
		&cli.BoolFlag{Name: "all-notes", Destination: &f.allNotes, Usage: fmt.Sprintf("for source: print all of the reader's notes, not the first %d", mostNotes)},
	}
}

// read makes one program of the arguments. The linker is the one that the user
// asked for, if any. Only binaries come back linked.
func (f *inputFlags) read(con console, names []string, l model.Linker) (input, error) {
	if !slices.ContainsFunc(names, isBinary) {
		return f.readText(con, names)
	}
	if err := f.checkBinaries(names); err != nil {
		return input{}, err
	}
	app, err := f.binary.read(con, names, l)
	if err != nil {
		return input{}, err
	}
	return binaryInput(app, names), nil
}

// readProcesses is read, but for an app it gives each of its extensions too.
func (f *inputFlags) readProcesses(con console, names []string, l model.Linker) ([]input, error) {
	if !slices.ContainsFunc(names, isBinary) {
		in, err := f.readText(con, names)
		return []input{in}, err
	}
	if err := f.checkBinaries(names); err != nil {
		return nil, err
	}
	apps, err := f.binary.readProcesses(con, names, l)
	inputs := make([]input, len(apps))
	for i, app := range apps {
		inputs[i] = binaryInput(app, names)
	}
	return inputs, err
}

func binaryInput(app *macho.App, names []string) input {
	return input{Recording: model.Recording{Program: app.Program}, app: app, name: nameOfAll(names)}
}

func (f *inputFlags) checkBinaries(names []string) error {
	if i := slices.IndexFunc(names, func(name string) bool { return source.IsFileName(name) || isSourceFolder(name) }); i >= 0 {
		return fmt.Errorf("%s is source, and %s is a binary; give only one kind, or make source of the binary with describe", names[i], names[slices.IndexFunc(names, isBinary)])
	}
	if len(f.defines) > 0 {
		return fmt.Errorf("%s: -D is for source, and this is a binary; leave the flag out", names[0])
	}
	return nil
}

// readText is read for a command that takes no binary.
func (f *inputFlags) readText(con console, names []string) (input, error) {
	name := nameOfAll(names)
	recordings, err := f.readRecordings(con, names)
	if err != nil {
		return input{}, err
	}
	if f.name == "" && len(recordings) > 1 {
		return input{}, fmt.Errorf("%s: it holds %d programs; choose one with -name, such as -name %q", name, len(recordings), recordings[0].Program.Name)
	}
	for _, r := range recordings {
		if f.name == "" || r.Program.Name == f.name {
			return input{Recording: r, name: name}, nil
		}
	}
	return input{}, fmt.Errorf("%s: no program is named %q", name, f.name)
}

// readRecordings gives every program of a file of JSON, whatever -name says.
func (f *inputFlags) readRecordings(con console, names []string) ([]model.Recording, error) {
	reader := source.Reader{Defines: f.defines}
	for _, name := range names {
		if isBinary(name) {
			return nil, fmt.Errorf("%s: this is a binary, or a folder without source; give source or JSON", name)
		}
		if err := f.binary.refuse(name); err != nil {
			return nil, err
		}
		if name == stdinName {
			stdin, err := con.open(name)
			if err != nil {
				return nil, err
			}
			reader.Stdin = stdin
		}
	}
	recordings, err := reader.ReadFiles(names...)
	if err == nil {
		f.printNotes(con, reader.Notes)
	}
	return recordings, err
}

const mostNotes = 10

func (f *inputFlags) printNotes(con console, notes []source.Note) {
	var lines []string
	for i, note := range notes {
		if i == mostNotes && !f.allNotes {
			lines = append(lines, fmt.Sprintf("and %d more on the source; -all-notes prints them", len(notes)-i))
			break
		}
		lines = append(lines, note.String())
	}
	printNotes(con, lines)
}

func nameOfAll(names []string) string {
	if len(names) > 1 {
		return fmt.Sprintf("%s and %d more", displayName(names[0]), len(names)-1)
	}
	return displayName(names[0])
}

func isBinary(name string) bool {
	return name != stdinName && macho.Recognizes(name) && !isSourceFolder(name)
}

// isSourceFolder reports whether a folder is no bundle, and has Objective-C outside any.
func isSourceFolder(name string) bool {
	found := false
	_ = fs.WalkDir(os.DirFS(name), ".", func(path string, entry fs.DirEntry, err error) error {
		switch ext := strings.ToLower(filepath.Ext(filepath.Join(name, path))); {
		case err != nil:
		case entry.IsDir() && slices.Contains([]string{".app", ".appex", ".framework", ".xcframework", ".xcarchive"}, ext):
			return fs.SkipDir
		case !entry.IsDir() && (ext == ".m" || ext == ".mm"):
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// splitDefines lets -DNAME stand for -D NAME, as it does for a compiler.
func splitDefines(args []string) []string {
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if macro, ok := strings.CutPrefix(args[i], "-D"); ok && macro != "" && macro[0] != '=' {
			args[i] = "-D=" + macro
		}
	}
	return args
}
