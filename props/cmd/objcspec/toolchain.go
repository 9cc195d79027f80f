package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model/feature"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/native"
)

// toolchainFlags choose a real toolchain, and the programs to generate for it.
type toolchainFlags struct {
	name, dir            string
	commands             native.Commands
	batch                bool
	linker               native.Linker
	runLimit, buildLimit time.Duration

	cases         int
	seed          uint64
	with, without gen.Features

	// gaps collects what the toolchain's runs did not test.
	gaps native.Gaps
}

func (f *toolchainFlags) flags() []cli.Flag {
	text := func(name string, value *string, usage string) cli.Flag {
		return &cli.StringFlag{Name: name, Destination: value, Usage: usage}
	}
	return []cli.Flag{
		text("toolchain", &f.name, "use `gcc`, libobjc2, libobjc2-legacy, objfw or mac (default: mac on a Mac, and else gcc)"),
		text("lib", &f.dir, "with -toolchain: the `folder` that holds the runtime's shared library (default: the system's)"),
		text("compile", &f.commands.Compile, "your own shell `command` that compiles the file $in to $out"),
		text("link", &f.commands.Link, "with -compile: the `command` that links the files $in into the executable $out"),
		text("library", &f.commands.Library, "with -compile: the `command` that links a shared library (default: -link with -shared)"),
		text("draft", &f.commands.Draft, "with -compile: the `command` that links a library named $name despite undefined symbols, for cyclic links"),
		text("weak", &f.commands.Weak, "with -draft: the linker's `flag` before a weakly linked library"),
		text("arc", &f.commands.ARC, "with -compile: the compiler's `flag` for ARC"),
		text("run", &f.commands.Run, "the `command` that runs the executable $in (default: $in)"),
		&cli.BoolFlag{Name: "batch", Destination: &f.batch, Usage: "with -compile: put many programs into one build; needs the ABI of GCC, ObjFW or libobjc2"},
		&cli.BoolFlag{Name: "blocks", Destination: &f.commands.Blocks, Usage: "with -compile: the compiler has blocks, and the runtime imp_implementationWithBlock"},
		text("ld", &f.linker.Command, "test this Mach-O linker `command`: link, read the binaries back, and run them on the model"),
		&cli.StringFlag{Name: "clang", Destination: &f.linker.Clang, Value: "clang", Usage: "with -ld, libobjc2 or objfw: the compiler's `command`"},
		&cli.StringFlag{Name: "arch", Destination: &f.linker.Arch, Value: "arm64", Usage: "with -ld: `arm64` or x86_64"},
		&cli.DurationFlag{Name: "run-limit", Destination: &f.runLimit, DefaultText: "10s; 3s for a -toolchain on Linux", Usage: "a program that takes this `time` has hung"},
		&cli.DurationFlag{Name: "build-limit", Destination: &f.buildLimit, Value: native.DefaultBuildLimit, Usage: "the `time` for each compile and link"},
		&cli.IntFlag{Name: "n", Destination: &f.cases, Value: 200, Usage: "the `number` of programs to generate"},
		&cli.Uint64Flag{Name: "seed", Destination: &f.seed, DefaultText: "a random one", Usage: "the `seed` of the programs"},
		featureFlag("without", "generate none of these `features`, with commas between: "+strings.ReplaceAll(feature.All.String(), ",", ", "), &f.without),
		featureFlag("with", "generate these `features` too: all, free-form, or some of "+strings.ReplaceAll(gen.Optional.String(), ",", ", "), &f.with),
	}
}

// featureFlag adds the features that it is given to a set.
func featureFlag(name, usage string, set *gen.Features) cli.Flag {
	return listFlag(name, usage, func(name string) error {
		features, err := feature.Parse(name)
		*set |= features
		return err
	})
}

// goesWith has the flag without which another one means nothing.
var goesWith = map[string]string{
	"compile": "link", "link": "compile", "library": "compile", "draft": "compile", "weak": "draft",
	"batch": "compile", "blocks": "compile", "arc": "compile", "lib": "toolchain", "arch": "ld",
}

func (f *toolchainFlags) validate(cmd *cli.Command) error {
	given := cmd.IsSet
	for _, name := range slices.Sorted(maps.Keys(goesWith)) {
		if given(name) && !given(goesWith[name]) {
			return fmt.Errorf("-%s needs -%s", name, goesWith[name])
		}
	}
	for _, name := range []string{"compile", "link", "library", "draft", "run"} {
		command := cmd.String(name)
		if given(name) && (!strings.Contains(command, "$in") || name != "run" && !strings.Contains(command, "$out")) {
			return fmt.Errorf("-%s %q must name $in and, unless it is -run, $out; single quotes keep your shell from expanding them", name, command)
		}
	}
	switch {
	case given("toolchain") && (given("compile") || given("ld")) || given("compile") && given("ld"):
		return errors.New("give only one of -toolchain, -compile and -ld")
	case given("clang") && !given("ld") && !slices.Contains([]string{"libobjc2", "libobjc2-legacy", "objfw"}, f.name):
		return errors.New("-clang needs -ld, or a -toolchain that is built with clang on Linux")
	case given("run") && given("ld") || given("lib") && f.name == "mac":
		return errors.New("-run does not go with -ld, which runs nothing, nor -lib with a Mac's own runtime")
	case f.linker.Arch != "arm64" && f.linker.Arch != "x86_64":
		return fmt.Errorf("-arch %q is neither arm64 nor x86_64", f.linker.Arch)
	case given("ld") && strings.TrimSpace(f.linker.Command) == "":
		return errors.New("-ld is empty; name a linker, such as ld64.lld")
	case f.cases <= 0 || given("run-limit") && f.runLimit <= 0 || f.buildLimit <= 0:
		return errors.New("-n, -run-limit and -build-limit must be above 0")
	}
	return nil
}

// open returns a search on the toolchain, once that has run a first program.
func (f *toolchainFlags) open(ctx context.Context, cmd *cli.Command) (props.Search, error) {
	if err := f.validate(cmd); err != nil {
		return props.Search{}, err
	}
	rt, err := f.runtime()
	if err != nil {
		return props.Search{}, err
	}
	without := (f.without | native.Unsupported(rt)).WithDependents()
	options := gen.Options{With: f.with &^ without, Without: without}
	if f.with != 0 && options.With == 0 {
		return props.Search{}, fmt.Errorf("-with %s: the toolchain cannot do that, or -without leaves it out", f.with)
	}
	search := props.Search{Runtime: rt, Options: options, Cases: f.cases, Seed: cmp.Or(f.seed, 1+rand.Uint64N(1e9))}
	return search, native.Probe(ctx, rt)
}

func (f *toolchainFlags) runtime() (props.Runtime, error) {
	if f.linker.Command != "" {
		f.linker.Limit, f.linker.Cache = f.buildLimit, new(native.Cache)
		return f.linker, nil
	}
	toolchain, batch, err := f.chosen()
	if err != nil {
		return nil, err
	}
	toolchain.Commands.Run, toolchain.Without, toolchain.Gaps = f.commands.Run, f.without.WithDependents(), &f.gaps
	toolchain.RunLimit, toolchain.BuildLimit = cmp.Or(f.runLimit, toolchain.RunLimit), f.buildLimit
	if batch {
		return native.Batched{Toolchain: toolchain}, nil
	}
	return toolchain, nil
}

var linuxToolchains = map[string]func(native.Installation) native.Batched{
	"gcc": native.Installation.GCC, "objfw": native.Installation.ObjFW,
	"libobjc2": native.Installation.Libobjc2, "libobjc2-legacy": native.Installation.Libobjc2Legacy,
}

func (f *toolchainFlags) chosen() (_ native.Toolchain, batch bool, err error) {
	preset := linuxToolchains[cmp.Or(f.name, "gcc")]
	switch {
	case f.commands.Compile != "":
		return native.Toolchain{Commands: f.commands, Cache: new(native.Cache)}, f.batch, nil
	case f.name == "mac" || f.name == "" && runtime.GOOS == "darwin":
		return native.Mac(), false, nil
	case preset == nil:
		return native.Toolchain{}, false, fmt.Errorf("-toolchain %q is none of gcc, libobjc2, libobjc2-legacy, objfw and mac; for another, give -compile and -link", f.name)
	}
	installation := native.Installation{Clang: f.linker.Clang}
	if f.dir != "" {
		installation.Dir, err = libraryFolder(f.dir, f.name)
	}
	return preset(installation).Toolchain, true, err
}

// libraryFolder makes sure that the library is there, or the linker would silently take the system's.
func libraryFolder(dir, toolchain string) (string, error) {
	library := "libobjc.so"
	if toolchain == "objfw" {
		library = "libobjfwrt.so"
	}
	if _, err := os.Stat(filepath.Join(dir, library)); err != nil {
		return "", fmt.Errorf("-lib: %w", err)
	}
	return filepath.Abs(dir)
}
