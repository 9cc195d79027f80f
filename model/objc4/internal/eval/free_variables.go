package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// freeVariables are the names that a block uses and does not declare itself.
func freeVariables(b model.Block) []string {
	var s scopes
	s.node(b)
	return s.free
}

type scopes struct{ bound, free []string }

func (s *scopes) use(name model.Var) {
	if !slices.Contains(s.bound, string(name)) && !slices.Contains(s.free, string(name)) {
		s.free = append(s.free, string(name))
	}
}

func (s *scopes) body(body []model.Stmt) {
	outer := len(s.bound)
	for _, stmt := range body {
		s.node(stmt)
		if d, ok := stmt.(model.Declare); ok {
			s.bound = append(s.bound, d.Name)
		}
	}
	s.bound = s.bound[:outer]
}

func (s *scopes) node(node model.Node) {
	outer := len(s.bound)
	switch n := node.(type) {
	case model.Var:
		s.use(n)
	case model.Block:
		for _, p := range n.Params {
			s.bound = append(s.bound, p.Name)
		}
	case model.ForIn:
		s.node(n.Collection)
		s.bound = append(s.bound, n.Name)
	case model.Try:
		s.body(n.Body)
		for _, c := range n.Catches {
			s.bound = append(s.bound, c.Name)
			s.body(c.Body)
			s.bound = s.bound[:outer]
		}
		s.body(n.Finally)
		return
	case model.Message:
		if n.Receiver == nil {
			s.use(model.SelfVar)
		}
	case model.SendSelf, model.SendSuper, model.IfSelf:
		s.use(model.SelfVar)
	default:
	}
	model.EachChild(node, s.body, func(e model.Expr) { s.node(e) })
	s.bound = s.bound[:outer]
}
