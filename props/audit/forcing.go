package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/internal/explore"
	"github.com/objcspec/objcspec/props/audit/internal/judge"
	"github.com/objcspec/objcspec/props/audit/internal/outline"
	"github.com/objcspec/objcspec/props/audit/report"
)

// An SDK often swizzles only once it has been configured, which no single call does. This
// file gets to such places all the same, by guesses that grow bolder from step to step.

// studyUnreached first takes the SDK's own state for unknown. Then it calls private routines
// by themselves, and last it gives stand-ins to the helpers that nobody in the input calls.
func (a *auditor) studyUnreached(widest *outline.Outline) error {
	if len(a.awaited(widest)) == 0 || a.budget.IsExhausted() {
		return nil
	}
	p, files := a.withOpenGuards(widest)
	sc := newScenario(withStandInClass(p))
	sc.isForced, sc.delegates = true, map[string]bool{anyClass: true}
	sc.focus = func(r *outline.Routine, _ *explore.Task) bool { return r != nil && files[r.File.Name] }
	s, err := a.study(sc)
	if err == nil {
		_, err = s.studyTriggers(a.awaited(s.outline), func(r *outline.Routine) bool { return s.isEntry(widest.At(r.Site())) })
	}
	if err == nil {
		err = s.tryStandIns()
	}
	if err == nil {
		s.callsPrivate = true
		_, err = s.studyTriggers(a.awaited(s.outline), func(*outline.Routine) bool { return true })
	}
	return err
}

// awaited are the routines with a place that no launch has run.
func (a *auditor) awaited(o *outline.Outline) []*outline.Routine {
	return slices.DeleteFunc(o.Swizzlers(), func(r *outline.Routine) bool { return !a.awaitsRun(r) })
}

// withOpenGuards makes unknown the conditions that stand between the app and the awaited places, and
// lets the app call the static functions on the way. It also names the files in which it changed something.
func (a *auditor) withOpenGuards(o *outline.Outline) (p model.Program, files map[string]bool) {
	const mostRoutines = 400
	way, isOnWay := a.awaited(o), map[*outline.Routine]bool{}
	for i := 0; i < len(way); i++ {
		isOnWay[way[i]] = true
		for _, caller := range o.Callers(way[i]) {
			if len(way) < mostRoutines && !slices.Contains(way, caller) {
				way = append(way, caller)
			}
		}
	}
	isAwaited := func(g *outline.Goal) bool {
		if g.Place != nil {
			return a.awaitsPlace(a.whole.PlaceAt(g.Place.Site()))
		}
		return slices.ContainsFunc(g.Callees, func(callee *outline.Routine) bool { return isOnWay[callee] && !o.IsHelper(callee) })
	}
	p, files = o.Program.Clone(), map[string]bool{}
	for _, r := range way {
		body := model.Rewrite(r.Body, func(stmt model.Stmt) model.Stmt {
			s, isIf := stmt.(model.If)
			if sides := o.SidesIn(r)[s.Pos]; isIf && slices.ContainsFunc(slices.Concat(sides.Then, sides.Else), isAwaited) && testsState(s.Cond, r) {
				s.Cond, files[r.File.Name] = model.Unknown{Operands: []model.Expr{s.Cond}}, true
				return s
			}
			return stmt
		})
		file := &p.Images[r.File.Image.Index].Files[r.File.Index]
		switch r.Kind {
		case outline.Function:
			f := &file.Functions[r.Index]
			f.Body, f.Static = body, f.Static && o.HasNamesake(r)
		case outline.Method:
			p.Images[r.File.Image.Index].Files[r.Def.File.Index].Defs[r.Def.Index].Methods[r.Index].Body = body
		case outline.Constructor:
			file.Defs[r.Def.Index].Body = body
		case outline.Variable:
		}
	}
	return p, files
}

// testsState is true of a condition on what the app may have set. It is false of one
// that asks the runtime, and of a flag by which the routine makes sure that it runs once.
func testsState(cond model.Expr, r *outline.Routine) bool {
	read, locals := []model.Stmt{model.Do{Expr: cond}}, map[string]model.Expr{}
	written := map[string]bool{}
	for node := range model.Nodes(r.Body) {
		switch n := node.(type) {
		case model.Declare:
			locals[n.Name] = n.Value
		case model.Assign:
			written[stateName(n.To)] = written[stateName(n.To)] || isYes(n.Value)
		case model.Message:
			if property, isSetter := strings.CutPrefix(strings.TrimSuffix(n.Sel, ":"), "set"); isSetter && len(n.Args) == 1 && isYes(n.Args[0]) {
				written[stateName(model.Var(property))] = true
			}
		default:
		}
	}
	readsState, rest := false, maps.Clone(locals)
	for i := 0; i < len(read); i++ {
		for node := range model.Nodes(read[i : i+1]) {
			name := stateName(node)
			if v, isVar := node.(model.Var); isVar && rest[string(v)] != nil {
				read = append(read, model.Do{Expr: rest[string(v)]})
				delete(rest, string(v))
			}
			if v, isVar := node.(model.Var); isVar && (v == model.SelfVar || locals[string(v)] != nil) {
				continue
			}
			if asksRuntime(node) || name != "" && written[name] {
				return false
			}
			readsState = readsState || name != ""
		}
	}
	return readsState
}

func isYes(e model.Expr) bool {
	n, _ := e.(model.Number)
	return n == 1
}

// stateName is the same for a variable, an instance variable and a property of one name. It is empty for what holds no state.
func stateName(node model.Node) string {
	name := ""
	switch n := node.(type) {
	case model.Var:
		name = string(n)
	case model.Member:
		name = n.Name
	case model.Message:
		name = n.Sel
	case model.FunctionRef:
		name = string(n)
	default:
	}
	return strings.TrimPrefix(strings.ToLower(strings.TrimLeft(name, "_")), "is")
}

func asksRuntime(node model.Node) bool {
	switch n := node.(type) {
	case model.FunctionRef:
		_, isRuntimes := model.RuntimeFunctionNamed(string(n))
		return isRuntimes && n != "objc_getAssociatedObject" || n == "NSClassFromString"
	case model.Message:
		return model.RootImplements(model.Minus(n.Sel)) || model.RootImplements(model.Plus(n.Sel))
	default:
		return false
	}
}

// doubtsAbout adds the guesses of a forced scenario that a symptom rests on.
func (s *study) doubtsAbout(l *explore.Launch, symptom *judge.Symptom) {
	turn := model.None
	if symptom.Step != model.None {
		turn = l.TurnAt(symptom.Step)
	}
	switch {
	case s.callsPrivate:
		for _, t := range s.triggers {
			if slices.ContainsFunc(l.Turns, func(turn explore.Turn) bool { return turn.Task == t.task }) {
				symptom.Ifs = append(symptom.Ifs, judge.If{Guess: privateRunsAlone, Clause: t.routine.Name.String() + " can run by itself"})
			}
		}
	case s.isForced && isAboutState(symptom.Kind) && (turn == model.None || l.Turns[turn].Task != nil || symptom.Kind != report.Crash):
		symptom.Ifs = append(symptom.Ifs, judge.If{Guess: stateIsOpen, Clause: "the conditions before the swizzle can all hold"})
	}
}

// isAboutState is true of the kinds that a state which cannot occur may bring about, whatever the hook is like.
func isAboutState(kind report.Kind) bool {
	return kind == report.Crash || kind == report.HookRunsTwice || kind == report.OrderDependent || kind == report.HookNeverRuns
}
