// Package macho reads Mach-O files, linked or not, and the bundles and archives
// that hold them, into a [model.Program]. It runs nothing and writes nothing.
//
// The program has the binaries' classes, categories, methods, constructors and
// links, in the order of their lists. The bodies are recovered from arm64 code,
// and are opaque where they cannot be; [App.Join] overrides them.
package macho

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Options choose what [Read] reads. The zero value suits most apps.
type Options struct {
	// Arch is an architecture such as "x86_64". The default is arm64 if there is one.
	Arch string
	// Platform is a folder of an .xcframework, such as "ios-arm64_x86_64-simulator".
	// The default is the one for iOS devices if there is one.
	Platform string
	// Frameworks are folders in which to seek a library that its link does not lead to.
	Frameworks []string
	// Without names libraries that are not to be read, such as "XCTest". Their
	// classes become stand-ins, as those of the system do. It may name extensions too.
	Without []string
	// Plugins are binaries or bundles that nothing links, by path or by their name
	// in the app's Frameworks folder. Each becomes an image for a [model.Dlopen].
	Plugins []string
	// Extension chooses one of [App.Extensions] in place of the app that holds it.
	Extension string
	// AllLoad links every member of the static libraries, as -all_load does. By
	// default they are linked as with -ObjC.
	AllLoad bool
	// LaunchOnly recovers only the code that launch can reach, which is faster.
	// By default the swizzles that an app may set off later are recovered too.
	LaunchOnly bool
	// Deferred recovers each body only when a run reaches it, which is faster still.
	// It is for a program that is only run; see [model.Deferred]. The files stay open while that lives.
	Deferred bool
	// Source is a valid program that runs in one process with the binaries. Its
	// executable links them, unless they have a main, and each side finds the other's classes.
	Source *model.Program
}

// App is what some binaries and the libraries that they link show of one process.
type App struct {
	// Program is valid. An image has the name of its file. Static libraries and
	// object files make the executable, which has yet to go through a linker of
	// package ld64; without any, libraries and plugins get an empty one, [Host].
	Program model.Program
	// Arch was read, out of Archs.
	Arch  string
	Archs []string
	// Platform was read, out of Platforms. They are set for an .xcframework.
	Platform  string
	Platforms []string
	// Images names the binaries that were read, and Plugins those of [Options.Plugins].
	Images, Plugins []string
	// Libraries names the static libraries and object files that were read.
	Libraries []string
	// Absent names the libraries that were linked but not found. Their code is unknown.
	Absent []string
	// Extensions names the bundles inside the app that run as processes of their
	// own, such as "Share.appex". Extension is set if this is one of them.
	Extensions []string
	Extension  string
	// Copies are the classes whose name another class has kept.
	Copies []Copy
	// Joined is set once a description has given bodies to some methods.
	Joined bool
	// HasSource is set if Program also has the images of [Options.Source].
	HasSource bool
	// Notes say, a sentence each, where Program may differ from the real launch.
	Notes []string
	// Warnings say what the static libraries lose if they are linked with the wrong flags.
	Warnings []string

	// aliases has the real name of each class that goes by another.
	aliases map[string]string
}

// RealNames returns a function that undoes the aliases of Copies.
func (app *App) RealNames() func(class string) string {
	return func(class string) string { return cmp.Or(app.aliases[class], class) }
}

// OwnClasses yields the classes that the binaries define, which stand-ins are not.
func (app *App) OwnClasses() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, img := range app.Program.Images {
			if !slices.Contains(app.Images, img.Name) {
				continue
			}
			for d := range img.Defs() {
				if d.IsClass() && !yield(d.Class) {
					return
				}
			}
		}
	}
}

// Copy is a second class of one name. The runtime keeps both and calls both
// +loads, so the program holds it under another name.
type Copy struct {
	// Class is the real name, and Alias the one in the program, such as "Logger$2".
	Class, Alias string
	// Image holds the copy, and First the class that kept its name. Each is an
	// image, or a static library.
	Image, First string
	// Clash is set if both are in static libraries, which no linker would link together.
	Clash bool
}

// These images stand for what is not in the binary.
const (
	// Host is the executable that loads a library or a plugin.
	Host = "(host)"
	// Static is the image that several static libraries make. One gives it its own name.
	Static = "(static)"
	// System has a stand-in for each class that is used, and belongs to a library
	// that was not read. Package system gives the common ones superclasses and methods.
	System = "(system)"
)

// Input past one of these limits is refused.
const (
	MaxArchiveSize = 8 << 30 // bytes of an archive's files, unpacked
	MaxPackedSize  = 1 << 30 // bytes of the binaries that are read from an archive, unpacked
	MaxMembers     = 100_000 // files in a static library
	MaxPlistSize   = 1 << 20 // bytes of an Info.plist
)

// Read reads a Mach-O file, a static library, a bundle (.app, .framework,
// .xcframework, .xcarchive) or a zip archive of one (.ipa), with the libraries that it links.
func Read(name string, opts Options) (*App, error) { return ReadAll([]string{name}, opts) }

// ReadAll makes one app of several inputs, as if it linked them in this order.
// At most one may be an executable.
func ReadAll(names []string, opts Options) (*App, error) {
	if len(names) == 0 {
		return nil, errors.New("there is nothing to read; name a binary")
	}
	l := newLoader(opts)
	defer func() {
		if l.app.Program.Deferred == nil {
			l.close()
		}
	}()
	if err := l.loadAll(names); err != nil {
		return nil, err
	}
	app := l.app
	if opts.Extension != "" && app.Extension == "" {
		return nil, fmt.Errorf("%s: it has no extension %q, but %s", someOf(names), opts.Extension, cmp.Or(someOf(app.Extensions), "none at all"))
	}
	bases := make([]string, len(names))
	for i, name := range names {
		bases[i] = label(filepath.Base(name))
	}
	app.Program.Name = cmp.Or(app.Extension, someOf(bases))
	a := assemble(app, l.images, opts.Source)
	a.recoverCode(opts, l.used)
	a.noteAssumptions(opts.AllLoad)
	var system []model.Def
	if opts.Source != nil {
		system, app.HasSource = a.addSource(opts.Source), true
	}
	if app.Program.Deferred != nil {
		system = append(system, importedClasses(l.images)...)
	}
	app.Program = completeSystem(app.Program, system)
	app.noteLimits(l.images)
	if err := app.Program.Validate(); err != nil {
		return nil, fmt.Errorf("%s: its classes make no program: %w", someOf(names), errors.Unwrap(err))
	}
	return app, nil
}

// ReadProcesses is [ReadAll] for the app, and then for each of its extensions.
func ReadProcesses(names []string, opts Options) ([]*App, error) {
	app, err := ReadAll(names, opts)
	if err != nil {
		return nil, err
	}
	apps := []*App{app}
	for _, name := range app.Extensions {
		if slices.Contains(opts.Without, name) {
			app.note("the extension %s was not read", label(name))
			continue
		}
		// The plugins and the source are the app's.
		opts.Extension, opts.Plugins, opts.Source = name, nil, nil
		extension, err := ReadAll(names, opts)
		if err != nil {
			return nil, err
		}
		apps = append(apps, extension)
	}
	return apps, nil
}

// noteLimits says what a trace of the program cannot show.
func (app *App) noteLimits(images []*image) {
	if slices.ContainsFunc(images, func(img *image) bool { return img.memory != nil && img.code == nil }) {
		app.note("only arm64 code is read, so for %s there is only the metadata, and every body is opaque; -hooks adds bodies", app.Arch)
	}
	for d := range app.Program.Defs() {
		if d.Implements(model.Load) {
			return
		}
	}
	app.note("no +load is called in these images")
}

func (app *App) note(format string, args ...any) {
	app.Notes = append(app.Notes, fmt.Sprintf(format, args...))
}
