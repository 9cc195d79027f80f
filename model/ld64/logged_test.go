package ld64_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/model/source"
)

// These recordings were made without merging, which changes nothing that they log.
func TestMergingKeepsPropertiesAndProtocols(t *testing.T) {
	merged := 0
	for _, topic := range recordings.AllLogged() {
		for _, recorded := range topic {
			if !strings.Contains(recorded.Source, "@interface") {
				continue
			}
			read, err := source.Read("main.m", strings.NewReader(recorded.Source))
			require.NoError(t, err)
			written := read[0].Program
			if !hasListsInACategory(written) {
				continue
			}
			merged++
			trace, err := objc4.Run(t.Context(), ld64.Linked(written, ld64.StageOf(model.Xcode)))
			require.NoError(t, err)
			assert.Equal(t, strings.Join(recorded.Output, "\n"), strings.Join(trace.Logs(), "\n"), recorded.Name)
		}
	}
	assert.Positive(t, merged)
}

func hasListsInACategory(p model.Program) bool {
	for d := range p.Defs() {
		if d.IsCategory() && len(d.PropertyList)+len(d.Protocols) > 0 {
			return true
		}
	}
	return false
}
