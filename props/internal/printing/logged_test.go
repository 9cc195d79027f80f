package printing

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// logged has one in so many of the recordings of lives, classes, exceptions and C values, and all that were written out.
func logged(t *testing.T, oneIn int) (programs []model.Program) {
	topics := recordings.AllLogged()
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		for i, r := range topics[topic] {
			if i%oneIn == 0 || topic == "written" {
				p := read(t, r.Source)
				p.Name = r.Name
				programs = append(programs, p)
			}
		}
	}
	return programs
}

func TestLoggedRecordingsReadBack(t *testing.T) {
	for _, p := range logged(t, suite.Size(10, 3)) {
		t.Run(p.Name, func(t *testing.T) {
			want := outcome(t, p)
			// An encoding that is printed has lost the name of its class.
			if strings.Contains(want, `@"`) {
				return
			}
			again := readsBack(t, readsBack(t, p))
			assert.Equal(t, p.Images[0].Files[0].Memory, again.Images[0].Files[0].Memory)
			staysAsJSON(t, p)
		})
	}
}

func TestLoggedRecordingsCompile(t *testing.T) {
	suite.OnlyInCampaign(t)
	compiles(t, logged(t, 10))
}
