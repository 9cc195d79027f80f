package objc4

import (
	"context"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/internal/shims"
)

// Options are the choices of a launch that are not in its program.
type Options struct {
	// OtherWay is asked about each branch on an unknown condition, and returns
	// true to leave the usual way. The usual way goes into the code that the
	// condition guards, and past an early return. It may be nil.
	OtherWay func(model.Site) bool
	// Steer, if set, is asked in place of OtherWay about the condition of an if.
	// It is told whether the usual way goes into the first of the two bodies.
	Steer func(at model.Site, usual bool) (otherWay bool)
	// BranchesOnly keeps only the steps that say what was not known: each that took
	// a guess, and a StepChange that displaces a method of the system.
	// Such a log costs next to nothing.
	BranchesOnly bool
	// Schedule, if set, takes the place of the program's Schedule and Switches. It
	// is asked whenever several threads could go on, with their names and the number
	// of steps in the log so far, and returns an index into ready.
	Schedule func(silent bool, ready []string, steps int) int
	// Follow is a trace that the run tries to print, where the runtime has a choice:
	// the method cache may or may not remember that a lookup failed.
	Follow model.Trace
	// Expected is the trace that should come out, as for [RunExpecting]. It changes nothing in the run.
	Expected model.Trace
	// OwnSelectors is what [OwnSelectors] gives for the whole program, if this one is a part of it.
	OwnSelectors map[string]bool
	// RunsOnUnknown picks methods of NSObject's categories. As every object has them, they
	// run for a receiver that is not known too, with a stand-in for it. It may be nil.
	RunsOnUnknown func(sel string) bool
	// Scan, if set, is given the names of all classes, and chooses those that a scan meets.
	// It may add "?", which stands for a class that is not known.
	Scan func(at model.Site, classes []string) []string
	// MaxSteps lowers [model.MaxSteps], for the launch and for each [Process.Run].
	MaxSteps int
	// Valid says that the caller has validated the program, or one that differs only in order.
	Valid bool
}

// Process is a program that has been launched, and keeps a log.
type Process struct{ machine *eval.Machine }

// Launch is [Run] with a log. If the run stops at a limit or is interrupted, the
// process comes with the error, and has the log up to there.
func Launch(ctx context.Context, p model.Program, o Options) (*Process, error) {
	if !o.Valid {
		if err := p.Validate(); err != nil {
			return nil, err
		}
	}
	options := eval.Options{Log: eval.FullLog, Expected: o.Expected, OtherWay: o.OtherWay, Steer: o.Steer, OwnSelectors: o.OwnSelectors, MaxSteps: o.MaxSteps}
	options.RunsOnUnknown, options.Scan = o.RunsOnUnknown, o.Scan
	if o.BranchesOnly {
		options.Log = eval.GuessesLog
	}
	machine := eval.New(ctx, p, options, shims.New)
	if o.Follow != nil {
		machine.Options.Remembers = remembersAsIn(o.Follow, machine)
	}
	if o.Schedule != nil {
		machine.Choose = func(at eval.Moment, ready []*eval.Thread) int {
			names := make([]string, len(ready))
			for i, t := range ready {
				names[i] = t.Name()
			}
			return o.Schedule(at == eval.Silently, names, len(machine.Log().Steps)) % len(ready)
		}
	}
	return &Process{machine}, machine.Run()
}

// Log is all that has happened so far.
func (p *Process) Log() model.Log { return p.machine.Log() }

// Close lets a later launch use the memory of the log. After it, neither the process nor the steps of its log may be used.
func (p *Process) Close() { p.machine.DropLog() }

// Run executes more statements on the main thread, as if main went on with
// them, and adds them to the log. They can name the given values of this log as
// variables. If they die, the process is left as it was then, and can run more.
// The other threads are gone by now, and no new one starts.
func (p *Process) Run(body []model.Stmt, variables map[string]model.Value) error {
	if err := p.machine.Program.ValidateMain(body); err != nil {
		return err
	}
	return p.machine.RunMore(body, variables)
}
