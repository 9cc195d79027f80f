package eval

import (
	"sync"

	"github.com/objcspec/objcspec/model"
)

// spareSteps has the room of logs that nobody reads any more. Steps are large, so growing a list of them costs more than filling it.
var spareSteps = sync.Pool{New: func() any { return new([]model.Step) }}

func (l *logger) takeSpareSteps() { l.steps = *spareSteps.Get().(*[]model.Step) }

// DropLog hands the room of the log on to another run.
func (rt *Machine) DropLog() {
	spareSteps.Put(new(rt.log.steps[:0]))
	rt.log.steps = nil
}
