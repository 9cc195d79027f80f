package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/source"
)

// binaryFlags say how to read a binary, a bundle or an archive.
type binaryFlags struct {
	macho.Options
	hooks []string
}

func (b *binaryFlags) flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "arch", Destination: &b.Arch, Usage: "for a binary: read this `architecture` (default arm64, if it is there)"},
		&cli.StringFlag{Name: "platform", Destination: &b.Platform, Usage: "for a binary: read this `folder` of an .xcframework (default: the one for iOS devices)"},
		&cli.StringSliceFlag{Name: "frameworks", Destination: &b.Frameworks, Usage: "for a binary: seek linked libraries in this `folder` too"},
		&cli.StringSliceFlag{Name: "without", Destination: &b.Without, Usage: "for a binary: do not read the library of this `name`, but use stand-ins for its classes"},
		&cli.StringSliceFlag{Name: "plugin", Destination: &b.Plugins, Usage: "for a binary: also read this `binary`, which dlopen loads"},
		&cli.StringFlag{Name: "extension", Destination: &b.Extension, Usage: "for an app: read the extension of this `name` in its place"},
		&cli.BoolFlag{Name: "all-load", Destination: &b.AllLoad, Usage: "for static libraries: link every member, not only those that -ObjC links"},
		&cli.StringSliceFlag{Name: "hooks", Destination: &b.hooks, Usage: "for a binary: take the bodies of methods from this `file` of Objective-C or JSON"},
	}
}

// given names one of these flags that the user set, if there is any.
func (b *binaryFlags) given() string {
	switch {
	case b.Arch != "":
		return "-arch"
	case b.Platform != "":
		return "-platform"
	case len(b.Frameworks) > 0:
		return "-frameworks"
	case len(b.Without) > 0:
		return "-without"
	case len(b.Plugins) > 0:
		return "-plugin"
	case b.Extension != "":
		return "-extension"
	case b.AllLoad:
		return "-all-load"
	case len(b.hooks) > 0:
		return "-hooks"
	}
	return ""
}

// refuse is for a file that is no binary, on which the flags would have no effect.
func (b *binaryFlags) refuse(file string) error {
	if b.given() == "" {
		return nil
	}
	if _, err := os.Stat(file); err != nil && file != stdinName {
		return err
	}
	return fmt.Errorf("%s: %s is for a binary, and this is no Mach-O file, bundle or archive; leave the flag out", displayName(file), b.given())
}

// read makes one app of the inputs, and says on standard error what was read.
// The linker is the one that the user asked for, if any.
func (b *binaryFlags) read(con console, names []string, l model.Linker) (*macho.App, error) {
	apps, err := b.readWith(con, names, l, func(names []string, opts macho.Options) ([]*macho.App, error) {
		app, err := macho.ReadAll(names, opts)
		return []*macho.App{app}, err
	})
	if err != nil {
		return nil, err
	}
	app := apps[0]
	if app.Extensions != nil && app.Extension == "" {
		app.Notes = append(app.Notes, "each extension is a process of its own, which -extension chooses: "+strings.Join(app.Extensions, ", "))
	}
	for _, warning := range app.Warnings {
		fmt.Fprintln(con.err, "warning:", warning)
	}
	return app, nil
}

// readProcesses is read for the app, and then for each of its extensions. It
// leaves their warnings to the caller's report.
func (b *binaryFlags) readProcesses(con console, names []string, l model.Linker) ([]*macho.App, error) {
	return b.readWith(con, names, l, macho.ReadProcesses)
}

func (b *binaryFlags) readWith(con console, names []string, l model.Linker, read func([]string, macho.Options) ([]*macho.App, error)) ([]*macho.App, error) {
	if slices.Contains(names, stdinName) {
		return nil, errors.New("a binary is read with the libraries beside it, so it cannot come from standard input; name its file")
	}
	options := b.Options
	// A description is joined to bodies that have been read.
	options.Deferred = options.Deferred && len(b.hooks) == 0
	apps, err := read(names, options)
	if missing, ok := errors.AsType[*macho.MissingError](err); ok {
		return nil, fmt.Errorf("%w; give it as another input, name its folder with -frameworks, or go on with -without %s", err, path.Base(missing.Library))
	} else if err != nil {
		return nil, err
	}
	if l != model.NoLinker && apps[0].Libraries == nil {
		return nil, fmt.Errorf("%s: a binary is linked already; leave out -linker", names[0])
	}
	for _, file := range b.hooks {
		if err := joinFile(con, apps, file); err != nil {
			return nil, err
		}
	}
	for _, app := range apps {
		openPlugins(app)
		b.announce(con, app)
	}
	return apps, nil
}

func (b *binaryFlags) announce(con console, app *macho.App) {
	if app.Extension != "" {
		fmt.Fprintf(con.err, "extension: %s\n", app.Extension)
	}
	if app.Platform != "" {
		fmt.Fprintf(con.err, "platform: %s\n", choice(app.Platform, app.Platforms, "-platform"))
	}
	fmt.Fprintf(con.err, "architecture: %s\n", choice(app.Arch, app.Archs, "-arch"))
	if app.Libraries != nil {
		flag := "-ObjC"
		if b.AllLoad {
			flag = "-all_load"
		}
		fmt.Fprintf(con.err, "static, linked as with %s: %s\n", flag, strings.Join(app.Libraries, ", "))
	}
	isStatic := func(name string) bool { return name == macho.Static || slices.Contains(app.Libraries, name) }
	if linked := slices.DeleteFunc(slices.Clone(app.Images), isStatic); len(linked) > 0 {
		fmt.Fprintf(con.err, "images: %s\n", strings.Join(linked, ", "))
	}
}

func choice(chosen string, all []string, flag string) string {
	others := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return name == chosen })
	if len(others) == 0 {
		return chosen
	}
	return fmt.Sprintf("%s (%s chooses %s)", chosen, flag, strings.Join(others, " or "))
}

// joinFile joins a description to an app, and to those of its extensions that it fits.
func joinFile(con console, apps []*macho.App, file string) error {
	descriptions, err := readDescriptions(con, file)
	if err != nil {
		return err
	}
	for _, d := range descriptions {
		if err := apps[0].Join(d.Program); err != nil {
			return fmt.Errorf("%s: %w", displayName(file), err)
		}
		for _, extension := range apps[1:] {
			if err := extension.Join(d.Program); err != nil {
				extension.Notes = append(extension.Notes, fmt.Sprintf("%s does not apply to %s: %v", displayName(file), extension.Extension, err))
			}
		}
	}
	return nil
}

func readDescriptions(con console, file string) ([]model.Recording, error) {
	reader := source.Reader{Fragments: true}
	if file == stdinName {
		return readFile(con, file, reader.Read)
	}
	return reader.ReadFiles(file)
}

// openPlugins makes main begin by loading each plugin that no description loads.
func openPlugins(app *macho.App) {
	unopened := slices.Clone(app.Plugins)
	for s := range app.Program.Statements() {
		if dlopen, ok := s.(model.Dlopen); ok {
			unopened = slices.DeleteFunc(unopened, func(name string) bool { return name == dlopen.Image })
		}
	}
	for i, name := range unopened {
		app.Program.Main = slices.Insert(app.Program.Main, i, model.Stmt(model.Dlopen{Image: name}))
	}
}
