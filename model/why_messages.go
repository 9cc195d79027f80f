package model

import (
	"strconv"
	"strings"
)

// whySent says who sent a message.
func (e explainer) whySent(message Step) Reason {
	sender := e.step(message.Parent)
	switch {
	case sender.Kind == StepInitialize:
		return e.whyInitialized(sender)
	case message.Name == "dealloc" && sender.Kind == StepEnter && sender.Name == "dealloc" && sender.Receiver.ID == message.Receiver.ID:
		return Reason{Text: "each -dealloc ends in that of the superclass"}
	case message.Name == "dealloc" && message.Receiver.Kind == ObjectValue:
		return Reason{Text: "the object's last reference ended in " + codeName(message.In)}
	case sender.Kind == StepLookup || sender.Kind == StepMessage:
		return Reason{Text: "asked because " + sender.Sought.String() + " was not found"}
	case sender.Kind == StepEnter && sender.Imp.Kind == ForwardingImp:
		return Reason{Text: "sent in forwarding " + sender.Name}
	case sender.Kind == StepEnter && sender.Imp.Kind == BuiltInImp:
		return Reason{Text: "sent by " + sender.Imp.Name.String()}
	case message.Sought.Class != message.Receiver.Text && message.Receiver.Side == InstanceSide && message.Receiver.Kind >= ClassValue:
		return Reason{"lookup-climbs-superclasses", "sent to super"}
	}
	_, unfinished := e.above(message, func(s Step) bool { return s.Kind == StepInitialize && s.Receiver.Text == message.Receiver.Text })
	if unfinished {
		return Reason{"initialize-cycle-ends", "sent while " + message.Receiver.Text + " is still initializing"}
	}
	return Reason{"lookup-climbs-superclasses", "sent by " + codeName(message.In)}
}

func (e explainer) whyInitialized(s Step) Reason {
	trigger := e.step(s.Parent)
	if trigger.Kind == StepMessage && e.step(trigger.Parent).Kind == StepLookup {
		return Reason{"only-failed-lookup-initializes", "a lookup that finds nothing initializes " + s.Receiver.Text}
	}
	switch {
	case trigger.Kind == StepCall:
		return Reason{"only-failed-lookup-initializes", trigger.Name + " initializes " + s.Receiver.Text}
	case s.Name != s.Receiver.Text:
		return Reason{"superclass-first", "superclass of " + s.Name + ", which gets its first message"}
	}
	return Reason{"initialize-before-first-message", "first message to " + s.Name}
}

// whyAnswered says why a message found this implementation, and no other.
func (e explainer) whyAnswered(message Step) Reason {
	var why Reason
	initialize := message.Sought.Sel == Initialize
	if message.Found.Class != message.Sought.Class {
		why = Reason{either(initialize, "initialize-is-inherited", "lookup-climbs-superclasses"), "inherited from " + message.Found.Class}
	}
	if message.Cause != None {
		return why.and(Reason{"swizzle-takes-effect-at-once", "put there by " + e.whoChanged(e.Steps[message.Cause])})
	}
	if message.Imp == nil || message.Imp.Hides == nil || message.Imp.Hides.Kind == BuiltInImp && message.Imp.Name.Category == "" {
		return why
	}
	won := e.whyWon(message.Imp, message.Imp.Hides)
	if won.Rule == "" {
		won.Rule = either(initialize, "last-category-initialize-wins", "last-category-wins")
	}
	return why.and(won)
}

func (e explainer) whoChanged(change Step) string {
	call := e.step(change.Parent)
	for _, idiom := range Idioms() {
		if outer := e.step(call.Parent); outer.Kind == StepCall && outer.Name == idiom.Definition().Name {
			return "the " + idiom.String() + " swizzle in " + codeName(change.In)
		}
	}
	return call.Name + " in " + codeName(change.In)
}

func (e explainer) whyWon(winner, loser *Imp) Reason {
	switch {
	case loser.Kind != WrittenImp || loser.Name.Category == "" && !e.arrivedLater(winner, loser):
		return Reason{Text: "a category hides the class's own"}
	case e.arrivedLater(winner, loser):
		return Reason{"late-category-takes-effect", "its category arrived last, by dlopen"}
	case winner.Image != loser.Image:
		return Reason{"first-image-category-wins", "image " + winner.Image + " comes before " + loser.Image + " in link order"}
	}
	compiled := 0
	for m := winner; m != nil && m.Image == winner.Image && m.Name.Category != ""; m = m.Hides {
		compiled++
		if m.FileIndex > winner.FileIndex {
			return Reason{Text: "the linker's merging put it in front of a category that was compiled later"}
		}
	}
	return Reason{Text: "last compiled of " + inWords(compiled)}
}

// arrivedLater reports whether two methods came in different batches, which
// have other steps between their StepMaps.
func (e explainer) arrivedLater(winner, loser *Imp) bool {
	for i := e.mapped[loser.Image]; i < e.mapped[winner.Image]; i++ {
		if e.Steps[i].Kind != StepMap {
			return true
		}
	}
	return false
}

func inWords(n int) string {
	if words := strings.Fields("none one two three four five six seven eight nine"); n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
