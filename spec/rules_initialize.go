package spec

import (
	"iter"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/feature"
)

// demand says that a lookup had begun in a class, or below it, by a line.
type demand struct {
	class *Class
	by    int
	// at is the line that shows it: the answer, or else the sender.
	at         *Call
	insideLoad bool
}

// demands yields what the messages of a launch demand.
func (l *Launch) demands() iter.Seq[demand] {
	return func(yield func(demand) bool) {
		for _, call := range l.Calls {
			if class := call.searched(); class != nil && !yield(demand{class, call.Line + 1, call, call.InsideLoad}) {
				return
			}
		}
		for _, s := range l.Sends {
			inLoad := s.Sender.InsideLoad || s.Sender.sel == l.load
			if s.Start != nil && s.Answers == 0 && s.happened() && !yield(demand{s.Start, s.Sender.End, s.Sender, inLoad}) {
				return
			}
		}
	}
}

// searched is the lowest class through which the lookup behind a line surely went, or nil.
func (c *Call) searched() *Class {
	if c.start == nil && c.LookedUp() {
		return c.Method.Class
	}
	return c.start
}

// expectInitialized demands the runtime's +initialize of a class and of its
// superclasses, of each one that has such a method and meets keep.
func (l *Launch) expectInitialized(v *Verdict, d demand, keep func(*Class) bool) {
	for c := d.class; c != nil && !l.initialize.hooked; c = c.Super {
		if c.hasInitialize && !c.initializeUnclear && (keep == nil || keep(c)) {
			v.Expect(c.Initialized != nil && c.Initialized.Line < d.by, "%v was used in %v, and had not got +initialize", c, d.at)
		}
	}
}

var initializeBeforeFirstMessage = Invariant[*Launch]{
	Rule{
		Name: "initialize-before-first-message",
		Sentence: "A class gets +initialize before the first message whose lookup starts in it or in a subclass. " +
			"A message to super starts in the superclass, so it does not initialize the receiver's class.",
		Precondition: "A class that has or inherits a +initialize is messaged, and no swizzle can have touched that selector.",
		Standing:     Documented,
		Source:       initializeReference + ", which leaves out the exception for super; " + inRuntime("lookUpImpOrForward"),
	},
	func(l *Launch, v *Verdict) {
		for d := range l.demands() {
			l.expectInitialized(v, d, nil)
		}
	},
}

// unprompted reports whether nothing in its caller could have set off a +initialize.
func (l *Launch) unprompted(init *Call) bool {
	if init.Caller == nil {
		// A swizzle may have put a silent method that sends messages in a +load's place.
		return !l.load.hooked
	}
	return !init.Caller.unread && init.use == unused && !(init.Caller.opens && l.load.hooked)
}

var initializeOnlyOnDemand = Invariant[*Launch]{
	Rule{
		Name:         "initialize-only-on-demand",
		Sentence:     "No class gets +initialize until it or a subclass is messaged, or a lookup by the runtime's API demands it.",
		Precondition: "A class has a +initialize.",
		Standing:     Documented,
		Source:       initializeReference + "; " + inRuntime("lookUpImpOrForward"),
	},
	func(l *Launch, v *Verdict) {
		v.Exercised = v.Exercised || l.initialize.methods > 0
		for _, init := range l.Initializes {
			v.Expect(!l.unprompted(init), "%v ran, although nothing had asked for it", init)
		}
	},
}

var initializeOnce = Invariant[*Launch]{
	Rule{
		Name:         "initialize-once",
		Sentence:     "The runtime sends +initialize to each class at most once, on any schedule of threads.",
		Precondition: "A class gets +initialize.",
		Standing:     Documented,
		Source:       initializeReference + "; " + inObjc4("objc-initialize.mm", "initializeNonMetaClass"),
	},
	func(l *Launch, v *Verdict) {
		for _, init := range l.Initializes {
			first := init.Receiver.Initialized
			v.Expect(init == first, "%[1]v got +initialize a second time", init.Receiver, first, init)
		}
	},
}

func (c *Class) inheritsInitialize() bool { return c.hasInitialize && c.initialize.Class != c }

var initializeIsInherited = Invariant[*Launch]{
	Rule{
		Name:         "initialize-is-inherited",
		Sentence:     "A class without a +initialize runs its nearest superclass's, so one implementation may run many times.",
		Precondition: "A class that inherits a +initialize is messaged, and no swizzle can have touched that selector.",
		Standing:     Documented,
		Source:       initializeReference + "; " + inObjc4("objc-initialize.mm", "callInitialize"),
	},
	func(l *Launch, v *Verdict) {
		for d := range l.demands() {
			l.expectInitialized(v, d, (*Class).inheritsInitialize)
		}
		for _, init := range l.Initializes {
			if init.Receiver.inheritsInitialize() {
				l.expectNearest(v, init)
			}
		}
	},
}

var messageFromLoadInitializes = Invariant[*Launch]{
	Rule{
		Name:         "message-from-load-initializes",
		Sentence:     "A message from a +load brings +initialize forward: before main, and even before the receiver's own +load.",
		Precondition: "A class that has or inherits a +initialize is messaged while a +load runs.",
		Standing:     Observed,
		Source:       inRuntime("lookUpImpOrForward") + ", which does not ask whether loading is over",
		Needs:        feature.CodeBeforeMain,
		CorollaryOf:  []string{"initialize-before-first-message"},
	},
	func(l *Launch, v *Verdict) {
		for d := range l.demands() {
			if d.insideLoad {
				l.expectInitialized(v, d, nil)
			}
		}
	},
}

// isCycle reports whether a message goes to a class that its own thread is still initializing.
func (s *Send) isCycle() bool {
	if s.Start == nil || s.Start.Initialized == nil {
		return false
	}
	return s.Start.Initialized.Encloses(s.Sender) && s.Start.Initialized.Thread == s.Sender.Thread
}

var initializeCycleEnds = Invariant[*Launch]{
	Rule{
		Name:         "initialize-cycle-ends",
		Sentence:     "A message to a class that the same thread is still initializing goes through at once, and meets a half-initialized class.",
		Precondition: "A class is messaged from inside its own +initialize, directly or not.",
		Standing:     Observed,
		Source:       inObjc4("objc-initialize.mm", "initializeNonMetaClass"),
	},
	func(l *Launch, v *Verdict) {
		death := l.death()
		for _, send := range l.Sends {
			if send.Most == 0 || !send.isCycle() {
				continue
			}
			expectAnswers(v, send, send.Finds)
			hangs := death != nil && death.Caller == send.Sender && death.Kind == model.Deadlock && !l.mayDeadlock(death)
			v.Expect(!hangs, "%v hung inside %v", send, send.Start.Initialized)
		}
	},
}

var initializeByHandRunsAgain = Invariant[*Launch]{
	Rule{
		Name:         "initialize-by-hand-runs-again",
		Sentence:     "A +initialize that the program sends itself is an ordinary message, so as a class's first message it runs twice.",
		Precondition: "A statement sends initialize to a class that has or inherits one, and no swizzle can have touched that selector.",
		Standing:     Observed,
		Source:       inObjc4("objc-initialize.mm", "initializeNonMetaClass"),
		Needs:        feature.SendsByHand,
	},
	func(l *Launch, v *Verdict) {
		for _, send := range l.Sends {
			if send.sel == l.initialize {
				expectAnswers(v, send, send.Finds)
			}
		}
	},
}

var onlyFailedLookupInitializes = Invariant[*Launch]{
	Rule{
		Name:         "only-failed-lookup-initializes",
		Sentence:     "A lookup by class_getInstanceMethod that finds its method leaves the class uninitialized; a failed lookup initializes it, and so does class_getMethodImplementation.",
		Precondition: "A class that has or inherits a +initialize is looked into, as by a swizzle.",
		Standing:     Observed,
		Source:       inRuntime("class_getInstanceMethod") + "; " + inObjc4("objc-class.mm", "class_getMethodImplementation"),
		Needs:        feature.Swizzles,
	},
	func(l *Launch, v *Verdict) {
		for _, s := range l.lookups {
			v.Exercised = v.Exercised || s.class.hasInitialize
			if s.sure() && s.in.End != Never && s.class.hasInitialize && (s.initializes || !s.found && l.surelyLacks(s.class, s.sel, s.side)) {
				l.expectInitialized(v, demand{class: s.class, by: s.in.End, at: s.in}, nil)
			}
		}
		for _, init := range l.Initializes {
			if init.use == foundMethods && !(init.Caller.opens && l.load.hooked) {
				v.Expect(false, "%v ran for the lookups in %v, which found their methods", init, init.Caller)
			}
		}
	},
}
