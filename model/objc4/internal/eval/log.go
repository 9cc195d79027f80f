package eval

import (
	"strconv"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4/rules"
)

// logger writes the log. It only watches: no rule reads it, and each function
// in this file does nothing when no log was asked for.
type logger struct {
	steps []model.Step
	imps  map[*Code]*model.Imp
	// ids and values lead from a value to its ID in the log, and back.
	ids    map[Value]int
	values []Value
	// changes has the last StepChange of each entry, and written what it held before the first.
	changes map[*Method]rules.Step
	written map[*Method]rules.Imp
	// assumptions has those of each file that are yet to be logged, by where they hold.
	assumptions map[*file]map[model.Pos][]model.Assumption
}

func newLogger() *logger {
	return &logger{imps: map[*Code]*model.Imp{}, ids: map[Value]int{}, values: []Value{nil}, changes: map[*Method]rules.Step{}, written: map[*Method]rules.Imp{}}
}

// Logging says how much of a log is kept.
type Logging uint8

// The amounts of logging.
const (
	NoLog      Logging = iota
	GuessesLog         // only the steps that say what was not known
	FullLog
)

// Log is all that has happened so far.
func (rt *Machine) Log() model.Log { return model.Log{Trace: rt.trace, Steps: rt.log.steps} }

func (rt *Machine) logging() bool { return rt.Options.Log == FullLog }

// note adds a step, and gives its index.
func (rt *Machine) note(s model.Step) rules.Step {
	l, t := rt.log, rt.Current
	if len(l.steps) >= model.MaxLogSteps {
		rt.failAtLimit("the steps of the log are", model.MaxLogSteps, "make the program do less")
	}
	s.Parent, s.Line, s.Cause, s.Thread = int(t.step), model.None, model.None, t.name
	s.In, s.Pos = l.imp(t.Site.Code), t.Site.Pos
	if len(l.steps) == cap(l.steps) {
		// Steps are large, and append would grow a long list too timidly.
		room := 3*len(l.steps) + 64
		if len(l.steps) > 1<<11 {
			room = max(room, 6*expectedLines(rt.Program))
		}
		l.steps = append(make([]model.Step, 0, room), l.steps...)
	}
	l.steps = append(l.steps, s)
	return rules.Step(len(l.steps) - 1)
}

// begin adds a step below which others happen, until logEnd.
func (rt *Machine) begin(s model.Step) rules.Step {
	rt.Current.step = rt.note(s)
	return rt.Current.step
}

func (rt *Machine) LogEnd(step rules.Step, result Value) {
	if step != model.None {
		rt.log.steps[step].Result = rt.log.value(result)
		rt.Current.step = rules.Step(rt.log.steps[step].Parent)
	}
}

// logLine ties the newest line of the trace to its step.
func (rt *Machine) logLine(kind model.Kind) {
	if !rt.logging() {
		return
	}
	step := rt.Current.step
	if !kind.Opens() {
		step = rt.note(model.Step{Kind: model.StepPrint})
	}
	rt.log.steps[step].Line = len(rt.trace) - 1
}

func (rt *Machine) logEnter(code *Code, self Value, cmd string, args Arguments) rules.Step {
	if !rt.logging() {
		return model.None
	}
	if code.file != nil && code.Name.Block == 0 && code.written != nil && code.written.Pos != (model.Pos{}) {
		rt.logAssumptions(code.file, code.written.Pos)
	}
	return rt.begin(model.Step{Kind: model.StepEnter, Imp: rt.log.imp(code), Receiver: rt.log.value(self), Name: cmd, Args: rt.log.all(args)})
}

func (rt *Machine) logFunction(code *Code, args Arguments) rules.Step {
	return rt.logEnter(code, nil, "", args)
}

func (rt *Machine) logCall(name string, args Arguments) rules.Step {
	if !rt.logging() {
		return model.None
	}
	return rt.begin(model.Step{Kind: model.StepCall, Name: name, Args: rt.log.all(args)})
}

func (rt *Machine) LogAccess(kind model.StepKind, of *Lasting, holds Value) {
	if of != nil && rt.logging() {
		rt.note(model.Step{Kind: kind, Storage: &of.Storage, Receiver: rt.log.value(of.Owner), Result: rt.log.value(holds)})
	}
}

func (rt *Machine) logNullAccess() {
	if rt.logging() {
		rt.note(model.Step{Kind: model.StepNullAccess})
	}
}

func (rt *Machine) logReadCmd(cmd string) {
	if rt.logging() {
		rt.note(model.Step{Kind: model.StepReadCmd, Name: cmd})
	}
}

func (rt *Machine) logOnce(token *Variable, runs bool) rules.Step {
	if !rt.logging() {
		return model.None
	}
	s := model.Step{Kind: model.StepOnce, Taken: runs, Storage: &model.Storage{Kind: model.SharedStorage, Name: token.Name}}
	if token.lasting != nil {
		s.Storage, s.Receiver = &token.lasting.Storage, rt.log.value(token.lasting.Owner)
	}
	return rt.begin(s)
}

// tokenStorage names the token of a shorthand statement by its place in its method.
func (rt *Machine) tokenStorage(stmt *model.Stmt, f *frame) *Lasting {
	if !rt.logging() {
		return nil
	}
	name, count := "once in "+f.code.Name.String(), 0
	var search func(body []model.Stmt)
	search = func(body []model.Stmt) {
		for i := range body {
			count++
			if &body[i] == stmt {
				name += " #" + strconv.Itoa(count)
			}
			model.EachChild(body[i], search, func(model.Expr) {})
		}
	}
	search(f.code.written.Body)
	return f.code.file.storage(model.GlobalStorage, name)
}

func (rt *Machine) logFindClass(name string, found *Class) {
	if rt.logging() {
		rt.note(model.Step{Kind: model.StepFindClass, Name: name, Result: rt.log.value(pointer(found))})
	}
}
