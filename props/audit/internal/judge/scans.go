package judge

import (
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/report"
)

// IsScan reports whether a function of the runtime lists all the classes of a process.
func IsScan(function string) bool {
	return function == "objc_copyClassList" || function == "objc_getClassList"
}

// Bystanders are classes that stand for all the rest of a process. A scan has no reason to pick them.
var Bystanders = []string{"Bystander", "OtherBystander"}

// Scans finds each place that uses every bystander after a scan, with no test between that might have passed them over.
func (j *Judge) Scans(launched *explore.Launch) []Fault {
	l := j.read(launched)
	scan, used := model.None, map[model.Site]int{}
	for i := range l.steps {
		switch s := &l.steps[i]; {
		case s.Kind == model.StepCall && IsScan(s.Name):
			scan = i
		case s.Kind == model.StepInitialize && scan != model.None && slices.Contains(Bystanders, s.Receiver.Text):
			used[s.Site()]++
			if used[s.Site()] == len(Bystanders) && l.lastBetween(scan, i, l.isFilterAt(s)) == model.None && !l.isFilteredInLine(scan, s) {
				l.tellScan(scan, i)
			}
		}
	}
	return l.faults
}

// isFilterAt is true of an unknown condition in the same code, on an earlier line.
func (l *launch) isFilterAt(use *model.Step) func(*model.Step) bool {
	return func(s *model.Step) bool {
		return isBranch(s) && (s.In != use.In || s.Pos.Line < use.Pos.Line || s.Pos.Address < use.Pos.Address)
	}
}

// isFilteredInLine reports whether the use's own line meets an unknown condition before it first makes that call.
func (l *launch) isFilteredInLine(scan int, use *model.Step) bool {
	for i := scan; i < use.Parent && use.Pos.Line > 0; i++ {
		switch s, call := &l.steps[i], &l.steps[use.Parent]; {
		case s.Site() == call.Site() && s.Kind == call.Kind && s.Name == call.Name:
			return false
		case isBranch(s) && s.In == use.In && s.Pos.Line == use.Pos.Line:
			return true
		}
	}
	return false
}

func (l *launch) tellScan(scan, use int) {
	scanner := l.placeOfStep(scan)
	l.tell(Fault{
		Kind: report.ClassScan, Subject: scanner.Name, Step: use, Definitions: []report.Definition{l.placeOfStep(use), scanner},
		Message: fmt.Sprintf("%s lists all classes and sends each a message, which runs every +initialize in the process", scanner.Name),
		Fix:     scanFix,
	})
}

const scanFix = "pick the classes with functions that send no message, such as class_conformsToProtocol, and keep their names, not the classes"

// scanBehind is the scan whose own code set off the +initialize in which a step was taken, or [model.None].
func (l *launch) scanBehind(step int) int {
	for i, s := range l.above(step) {
		if s.Kind == model.StepInitialize {
			return l.lastBefore(i, func(call *model.Step) bool {
				return call.Kind == model.StepCall && IsScan(call.Name) && call.In == s.In
			})
		}
	}
	return model.None
}
