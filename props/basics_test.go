package props_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props"
	"github.com/objcspec/objcspec/props/internal/suite"
	"github.com/objcspec/objcspec/spec"
)

// This is the whole idea, in plain rapid: draw a program, run it, and judge its trace.
func TestFiveInvariantsWithPlainRapid(t *testing.T) {
	programs := gen.Programs(gen.Options{})
	rapid.Check(t, func(t *rapid.T) {
		program := programs.Draw(t, "program")
		trace, err := objc4.Run(t.Context(), program)
		require.NoError(t, err)
		launch, err := spec.Index(program, trace)
		require.NoError(t, err)
		for _, invariant := range spec.Headlines() {
			require.Empty(t, invariant.Check(launch).Violations, invariant.Sentence)
		}
	})
}

// A Search does the same, and also counts the programs that met each precondition,
// shrinks further than rapid can, and saves what fails.
func TestFiveInvariants(t *testing.T) {
	props.Search{Cases: suite.Size(0, 30_000)}.Check(t, spec.Headlines()...)
}

// These programs also have the runtime's own calls, blocks, subclasses made at run time, forwarding,
// objects that die, exceptions and queues.
func TestAllInvariants(t *testing.T) {
	props.Search{Options: gen.Options{With: gen.Optional}, Cases: suite.Size(0, 5000)}.Check(t)
}

func TestInvariantsOfObjects(t *testing.T) {
	objects := props.ReferenceObjects()
	objects.Cases = suite.Size(0, 10_000)
	require.NoError(t, objects.Verify(t.Context()))
	t.Log("the invariants on isa words, retain counts, the isa chain and memory regions hold")
}
