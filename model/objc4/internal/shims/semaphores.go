package shims

import (
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
)

// Semaphores and groups follow libdispatch's semaphore.c.

type semaphore struct {
	count, initial number
	resumption     int
}

type group struct {
	entered int
	// emptied counts the times that entered has come down to zero.
	emptied  int
	notified []*task
}

func (*semaphore) Held() []value { return nil }
func (*group) Held() []value     { return nil }

// timedOut is what a wait gives then.
const timedOut = number(49)

func init() {
	functions.Define(map[string]function{
		"dispatch_semaphore_create": known(0).Gives(func(rt *runtime, a arguments) value {
			if count, _ := eval.NumberOf(a.At(0)); count >= 0 {
				return processOf(rt).newLastingObject("OS_dispatch_semaphore", &semaphore{count, count, rt.Resumptions})
			}
			return nil
		}),
		"dispatch_group_create": gives(func(p *process, _ arguments) value { return p.newLastingObject("OS_dispatch_group", &group{}) }),
	})
	defineOn("dispatch_semaphore_wait", (*process).waitForSemaphore)
	defineOn("dispatch_semaphore_signal", func(p *process, s *semaphore, _ arguments) value {
		s.count++
		p.rt.Yield()
		return &unknown{}
	})
	defineOn("dispatch_group_enter", func(_ *process, g *group, _ arguments) value { g.entered++; return nil })
	defineOn("dispatch_group_leave", func(p *process, g *group, _ arguments) value { p.leave(g); p.rt.Yield(); return nil })
	defineOn("dispatch_group_wait", (*process).waitForGroup)
	defineWithWork("dispatch_group_async", 2, func(p *process, a arguments, run func()) {
		g := groupOf(a.At(0))
		g.entered++
		p.async(p.queueOf(a.At(1)), false, func() { run(); p.leave(g) })
	})
	defineWithWork("dispatch_group_notify", 2, func(p *process, a arguments, run func()) {
		if g, q := groupOf(a.At(0)), p.queueOf(a.At(1)); g.entered == 0 {
			p.async(q, false, run)
		} else {
			g.notified = append(g.notified, p.newTask(q, false, run))
		}
	})
}

// groupOf takes an unknown group for an empty one.
func groupOf(v value) *group {
	if g, ok := payloadOf[*group](v); ok {
		return g
	}
	return &group{}
}

func (p *process) waitForSemaphore(s *semaphore, a arguments) value {
	if s.resumption != p.rt.Resumptions {
		// One that serves as a lock is free again, as the others are.
		s.count, s.resumption = max(s.count, s.initial), p.rt.Resumptions
	}
	p.rt.Yield()
	if !p.awaitSignal(model.WaitForSemaphore, func() bool { return s.count > 0 }, deadlineOf(a.At(1))) {
		return timedOut
	}
	s.count = max(s.count-1, 0)
	return number(0)
}

func (p *process) leave(g *group) {
	if g.entered == 0 {
		p.rt.Die(model.Event{Kind: model.Crash, Name: "unbalanced call to dispatch_group_leave"})
	}
	if g.entered--; g.entered > 0 {
		return
	}
	g.emptied++
	for _, t := range g.notified {
		p.submit(t)
	}
	g.notified = nil
}

func (p *process) waitForGroup(g *group, a arguments) value {
	before := g.emptied
	if !p.awaitSignal(model.WaitForGroup, func() bool { return g.entered == 0 || g.emptied != before }, deadlineOf(a.At(1))) {
		return timedOut
	}
	return number(0)
}
