package shrink

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
)

func TestChunksReachASmallestProgramWhateverTheWidthAndSpareTestsByWhatIsAdmitted(t *testing.T) {
	// It fails with two categories on one class.
	fails := func(p model.Program) bool {
		categories := map[string]int{}
		return slices.ContainsFunc(slices.Collect(p.Defs()), func(d *model.Def) bool {
			if d.IsCategory() {
				categories[d.Class]++
			}
			return categories[d.Class] == 2
		})
	}
	var failing, oneByOne, inChunks int
	for seed := range 10 {
		p := gen.Programs(gen.Options{}).Example(seed)
		if !fails(p) {
			continue
		}
		failing++
		Program(p, func(p model.Program) bool { oneByOne++; return fails(p) })
		shrunk := func(admits func(model.Program) bool, width int, tests *int) model.Program {
			return InChunks(p, Test{
				Admits: admits, Width: func() int { return width }, Ended: func() bool { return false },
				FirstFailing: func(candidates []model.Program) int { *tests++; return slices.IndexFunc(candidates, fails) },
			})
		}
		all := func(model.Program) bool { return true }
		smallest := shrunk(all, 1, new(int))
		assert.True(t, fails(smallest))
		assert.Equal(t, smallest.Source(), Program(smallest, fails).Source())
		assert.Equal(t, smallest.Source(), shrunk(all, 7, new(int)).Source())
		assert.True(t, fails(shrunk(fails, 1, &inChunks)))
	}
	assert.Positive(t, failing)
	assert.Less(t, 2*inChunks, oneByOne)
}
