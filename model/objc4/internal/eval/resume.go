package eval

import (
	"maps"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// RunMore executes valid statements on the main thread after the program has
// ended, as objc4.Process.Run describes.
func (rt *Machine) RunMore(body []model.Stmt, variables map[string]model.Value) error {
	code := rt.mainFile.function(model.Function{Name: "main", Body: body})
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		code.captured = append(code.captured, &Variable{Name: name, Value: rt.valueOf(variables[name])})
	}
	// The main thread gets whatever a dead or unfinished thread held.
	rt.Resumptions++
	rt.err, rt.steps, rt.bytes = nil, 0, 0
	rt.AbandonLoading()
	clear(rt.runners)
	rt.runThreads(func() {
		rt.Current.depth = 1
		rt.callFunction(code, nil)
		rt.System.MainEnded(true)
	})
	return rt.err
}
