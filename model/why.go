package model

import (
	"slices"
	"strings"
)

// Reason is the rule that placed a line of a trace.
type Reason struct {
	// Rule is the name of the invariant that states it, or empty.
	Rule string
	// Text says it for this line, as in "pulled forward as the superclass of Son".
	Text string
}

// and adds a further reason, whose rule is the more particular one if it has any.
func (r Reason) and(more Reason) Reason {
	if more.Rule != "" {
		r.Rule = more.Rule
	}
	r.Text = strings.Join(slices.DeleteFunc([]string{r.Text, more.Text}, func(s string) bool { return s == "" }), "; ")
	return r
}

// Why gives a reason for each line of the trace. A line that needs none gets a zero one.
// It also names the guesses that the thread has taken since its line before.
func (l Log) Why() []Reason {
	e := explainer{Log: l, mapped: map[string]int{}, running: map[string]bool{}, wasReplaced: map[*Imp]bool{}}
	for i, s := range l.Steps {
		if s.Kind == StepMap {
			e.mapped[s.Name] = i
			if len(e.mapped) == i+1 {
				e.executable = s.Name // It is the last of the first batch.
			}
		} else if s.Kind == StepChange {
			e.wasReplaced[s.Old] = true
		} else if s.Kind == StepEnter && s.Imp.Kind == WrittenImp {
			e.running[s.Imp.Image] = true
		}
	}
	reasons := make([]Reason, len(l.Trace))
	guessed := map[string][]string{}
	for i, s := range l.Steps {
		if s.Guess != nil && !slices.Contains(guessed[s.Thread], s.Guess.Name) {
			guessed[s.Thread] = append(guessed[s.Thread], s.Guess.Name)
		}
		if s.Line == None {
			continue
		}
		reasons[s.Line] = e.explain(i)
		if names := guessed[s.Thread]; names != nil {
			reasons[s.Line] = reasons[s.Line].and(Reason{Text: "after guessing " + strings.Join(names, ", ")})
			delete(guessed, s.Thread)
		}
	}
	return reasons
}

type explainer struct {
	Log
	// mapped has the StepMap of each image.
	mapped map[string]int
	// running has the images whose code ran.
	running map[string]bool
	// wasReplaced has the implementations that a change put out of an entry, or covered.
	wasReplaced map[*Imp]bool
	executable  string
}

var fixedReasons = map[Kind]Reason{
	MainCall:          {"load-exactly-once", "every image linked at launch has started"},
	Listing:           {"method-list-keeps-every-version", "the entry in front comes first"},
	Unrecognized:      {"dies-only-for-cause", "neither the class nor a superclass has a method for the selector"},
	Crash:             {"dies-only-for-cause", "a null pointer was called or used"},
	Abort:             {Text: "an exception was not caught, or the runtime or the program gave up"},
	WaitForLock:       {Text: "another thread holds the lock"},
	WaitForQueue:      {Text: "the queue has other work to finish first"},
	WaitForSemaphore:  {Text: "the semaphore has not been signalled"},
	WaitForGroup:      {Text: "the group has work left"},
	Runaway:           {"dies-only-for-cause", "calls reached max_depth"},
	WaitForInitialize: {"threads-wait-for-initialize", "another thread is initializing the class"},
	WaitForOnce:       {"once-runs-once", "another thread is inside this dispatch_once"},
	WaitForLoad:       {"threads-wait-only-for-cause", "another thread is calling +loads"},
	WaitForDlopen:     {"threads-wait-only-for-cause", "another thread is inside dlopen"},
}

// ReenteredOnce is the Name of the [Crash] of a dispatch_once inside itself, in libdispatch's words.
const ReenteredOnce = "trying to lock recursively"

var reenteredOnce = Reason{"dies-only-for-cause", "a dispatch_once was entered from inside itself"}

func (e explainer) explain(i int) Reason {
	s := e.Steps[i]
	switch kind := e.Trace[s.Line].Kind; kind {
	case ConstructorCall:
		return e.whyConstructor(s)
	case Deadlock:
		if e.Trace.blockedAt(s.Line) {
			return Reason{"dies-only-for-cause", "every thread waits"}
		}
		return reenteredOnce
	case Crash, Abort:
		if e.Trace[s.Line].Name == ReenteredOnce {
			return reenteredOnce
		}
		if e.Trace[s.Line].Name != "" {
			return Reason{Text: "the system ends the program, in a call from " + codeName(s.In)}
		}
		return fixedReasons[kind]
	case Logged:
		return Reason{Text: "logged by " + codeName(s.In)}
	case Call:
		switch caller := e.step(s.Parent); caller.Kind {
		case StepLoad:
			return e.whyLoad(s.Parent)
		case StepMessage:
			return e.whySent(caller).and(e.whyAnswered(caller))
		}
		if !e.wasReplaced[s.Imp] {
			return Reason{Text: "called without a message by " + codeName(s.In)}
		}
		return Reason{"swizzle-chains-compose", "the implementation that was saved for the hook"}
	default:
		return fixedReasons[kind]
	}
}

// step gives a StepPrint, below which nothing happens, for an index that leads nowhere.
func (e explainer) step(i int) Step {
	if i == None {
		return Step{Kind: StepPrint, Parent: None}
	}
	return e.Steps[i]
}

// above is the nearest step that encloses s and fits.
func (e explainer) above(s Step, fits func(Step) bool) (Step, bool) {
	for s.Parent != None {
		s = e.Steps[s.Parent]
		if fits(s) {
			return s, true
		}
	}
	return Step{}, false
}

func isLoad(s Step) bool { return s.Kind == StepLoad }

func (e explainer) whyConstructor(s Step) Reason {
	why := Reason{"constructors-follow-loads", "constructors follow the image's +loads, in compile order"}
	if _, insideLoad := e.above(s, isLoad); insideLoad {
		why = Reason{"loading-is-not-reentered", "constructors do not wait for the queue of +loads"}
	}
	return why.and(e.whichImage(s.Imp.Image))
}

func (e explainer) whyLoad(i int) Reason {
	s := e.Steps[i]
	var why Reason
	switch {
	case s.Name != "":
		why = Reason{"superclass-first", "pulled forward as the superclass of " + s.Name}
	case s.Taken:
		why = Reason{"categories-load-in-compile-order", "categories load after the classes, in compile order"}
	case s.Old.Name.Category != "":
		why = Reason{"classes-load-in-compile-order", "the linker merged this category into its class, and moved the class"}
	default:
		why = Reason{"classes-load-in-compile-order", "classes load in compile order"}
	}
	why = why.and(e.whichImage(s.Old.Image))
	if running, queued := e.above(e.Steps[s.Cause], isLoad); queued {
		why = why.and(Reason{"loading-is-not-reentered", "queued until " + codeName(running.Imp) + " had returned"})
	}
	if s.Old != s.Imp {
		why = why.and(Reason{Text: "swizzled into the place of " + codeName(s.Old) + " before it was queued"})
	}
	return why
}

// whichImage says nothing if the code of only one image ran.
func (e explainer) whichImage(name string) Reason {
	if len(e.running) <= 1 {
		return Reason{}
	}
	if name == e.executable {
		return Reason{Text: "image " + name}
	}
	return Reason{Text: "image " + name + " starts before whatever links or opens it goes on"}
}

// codeName is how a sentence names a piece of code.
func codeName(code *Imp) string {
	switch {
	case code == nil:
		return "the runtime"
	case code.Name == Impl{Function: "main"}:
		return "main"
	}
	return code.Name.String()
}
