package gen

import (
	"fmt"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// Dispatches draws p with a function that submits up to o.Messages blocks to two
// serial queues and a global one, with and without waiting, and then waits for them
// all. Each block logs, and messages a class of the executable, so that threads race
// to initialize it. p gets a schedule if it has none.
//
// p must be valid. It gets a class if it has none.
func Dispatches(o Options, p model.Program) *rapid.Generator[model.Program] {
	return extending(o, Queues, p, (*extension).addDispatches)
}

type dispatchSketch struct {
	queue, class int
	// nested makes the block submit another, to the next queue.
	waits, nested bool
}

func (e *extension) addDispatches() {
	f, queues := e.beginWriting("Queues", model.NeverFreed), []string{"first", "second", "global"}
	f.beginFunction()
	f.line(`dispatch_queue_t first = dispatch_queue_create("first", NULL), second = dispatch_queue_create("second", NULL);
dispatch_queue_t global = dispatch_get_global_queue(0, 0);
dispatch_group_t group = dispatch_group_create();`)
	sketches := list(e.dice, e.Messages, func() dispatchSketch { return dispatchSketch{e.below(3), e.below(16), e.oneIn(4), e.oneIn(4)} })
	for i, s := range sketches {
		body := fmt.Sprintf(`NSLog(@"block %d"); [objc_getClass(%q) hash];`, i+1, pick(e.classes, s.class).name)
		if s.nested {
			body += fmt.Sprintf(` dispatch_group_async(group, %s, ^{ NSLog(@"block %d, inner"); });`, pick(queues, s.queue+1), i+1)
		}
		if s.waits {
			f.line("dispatch_sync(%s, ^{ %s });", queues[s.queue], body)
		} else {
			f.line("dispatch_group_async(group, %s, ^{ %s });", queues[s.queue], body)
		}
	}
	f.line(`dispatch_group_wait(group, DISPATCH_TIME_FOREVER); NSLog(@"all done");`)
	f.end()
	if e.program.Schedule == nil {
		e.program.Schedule = e.drawSchedule(4)
	}
}
