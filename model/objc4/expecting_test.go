package objc4_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

func TestAnExpectedTraceChangesNoRunAndIsNeverChanged(t *testing.T) {
	p := model.App(model.Class("A", "", model.Load.Does()), model.Class("B", "", model.Load.Does()))
	want, err := objc4.Run(t.Context(), p)
	require.NoError(t, err)
	require.Len(t, want, 3)
	for _, expected := range []model.Trace{{}, want[:1], {want[0], want[2], want[1]}, slices.Concat(want, want), want} {
		before := slices.Clone(expected[:cap(expected)])
		got, err := objc4.RunExpecting(t.Context(), p, expected)
		require.NoError(t, err)
		// A later run takes over the memory of this one.
		_, err = objc4.Run(t.Context(), model.App(model.Class("C", "", model.Load.Does())))
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Equal(t, before, expected[:cap(expected)])
	}
}
