package explore

import (
	"errors"
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
)

// Linker is a way to link.
type Linker = ld64.Stage

// Trial is all the choices of one launch.
type Trial struct {
	order  order
	Linker Linker
	// Flipped are the unknown conditions that go the other way than usual.
	Flipped []model.Site
	// schedule has the first choices among threads. The rest are 0.
	schedule []int
	// steering, if set, chooses the flips as the launch goes.
	steering *steering
}

// Launch is one run of a program, with all that was run after it.
type Launch struct {
	Trial
	// Program is in the trial's order, and not linked. Its Main lacks the tasks.
	Program model.Program
	Log     model.Log
	// Turns are the tasks and probes, in the order in which they ran.
	Turns []Turn
	// Cut is the limit of the interpreter that ended something early, or nil.
	Cut error
	// Cuts has the last step before each such end.
	Cuts []int
	// Skipped are the tasks and probes for which the log had no room, and the probes that are left to other slices.
	Skipped []Turn

	explorer *Explorer
	process  *objc4.Process
	// over means that the process is in no state to run more.
	over    bool
	moments []moment
	// owners has, for each step, the actor or section that took it.
	owners []*owner
	// sides are those that it took of the ifs which decide about a swizzle, and missed the others that have one.
	sides, missed []side
	// Detoured means that its program would run otherwise by itself, as it does after a condition of [Options.Detours].
	Detoured bool
	// HasScanned means that it listed the classes, and sampledScan that it did not get just those of the process.
	HasScanned, sampledScan bool
	// unlogged counts the work of runs that met the limit of steps, as a loop leaves few steps in the log.
	unlogged int
	probed   map[*actor]bool
	// launched is the length of the log before the first turn.
	launched int
	// ofMain counts the steps that main's statements are allowed, and took.
	ofMain int
	// cost is what the budget was charged for it.
	cost int
	err  error
	// repeats are the launches that [Launch.Again] has made of this one.
	repeats []*Launch
}

// Turn is the steps of a task or a probe.
type Turn struct {
	From, To int
	Body     []model.Stmt
	// Task is nil for a probe, and Subject is then the step that it examines.
	Task    *Task
	Subject int
	// Values are those of the log that Body names.
	Values map[string]model.Value
	Died   bool
	actor  *actor
}

// cast is who runs in a launch: the tasks among the actors. If probed is set, only the hooks of those are probed.
type cast struct {
	actors []*actor
	probed map[*actor]bool
}

// launch runs p, the tasks and the probes.
func (e *Explorer) launch(p model.Program, t Trial, c cast) (*Launch, error) {
	l, err := e.start(p, t)
	if err != nil {
		return nil, err
	}
	l.probed = c.probed
	for _, a := range c.actors {
		if a.task != nil && a.task.AfterProbes {
			e.Probe(l)
		}
		if a.task != nil {
			l.take(Turn{Body: a.task.Body, Task: a.task, actor: a})
		}
	}
	e.Probe(l)
	e.Budget.charge(l)
	return l, l.err
}

func (e *Explorer) start(p model.Program, t Trial) (*Launch, error) {
	l := &Launch{Trial: t, Program: p, explorer: e}
	if !e.AsGiven {
		l.Program.Schedule, l.Program.Switches = nil, nil
	}
	process, err := objc4.Launch(e.ctx, ld64.Linked(p, t.Linker), l.options())
	l.process, l.Log = process, process.Log()
	l.launched = len(l.Log.Steps)
	l.note(err)
	l.over = err != nil || l.Log.Trace.Died()
	l.keepSchedule()
	return l, l.err
}

// mostSteps ends code that would run on and on, as a run loop does. A large
// program gets more, and one that is known to have such code gets less.
func (l *Launch) mostSteps() int {
	steps, perDefinition := 50_000, 50
	if l.explorer.Spins {
		steps, perDefinition = 5000, 10
	}
	for file := range l.Program.Files() {
		steps += perDefinition * (len(file.Defs) + len(file.Functions))
	}
	return steps
}

func (l *Launch) options() objc4.Options {
	o := objc4.Options{Valid: true, OwnSelectors: l.explorer.ownSelectors, MaxSteps: l.mostSteps()}
	o.OtherWay = func(site model.Site) bool { return slices.Contains(l.Flipped, site) != l.takesDetour(site) }
	o.Steer, o.Scan = l.steer, l.scan
	o.RunsOnUnknown = func(sel string) bool {
		runs := l.explorer.outline.IsRootsSwizzler(sel)
		l.Detoured = l.Detoured || runs
		return runs
	}
	if !l.explorer.AsGiven {
		o.Schedule = l.chooseThread
	}
	return o
}

// note tells a limit, which is no error of the audit, from an interruption.
func (l *Launch) note(err error) {
	if errors.Is(err, objc4.ErrLimit) {
		l.unlogged += l.mostSteps()
		l.Cut, l.Cuts, l.explorer.Spins = err, append(l.Cuts, len(l.Log.Steps)-1), true
	} else if err != nil {
		l.err, l.over = err, true
	}
}

// Probe runs more statements, to examine what a step of the log has done. It
// reports false, and does nothing, if the process has ended.
func (l *Launch) Probe(subject int, body []model.Stmt, values map[string]model.Value) bool {
	turn := Turn{Body: body, Subject: subject, Values: values}
	if l.probed != nil && !l.probed[l.actorOf(subject)] {
		l.Skipped = append(l.Skipped, turn)
		return false
	}
	return l.take(turn)
}

// actorOf is the +load, constructor, main or task that took a step, or whose hook was being probed.
func (l *Launch) actorOf(step int) *actor {
	for i := step; i != model.None; {
		s, turn := &l.Log.Steps[i], l.TurnAt(i)
		switch {
		case turn != model.None && l.Turns[turn].actor != nil:
			return l.Turns[turn].actor
		case turn != model.None:
			i = l.Turns[turn].Subject
		case s.Kind == model.StepLoad:
			return l.explorer.byRoutine[l.explorer.outline.Of(s.Old)]
		case s.Kind == model.StepEnter && s.Line != model.None && l.Log.Trace[s.Line].Kind == model.ConstructorCall:
			return l.explorer.byRoutine[l.explorer.outline.Of(s.Imp)]
		case s.Kind == model.StepCall && s.Name == model.DeferredWork:
			i = s.Cause
		default:
			i = s.Parent
		}
	}
	return l.explorer.main
}

// longestLog keeps one launch within some hundreds of megabytes.
const longestLog = 120_000

var errLongLog = fmt.Errorf("its log is %w of %d steps", objc4.ErrLimit, longestLog)

// stepsOfAStatement is what each of main's statements may take, beyond the limits of a log.
const stepsOfAStatement = 50

// added is the number of steps that tasks and probes have taken, beyond that allowance.
func (l *Launch) added() int { return len(l.Log.Steps) - l.launched - l.ofMain }

func (l *Launch) take(t Turn) bool {
	if l.over {
		return false
	}
	if l.added() > longestLog {
		l.Cut, l.Skipped = errLongLog, append(l.Skipped, t)
		return false
	}
	lines := len(l.Log.Trace)
	t.From = len(l.Log.Steps)
	err := l.process.Run(t.Body, t.Values)
	l.Log = l.process.Log()
	t.To, t.Died = len(l.Log.Steps), l.Log.Trace[lines:].Died()
	l.Turns = append(l.Turns, t)
	if t.Task != nil && !t.Task.Supposed {
		l.ofMain += min(t.To-t.From, stepsOfAStatement)
	}
	l.note(err)
	return true
}

// Ended reports whether the launch itself died or was cut short, so that nothing was probed.
func (l *Launch) Ended() bool { return l.over }

// IsPresent reports whether the launch is in the program's own order.
func (l *Launch) IsPresent() bool { return l.order == nil && l.schedule == nil }

// TurnAt is the index of the turn that a step belongs to, or [model.None] for the launch itself.
func (l *Launch) TurnAt(step int) int {
	i, found := slices.BinarySearchFunc(l.Turns, step, func(t Turn, step int) int {
		switch {
		case t.To <= step:
			return -1
		case t.From > step:
			return 1
		}
		return 0
	})
	if !found {
		return model.None
	}
	return i
}

// Again launches another version of the program with the same choices, and then
// runs the turns, as far as they name no value of this log.
func (l *Launch) Again(p model.Program, turns []Turn) (*Launch, error) {
	again, err := l.explorer.start(p, l.Trial)
	if err != nil {
		return nil, err
	}
	for _, t := range turns {
		if t.Values != nil {
			t.Body, t.Values = nil, nil
		}
		again.take(t)
	}
	l.explorer.Budget.charge(again)
	l.repeats = append(l.repeats, again)
	return again, again.err
}

// close gives up the log, with those of the repeats.
func (l *Launch) close() {
	for _, again := range l.repeats {
		again.close()
	}
	l.process.Close()
	l.Log.Steps = nil
}
