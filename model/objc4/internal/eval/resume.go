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
	rt.resumeAlone()
	func() {
		defer catchExit(&rt.exited)
		rt.step()
		rt.callFunction(code, nil)
	}()
	return rt.err
}

// resumeAlone gives the main thread whatever a dead or unfinished thread held.
func (rt *Machine) resumeAlone() {
	main := rt.threads[0]
	*main = Thread{name: main.name, depth: 1, step: model.None}
	rt.Current, rt.alone = main, true
	rt.err, rt.steps = nil, 0
	rt.AbandonLoading()
	clear(rt.runners)
}
