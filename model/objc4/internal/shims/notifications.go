package shims

import (
	"slices"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/internal/eval"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// NSNotificationCenter rests on Apple's documents. Observers are told at once, on the posting thread, in the order of their adding.

type center struct {
	// observers are by the name that they wait for, with nil for any.
	observers map[value][]*observer
	added     int
	lasting   *eval.Lasting
}

type observer struct {
	// target is weak, and is the token for an observer that is a block.
	target, sender value
	deliver        func(notification value)
	number         int
	removed        bool
}

type notification struct{ name, sender, userInfo value }

func (*center) Held() []value         { return nil }
func (n *notification) Held() []value { return []value{n.sender, n.userInfo} }

func (p *process) newNotification(name, sender, userInfo value) value {
	p.rt.Retain(sender)
	p.rt.Retain(userInfo)
	return p.newObject("NSNotification", &notification{name, sender, userInfo})
}

func init() {
	post := func(p *process, self value, a arguments) value {
		return p.post(self, p.newNotification(a.At(0), a.At(1), a.At(2)))
	}
	remove := func(p *process, self value, a arguments) value {
		return p.removeObserver(self, a.At(0), a.At(1), a.At(2))
	}
	defineInstanceMethods("NSNotificationCenter", rowsOf{
		"addObserver:selector:name:object:": func(p *process, self value, a arguments) value {
			target, sel := a.At(0), a.At(1)
			p.addObserver(self, a.At(2), &observer{target: target, sender: a.At(3), deliver: func(n value) { p.rt.Perform(target, sel, arguments{n}) }})
			return nil
		},
		"addObserverForName:object:queue:usingBlock:": (*process).addBlockObserver,

		"postNotification:":            func(p *process, self value, a arguments) value { return p.post(self, a.At(0)) },
		"postNotificationName:object:": post, "postNotificationName:object:userInfo:": post,
		"removeObserver:": remove, "removeObserver:name:object:": remove,
	})

	create := func(p *process, _ value, a arguments) value { return p.newNotification(a.At(0), a.At(1), a.At(2)) }
	defineClassMethods("NSNotification", rowsOf{"notificationWithName:object:": create, "notificationWithName:object:userInfo:": create})
	defineOnPayload("NSNotification", map[string]func(*process, *notification, arguments) value{
		"name":     func(_ *process, n *notification, _ arguments) value { return n.name },
		"object":   func(_ *process, n *notification, _ arguments) value { return n.sender },
		"userInfo": func(_ *process, n *notification, _ arguments) value { return n.userInfo },
	})
}

// useCenter logs the access, so that the audit sees which code depends on which.
func (p *process) useCenter(self value, access model.StepKind) *center {
	c := insideOf[center](self)
	if c.lasting == nil {
		c.lasting = lastingContents("NSNotificationCenter", self)
	}
	p.rt.LogAccess(access, c.lasting, nil)
	return c
}

func nameKey(name value) value {
	if s, known := eval.TextOf(name); known && s != "" {
		return text(s)
	} else if known {
		return nil
	}
	return name
}

func (p *process) addObserver(self, name value, o *observer) {
	c := p.useCenter(self, model.StepWrite)
	c.added++
	o.number = c.added
	p.rt.Spend(128)
	put(&c.observers, nameKey(name), append(c.observers[nameKey(name)], o))
}

// addBlockObserver's queue is waited for, as Foundation does.
func (p *process) addBlockObserver(self value, a arguments) value {
	token, operations, block := p.newLastingObject(model.Root, nil), a.At(2), a.At(3)
	p.rt.Retain(block)
	p.addObserver(self, a.At(0), &observer{target: token, sender: a.At(1), deliver: func(n value) {
		call := func() { p.rt.CallPointer(block, arguments{n}) }
		if q, known := payloadOf[*queue](operations); known && q.owner() != p.rt.Current {
			p.sync(q, false, call)
		} else {
			call()
		}
	}})
	insideOf[blockOwner](token).block = block
	return token
}

// blockOwner is the inside of the token of an observer that is a block.
type blockOwner struct{ block value }

func (*blockOwner) Held() []value { return nil }

func (p *process) removeObserver(self, target, name, sender value) value {
	c := p.useCenter(self, model.StepWrite)
	for key, observers := range c.observers {
		p.rt.Spend(len(observers))
		c.observers[key] = slices.DeleteFunc(observers, func(o *observer) bool {
			o.removed = o.target == target && (nameKey(name) == nil || nameKey(name) == key) && (eval.IsNull(sender) || sender == o.sender)
			return o.removed
		})
	}
	if token, isToken := payloadOf[*blockOwner](target); isToken {
		block := token.block
		token.block = nil
		p.rt.Release(p.rt.HoldTemporarily(block))
	}
	return nil
}

func (p *process) post(self, posted value) value {
	n, known := payloadOf[*notification](posted)
	if !known {
		return p.rt.CallUnknown("postNotification:", self, arguments{posted})
	}
	c := p.useCenter(self, model.StepRead)
	observers := slices.Clone(c.observers[nil])
	if key := nameKey(n.name); key != nil {
		observers = append(observers, c.observers[key]...)
	}
	slices.SortFunc(observers, func(a, b *observer) int { return a.number - b.number })
	for _, o := range observers {
		p.rt.Step()
		if !o.removed && rules.LoadWeak(o.target) != nil && (eval.IsNull(o.sender) || eval.IsUnknown(o.sender) || o.sender == n.sender) {
			o.deliver(posted)
		}
	}
	return nil
}
