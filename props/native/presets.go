package native

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"github.com/objcspec/objcspec/gen"
)

// shortRunLimit is for runtimes that do hang. A program that ends takes milliseconds.
const shortRunLimit = 3 * time.Second

// GCC is GCC with its own runtime, on Linux. Debian's package is gobjc.
func GCC() Batched { return Installation{}.GCC() }

// Mac is Apple's clang, linker and runtime. It has not been run on a Mac.
func Mac() Toolchain {
	return Toolchain{Cache: new(Cache), Commands: Commands{
		Compile: "clang -c $in -o $out",
		Link:    "clang $in -lobjc -o $out",
		Library: "clang -dynamiclib $in -lobjc -o $out",
		Draft:   "clang -dynamiclib -install_name $name -undefined dynamic_lookup $in -lobjc -o $out",
		Weak:    "-weak_library",
		Upward:  "-upward_library",
		ARC:     "-fobjc-arc",
		Blocks:  true,
	}}
}

// Installation says where a runtime is on Linux, and has a toolchain for each known one.
type Installation struct {
	// Dir is the absolute path of the folder that holds the shared library. Empty means the system's.
	Dir string
	// Clang is the compiler's command. Empty means "clang".
	Clang string
}

// GCC is GCC with its own runtime.
func (in Installation) GCC() Batched {
	return Batched{in.toolchain("gcc", "-std=gnu11 -fobjc-exceptions", "objc")}
}

// Libobjc2 is clang with GNUstep's runtime, in its present ABI.
func (in Installation) Libobjc2() Batched {
	return in.withClang("-fobjc-runtime=gnustep-2.0", "objc", true)
}

// Libobjc2Legacy is clang with GNUstep's runtime, in the ABI that it shares with GCC's.
func (in Installation) Libobjc2Legacy() Batched {
	return in.withClang("-fobjc-runtime=gnustep-1.9", "objc", true)
}

// ObjFW is clang with ObjFW's runtime, which has no blocks without the framework.
func (in Installation) ObjFW() Batched { return in.withClang("-fobjc-runtime=objfw", "objfwrt", false) }

func (in Installation) withClang(flags, library string, blocks bool) Batched {
	if blocks {
		flags += " -fblocks"
	}
	t := in.toolchain(cmp.Or(in.Clang, "clang"), flags+" -fexceptions -w", library)
	t.With, t.Commands.ARC, t.Commands.Blocks = gen.Optional, "-fobjc-arc", blocks
	return Batched{t}
}

func (in Installation) toolchain(compiler, flags, library string) Toolchain {
	library = "-l" + library
	if in.Dir != "" {
		dir := "'" + strings.ReplaceAll(filepath.Clean(in.Dir), "'", `'\''`) + "'"
		library = "-L" + dir + " -Xlinker -rpath -Xlinker " + dir + " " + library
	}
	return Toolchain{Cache: new(Cache), RunLimit: shortRunLimit, Commands: Commands{
		Compile: compiler + " " + flags + " -fPIC -c $in -o $out",
		Link:    compiler + " -Wl,--no-as-needed,-rpath-link,. $in " + library + " -o $out",
		Draft:   compiler + " -shared -Wl,-soname,$name $in -o $out",
	}}
}
