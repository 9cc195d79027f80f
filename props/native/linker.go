package native

import (
	"cmp"
	"context"
	_ "embed"
	"path/filepath"
	"strings"
	"time"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/native/internal/traced"
)

var (
	//go:embed sdk/libSystem.tbd
	libSystem string
	//go:embed sdk/libobjc.tbd
	libobjc string
)

// libobjcStub adds the runtime's public functions to those that compilers call.
func libobjcStub() string {
	symbols := "symbols: ["
	for _, f := range model.RuntimeFunctions() {
		symbols += " _" + f.Name + ","
	}
	return strings.Replace(libobjc, "symbols: [", symbols, 1)
}

// Linker tests a Mach-O linker without a Mac or an SDK. It compiles a program
// for macOS, links it, and runs what the binaries hold on the reference runtime.
type Linker struct {
	// Command takes ld64's arguments, such as "ld64.lld-19 -objc_category_merging".
	Command string
	// Clang is the compiler's command. Empty means "clang".
	Clang string
	// Arch is "arm64" or "x86_64". Empty means "arm64".
	Arch string
	// Limit is for each compile and link. Zero means [DefaultBuildLimit].
	Limit time.Duration
	// Cache may be nil.
	Cache *Cache
}

func (l Linker) toolchain() Toolchain {
	arch := cmp.Or(l.Arch, "arm64")
	link := l.Command + " -arch " + arch + " -platform_version macos 13.0 13.0 $in libobjc.tbd libSystem.tbd -o $out"
	return Toolchain{BuildLimit: l.Limit, Cache: l.Cache, Commands: Commands{
		Compile: cmp.Or(l.Clang, "clang") + " -target " + arch + "-apple-macos13 -c $in -o $out",
		Link:    link,
		Library: link + " -dylib",
		Draft:   link + " -dylib -install_name $name -undefined dynamic_lookup",
		Weak:    "-weak_library",
		Blocks:  true,
	}}
}

// Unsupported is [gen.Threads], and all that goes beyond launching and hooking.
func (l Linker) Unsupported() gen.Features { return gen.Threads | gen.Optional&^gen.FreeForm }

// Timeout leaves it to [Linker.Limit] to end a build.
func (l Linker) Timeout() time.Duration { return l.toolchain().Timeout() }

// Link is p as the linker leaves it: the real counterpart of model/ld64's Link.
func (l Linker) Link(ctx context.Context, p model.Program) (linked model.Program, err error) {
	project, err := traced.Emit(l.toolchain().Commands.adapt(ctx, p))
	if err != nil {
		return linked, err
	}
	project.Sources = append(project.Sources, traced.Source{Path: "libobjc.tbd", Text: libobjcStub()}, traced.Source{Path: "libSystem.tbd", Text: libSystem})
	err = l.toolchain().build(ctx, project, nil, func(b built) error {
		var executable string
		var options macho.Options
		for _, binary := range project.Binaries[:len(p.Images)] {
			if file := filepath.Join(b.dir, binary.Path); binary.Executable {
				executable = file
			} else if !binary.Missing {
				options.Plugins = append(options.Plugins, file)
			}
		}
		app, err := macho.Read(executable, options)
		if err == nil {
			linked, err = project.Restore(app.Program)
		}
		return err
	})
	return linked, err
}

// Run is the trace that Apple's runtime would print for the linked binaries.
func (l Linker) Run(ctx context.Context, p model.Program) (model.Trace, error) {
	linked, err := l.Link(ctx, p)
	if err != nil {
		return nil, err
	}
	return objc4.Run(ctx, linked)
}
