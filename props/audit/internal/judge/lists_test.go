package judge

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
)

func TestMethodListsAreTheRuntimes(t *testing.T) {
	compared := 0
	for _, r := range recordings.All() {
		if len(r.Program.Images) == 1 || compared > 1000 {
			continue
		}
		p := r.Program.Clone()
		p.Threads = nil
		for body := range p.Bodies() {
			*body = nil
		}
		for _, img := range p.Images {
			if img.Kind != model.Executable {
				p.Main = append(p.Main, model.Dlopen{Image: img.Name})
			}
		}
		var want []string
		for key, entries := range methodLists(p) {
			p.Main = append(p.Main, model.List(key))
			want = append(want, "  "+listWitness(key, entries).Trace[0])
		}
		trace, err := objc4.Run(t.Context(), p)
		require.NoError(t, err)
		require.ElementsMatch(t, want, trace[len(trace)-len(want):].Lines(), p.Name)
		compared += len(want)
	}
	require.Greater(t, compared, 1000)
}
