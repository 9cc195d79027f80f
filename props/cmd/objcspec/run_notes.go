package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
)

// guessNotes say on what a run rests that its program does not tell: a note for each guess, with its places.
func guessNotes(log model.Log) (notes []string) {
	var taken []*model.Guess
	places := map[*model.Guess]*placeList{}
	seen := map[guessAt]bool{}
	for i := range log.Steps {
		s := &log.Steps[i]
		at := guessAt{s.Guess, s.In, s.Pos, s.Name, s.Found, s.Taken}
		if s.Guess == nil || seen[at] {
			continue
		}
		seen[at] = true
		if places[s.Guess] == nil {
			taken, places[s.Guess] = append(taken, s.Guess), &placeList{seen: map[string]bool{}}
		}
		places[s.Guess].add(describeSite(s.Site()) + whatWasGuessed(s))
	}
	for _, g := range taken {
		notes = append(notes, fmt.Sprintf("the run rests on the guess %s: %s\n  %s", g.Name, g.Sentence, places[g]))
	}
	return append(notes, questionMarkNotes(log)...)
}

// guessAt has all that a note shows of a step. A loop or a helper repeats few of them many times.
type guessAt struct {
	guess *model.Guess
	in    *model.Imp
	pos   model.Pos
	name  string
	found model.Entry
	taken bool
}

func whatWasGuessed(s *model.Step) string {
	switch s.Kind {
	case model.StepAssume:
		return s.Found.String()
	case model.StepBranch:
		return fmt.Sprintf("taken as %t", s.Taken)
	case model.StepUnknown:
		return cmp.Or(s.Name, "a call through a pointer")
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(s.Name), "\n")
	return fmt.Sprintf("%.80s", firstLine)
}

// describeSite is empty if none of the program's code was running.
func describeSite(s model.Site) string {
	switch {
	case s.Pos.Line > 0:
		return fmt.Sprintf("%s:%d, in %s: ", s.Pos.FileOr(s.File), s.Pos.Line, s.In)
	case s.Pos.Address > 0:
		return fmt.Sprintf("%s at %#x, in %s: ", s.Image, s.Pos.Address, s.In)
	case s != model.Site{}:
		return fmt.Sprintf("in %s: ", s.In)
	}
	return ""
}

// placeList keeps distinct lines, in the order of their first coming.
type placeList struct {
	lines []string
	seen  map[string]bool
}

func (l *placeList) add(line string) {
	if !l.seen[line] {
		l.seen[line], l.lines = true, append(l.lines, report.Printable(line))
	}
}

func (l *placeList) String() string {
	const shown = 20
	lines := l.lines
	if len(lines) > shown {
		lines = append(lines[:shown:shown], fmt.Sprintf("and %d more", len(lines)-shown))
	}
	return strings.Join(lines, "\n  ")
}
