package objc4_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
)

// beyondTheModel are the recordings that the model does not reproduce, and says so.
var beyondTheModel = []string{"c-union", "block-classes", "fake-object-on-stack"}

func TestLogsWhatTheRealRuntimeLogsOrSaysWhatItGuessed(t *testing.T) {
	topics := recordings.AllLogged()
	require.Len(t, topics, 5)
	for topic, programs := range topics {
		t.Run(topic, func(t *testing.T) {
			for _, recorded := range programs {
				t.Run(recorded.Name, func(t *testing.T) { checkLogged(t, recorded) })
			}
		})
	}
}

func checkLogged(t *testing.T, recorded recordings.Logged) {
	read, err := source.Read("main.m", strings.NewReader(recorded.Source))
	require.NoError(t, err)
	process, err := objc4.Launch(t.Context(), read[0].Program, objc4.Options{BranchesOnly: true})
	require.NoError(t, err)
	log := process.Log()
	if slices.Contains(beyondTheModel, recorded.Name) {
		assert.NotEqual(t, recorded.Output, log.Trace.Logs(), "it is reproduced now")
		assert.True(t, slices.ContainsFunc(log.Steps, func(s model.Step) bool { return s.Guess != nil || s.Kind == model.StepUnknownShown }), "it is wrong in silence")
		return
	}
	assert.Equal(t, strings.Join(recorded.Output, "\n"), strings.Join(log.Trace.Logs(), "\n"))
	assert.Equal(t, recorded.Dies, log.Trace.Died())
}
