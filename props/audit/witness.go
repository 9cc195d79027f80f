package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// sighting is a symptom in a launch.
type sighting struct {
	launch *explore.Launch
	judge.Symptom
}

// addWitness finds a small launch that shows a flaw. If the audit is interrupted, the flaw goes without.
func (s *study) addWitness(flaw *judge.Flaw, x *explore.Exploration, example explore.Example, replays map[*explore.Launch]judge.Verdict) {
	l, err := x.Replay(example)
	if err != nil {
		return
	}
	if flaw.Kind == report.OrderDependent {
		flaw.Witness = s.witnessOf(sighting{l, judge.Symptom{Step: model.None}}, flaw.ID)
		return
	}
	if _, judged := replays[l]; !judged {
		replays[l], _ = s.judge.Launch(l)
	}
	seen, found := spot(l, replays[l], flaw.ID)
	if !found {
		return
	}
	if narrow, err := x.Narrow(l, seen.Step); err == nil {
		if smaller, found := s.seek(narrow, flaw.ID); found {
			seen = smaller
		}
	}
	flaw.Message, flaw.Fix, flaw.Definitions, flaw.Cause = seen.Message, seen.Fix, seen.Definitions, seen.Cause
	flaw.Witness = s.witnessOf(seen, flaw.ID)
}

func (s *study) seek(l *explore.Launch, id string) (sighting, bool) {
	v, _ := s.judge.Launch(l)
	return spot(l, v, id)
}

func spot(l *explore.Launch, v judge.Verdict, id string) (sighting, bool) {
	for _, symptom := range v.Symptoms {
		if symptom.Severity == report.SeverityFinding && symptom.Ifs == nil && symptom.ID() == id {
			return sighting{l, symptom}, true
		}
	}
	return sighting{}, false
}

// shortRunaway is a depth at which a circle of calls is plain to see.
const shortRunaway = 32

// witnessOf tries to make a program that shows the symptom by itself, with as few of the tasks and probes as it can.
func (s *study) witnessOf(seen sighting, id string) *report.Witness {
	l := seen.launch
	for _, turns := range turnsBefore(seen) {
		p := l.Program
		for _, t := range turns {
			p.Main = slices.Concat(p.Main, t.Body)
		}
		if seen.Kind == report.Crash && slices.ContainsFunc(l.Log.Trace, model.Is(model.Runaway)) {
			p.MaxDepth = min(p.DepthLimit(), max(shortRunaway, 2*l.Log.Trace[seen.line()].Depth))
		}
		alone, err := l.Again(p, nil)
		if err != nil {
			break
		}
		shown, found := sighting{alone, seen.Symptom}, true
		if seen.Step != model.None {
			shown, found = s.seek(alone, id)
		}
		if found {
			return shown.witness(l.Flipped == nil && !l.Detoured && alone.Cut == nil)
		}
	}
	return seen.witness(false)
}

// turnsBefore lists what might lead to a symptom: its own turn, that with the tasks before it, that with all before it.
func turnsBefore(seen sighting) [][]explore.Turn {
	l := seen.launch
	if seen.Step == model.None {
		return [][]explore.Turn{slices.DeleteFunc(slices.Clone(l.Turns), func(t explore.Turn) bool { return t.Task == nil || t.Task.Supposed })}
	}
	own := l.TurnAt(seen.Step)
	if own == model.None {
		return [][]explore.Turn{nil}
	}
	earlier := slices.DeleteFunc(slices.Clone(l.Turns[:own]), func(t explore.Turn) bool { return t.Died || t.Values != nil })
	tasks := slices.DeleteFunc(slices.Clone(earlier), func(t explore.Turn) bool { return t.Task == nil })
	if l.Turns[own].Values != nil {
		return nil
	}
	return [][]explore.Turn{{l.Turns[own]}, append(tasks, l.Turns[own]), append(earlier, l.Turns[own])}
}

// line is the last one that was printed by the time of the symptom.
func (seen sighting) line() int {
	if seen.Step == model.None {
		return len(seen.launch.Log.Trace) - 1
	}
	for _, step := range slices.Backward(seen.launch.Log.Steps[:seen.Step+1]) {
		if step.Line != model.None {
			return step.Line
		}
	}
	return 0
}

func (seen sighting) witness(withProgram bool) *report.Witness {
	l := seen.launch
	w := &report.Witness{Trace: l.Log.Trace.Lines(), Line: seen.line()}
	if !withProgram {
		return w
	}
	p := l.Program
	w.Program, w.Linker = &p, explore.LinkerNames[l.Linker]
	if l.Linker == ld64.XcodeLoadLast {
		// The command has no name for this linker.
		p, w.Linker = ld64.Linked(p, l.Linker), report.AsWritten
	}
	return w
}
