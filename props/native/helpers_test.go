package native

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// hunting asks for campaigns of the length that suits a search for findings. CI's only keep the harness true.
var hunting = os.Getenv("OBJCSPEC_HUNT") != ""

func size(quick, campaign, hunt int) int {
	if hunting {
		return hunt
	}
	return suite.Size(quick, campaign)
}

func onlyInHunt(t testing.TB) {
	if !hunting {
		t.Skip("set OBJCSPEC_HUNT to run this slow test")
	}
}

// objects is shared by all tests, so that the linkers get the very same object files.
var objects = new(Cache)

func gcc(t testing.TB) Batched {
	suite.GCC(t)
	toolchain := GCC()
	toolchain.Cache = objects
	return toolchain
}

const ld64Program = "x86_64-apple-darwin13.4.0-ld"

var linkerPackages = map[string]string{"ld64.lld-19": "lld-19", "ld64.lld-22": "lld-22", ld64Program: "ld64_osx-64 (conda-forge)"}

func linker(t testing.TB, program, flags string) Linker {
	suite.Tool(t, "clang-19", "clang-19")
	suite.Tool(t, program, linkerPackages[program])
	return Linker{Command: program + " " + flags, Clang: "clang-19", Cache: objects}
}

// generated draws the same n programs each time.
func generated(n int, without gen.Features) []model.Program {
	generator := gen.Programs(gen.Options{Without: without})
	programs := make([]model.Program, n)
	for i := range programs {
		programs[i] = generator.Example(i + 1)
	}
	return programs
}

func traceOn(t testing.TB, rt props.Runtime, p model.Program) model.Trace {
	t.Helper()
	trace, err := rt.Run(t.Context(), p)
	require.NoError(t, err, "%#v", p)
	return trace
}
