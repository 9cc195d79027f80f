package ld64_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
)

func TestReproducesEveryRecording(t *testing.T) {
	compared := 0
	for _, r := range recordings.All() {
		if r.TraceLD64 == nil {
			continue
		}
		written := r.Program.Clone()
		linked, err := ld64.Link(r.Program)
		require.NoError(t, err, r.Program.Name)
		trace, err := objc4.Run(t.Context(), linked)
		require.NoError(t, err, r.Program.Name)
		assert.Equal(t, r.TraceLD64.String(), trace.String(), r.Program.Name)
		assert.Equal(t, written, r.Program, "Link changed its argument")
		compared++
	}
	assert.Equal(t, 1314, compared)
}

func TestRefusesAnInvalidProgram(t *testing.T) {
	_, err := ld64.Link(model.App(model.Class("A", "Unknown")))
	assert.ErrorContains(t, err, `unknown class "Unknown"`)
}

func ExampleLink() {
	linked, _ := ld64.Link(model.App(
		model.Class("A", "NSObject", model.Load.Does()),
		model.Class("B", "NSObject"),
		model.Category("B", "One", model.Load.Does()),
	))
	trace, _ := objc4.Run(context.Background(), linked)
	fmt.Print(trace)
	// Output:
	// +[B(One) load] B
	// +[A load] A
	// main
}
