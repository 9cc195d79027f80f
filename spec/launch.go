package spec

import (
	"errors"
	"fmt"
	"math"

	"github.com/objcspec/objcspec/model"
)

// Launch is a program and a trace, indexed for invariants to read.
//
// It holds what the text and the lines show, and executes nothing. Where they
// leave a fact open, it says so, and an invariant has nothing to check there.
type Launch struct {
	Program model.Program
	Trace   model.Trace
	// Runtime runs another program on the runtime that printed Trace. Without it
	// no law is exercised.
	Runtime func(model.Program) (model.Trace, error)

	// Changes are those that the runtime made to method entries, if Reported is true.
	Changes  []model.Change
	Reported bool

	// FreeForm means that the text does not show which messages any body sends: the
	// program takes part in forwarding, counts references, throws, uses Foundation or
	// other code that is not there, or has two methods that print the same line.
	FreeForm bool

	// Classes begins with NSObject. Methods has the constructors too, and is in
	// compile order within each image.
	Classes []*Class
	Methods []*Method

	// Calls has each line that entered an implementation.
	Calls []*Call
	// Loads and Initializes are the calls that the runtime made itself. Loads has only
	// those with a Method, and none if +load may be hooked. Startups has those of
	// the Loads that ran for their own class, and the constructors.
	Loads, Initializes, Startups []*Call
	// Sends are those of the calls whose text shows them. A free-form program has none.
	Sends []*Send

	declarations
	survey
	reading
	stores
	lines       []Call
	mainLine    int
	waits       []*wait
	threads     map[string]*thread
	lookups     []lookup
	changes     []*change
	hookedCalls []hookedCall
	// A change may have put null into an entry, or moved code that prints no line.
	mayHoldNull, movesSilentCode bool
	// rerun means that it is the second run of a law. rerunFailure is why the runtime could not make one.
	rerun        bool
	rerunFailure error
	// verdict is that of the check that is under way.
	verdict Verdict
}

// reading is what the reader of bodies keeps from one call to the next.
type reading struct {
	code       [2]routine
	locals     []local
	timesNamed map[mention]int
	onceRanIn  map[oncePlace]*Call
	anyUnread  bool
	// changesByFunction means that some call may change a method other than in shorthand.
	changesByFunction bool
}

// Never is a position after every line.
const Never = math.MaxInt

// Index validates p, and indexes it together with a trace of it.
func Index(p model.Program, trace model.Trace) (*Launch, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return IndexValid(p, trace), nil
}

// IndexValid is [Index] for a program that is known to be valid.
func IndexValid(p model.Program, trace model.Trace) *Launch { return index(p, trace, nil, false) }

// IndexWithChanges is [IndexValid] for a runtime that has also reported every
// change that the program made to a method entry.
func IndexWithChanges(p model.Program, trace model.Trace, changes []model.Change) *Launch {
	return index(p, trace, changes, true)
}

func index(p model.Program, trace model.Trace, changes []model.Change, reported bool) *Launch {
	l := released.Get().(*Launch)
	l.Program, l.Trace, l.Changes, l.Reported, l.mainLine = p, trace, changes, reported, Never
	l.declare()
	l.buildCallTree()
	l.surveyText()
	l.markHooked()
	if l.FreeForm && l.hasDlopen {
		for i := range l.images {
			l.images[i].mayOpen(-1, true)
		}
	}
	for i := range l.lines {
		l.attribute(&l.lines[i])
		l.readBody(&l.lines[i])
	}
	mayChange := len(l.mentions.Swizzles)+l.mentions.Opaque > 0 || l.passesCode
	if l.movesClasses || !reported && (l.changesByFunction || l.anyUnread && mayChange) {
		l.lostTrack()
	}
	l.listStartups()
	l.listHookedCalls()
	return l
}

// Rerun launches another program on the same runtime, for a law. It reports false
// if there is no runtime, if p is invalid, or if the runtime could not run it. Unless
// that error is [errors.ErrUnsupported], it is a violation of the law.
func (l *Launch) Rerun(p model.Program) (*Launch, bool) {
	if run, ok := l.runAgain(p); ok {
		return run.index(), true
	}
	return nil, false
}

// secondRun is a law's further program with its trace.
type secondRun struct {
	program model.Program
	trace   model.Trace
}

func (l *Launch) runAgain(p model.Program) (secondRun, bool) {
	if l.Runtime == nil || p.Validate() != nil {
		return secondRun{}, false
	}
	trace, err := l.Runtime(p)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		l.rerunFailure = fmt.Errorf("the runtime failed on the law's second program: %w\n\n%s", err, p.Source())
	}
	return secondRun{p, trace}, err == nil
}

func (r secondRun) index() *Launch {
	l := IndexValid(r.program, r.trace)
	l.rerun = true
	return l
}

// takeFailure gives the error of a second run, once.
func (l *Launch) takeFailure() (err error) {
	err, l.rerunFailure = l.rerunFailure, nil
	return err
}

// String is the trace.
func (l *Launch) String() string { return l.Trace.String() }

// Class is the class of that name, or nil if the text defines none.
func (l *Launch) Class(name string) *Class {
	recent := &l.recentClasses[recentPlace(name)]
	if *recent == nil || (*recent).Name != name {
		*recent = l.classes[name]
	}
	return *recent
}

// MayBeHooked reports whether the program may have changed, in any class, what
// a selector of that name leads to.
func (l *Launch) MayBeHooked(selector string) bool {
	if sel := l.selectors[selector]; sel != nil {
		return sel.hooked
	}
	return l.holdsAny && (!l.Reported || l.movesClasses)
}
