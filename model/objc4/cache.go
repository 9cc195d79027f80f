package objc4

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// remembersAsIn lets the cache remember a failure unless the thread's next line in trace is a resolver's.
func remembersAsIn(trace model.Trace, machine *eval.Machine) func() bool {
	return func() bool {
		rest := trace[min(len(machine.Trace()), len(trace)):]
		next := slices.IndexFunc(rest, func(e model.Event) bool { return cmp.Or(e.Thread, model.MainThread) == machine.Current.Name() })
		return next < 0 || rest[next].Depth != machine.Current.Depth() || !mayBeResolver(rest[next])
	}
}

// mayBeResolver is also true of a block, whose line does not show its selector.
func mayBeResolver(e model.Event) bool {
	return e.Kind == model.Call && (e.Impl.Block > 0 || e.Cmd == "resolveInstanceMethod:" || e.Cmd == "resolveClassMethod:")
}
