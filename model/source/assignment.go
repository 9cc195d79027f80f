package source

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

func (p *parser) assignment() operand {
	start := p.at
	target := p.conditional()
	operator, isAssignment := strings.CutSuffix(p.token().text, "=")
	if !isAssignment || p.token().kind != punctuator {
		return target
	}
	pos := p.pos()
	p.at++
	p.descend()
	value := p.assigned(start)
	p.depth--
	if operator == "" {
		var first model.Expr
		if getter, isMessage := target.expr.(model.Message); isMessage && p.runsCode(value.expr) && p.runsCode(append(slices.Clip(getter.Args), getter.Receiver)...) {
			// clang evaluates the value before the receiver of the setter.
			first, value = p.kept(value)
		}
		return after(first, p.assign(target, value, p.isWholeStatement(start)))
	}
	return p.update(target, operator, value, pos, p.isWholeStatement(start))
}

// assigned reads the right side of an assignment that began at start. A
// variable that is given an opaque value must not keep its old one.
func (p *parser) assigned(start int) operand {
	if start != p.code.discarded {
		return p.assignment()
	}
	var value operand
	value.expr = p.orOpaque(func() model.Expr {
		value = p.assignment()
		return value.expr
	}, ",")
	return value
}

// isWholeStatement reports whether nothing uses the value of the expression that began at start and ends here.
func (p *parser) isWholeStatement(start int) bool {
	return start == p.code.discarded && (p.is(";") || p.is(")"))
}

func (p *parser) assign(target, value operand, discarded bool) operand {
	result, e := operand{typ: target.typ}, converted(value, target.typ)
	_, isUnknown := target.expr.(model.Unknown)
	switch {
	case target.setter != "" && discarded:
		result.expr = setterMessage(target, e)
	case target.setter != "":
		kept := p.temporary(target.typ.qualified(model.Unowned.String()))
		result.expr = sequence(setterMessage(target, model.Assign{To: kept, Value: e}), kept)
	case isPlace(target.asPlace()):
		_, isVariable := target.expr.(model.Var)
		result.expr = model.Assign{To: target.asPlace(), Value: e, Autoreleases: !isVariable && p.ownershipOf(target.typ) == model.Autoreleasing}
	case isUnknown:
		result.expr = unknown(target.expr, e)
	default:
		p.fail()
	}
	return result
}

// setterMessage turns [a name] into [a setName:value], and [a objectForKeyedSubscript:key] likewise.
func setterMessage(target operand, value model.Expr) model.Message {
	m := target.expr.(model.Message)
	m.Sel, m.Args = target.setter, append([]model.Expr{value}, m.Args...)
	return m
}

// update is target += value and the like.
func (p *parser) update(target operand, operator string, value operand, pos model.Pos, discarded bool) operand {
	op, _ := binaryOperator(operator)
	var first model.Expr
	if p.mayChange(value, target) {
		// clang evaluates the right side before it reads the left.
		first, value = p.kept(value)
	}
	updated := func(target operand) operand { return p.assign(target, combine(op, target, value, pos), discarded) }
	if target.setter != "" {
		// The receiver of a property comes earlier still.
		return p.twice(target, func(target operand) operand { return after(first, updated(target)) })
	}
	return after(first, p.twice(target, updated))
}

// mayChange reports whether a value runs code that could reach a target.
func (p *parser) mayChange(value, target operand) bool {
	if !p.runsCode(value.expr) {
		return false
	}
	name, _ := target.expr.(model.Var)
	local := p.locals[string(name)]
	return local == nil || local.shared || slices.Contains(model.MentionsOf([]model.Stmt{model.Do{Expr: value.expr}}).Written, string(name))
}

// runsCode reports whether some expressions have a message or a call, so that their order can show.
func (p *parser) runsCode(exprs ...model.Expr) bool {
	for node := range model.Nodes([]model.Stmt{model.Do{Expr: model.Unknown{Operands: exprs}}}) {
		switch node.(type) {
		case model.Message, model.FunctionCall:
			return p.followsClang()
		case model.Block:
			return false
		default:
		}
	}
	return false
}

// twice is for a target that is read and then written. What is inside it must run once.
func (p *parser) twice(target operand, use func(operand) operand) operand {
	var first []model.Expr
	var settled func(model.Expr) model.Expr
	settled = func(e model.Expr) model.Expr {
		_, isField := e.(model.Field)
		return model.WithChildren(e, func(body []model.Stmt) []model.Stmt { return body }, func(inner model.Expr) model.Expr {
			if isField && isPlace(inner) {
				return settled(inner)
			}
			assignment, kept := p.kept(operand{expr: inner, typ: cType{}.qualified(model.Unowned.String())})
			first = append(first, assignment)
			return kept.expr
		})
	}
	if target.place != nil {
		target = p.pointee(settled(target.place), pointerTo(target.typ))
	} else if _, isUnknown := target.expr.(model.Unknown); !isUnknown {
		target.expr = settled(target.expr)
	}
	result := use(target)
	for _, assignment := range slices.Backward(first) {
		result = after(assignment, result)
	}
	return result
}

// kept lets an operand be used twice, after an assignment. That is nil if none is needed.
func (p *parser) kept(o operand) (assignment model.Expr, kept operand) {
	switch o.expr.(type) {
	case model.Var, model.Number, model.Float, model.String, model.ClassRef:
		return nil, o
	default:
		variable := p.temporary(o.typ.qualified(model.Unowned.String()))
		return model.Assign{To: variable, Value: o.expr}, operand{expr: variable, typ: o.typ}
	}
}

func after(first model.Expr, then operand) operand {
	if first == nil {
		return then
	}
	return operand{expr: sequence(first, then.expr), typ: then.typ}
}

// increment is target++ or target--.
func (p *parser) increment(start int, target operand) operand {
	operator, pos := p.token().text[:1], p.pos()
	p.at++
	if p.isWholeStatement(start) {
		return p.update(target, operator, intOperand(1), pos, true)
	}
	op, _ := binaryOperator(operator)
	return p.twice(target, func(target operand) operand {
		old := operand{expr: p.temporary(target.typ), typ: target.typ}
		remembered := operand{expr: model.Assign{To: old.expr, Value: target.expr}, typ: target.typ}
		return after(p.assign(target, combine(op, remembered, intOperand(1), pos), true).expr, old)
	})
}

// temporary declares a variable before the statement that is being read.
func (p *parser) temporary(t cType) model.Var {
	name := p.freshName("temporary")
	p.emit(p.localOf(name, t.decayed(), nil))
	return model.Var(name)
}
