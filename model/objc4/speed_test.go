package objc4_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
)

// BenchmarkRecordings runs small programs one after the other, as a search does.
func BenchmarkRecordings(b *testing.B) {
	all := recordings.All()
	for i := 0; b.Loop(); i++ {
		_, err := objc4.RunValid(b.Context(), all[i%len(all)].Program)
		if err != nil {
			require.NoError(b, err)
		}
	}
}
