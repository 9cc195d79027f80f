package source

import (
	"cmp"
	"math"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// byPriority is the order in which clang lists constructors and destructors. Those without a priority come last.
func byPriority(a, b attributes) int {
	priority := func(of attributes) int {
		if of.hasPriority {
			return of.priority
		}
		return math.MaxInt
	}
	return cmp.Compare(priority(a), priority(b))
}

func (p *parser) addConstructors() {
	slices.SortStableFunc(p.constructors, func(a, b constructor) int { return byPriority(a.symbol.attributes, b.symbol.attributes) })
	for _, c := range p.constructors {
		p.file.Defs = append(p.file.Defs, model.Def{Constructor: c.function.Name, Body: c.function.Body, Pos: c.function.Pos})
		if c.symbol.used {
			p.file.Functions = append(p.file.Functions, c.function)
		}
	}
}

// sortDestructors puts them in the opposite of the order in which they run.
func (p *parser) sortDestructors() {
	slices.SortStableFunc(p.destructors, func(a, b string) int { return byPriority(p.fileSymbol(a).attributes, p.fileSymbol(b).attributes) })
}

// callingFirst returns p with the calls of its destructors before each exit().
func callingFirst(p model.Program, destructors []model.Stmt) model.Program {
	if len(destructors) == 0 {
		return p
	}
	return model.Rewriter{Stmt: func(s model.Stmt) model.Stmt {
		do, _ := s.(model.Do)
		call, _ := do.Expr.(model.FunctionCall)
		if call.Function != model.FunctionRef("exit") || len(call.Args) != 1 {
			return s
		}
		// _exit runs no destructors, so a program that is printed and read again does not get them twice.
		end := model.FunctionCall{Function: model.FunctionRef("_exit"), Args: []model.Expr{model.Number(0)}, Pos: call.Pos}
		return model.Group{Body: slices.Concat([]model.Stmt{model.Do{Expr: call.Args[0]}}, destructors, []model.Stmt{model.Do{Expr: end}})}
	}}.Program(p)
}
