package printing

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/internal/shrink"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// Code that was recovered from a binary has no types, and may use one variable
// for several. These programs put any expression in any place.

type scribbler struct {
	*rapid.T
	inMethod bool
	depth    int
	line     int32
}

func pick[T any](s *scribbler, choices ...T) T { return rapid.SampledFrom(choices).Draw(s.T, "choice") }

// pos is a new place. The model tells its choices on unknown values apart by their places.
func (s *scribbler) pos() model.Pos {
	s.line++
	return model.Pos{Line: s.line}
}

func (s *scribbler) variable() model.Expr {
	return pick[model.Expr](s, model.Var("shared"), model.Var("global"), model.Var("own"), model.Var("elsewhere"))
}

func (s *scribbler) leaf() model.Expr {
	leaves := []model.Expr{
		model.Nil{}, model.Number(0), model.Number(1), model.Number(-7), model.String("run"), model.CString("A"), model.SelectorRef("run"),
		model.ClassRef("A"), model.FunctionRef("helper"), model.Var("copied"), model.Unknown{}, s.variable(),
	}
	if s.inMethod {
		leaves = append(leaves, model.SelfVar, model.CmdVar, model.Member{Of: model.SelfVar, Name: "_ivar"})
	}
	return pick(s, leaves...)
}

func (s *scribbler) expr() model.Expr {
	if s.depth++; s.depth > 4 {
		s.depth--
		return s.leaf()
	}
	defer func() { s.depth-- }()
	pair := func() []model.Expr { return []model.Expr{s.expr(), s.expr()} }
	return pick(s,
		s.leaf, s.leaf, s.leaf, s.leaf,
		func() model.Expr { return model.Assign{To: s.variable(), Value: s.expr()} },
		func() model.Expr { return model.Assign{To: model.Deref{Pointer: s.expr()}, Value: s.expr()} },
		func() model.Expr { return model.AddressOf{Of: s.variable()} },
		func() model.Expr { return model.Deref{Pointer: s.expr()} },
		func() model.Expr { return model.Index{Of: s.expr(), At: s.expr()} },
		func() model.Expr { return model.Member{Of: s.expr(), Name: pick(s, "_ivar", "field")} },
		func() model.Expr { return model.Not{Of: s.expr()} },
		func() model.Expr {
			op := pick(s, model.Equal, model.NotEqual, model.And, model.Or, model.Comma, model.Less, model.Subtract, model.Multiply, model.BitAnd)
			return model.Binary{Op: op, Left: s.expr(), Right: s.expr(), Pos: s.pos()}
		},
		func() model.Expr {
			return model.Conditional{Cond: s.expr(), Then: pick(s, s.expr(), nil), Else: s.expr(), Pos: s.pos()}
		},
		func() model.Expr {
			return model.MessageTo(s.expr(), pick(s, "run", "new", "class", "init", "retain", "hash"))
		},
		func() model.Expr { return model.MessageTo(s.expr(), pick(s, "take:", "isKindOfClass:"), s.expr()) },
		func() model.Expr {
			return model.CallOf(pick(s, "helper", "foreign", "class_getInstanceMethod", "objc_msgSend"), pair()...)
		},
		func() model.Expr { return model.FunctionCall{Function: s.expr(), Args: pair()} },
		func() model.Expr {
			return model.Collection{Kind: pick(s, model.Array, model.Dictionary), Elements: pair()}
		},
		func() model.Expr { return model.Unknown{Operands: pair()} },
		func() model.Expr {
			return model.Block{Params: []model.Param{{Name: "copied"}}, Body: s.body()}
		},
	)()
}

func (s *scribbler) loopBody() []model.Stmt {
	return append(s.body(), model.Break{})
}

func (s *scribbler) body() (body []model.Stmt) {
	if s.depth++; s.depth <= 3 {
		for rapid.IntRange(0, 2).Draw(s.T, "more") > 0 && len(body) < 4 {
			body = append(body, s.statement())
		}
	}
	s.depth--
	return body
}

func (s *scribbler) statement() model.Stmt {
	return pick(s,
		func() model.Stmt { return model.Do{Expr: s.expr()} },
		func() model.Stmt {
			return model.Do{Expr: model.CallOf("NSLog", model.String("%d"), model.Not{Of: s.expr()})}
		},
		func() model.Stmt {
			return model.Declare{Name: pick(s, "copied", "shared"), Value: s.expr(), Shared: true}
		},
		func() model.Stmt {
			return model.Declare{Name: "table", Value: model.Collection{Elements: []model.Expr{s.expr(), s.expr()}}}
		},
		func() model.Stmt { return model.If{Cond: s.expr(), Then: s.body(), Else: s.body(), Pos: s.pos()} },
		func() model.Stmt { return model.While{Cond: s.expr(), Body: s.loopBody(), Pos: s.pos()} },
		func() model.Stmt {
			return model.ForIn{Name: "copied", Collection: s.expr(), Body: s.loopBody(), Pos: s.pos()}
		},
		func() model.Stmt { return model.ReturnStmt{Value: pick(s, s.expr(), nil)} },
		func() model.Stmt { return model.Opaque{Text: "x \"?? \\ \n*/"} },
	)()
}

// routine may jump over its first statements.
func (s *scribbler) routine() []model.Stmt {
	start := []model.Stmt{model.Declare{Name: "shared", Shared: true}, model.Declare{Name: "copied", Value: pick[model.Expr](s, nil, model.ClassRef("A"), model.Number(2))}}
	jump := model.If{Cond: model.Var("global"), Then: []model.Stmt{model.Goto{Label: "later"}}, Pos: s.pos()}
	return slices.Concat(start, []model.Stmt{jump}, s.body(), []model.Stmt{model.Label{Name: "later"}}, s.body())
}

var untyped = rapid.Custom(func(t *rapid.T) model.Program {
	method, function := &scribbler{T: t, inMethod: true}, &scribbler{T: t}
	class := model.Class("A", model.Root, model.Minus("run").Does(method.routine()...), model.Minus("take:").Does(method.routine()...))
	p := model.App(class).WithMain(model.Send{To: "A", Sel: model.Minus("run")}, model.Do{Expr: model.CallOf("helper")})
	p.MaxDepth = 8
	file := &p.Images[0].Files[0]
	file.Functions = []model.Function{{Name: "helper", Params: []model.Param{{Name: "first"}, {Name: "second"}}, Body: function.routine()}}
	file.Variables = []model.Variable{{Name: "global"}, {Name: "own", Static: true, Value: pick[model.Expr](function, nil, model.Unknown{}, model.SelectorRef("run"), model.String("s"))}}
	for body := range p.Bodies() {
		*body = model.NumberBlocks(*body)
	}
	return p
})

func TestUntypedCodeReadsBack(t *testing.T) {
	suite.OnlyInCampaign(t)
	for range 5 {
		rapid.Check(t, func(t *rapid.T) {
			differs := func(p model.Program) bool { return outcome(t, p) != outcome(t, read(t, p.Source())) }
			p := untyped.Draw(t, "program")
			if differs(p) {
				p = shrink.Program(p, differs)
			}
			readsBack(t, p)
		})
	}
}

func TestUntypedCodeCompiles(t *testing.T) {
	suite.OnlyInCampaign(t)
	programs := make([]model.Program, 100)
	for i := range programs {
		programs[i] = untyped.Example(i)
	}
	compiles(t, programs)
}
