package native

import (
	"slices"
	"sync"
)

// Gaps collects what the runs on a toolchain did not test. The zero value is ready.
type Gaps struct {
	mu                sync.Mutex
	standIns, lacking []string
}

// StandIns names what programs used that was the harness's, and not the runtime's.
func (g *Gaps) StandIns() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Sorted(slices.Values(g.standIns))
}

// Lacking names what the runtime does not have. Programs that need it were not run.
func (g *Gaps) Lacking() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Sorted(slices.Values(g.lacking))
}

func (g *Gaps) add(standIns []string, lacking string) {
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, name := range standIns {
		if !slices.Contains(g.standIns, name) {
			g.standIns = append(g.standIns, name)
		}
	}
	if lacking != "" && !slices.Contains(g.lacking, lacking) {
		g.lacking = append(g.lacking, lacking)
	}
}
