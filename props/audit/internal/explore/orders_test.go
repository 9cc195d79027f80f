package explore

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

func files(n int) (items []item) {
	img := &outline.Image{}
	for i := range n {
		items = append(items, item{image: img, index: i})
	}
	return items
}

func TestCoveringOrdersHaveEveryOrderOfAnyThree(t *testing.T) {
	for _, n := range []int{3, 4, 9, 15, 33} {
		items, seen := files(n), map[[3]int]bool{}
		for _, o := range covering(items) {
			for _, a := range items {
				for _, b := range items {
					for _, c := range items {
						if o.place(a) < o.place(b) && o.place(b) < o.place(c) {
							seen[[3]int{a.index, b.index, c.index}] = true
						}
					}
				}
			}
		}
		assert.Len(t, seen, n*(n-1)*(n-2), n)
	}
}

func TestEveryOrderDecidesOnlyThePairs(t *testing.T) {
	f := files(4)
	chain := []pair{{f[0], f[1]}, {f[1], f[2]}, {f[2], f[3]}}
	assert.Len(t, everyOrder(chain, 100, nil), 8)
	assert.Len(t, everyOrder(append(chain, pair{f[0], f[2]}, pair{f[0], f[3]}, pair{f[1], f[3]}), 100, nil), 24)
	assert.Nil(t, everyOrder(chain, 7, nil))
}
