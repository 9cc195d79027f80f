package shrink

import (
	"cmp"
	"slices"

	"github.com/objcspec/objcspec/model"
)

// undeclared is the set of variables, functions, classes and protocols that p's expressions
// name and p does not declare. The model takes them to be someone else's, so a
// program stays valid when a declaration goes, but it no longer compiles.
func undeclared(p model.Program) map[model.Expr]bool {
	global := []model.Expr{model.ClassRef(model.Root)}
	for file := range p.Files() {
		global = append(global, declaredIn(file, false)...)
	}
	missing := names{}
	for file := range p.Files() {
		visible := slices.Concat(global, declaredIn(file, true))
		for _, f := range file.Functions {
			missing.inBody(f.Body, withParams(visible, f.Params))
		}
		for _, d := range file.Defs {
			missing.inBody(d.Body, visible)
			for _, m := range d.Methods {
				missing.inBody(m.Body, append(withParams(visible, m.Params), model.SelfVar, model.CmdVar))
			}
		}
	}
	missing.inBody(p.Main, global)
	for _, t := range p.Threads {
		missing.inBody(t.Body, global)
	}
	return missing
}

// declaredIn lists the static names of a file, or all its others.
func declaredIn(file *model.File, static bool) (declared []model.Expr) {
	for _, f := range file.Functions {
		if f.Static == static {
			declared = append(declared, model.FunctionRef(f.Name))
		}
	}
	for _, v := range file.Variables {
		if v.Static == static {
			declared = append(declared, model.Var(v.Name))
		}
	}
	for _, d := range file.Defs {
		if d.IsClass() && !static {
			declared = append(declared, model.ClassRef(d.Class))
			for _, ivar := range d.Ivars {
				declared = append(declared, model.Member{Name: ivar.Name})
			}
			for _, property := range d.Properties {
				declared = append(declared, model.Member{Name: property.Ivar})
			}
		}
	}
	for _, protocol := range file.Protocols {
		declared = append(declared, model.ProtocolRef(protocol.Name))
	}
	return declared
}

func withParams(visible []model.Expr, params []model.Param) []model.Expr {
	visible = slices.Clip(visible)
	for _, param := range params {
		visible = append(visible, model.Var(param.Name))
	}
	return visible
}

type names map[model.Expr]bool

func (missing names) inBody(body []model.Stmt, visible []model.Expr) {
	for _, s := range body {
		if declare, ok := s.(model.Declare); ok {
			visible = append(slices.Clip(visible), model.Var(declare.Name))
		}
		missing.inNode(s, visible)
	}
}

func (missing names) need(name model.Expr, visible []model.Expr) {
	if !slices.Contains(visible, name) {
		missing[name] = true
	}
}

func (missing names) inNode(node model.Node, visible []model.Expr) {
	switch n := node.(type) {
	case model.Var, model.FunctionRef, model.ClassRef, model.ProtocolRef:
		missing.need(n.(model.Expr), visible)
	case model.Member:
		missing.need(model.Member{Name: n.Name}, visible)
	case model.Try:
		missing.inBody(n.Body, visible)
		for _, c := range n.Catches {
			missing.need(model.ClassRef(cmp.Or(c.Class, model.Root)), visible)
			missing.inBody(c.Body, append(slices.Clip(visible), model.Var(c.Name)))
		}
		missing.inBody(n.Finally, visible)
		return
	case model.Block:
		visible = withParams(visible, n.Params)
	case model.ForIn:
		visible = append(slices.Clip(visible), model.Var(n.Name))
	default:
	}
	model.EachChild(node, func(body []model.Stmt) { missing.inBody(body, visible) }, func(e model.Expr) { missing.inNode(e, visible) })
}
