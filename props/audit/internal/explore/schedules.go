package explore

import (
	"hash/maphash"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
)

// moment is one at which several threads could go on.
type moment struct {
	silent bool
	ready  []string
	// steps is the length that the log had.
	steps  int
	chosen int
}

func (l *Launch) chooseThread(silent bool, ready []string, steps int) int {
	m := moment{silent: silent, ready: slices.Clone(ready), steps: steps}
	if len(l.moments) < len(l.schedule) {
		m.chosen = l.schedule[len(l.moments)] % len(ready)
	}
	l.moments = append(l.moments, m)
	return m.chosen
}

// keepSchedule writes the choices into the launch's program, so that it gives this launch by itself.
func (l *Launch) keepSchedule() {
	for _, m := range l.moments[:min(len(l.schedule), len(l.moments))] {
		if m.silent {
			l.Program.Switches = append(l.Program.Switches, m.chosen)
		} else {
			l.Program.Schedule = append(l.Program.Schedule, m.chosen)
		}
	}
}

// fewestSchedules are run in the present order even when the limit is spent.
const fewestSchedules = 20

// queuesShare is the part of a slice's limit for the schedules of queues. Most programs have some, and few have a race.
const queuesShare = 300

// eachSchedule launches a trial until every thread has been chosen once in every
// state. Schedules with few switches come first.
func (x *Exploration) eachSchedule(t Trial, visit func(*Launch)) error {
	seen, limit, fewest := map[uint64]bool{}, x.limit, fewestSchedules
	if len(x.slice.outline.Program.Threads) == 0 {
		limit, fewest = min(limit, x.began+(x.limit-x.began)/queuesShare), 1
	}
	isLast := func(runs int) bool {
		return (runs >= fewest || t.order != nil) && (x.slice.Budget.spent > limit || x.slice.only != nil || runs > x.slice.Limit/10)
	}
	for runs, pending := 1, [][]int{nil}; len(pending) > 0 && !x.stale; runs, pending = runs+1, pending[1:] {
		t.schedule = pending[0]
		l, err := x.launch(t)
		if err != nil {
			return err
		}
		visit(l)
		if isLast(runs) && l.cost > longRun && len(l.moments) > len(l.schedule) {
			pending = append(pending, nil) // To tell the states of a long run apart takes longer than the run.
		} else {
			pending = append(pending, l.switches(seen)...)
		}
		l.close()
		if isLast(runs) && len(pending) > 1 && !x.stale {
			x.leaveOut(report.Sampled, someSchedules)
			break
		}
	}
	return nil
}

// switches are the schedules that leave this launch's in a state that was not seen before.
func (l *Launch) switches(seen map[uint64]bool) (schedules [][]int) {
	for i, state := range l.states() {
		if i < len(l.schedule) {
			continue
		}
		if seen[state] {
			break
		}
		seen[state] = true
		for other := 1; other < len(l.moments[i].ready); other++ {
			schedule := make([]int, i+1)
			copy(schedule, l.schedule)
			schedule[i] = other
			schedules = append(schedules, schedule)
		}
	}
	return schedules
}

var seed = maphash.MakeSeed()

func digest[T comparable](value T) uint64 { return maphash.Comparable(seed, value) }

// states has a digest of the process at each moment. What each thread has done
// and seen decides it, with the order of the writes.
func (l *Launch) states() (states []uint64) {
	histories, next := map[string]uint64{}, 0
	var writes, all uint64
	set := func(thread string, history uint64) { all, histories[thread] = all-histories[thread]+history, history }
	for i, m := range l.moments {
		if i > 0 && m.steps == next {
			// A thread can get on without a step, as when it marks a class as initialized.
			before := l.moments[i-1]
			set(before.ready[before.chosen], histories[before.ready[before.chosen]]+1)
		}
		for ; next < m.steps; next++ {
			s := &l.Log.Steps[next]
			set(s.Thread, l.digestOf(s, histories[s.Thread]))
			if isWrite(s.Kind) {
				writes = digest([2]uint64{writes, histories[s.Thread]})
			}
		}
		state := writes + all
		for _, thread := range m.ready {
			state += digest(thread)
		}
		states = append(states, state)
	}
	return states
}

func isWrite(kind model.StepKind) bool {
	switch kind {
	case model.StepChange, model.StepWrite, model.StepNewClass, model.StepSetClass, model.StepMap, model.StepStart, model.StepLoad:
		return true
	default:
		return false
	}
}

// digestOf leaves out what a step learns only when it ends, which may be after the moment.
func (l *Launch) digestOf(s *model.Step, before uint64) uint64 {
	type summary struct {
		before              uint64
		thread, name, class string
		kind                model.StepKind
		taken               bool
		code                model.Impl
		read                model.Value
	}
	sum := summary{before: before, thread: s.Thread, name: s.Name, class: s.Receiver.Text, kind: s.Kind, taken: s.Taken}
	if s.Kind == model.StepEnter && s.Imp != nil {
		sum.code = s.Imp.Name
	}
	if s.Kind == model.StepRead {
		sum.read = model.Value{Kind: s.Result.Kind, Text: s.Result.Text}
		if s.Result.Kind == model.NumberValue {
			sum.read.ID = s.Result.ID
		}
	}
	return digest(sum)
}
