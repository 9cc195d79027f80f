package audit

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/report"
)

// faultInLaunch is a fault in a launch.
type faultInLaunch struct {
	launch *explore.Launch
	judge.Fault
}

// addWitness finds a small launch that shows a finding. If the audit is interrupted, the finding goes without.
func (s *study) addWitness(finding *judge.Finding, x *explore.Exploration, example explore.Example, replays map[*explore.Launch]judge.Verdict) {
	l, err := x.Replay(example)
	if err != nil {
		return
	}
	if finding.Kind == report.OrderDependent {
		finding.Witness = s.witnessOf(faultInLaunch{l, judge.Fault{Step: model.None}}, finding.ID)
		return
	}
	if _, judged := replays[l]; !judged {
		replays[l], _ = s.judge.Launch(l)
	}
	seen, found := spot(l, replays[l], finding.ID)
	if !found {
		return
	}
	if narrow, err := x.Narrow(l, seen.Step); err == nil {
		if smaller, found := s.seek(narrow, finding.ID); found {
			seen = smaller
		}
	}
	finding.Message, finding.Fix, finding.Definitions, finding.Cause = seen.Message, seen.Fix, seen.Definitions, seen.Cause
	finding.Witness = s.witnessOf(seen, finding.ID)
}

func (s *study) seek(l *explore.Launch, id string) (faultInLaunch, bool) {
	v, _ := s.judge.Launch(l)
	return spot(l, v, id)
}

func spot(l *explore.Launch, v judge.Verdict, id string) (faultInLaunch, bool) {
	for _, fault := range v.Faults {
		if fault.Severity == report.SeverityFinding && fault.Ifs == nil && fault.ID() == id {
			return faultInLaunch{l, fault}, true
		}
	}
	return faultInLaunch{}, false
}

// shortRunaway is a depth at which a circle of calls is plain to see.
const shortRunaway = 32

// witnessOf tries to make a program that shows the fault by itself, with as few of the tasks and probes as it can.
func (s *study) witnessOf(seen faultInLaunch, id string) *report.Witness {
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
		shown, found := faultInLaunch{alone, seen.Fault}, true
		if seen.Step != model.None {
			shown, found = s.seek(alone, id)
		}
		if found {
			return shown.witness(l.Flipped == nil && !l.Detoured && alone.Cut == nil)
		}
	}
	return seen.witness(false)
}

// turnsBefore lists what might lead to a fault: its own turn, that with the tasks before it, that with all before it.
func turnsBefore(seen faultInLaunch) [][]explore.Turn {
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

// line is the last one that was printed by the time of the fault.
func (seen faultInLaunch) line() int {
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

func (seen faultInLaunch) witness(withProgram bool) *report.Witness {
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
