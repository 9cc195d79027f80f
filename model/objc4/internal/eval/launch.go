package eval

import "github.com/objcspec/objcspec/model"

// launch is all that the main thread does.
func (rt *Machine) launch() {
	rt.Launch(&rt.executable.Image)
	statements := rt.mainFile.function(model.Function{Name: "main", Body: rt.Program.Main})
	if written := rt.executable.mainFunction(); written != nil {
		rt.threadMain(model.MainCall, written, statements)
	} else {
		rt.threadMain(model.MainCall, statements)
	}
}
