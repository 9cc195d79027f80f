package audit

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// A library whose job is to hook leaves the class, the selector and the hook to its users. These stand in for them.
const anyClass, anyMethod, anyHook = "AnyClass", "anyMethod", "any_hook"

// A helper may treat a class otherwise if that only inherits the methods, or lacks them.
const heirClass, emptyClass = "AnySubclass", "AnyEmptyClass"

// utilityClass has the methods only as class methods.
const utilityClass = "AnyUtilityClass"

// anyCode is a hook of which the library cannot know how it calls on.
var anyCode = []model.Stmt{model.Do{Expr: model.CallOf("whateverAHookDoes")}}

func withStandInClass(p model.Program) model.Program {
	for d := range p.Defs() {
		if d.Class == anyClass {
			return p
		}
	}
	callOn := model.Do{Expr: model.MessageTo(model.SelfVar, anyHook)}
	class := model.Class(anyClass, model.Root, model.Minus(anyMethod).Does(), model.Plus(anyMethod).Does(), model.Minus(anyHook).Does(callOn), model.Plus(anyHook).Does(callOn))
	utility := model.Class(utilityClass, model.Root, model.Plus(anyMethod).Does(), model.Plus(anyHook).Does(callOn))
	executable := &p.Images[slices.IndexFunc(p.Images, func(img model.Image) bool { return img.Kind == model.Executable })]
	executable.Files = append(executable.Files, model.File{Name: anyClass + ".m", Defs: []model.Def{class, model.Class(heirClass, anyClass), model.Class(emptyClass, model.Root), utility}, Functions: []model.Function{{Name: anyHook, Body: anyCode}}})
	return p
}

// tryStandIns checks a place if it runs with stand-ins and nothing goes wrong. If something does, the stand-ins may be to blame.
func (s *study) tryStandIns() error {
	err := s.tryStandInsAfter(nil)
	if err == nil && s.standInCall != nil {
		// What takes a hook out again needs one to be there.
		err = s.tryStandInsAfter(s.standInCall)
	}
	return err
}

func (s *study) tryStandInsAfter(setUp []model.Stmt) error {
	tried := map[*outline.Routine]bool{}
	for _, origin := range s.awaited(s.outline) {
		for _, r := range slices.Concat([]*outline.Routine{origin}, s.outline.Callers(origin)) {
			_, hasStandIns := standInArguments(r, s.outline.NamingParameters(r))
			if !hasStandIns && s.initializedCall(r, nil) == nil || tried[r] || !s.awaitsRun(origin) || s.callsOf(r) == nil || s.budget.IsExhausted() {
				continue
			}
			tried[r] = true
			for _, task := range s.standInTasks(r) {
				if !s.awaitsRun(origin) {
					break
				}
				if err := s.tryAfter(setUp, r, task); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *study) tryAfter(setUp []model.Stmt, r *outline.Routine, task *explore.Task) error {
	task.Body = slices.Concat(setUp, task.Body)
	t, before := trigger{routine: r, task: task, hasStandIns: true}, s.progress
	err := s.try(&t)
	s.placeHooks(t.hooks)
	if s.progress > before {
		s.omit("the real arguments of general helpers, for which stand-ins ran")
		if s.standInCall == nil {
			s.standInCall = task.Body
		}
	}
	return err
}

// mostNeighbours bounds the calls that are tried before one.
const mostNeighbours = 3

// neighboursOf are some other routines of a file that have swizzled, and that an app could call.
func (a *auditor) neighboursOf(o *outline.Outline, r *outline.Routine) []*outline.Routine {
	neighbours := slices.DeleteFunc(slices.Clone(r.File.Routines), func(other *outline.Routine) bool {
		return o.PlacesIn(other) == nil || a.awaitsRun(other) || other.RunsAtStart()
	})
	return neighbours[:min(len(neighbours), mostNeighbours)]
}

// tryAfterNeighbours calls a routine after one of those, as -stop comes after -start.
func (s *study) tryAfterNeighbours() error {
	for _, r := range s.awaited(s.outline) {
		for _, neighbour := range s.neighboursOf(s.outline, r) {
			if s.callsOf(r) == nil || s.callsOf(neighbour) == nil {
				continue
			}
			// The second way to call them differs in the receiver, if that has an initializer.
			tasks, setUps := s.standInTasks(r), s.standInTasks(neighbour)
			for i, task := range tasks[:min(len(tasks), 2)] {
				if !s.awaitsRun(r) || s.budget.IsExhausted() {
					break
				}
				setUp := setUps[min(i, len(setUps)-1)].Body
				if neighbour.Name.Class == r.Name.Class {
					setUp, task.Body = withOneReceiver(setUp, task.Body)
				}
				if err := s.tryAfter(setUp, r, task); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// withOneReceiver sends the second of two messages to the object that got the first.
func withOneReceiver(first, second []model.Stmt) (_, _ []model.Stmt) {
	a, _ := first[0].(model.Do)
	b, _ := second[0].(model.Do)
	x, isMessage := a.Expr.(model.Message)
	y, isAnother := b.Expr.(model.Message)
	if _, isToClass := y.Receiver.(model.ClassRef); !isMessage || !isAnother || isToClass {
		return first, second
	}
	const receiver = model.Var("receiver")
	create := model.Declare{Name: string(receiver), Value: y.Receiver}
	if _, isToClass := x.Receiver.(model.ClassRef); !isToClass {
		x.Receiver = receiver
	}
	y.Receiver = receiver
	return []model.Stmt{create, model.Do{Expr: x}}, []model.Stmt{model.Do{Expr: y}}
}

// initializedCall sends to an object that an initializer has set up with stand-ins. It is nil unless the class has only such initializers.
func (s *study) initializedCall(r *outline.Routine, arguments []model.Expr) *explore.Task {
	isInitializer := func(m *outline.Routine) bool {
		return m.Name.Class == r.Name.Class && m.Name.Sel.Side == model.InstanceSide && strings.HasPrefix(m.Name.Sel.Name, "initWith") && m.Name.Sel.Name != "initWithCoder:"
	}
	i := slices.IndexFunc(r.File.Routines, isInitializer)
	if class := s.outline.Classes[r.Name.Class]; i < 0 || r.Name.Sel.Side != model.InstanceSide || isInitializer(r) || class == nil || class.IsSystem() || instanceOf(class) != nil {
		return nil
	}
	given, _ := standInArguments(r.File.Routines[i], nil)
	receiver := model.MessageTo(model.MessageTo(model.ClassRef(r.Name.Class), model.Alloc.Name), r.File.Routines[i].Name.Sel.Name, given...)
	return &explore.Task{Supposed: true, Body: []model.Stmt{model.Do{Expr: model.MessageTo(receiver, r.Name.Sel.Name, arguments...)}}, Assumes: "the app calls " + r.Name.String()}
}

// standInTasks call a routine with a class that has the method, and then with the other stand-ins in each place in turn.
func (s *study) standInTasks(r *outline.Routine) []*explore.Task {
	arguments, _ := standInArguments(r, s.outline.NamingParameters(r))
	class, isOnAnyClass := s.outline.Classes[r.Name.Class], r.Name.Class == model.Root && s.outline.Classes[emptyClass] != nil
	if isOnAnyClass {
		class = s.outline.Classes[anyClass]
	}
	tasks := []*explore.Task{callOf(r, class, arguments)}
	if initialized := s.initializedCall(r, arguments); initialized != nil {
		tasks = slices.Insert(tasks, 0, initialized)
	}
	replace := func(i int, argument model.Expr) {
		tasks = append(tasks, callOf(r, class, slices.Replace(slices.Clone(arguments), i, i+1, argument)))
	}
	for _, other := range []string{heirClass, emptyClass} {
		if isOnAnyClass {
			tasks = append(tasks, callOf(r, s.outline.Classes[other], arguments))
		}
		for i, argument := range arguments {
			switch argument := argument.(type) {
			case model.ClassRef:
				replace(i, model.ClassRef(other))
			case model.Message:
				replace(i, model.MessageTo(model.ClassRef(other), argument.Sel))
				replace(i, model.ClassRef(other)) // A parameter for an object may be meant for a class.
			default:
			}
		}
	}
	return tasks
}

func isStandIn(h judge.Hook) bool {
	return h.Code.Class == anyClass || h.Code.Class == utilityClass || h.Code.Function == anyHook || h.Code.Function == model.MainThread && h.Code.Block > 0 && h.File == "" || strings.Contains(h.Target.Sel.Name, anyHook)
}

// standInArguments goes by the types of the parameters, and by their names where the type says too little.
func standInArguments(r *outline.Routine, naming []int) (arguments []model.Expr, hasStandIns bool) {
	selectors := 0
	nextSelector := func() string {
		selectors++
		return []string{anyMethod, anyHook}[min(selectors, 2)-1]
	}
	for i, p := range r.Params {
		mentions := func(words ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(p.Name), word) })
		}
		isObject := p.Type == model.ObjectType || p.Type == model.Untyped
		var argument model.Expr
		switch {
		case p.Type == model.ClassType:
			argument = model.ClassRef(anyClass)
		case p.Type == model.SelectorType || r.Pos.Address != 0 && slices.Contains(naming, i):
			argument = model.SelectorRef(nextSelector())
		case p.Type == model.MethodType:
			argument = model.CallOf("class_getInstanceMethod", model.ClassRef(anyClass), model.SelectorRef(nextSelector()))
		case p.Type == model.ImpType || p.Type == model.PointerType && mentions("imp", "func"):
			argument = model.FunctionRef(anyHook)
		case p.Type == model.BlockType || isObject && mentions("block", "implementation"):
			argument = model.Block{Number: len(arguments) + 1, Body: anyCode}
		case (isObject || p.Type == model.CStringType) && mentions("sel", "method") && (slices.Contains(naming, i) || mentions("name")):
			argument = model.String(nextSelector())
		case (isObject || p.Type == model.CStringType) && mentions("class", "cls"):
			argument = model.String(anyClass)
		case isObject && mentions("obj", "instance", "target", "delegate"):
			argument = model.MessageTo(model.ClassRef(anyClass), "new")
		default:
			arguments = append(arguments, model.Unknown{})
			continue
		}
		arguments, hasStandIns = append(arguments, argument), true
	}
	return arguments, hasStandIns
}

// weighMadeUpNames is for a crash after a method was added under an unknown name, which may be just the one that is missing.
func weighMadeUpNames(l *explore.Launch, fault *judge.Fault) {
	if fault.Kind != report.Crash || fault.Step == model.None {
		return
	}
	steps := l.Log.Steps
	if line := steps[fault.Step].Line; line == model.None || l.Log.Trace[line].Kind != model.Unrecognized {
		return
	}
	for i := range steps[:fault.Step] {
		if s := &steps[i]; s.Kind == model.StepGuess && strings.HasPrefix(s.Name, model.UnknownSelector) {
			fault.Ifs = append(fault.Ifs, judge.If{Guess: s.Guess, Clause: "no method that is added under an unknown name has this one"})
			return
		}
	}
}
