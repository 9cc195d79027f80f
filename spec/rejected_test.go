package spec_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/spec"
)

// The file has one program for each invariant, under its name, with a wrong trace.
func TestEachInvariantRejectsAWrongTrace(t *testing.T) {
	examples, err := source.ReadFile("testdata/rejected.jsonl")
	require.NoError(t, err)
	predicates := slices.DeleteFunc(spec.Invariants(), func(inv spec.Invariant[*spec.Launch]) bool { return inv.Law })
	require.Len(t, examples, len(predicates))
	for i, inv := range predicates {
		t.Run(inv.Name, func(t *testing.T) {
			require.Equal(t, inv.Name, examples[i].Program.Name, "the examples stand in the catalogue's order")
			launch, err := spec.Index(examples[i].Program, examples[i].Trace)
			require.NoError(t, err)
			verdict := inv.Check(launch)
			require.NotEmpty(t, verdict.Violations)
			assert.True(t, verdict.Exercised)
			assert.ErrorContains(t, verdict.Violations[0], inv.Name+": ")
			assert.NotEmpty(t, verdict.Violations[0].Lines)
			for _, field := range []string{inv.Sentence, inv.Precondition, inv.Source} {
				assert.NotEmpty(t, field)
			}
		})
	}
}

func TestVerifyRefusesAnInvalidProgram(t *testing.T) {
	_, err := spec.Verify(model.App(model.Class("A", "A")), nil)
	assert.ErrorContains(t, err, "inherits from itself")
}

func TestDoesNotUseTheReferenceRuntime(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Stderr = os.Stderr
	imports, err := list.Output()
	require.NoError(t, err)
	assert.Contains(t, strings.Fields(string(imports)), "github.com/objcspec/objcspec/model")
	assert.NotContains(t, string(imports), "objc4")
}
