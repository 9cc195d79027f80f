package explore

import (
	"errors"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// mostWitnesses keeps the work in proportion where one group has hundreds of findings. The gravest come first.
const mostWitnesses = 40

var errNoWitness = errors.New("the exploration has given all its witnesses")

// Replay launches and probes an example again.
func (x *Exploration) Replay(e Example) (l *Launch, err error) {
	if x.witnesses++; x.witnesses > mostWitnesses {
		return nil, errNoWitness
	}
	if x.replayed == nil || x.example != e {
		t := x.Results[e.result].Trial
		t.schedule = x.Results[e.result].schedules[e.outcome]
		x.example = e
		x.replayed, _, err = x.slice.run(t)
	}
	return x.replayed, err
}

// Narrow replays a launch with only the actor that took a step, and those that it needs.
func (x *Exploration) Narrow(l *Launch, step int) (*Launch, error) {
	s := x.slice.around(l, step)
	s.probed = x.slice.probed
	narrow, _, err := s.run(l.Trial)
	return narrow, err
}

func (e *Explorer) around(l *Launch, step int) *slice {
	s := e.newSlice()
	s.apart = true
	if l.owners[step] != nil {
		s.addActor(l.owners[step].actor)
	}
	return s
}

// Around is the part of the program that the actor needs which took a step of the survey. Its tasks are in its Main.
func (e *Explorer) Around(survey *Launch, step int) (model.Program, error) {
	l, _, err := e.around(survey, step).run(survey.Trial)
	if err != nil {
		return model.Program{}, err
	}
	p := l.Program
	for _, t := range l.Turns {
		if t.Task != nil && !t.Died {
			p.Main = slices.Concat(p.Main, t.Body)
		}
	}
	return p, nil
}
