package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Goal is a call that swizzles, or that leads to one.
type Goal struct {
	// Place is nil for a call of one of the Callees.
	Place   *Place
	Callees []*Routine
}

// Sides has the goals that can follow only one side of an if.
type Sides struct{ Then, Else []*Goal }

// SidesAt answers for the if at a site.
func (o *Outline) SidesAt(site model.Site) Sides {
	if r := o.At(site); r != nil {
		return o.SidesIn(r)[site.Pos]
	}
	return Sides{}
}

// SidesIn has the ifs of a routine that decide whether it gets to some goal.
func (o *Outline) SidesIn(r *Routine) map[model.Pos]Sides {
	if r.sides == nil && o.LeadsToSwizzle(r) {
		w := goalWalk{outline: o, routine: r, sides: map[model.Pos]Sides{}, labels: map[string][]*Goal{}}
		w.body(r.Body, nil, nil)
		r.sides = w.sides
	}
	return r.sides
}

// goalWalk goes through a routine from its end, and knows the goals that lie ahead of each statement.
// A jump backward leads to none, as its target has been passed once already.
type goalWalk struct {
	outline *Outline
	routine *Routine
	sides   map[model.Pos]Sides
	labels  map[string][]*Goal
}

// body gives the goals ahead of a body, given those after it and those after the loop around it.
func (w goalWalk) body(body []model.Stmt, ahead, afterLoop []*Goal) []*Goal {
	for _, stmt := range slices.Backward(body) {
		switch s := stmt.(type) {
		case model.If:
			then, otherwise := w.body(s.Then, ahead, afterLoop), w.body(s.Else, ahead, afterLoop)
			if sides := (Sides{without(then, otherwise), without(otherwise, then)}); len(sides.Then)+len(sides.Else) > 0 {
				w.sides[s.Pos] = sides
			}
			ahead = w.expr(s.Cond, slices.Concat(then, without(otherwise, then)))
			continue
		case model.Label:
			w.labels[s.Name] = ahead
		case model.Goto:
			ahead = w.labels[s.Label]
		case model.Break, model.Continue:
			ahead = afterLoop
		case model.ReturnStmt, model.Throw:
			ahead = nil
		default:
		}
		after, inner := ahead, afterLoop
		switch stmt.(type) {
		case model.While, model.ForIn:
			inner = after
		default:
		}
		_, isGroup := stmt.(model.Group)
		model.EachChild(stmt, func(nested []model.Stmt) {
			if goals := w.body(nested, after, inner); isGroup {
				ahead = goals
			} else {
				ahead = slices.Concat(ahead, without(goals, ahead))
			}
		}, func(e model.Expr) { ahead = w.expr(e, ahead) })
	}
	return ahead
}

// mostGoals keeps the work in proportion to a very long routine.
const mostGoals = 64

func (w goalWalk) expr(e model.Expr, ahead []*Goal) []*Goal {
	if goal := w.goalAt(e); goal != nil {
		ahead = append(slices.Clip(ahead[max(len(ahead)-mostGoals, 0):]), goal)
	}
	model.EachChild(e, func(block []model.Stmt) { ahead = slices.Concat(ahead, w.body(block, nil, nil)) }, func(inner model.Expr) { ahead = w.expr(inner, ahead) })
	return ahead
}

func (w goalWalk) goalAt(e model.Expr) *Goal {
	c, isCall := callAt(e)
	if name, isPointer := e.(model.FunctionRef); isPointer {
		c = call{callee: string(name)}
	} else if !isCall {
		return nil
	}
	site := w.routine.Site()
	site.Pos = c.pos
	if p := w.outline.PlaceAt(site); p != nil && isCall {
		return &Goal{Place: p}
	}
	// A function is found where it is named, called or not.
	if isCall && !c.isMessage {
		return nil
	}
	callees := slices.DeleteFunc(slices.Clone(w.outline.swizzlers[w.routine].callees), func(callee *Routine) bool { return !c.names(callee) })
	if len(callees) == 0 {
		return nil
	}
	return &Goal{Callees: callees}
}

func without(goals, others []*Goal) []*Goal {
	return slices.DeleteFunc(slices.Clone(goals), func(g *Goal) bool { return slices.Contains(others, g) })
}
