package eval

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// These methods implement [rules.Log].

func (rt *Machine) LogMap(img *rules.Image) {
	if rt.logging() {
		rt.note(model.Step{Kind: model.StepMap, Name: img.Name})
	}
}

func (rt *Machine) LogStart(img *rules.Image) rules.Step {
	if !rt.logging() {
		return model.None
	}
	for i := range rt.images[img.Name].files {
		rt.logAssumptions(&rt.images[img.Name].files[i], model.Pos{})
	}
	return rt.note(model.Step{Kind: model.StepStart, Name: img.Name})
}

func (rt *Machine) LogLoad(queued rules.Loadable) rules.Step {
	if !rt.logging() {
		return model.None
	}
	l := rt.log
	s := model.Step{Kind: model.StepLoad, Receiver: l.value(queued.Class), Imp: l.imp(queued.Imp), Old: l.imp(queued.Imp), Taken: queued.Listed.IsCategory}
	if written, changed := l.written[queued.Entry]; changed {
		s.Old = l.imp(written)
	}
	if queued.Listed.Class != queued.Class {
		s.Name = queued.Listed.Name
	}
	step := rt.begin(s)
	l.steps[step].Cause = int(queued.Start)
	return step
}

func (rt *Machine) LogInitialize(c, used *Class) rules.Step {
	if !rt.logging() {
		return model.None
	}
	return rt.begin(model.Step{Kind: model.StepInitialize, Receiver: rt.log.value(c), Name: used.Name})
}

func (rt *Machine) LogMessage(start *Class, self Value, sel string, args []Value) rules.Step {
	if !rt.logging() {
		return model.None
	}
	return rt.begin(model.Step{Kind: model.StepMessage, Name: sel, Receiver: rt.log.value(self), Args: rt.log.all(args), Sought: entryOf(start, sel)})
}

func (rt *Machine) LogLookup(start *Class, sel string, own bool) rules.Step {
	if !rt.logging() {
		return model.None
	}
	s := model.Step{Kind: model.StepLookup, Sought: entryOf(start, sel)}
	if own {
		s.Name = "own"
	}
	return rt.begin(s)
}

func (rt *Machine) LogFound(search rules.Step, m *Method) {
	if search == model.None || m == nil {
		return
	}
	s := &rt.log.steps[search]
	s.Found, s.Imp = entryOf(m.Class, m.Sel), rt.log.imp(m.Imp)
	if change, changed := rt.log.changes[m]; changed {
		s.Cause = int(change)
	}
}

func (rt *Machine) LogChange(m *Method, old rules.Imp, added bool) {
	hooksSystem := old != nil && CodeOf(old).Kind == model.SystemImp
	if rt.log == nil || !rt.logging() && !hooksSystem {
		return
	}
	l := rt.log
	if _, changed := l.changes[m]; !changed {
		l.written[m] = old
	}
	l.changes[m] = rt.note(model.Step{Kind: model.StepChange, Found: entryOf(m.Class, m.Sel), Imp: l.imp(m.Imp), Old: l.imp(old), Taken: added})
}

func (rt *Machine) LogNewClass(c *Class) {
	if !rt.logging() {
		return
	}
	s := model.Step{Kind: model.StepNewClass, Receiver: rt.log.value(c)}
	if c.Superclass != nil {
		s.Name = c.Superclass.Name
	}
	rt.note(s)
}

func (rt *Machine) LogSetClass(o rules.Instance, to *Class) {
	if rt.logging() {
		rt.note(model.Step{Kind: model.StepSetClass, Receiver: rt.log.value(o), Name: to.Name})
	}
}

// logMethodList counts as a lookup of each of the class's own entries.
func (rt *Machine) logMethodList(c *Class) {
	if rt.logging() {
		for m := range c.Methods() {
			rt.OwnMethod(c, m.Sel)
		}
	}
}
