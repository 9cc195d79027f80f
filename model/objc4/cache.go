package objc4

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/shims"
)

// remembersAsIn makes the cache's choices so that the machine follows trace as far as it can.
func remembersAsIn(trace model.Trace, machine *eval.Machine) func() bool {
	var chooser *cacheChooser
	return func() bool {
		if chooser == nil {
			chooser = &cacheChooser{trace: trace, machine: machine}
			// With threads, the search for a schedule takes the place of this one.
			if len(machine.Program.Threads) == 0 {
				chooser.choices = bestChoices(trace, machine)
			}
		}
		return chooser.remembers()
	}
}

// cacheChooser makes the given choices, and further ones by the next line of a trace.
type cacheChooser struct {
	trace   model.Trace
	machine *eval.Machine
	choices []bool
	made    int
}

func (c *cacheChooser) remembers() bool {
	if c.made == len(c.choices) {
		c.choices = append(c.choices, !c.resolverMayBeNext())
	}
	c.made++
	return c.choices[c.made-1]
}

// resolverMayBeNext is also true of a block, whose line does not show its selector.
func (c *cacheChooser) resolverMayBeNext() bool {
	thread := c.machine.Current
	for _, e := range c.trace[min(len(c.machine.Trace()), len(c.trace)):] {
		if cmp.Or(e.Thread, model.MainThread) == thread.Name() {
			return e.Kind == model.Call && e.Depth == thread.Depth() &&
				(e.Impl.Block > 0 || slices.Contains([]string{"resolveInstanceMethod:", "resolveClassMethod:"}, e.Cmd))
		}
	}
	return false
}

// bestChoices searches with trial runs, since the next line may be the resolver's
// for a later lookup. It turns one choice to "remembers" at a time, for as long as that does no harm.
func bestChoices(trace model.Trace, like *eval.Machine) []bool {
	const mostTrials = 100
	try := func(choices []bool) (made []bool, reached int) {
		trial := eval.New(like.Context(), like.Program, eval.Options{}, shims.New)
		chooser := &cacheChooser{trace: trace, machine: trial, choices: choices}
		trial.Options.Remembers = chooser.remembers
		if trial.Run() != nil {
			return chooser.choices, 0
		}
		if reached = trial.Trace().FirstDifference(trace); reached < 0 {
			reached = len(trace) + 1
		}
		return chooser.choices, reached
	}
	best, farthest := try(nil)
	for i, trials := 0, 0; i < len(best) && farthest <= len(trace) && trials < mostTrials; i++ {
		if !best[i] {
			trials++
			if choices, reached := try(append(slices.Clone(best[:i]), true)); reached >= farthest {
				best, farthest = choices, reached
			}
		}
	}
	return best
}
