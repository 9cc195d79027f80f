package explore

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
)

// footprints are the read and write sets of one launch.
type footprints struct {
	// ran lists the actors, and uses what they did to each cell.
	ran       []*actor
	uses      []use
	conflicts []conflict
	seekings  []seeking
	// contests are the methods that several categories have, and that were looked up.
	contests [][]*outline.Routine
	// varying are the actors that met a contest, an unknown condition or a thread.
	varying []*actor
	// forks are in the order in which they were first met.
	forks []fork
	// fatal is the +load or constructor that ended the launch, if one did.
	fatal        *actor
	newlyChanged []string
}

type use struct {
	actor  *actor
	cell   cell
	writes bool
}

// conflict is a cell that one actor writes and another uses. The writers are users too.
type conflict struct{ writers, users []*actor }

// reader turns a log into footprints.
type reader struct {
	*Explorer
	*footprints
	launch *Launch
	owners []*owner
	sections
	// made has the superclass of each class that was made at run time.
	made       map[string]string
	loaded     map[string]bool
	holders    map[int]*actor
	metSite    map[model.Site]bool
	metContest map[model.Entry]bool
}

func (e *Explorer) footprintsOf(l *Launch) *footprints {
	return e.read(l, func(*outline.Routine) bool { return true })
}

// read passes over the +loads for which counts is false.
func (e *Explorer) read(l *Launch, counts func(*outline.Routine) bool) *footprints {
	l.owners = make([]*owner, len(l.Log.Steps))
	r := reader{
		Explorer: e, footprints: &footprints{}, launch: l, owners: l.owners, sections: newSections(),
		made: map[string]string{}, loaded: map[string]bool{}, holders: map[int]*actor{}, metSite: map[model.Site]bool{}, metContest: map[model.Entry]bool{},
	}
	for i := range l.Log.Steps {
		if s := &l.Log.Steps[i]; s.Kind == model.StepChange && !e.changed[s.Found.Sel.Name] {
			e.changed[s.Found.Sel.Name], r.newlyChanged = true, append(r.newlyChanged, s.Found.Sel.Name)
		}
	}
	for i := range l.Log.Steps {
		r.owners[i] = r.ownerOf(i, counts)
		if r.owners[i] != nil {
			r.readStep(i, &l.Log.Steps[i], r.owners[i])
		}
	}
	r.settle(r.footprints)
	return r.footprints
}

func (r *reader) ownerOf(i int, counts func(*outline.Routine) bool) *owner {
	s := &r.launch.Log.Steps[i]
	var above *owner
	if s.Parent != model.None {
		above = r.owners[s.Parent]
	}
	if turn := r.launch.TurnAt(i); turn != model.None && s.Parent < r.launch.Turns[turn].From {
		above = r.ownerOfTurn(r.launch.Turns[turn])
	}
	if s.Kind == model.StepCall && s.Name == model.DeferredWork && s.Cause != model.None && r.owners[s.Cause] != nil {
		return r.owners[s.Cause]
	}
	var starts *outline.Routine
	switch {
	case s.Kind == model.StepLoad:
		starts = r.outline.Of(s.Old)
	case s.Kind != model.StepEnter || s.Line == model.None:
	case r.launch.Log.Trace[s.Line].Kind == model.ConstructorCall:
		starts = r.outline.Of(s.Imp)
	case s.Parent == model.None && (s.Thread == "" || len(r.launch.Program.Threads) > 0):
		return r.begin(r.main, i)
	}
	if starts == nil || !counts(starts) {
		return above
	}
	if r.byRoutine[starts] == nil {
		r.newActor(starts, nil)
	}
	return r.begin(r.byRoutine[starts], i)
}

// ownerOfTurn counts a probe as a part of the actor whose work it examines.
func (r *reader) ownerOfTurn(t Turn) *owner {
	if t.actor != nil {
		return r.begin(t.actor, t.From)
	}
	if examined := r.owners[t.Subject]; examined != nil {
		return r.probeOf(examined.actor)
	}
	return nil
}

func (r *reader) begin(a *actor, step int) *owner {
	if r.ofActor[a] == nil {
		r.ofActor[a], r.ran = &owner{actor: a}, append(r.ran, a)
		r.access(r.ofActor[a], step, cell{kind: processCell}, a == r.main && len(r.launch.Program.Threads) > 0)
		if a.began == 0 {
			a.began = step
		}
	}
	return r.ofActor[a]
}
