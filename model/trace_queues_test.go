package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
)

func TestLinesOfQueuesAndDeathsAreReadBack(t *testing.T) {
	lines := []string{
		"crash", "crash: trying to lock recursively", "abort", "abort: NSRangeException: index 5",
		"[worker1]   wait for main: queue", "wait for worker1: lock", "wait: semaphore", "[worker2] wait: group",
	}
	trace, err := model.ParseTrace(lines)
	require.NoError(t, err)
	assert.Equal(t, lines, trace.Lines())
	for i, e := range trace {
		assert.Equal(t, i < 4, e.Kind.Fatal(), e)
		assert.Equal(t, i >= 4, e.Kind.Waits(), e)
	}
	for _, bad := range []string{"crash:", "wait: lock", "wait for main: group", "main: why"} {
		_, err := model.ParseTrace([]string{bad})
		assert.Error(t, err, bad)
	}
}

func TestWhoWaitsNamesAMainThreadWithoutALabel(t *testing.T) {
	trace, err := model.ParseTrace([]string{"[worker1] wait for main: queue", "wait: semaphore", "deadlock"})
	require.NoError(t, err)
	assert.Equal(t, []string{"thread worker1 waits for thread main to get to its block on a queue", "thread main waits for a semaphore"}, trace.WhoWaits())
}
