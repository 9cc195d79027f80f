package objc4_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
)

func TestReproducesEveryRecording(t *testing.T) {
	require.Len(t, recordings.All(), 4152)
	for _, r := range recordings.All() {
		require.Equal(t, r.Trace, run(t, r.Program), r.Program.Name)
	}
}

func TestSomeScheduleGivesEachRace(t *testing.T) {
	require.Len(t, recordings.Races(), 6)
	for _, r := range recordings.Races() {
		p, found, err := objc4.FindSchedule(t.Context(), r.Program, r.Trace)
		require.NoError(t, err)
		assert.True(t, found, r.Program.Name)
		assert.Equal(t, r.Trace.Lines(), run(t, p).Lines(), r.Program.Name)
	}
}

func TestALostScheduleIsFoundAgain(t *testing.T) {
	threaded := 0
	for _, r := range recordings.All() {
		if len(r.Program.Threads) == 0 {
			continue
		}
		threaded++
		raced := r.Program
		raced.Switches = []int{1, 0, 2, 1, 1, 0, 1}
		for _, trace := range []model.Trace{r.Trace, run(t, raced)} {
			lost := r.Program
			lost.Schedule = nil
			p, found, err := objc4.FindSchedule(t.Context(), lost, trace)
			require.NoError(t, err)
			require.True(t, found, r.Program.Name)
			require.Equal(t, trace, run(t, p), r.Program.Name)
		}
	}
	assert.Positive(t, threaded)
}

func TestNoScheduleGivesATraceThatLacksALine(t *testing.T) {
	for _, r := range recordings.Races() {
		_, found, err := objc4.FindSchedule(t.Context(), r.Program, r.Trace[:len(r.Trace)-1])
		require.NoError(t, err)
		assert.False(t, found, r.Program.Name)
	}
}

func TestReproducesEveryRecordingOfSource(t *testing.T) {
	require.Len(t, recordings.Source(), 1258)
	for _, r := range recordings.Source() {
		trace := run(t, r.Program)
		if i := trace.FirstDifference(r.Trace); i >= 0 {
			assert.Equal(t, r.Trace[max(i-2, 0):min(i+2, len(r.Trace))].Lines(), trace[max(i-2, 0):min(i+2, len(trace))].Lines(), "%s, line %d", r.Program.Name, i+1)
		}
	}
}

// This tests the reader, here where the recordings are parsed anyway.
func TestNothingInTheRecordingsIsOpaque(t *testing.T) {
	all := recordings.Source()
	require.NotEmpty(t, all)
	for _, r := range all {
		assert.Zero(t, r.Program.Mentions().Opaque, r.Program.Name)
	}
}
