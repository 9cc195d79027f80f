package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// makeBlock copies the local variables that the block names, in that order, but
// shares those that are __block.
func (rt *Machine) makeBlock(e model.Block, f *frame) Value {
	code := &Code{Name: f.code.Name, written: &model.Method{Params: e.Params, Body: e.Body, Pos: e.Pos}, file: f.code.file, class: f.code.class}
	code.Name.Block = max(e.Number, 1)
	for _, name := range freeVariables(e) {
		v := f.local(name)
		if v != nil && v.lasting == nil {
			v = &Variable{Name: name, Value: rt.readNamed(name, f)}
		}
		if v != nil {
			code.captured = append(code.captured, v)
		}
	}
	return &Block{code}
}

// implementationWithBlock gives a new implementation each time. It retains what
// the block copied, and a class is initialized by that as by any message.
func (rt *Machine) implementationWithBlock(v Value) Value {
	b, ok := v.(*Block)
	if !ok {
		return rt.CallUnknown("imp_implementationWithBlock", nil, Arguments{v})
	}
	for _, captured := range b.Code.captured {
		if c, isClass := captured.Value.(*Class); isClass && captured.lasting == nil && c.Side == model.InstanceSide {
			rt.Initialize(c)
		}
	}
	code := *b.Code
	return &code
}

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
