// Package explore launches a program in every way that can differ: each compile
// order and link order, linker, schedule and side of an unknown condition.
//
// It has no semantics of its own. From the log of each launch it takes the read
// and write sets of the actors: the +loads, the constructors, main and the tasks.
// An actor is explored in a slice of the program that has all that it reads, and
// two files are swapped only if their actors were seen to conflict. That is
// dynamic partial-order reduction: new orders are run until none shows a new conflict.
package explore

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// Options are the settings of an [Explorer].
type Options struct {
	// Limit is the number of runs that one slice may take. A long run counts as several.
	Limit int
	// Budget is shared with the other explorers of the audit.
	Budget *Budget
	// Linkers are the ways to link. The first stands for the program as it is.
	Linkers []Linker
	// AsGiven leaves the orders and the schedule alone.
	AsGiven bool
	// Spins says that the program has code which runs into the limit of steps. The explorer sets it too.
	Spins bool
	// Detours are the unknown conditions whose usual way ends the launch, so that the other way counts as usual. The explorer adds to them.
	Detours map[model.Site]bool
	// IsLarge says that probing all hooks at once takes too long, so each slice probes those of one actor. The explorer sets it too.
	IsLarge *bool
	// Probe may run more statements after a launch, by [Launch.Probe].
	Probe func(*Launch)
	// Judge gives equal numbers to the probed launches that came out alike.
	Judge func(*Launch) Outcome
	// Matters picks the unknown conditions that are tried both ways first.
	Matters func(model.Site) bool
	// Awaits picks the goals that lead to a swizzle which no launch has made. Steering heads for those first.
	Awaits func(*outline.Goal) bool
	// OnlySteers leaves out the orders and the other conditions where runs are long.
	OnlySteers bool
}

// Outcome is a number that [Options.Judge] gave.
type Outcome int

// Task is something that is run after the launch, as the end of main.
type Task struct {
	Body []model.Stmt
	// Supposed is false of main's own statements.
	Supposed bool
	// Assumes says what the app must do to set it off, unless any app would.
	Assumes string
	// AfterProbes means that it may change what is hooked, so the state before it is probed too.
	AfterProbes bool
}

// Explorer explores one program.
type Explorer struct {
	Options
	ctx     context.Context
	outline *outline.Outline
	// ownSelectors are those of the whole program, so that a system class answers alike in every slice.
	ownSelectors map[string]bool

	// endless has code of each circle of calls that was followed to the limit of depth.
	endless map[model.Impl]bool

	// onlyLaunch is the survey, if no other launch could show more.
	onlyLaunch *Launch
	swaps      map[[2]*outline.Routine]swap

	actors    []*actor
	byRoutine map[*outline.Routine]*actor
	// main stands for the function main, its statements unless they are tasks, and the threads.
	main *actor
	// mainBody is what the launch itself runs of [model.Program.Main].
	mainBody []model.Stmt
	pending  []*actor
	registry
}

// New prepares to explore a program, followed by the tasks.
func New(ctx context.Context, o *outline.Outline, tasks []*Task, options Options) *Explorer {
	e := &Explorer{Options: options, ctx: ctx, outline: o, byRoutine: map[*outline.Routine]*actor{}, endless: map[model.Impl]bool{}, swaps: map[[2]*outline.Routine]swap{}, registry: newRegistry()}
	e.Budget.ChargeFor(o.Program)
	e.ownSelectors = objc4.OwnSelectors(o.Program)
	e.main = e.newActor(o.Main, nil)
	statements := o.Program.Main
	if len(o.Program.Threads) > 0 || slices.ContainsFunc(statements, sharesLocals) {
		e.mainBody, statements = statements, nil
	}
	for i := range statements {
		e.newActor(nil, &Task{Body: statements[i : i+1]})
	}
	for _, t := range tasks {
		e.newActor(nil, t)
	}
	return e
}

// sharesLocals reports whether a statement of main cannot run apart from the others.
func sharesLocals(s model.Stmt) bool {
	for nested := range model.Statements([]model.Stmt{s}) {
		switch nested.(type) {
		case model.Declare, model.ReturnStmt, model.Goto:
			return true
		default:
		}
	}
	return false
}

// mostSurveys bounds the launches of the whole program, each of which leaves out one more +load that crashed.
const mostSurveys = 8

// Survey launches the whole program as it is, and learns what each actor does.
// It must come before the other methods.
func (e *Explorer) Survey() (*Launch, error) {
	var first *Launch
	fatal := map[*outline.Routine]bool{}
	for range mostSurveys {
		l, err := e.launchAndProbe(e.whole(fatal), Trial{Linker: e.Linkers[0]}, e.surveyed())
		if err != nil {
			return nil, err
		}
		if l, err = e.avoidDeath(l); err != nil {
			return nil, err
		}
		f := e.footprintsOf(l)
		e.register(f, nil)
		e.markEventful(f)
		*e.IsLarge = *e.IsLarge || l.added() > largeSurvey
		if first == nil {
			first = l
			if e.AsGiven && f.varying == nil && l.Skipped == nil && l.Cut == nil && !l.Log.Trace.Died() {
				e.onlyLaunch = l
			}
		}
		if f.fatal == nil {
			return first, e.ctx.Err()
		}
		fatal[f.fatal.routine] = true
	}
	for _, r := range e.outline.Routines {
		if r.RunsAtStart() && e.byRoutine[r] == nil {
			e.newActor(r, nil).eventful = true
		}
	}
	return first, e.ctx.Err()
}

// largeSurvey is the number of steps, in tasks and probes, past which a program counts as large.
const largeSurvey = 25_000

// surveyed leaves the probes of a large program to its slices.
func (e *Explorer) surveyed() cast {
	if *e.IsLarge {
		return cast{e.actors, map[*actor]bool{}}
	}
	return cast{actors: e.actors}
}

// whole is the program with the bodies of some +loads and constructors left out.
func (e *Explorer) whole(without map[*outline.Routine]bool) model.Program {
	p := e.outline.Program
	if len(without) > 0 {
		p = p.Clone()
	}
	for r := range without {
		d := &p.Images[r.File.Image.Index].Files[r.Def.File.Index].Defs[r.Def.Index]
		if r.Kind == outline.Constructor {
			d.Body = nil
		} else {
			d.Methods[r.Index].Body = nil
		}
	}
	p.Main = e.mainBody
	return p
}

// All explores every actor. With a focus, it leaves out the slices that have none of the routines or tasks that it picks.
func (e *Explorer) All(focus func(*outline.Routine, *Task) bool) iter.Seq2[*Exploration, error] {
	return func(yield func(*Exploration, error) bool) {
		if e.onlyLaunch != nil {
			e.Judge(e.onlyLaunch)
			return
		}
		explored := map[string]bool{}
		for s := range e.slices {
			key := s.key()
			isInFocus := func(a *actor) bool { return (s.probed == nil || s.probed[a]) && focus(a.routine, a.task) }
			if explored[key] || focus != nil && !slices.ContainsFunc(s.actors, isInFocus) {
				continue
			}
			if e.Budget.IsExhausted() {
				return
			}
			explored[key] = true
			for x, err := range s.explore {
				if !yield(x, err) || err != nil {
					return
				}
			}
		}
	}
}

// slices yields one slice for all the actors that nothing eventful affects, and
// then one for each actor that no slice has covered. Late actors come first, as
// their slices hold the early ones.
func (e *Explorer) slices(yield func(*slice) bool) {
	e.spreadEventful()
	quiet := e.newSlice()
	for _, a := range e.actors {
		if !a.eventful && !(*e.IsLarge && a.installs()) {
			quiet.addActor(a)
		}
	}
	if *e.IsLarge {
		quiet.probed = maps.Clone(quiet.members)
	}
	e.pending = slices.SortedStableFunc(slices.Values(e.actors), func(a, b *actor) int { return a.began - b.began })
	if !yield(quiet) {
		return
	}
	for len(e.pending) > 0 {
		a := e.pending[len(e.pending)-1]
		e.pending = e.pending[:len(e.pending)-1]
		if a.covered {
			continue
		}
		s := e.newSlice()
		s.addActor(a)
		if *e.IsLarge {
			s.probed = s.probedWith(a)
		} else {
			s.addTasksThatFit()
		}
		a.covered = true
		if !yield(s) {
			return
		}
	}
}

// Alone explores one more task, with only the actors that it needs. The others learn nothing of it.
func (e *Explorer) Alone(t *Task) iter.Seq2[*Exploration, error] {
	s := e.newSlice()
	s.apart, s.only = true, &actor{task: t, number: len(e.actors)}
	s.probed = map[*actor]bool{s.only: true}
	s.addActor(s.only)
	return s.explore
}
