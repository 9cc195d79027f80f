package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/objcspec/objcspec/props/audit/report"
)

// processName is what a report calls an input that is not the first: an app extension, or a further target.
func (in input) processName() string {
	if in.app != nil {
		return cmp.Or(in.app.Extension, in.survey.Target)
	}
	return in.survey.Target
}

// combined is a report, or a list of hooks, that takes in those of further inputs.
type combined[R any] interface {
	*R
	AddExtension(name string, other R)
	AddBuild(condition string, other R)
}

// combine makes one result of all the inputs. After an error it has what was found by then.
func combine[R any, C combined[R]](inputs []input, examine func(input) (R, error)) (all R, err error) {
	for first := 0; first < len(inputs) && err == nil; {
		var process R
		next := first
		for ; next < len(inputs) && err == nil && (next == first || inputs[next].survey.Condition != ""); next++ {
			var r R
			if r, err = examine(inputs[next]); err != nil {
				err = fmt.Errorf("%s: %w", inputs[next].name, err)
			}
			if next == first {
				process = r
			} else {
				C(&process).AddBuild(inputs[next].survey.Condition, r)
			}
		}
		if first == 0 {
			all = process
		} else {
			C(&all).AddExtension(inputs[first].processName(), process)
		}
		first = next
	}
	return all, err
}

// readersNotes are cut short unless all are wanted.
func readersNotes(inputs []input, all bool) (notes []string) {
	met := map[string]bool{}
	for _, in := range inputs {
		for _, note := range in.survey.Notes {
			if text := note.String(); !met[text] {
				met[text], notes = true, append(notes, text)
			}
		}
	}
	if len(notes) > mostNotes && !all {
		return append(notes[:mostNotes], fmt.Sprintf("and %d more on the source; -all-notes prints them", len(notes)-mostNotes))
	}
	return notes
}

// whatWasRead is empty if the user named each file.
func whatWasRead(inputs []input) string {
	var chosen, leftOut []string
	for _, in := range inputs {
		if in.survey.Chosen != "" && !slices.Contains(chosen, in.survey.Chosen) {
			chosen = append(chosen, in.survey.Chosen)
		}
		leftOut = append(leftOut, in.survey.LeftOut...)
	}
	if leftOut == nil {
		return report.List(chosen)
	}
	return cmp.Or(report.List(chosen), "the source") + ", without " + report.List(report.SortedSet(leftOut))
}

func ignoreComments(inputs []input) (comments []report.Comment) {
	for _, in := range inputs {
		for _, ignore := range in.survey.Ignores {
			c := report.Comment{Place: report.Place{File: ignore.File, Line: ignore.Covers}, Kind: report.Kind(ignore.Kind), Reason: ignore.Reason}
			if !slices.Contains(comments, c) {
				comments = append(comments, c)
			}
		}
	}
	return comments
}
