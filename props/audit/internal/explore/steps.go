package explore

import (
	"cmp"

	"github.com/objcspec/objcspec/model"
)

func (r *reader) readStep(i int, s *model.Step, o *owner) {
	switch s.Kind {
	case model.StepLoad:
		if s.Old != nil && s.Old.Name.Category == "" {
			r.loaded[s.Old.Name.Class] = true
			r.access(o, i, cellOf(loadCell, s.Old.Name.Class), true)
		}
	case model.StepInitialize:
		r.owners[i] = r.openInitialize(o, i, s.Receiver.Text, r.superOf)
	case model.StepOnce:
		r.owners[i] = r.reachOnce(o, i, s)
	case model.StepMap, model.StepStart:
		r.access(o, i, cell{kind: processCell}, true)
	case model.StepMessage, model.StepLookup:
		r.readSearch(i, s, o)
	case model.StepChange:
		r.access(o, i, cell{kind: entryCell, entry: s.Found}, true)
	case model.StepRead, model.StepWrite:
		r.readStorage(i, s, o)
	case model.StepFindClass:
		r.seek(o, name{isClass: true, text: s.Name})
		r.access(o, i, cellOf(classCell, s.Name), false)
	case model.StepNewClass:
		r.made[s.Receiver.Text] = s.Name
		r.access(o, i, cellOf(classCell, s.Receiver.Text), true)
	case model.StepSetClass:
		r.access(o, i, cell{kind: objectCell}, r.isShared(s.Receiver, o))
	case model.StepBranch:
		r.varying = append(r.varying, o.actor)
		if site := s.Site(); !r.metSite[site] {
			r.metSite[site], r.forks = true, append(r.forks, fork{site, r.laneOf(i, o)})
		}
	case model.StepCall:
		r.readCall(s, o)
	case model.StepPrint:
		r.readLine(i, r.launch.Log.Trace[s.Line], o)
	default:
	}
}

func (r *reader) laneOf(step int, o *owner) lane {
	if turn := r.launch.TurnAt(step); turn != model.None && r.launch.Turns[turn].Task == nil {
		return lane{o.actor, r.launch.Log.Steps[r.launch.Turns[turn].Subject].Found.String()}
	}
	return lane{actor: o.actor}
}

func (r *reader) seek(o *owner, n name) {
	if seek := (seeking{o.actor, n}); !r.sought[seek] {
		r.seekings = append(r.seekings, seek)
	}
}

func (r *reader) superOf(class string) string { return cmp.Or(r.outline.Tree[class], r.made[class]) }

// readSearch reads each entry from where the search began to where it ended.
func (r *reader) readSearch(i int, s *model.Step, o *owner) {
	r.seek(o, name{isClass: true, text: s.Sought.Class})
	r.seek(o, name{text: s.Sought.Sel.Name})
	r.readContest(s.Found, o)
	if s.Name != "own" || s.Kind == model.StepMessage {
		r.useClass(o, i, s.Sought.Class, s.Kind == model.StepMessage, r.superOf)
	}
	// Whoever set off a +initialize has read that of its class already.
	if s.Kind == model.StepMessage && (s.Receiver.Kind != model.ClassValue || !r.outline.Classes[o.initializes].Inherits(r.outline.Classes[s.Receiver.Text])) {
		r.readReceiver(i, s.Receiver, o)
	}
	if !r.changed[s.Sought.Sel.Name] {
		return
	}
	for at := s.Sought; at.Class != ""; at.Class = r.superOf(at.Class) {
		r.access(o, i, cell{kind: entryCell, entry: at}, false)
		if at == s.Found || s.Kind == model.StepLookup && s.Name == "own" {
			return
		}
	}
	r.access(o, i, cell{kind: entryCell, entry: model.Entry{Class: model.Root, Sel: model.Minus(s.Sought.Sel.Name)}}, false)
}

// readReceiver reads whether the receiver's +loads have begun. They go from the top down, so one that has settles the rest.
func (r *reader) readReceiver(i int, receiver model.Value, o *owner) {
	if receiver.Kind == model.ObjectValue && r.isShared(receiver, o) {
		r.access(o, i, cell{kind: objectCell}, false)
	}
	for c := r.outline.Classes[receiver.Text].Loading(); c != nil; c = c.Super.Loading() {
		r.access(o, i, cellOf(loadCell, c.Name), false)
		if r.loaded[c.Name] {
			return
		}
	}
}

func (r *reader) readContest(at model.Entry, o *owner) {
	class := r.outline.Classes[at.Class]
	if class == nil || len(class.Named(at.Sel.Name)) < 2 {
		return
	}
	contested, known := r.metContest[at]
	if !known {
		competitors := class.Contest(at.Sel)
		contested = competitors != nil
		r.metContest[at] = contested
		if contested {
			r.contests = append(r.contests, competitors)
		}
	}
	if contested {
		r.varying = append(r.varying, o.actor)
	}
}

// isShared reports whether another actor has used the object before.
func (r *reader) isShared(object model.Value, o *owner) bool {
	if r.holders[object.ID] == nil {
		r.holders[object.ID] = o.actor
	}
	return r.holders[object.ID] != o.actor
}

// readStorage keeps a variable of one object, or of one call, apart from its namesakes.
func (r *reader) readStorage(i int, s *model.Step, o *owner) {
	at := instance{cell: cell{kind: storageCell, storage: *s.Storage}}
	switch {
	case s.Receiver.ID != 0:
		r.isShared(s.Receiver, o)
		at.object = s.Receiver.ID
	case s.Storage.Kind != model.GlobalStorage:
		at.local = s.Storage
	}
	r.add(at, access{owner: o, step: i, writes: s.Kind == model.StepWrite})
}

// readCall keeps all the methods of a class whose list is read.
func (r *reader) readCall(s *model.Step, o *owner) {
	if s.Name != "class_copyMethodList" || len(s.Args) == 0 || r.outline.Classes[s.Args[0].Text] == nil {
		return
	}
	for sel := range r.outline.Classes[s.Args[0].Text].All() {
		r.seek(o, name{text: sel})
	}
}

func (r *reader) readLine(i int, e model.Event, o *owner) {
	switch {
	case e.Kind == model.ThreadStart:
		r.varying = append(r.varying, o.actor)
		r.access(o, i, cell{kind: processCell}, true)
	case e.Kind.Fatal() && o.actor.hasPlace() && r.launch.TurnAt(i) == model.None:
		r.fatal = o.actor
	}
}
