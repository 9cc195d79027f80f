package model

import "slices"

// Renaming changes names throughout a program. Each function gives the new name
// for an old one, and may be left out. Names inside strings stay as they are.
type Renaming struct {
	Class, Category, Selector, Ivar func(string) string
	// Function is also for constructors.
	Function func(string) string
	// Variable is for globals, statics, locals and parameters, but not for self and _cmd.
	Variable func(string) string
}

// Program returns a copy of p with the new names.
func (r Renaming) Program(p Program) Program {
	p = Rewriter{Stmt: r.stmt, Expr: r.expr}.Program(p)
	for file := range p.Files() {
		for i := range file.Defs {
			r.def(&file.Defs[i])
		}
		for i, f := range file.Functions {
			file.Functions[i].Name, file.Functions[i].Params = renamed(r.Function, f.Name), r.params(f.Params)
		}
		for i, v := range file.Variables {
			file.Variables[i].Name = r.variable(v.Name)
		}
	}
	return p
}

// renamed leaves an empty name alone, which stands for none.
func renamed(rename func(string) string, name string) string {
	if rename == nil || name == "" {
		return name
	}
	return rename(name)
}

func (r Renaming) class(name string) string {
	if name == Self || name == Root {
		return name
	}
	return renamed(r.Class, name)
}

func (r Renaming) selector(sel Selector) Selector {
	return Selector{sel.Side, renamed(r.Selector, sel.Name)}
}

func (r Renaming) variable(name string) string {
	if Var(name) == SelfVar || Var(name) == CmdVar {
		return name
	}
	return renamed(r.Variable, name)
}

func (r Renaming) params(params []Param) []Param {
	params = slices.Clone(params)
	for i, param := range params {
		params[i].Name = r.variable(param.Name)
	}
	return params
}

func (r Renaming) def(d *Def) {
	d.Class, d.Super, d.Category = r.class(d.Class), r.class(d.Super), renamed(r.Category, d.Category)
	d.Constructor, d.Properties = renamed(r.Function, d.Constructor), slices.Clone(d.Properties)
	for i, p := range d.Properties {
		d.Properties[i].Getter, d.Properties[i].Setter = renamed(r.Selector, p.Getter), renamed(r.Selector, p.Setter)
		d.Properties[i].Ivar = renamed(r.Ivar, p.Ivar)
	}
	d.Ivars = slices.Clone(d.Ivars)
	for i, ivar := range d.Ivars {
		d.Ivars[i].Name = renamed(r.Ivar, ivar.Name)
	}
	for i := range d.Methods {
		m := &d.Methods[i]
		m.Sel, m.Params = r.selector(m.Sel), r.params(m.Params)
		if m.Origin != nil {
			m.Origin = &Origin{renamed(r.Category, m.Origin.Category), m.Origin.File}
		}
	}
}

func (r Renaming) stmt(stmt Stmt) Stmt {
	switch s := stmt.(type) {
	case Send:
		return Send{r.class(s.To), r.selector(s.Sel)}
	case SendSelf:
		return SendSelf{renamed(r.Selector, s.Sel)}
	case SendSuper:
		return SendSuper{renamed(r.Selector, s.Sel)}
	case IfSelf:
		return IfSelf{r.class(s.Class), s.Body}
	case Swizzle:
		return Swizzle{s.Idiom, r.class(s.Class), r.selector(s.Sel), renamed(r.Selector, s.With)}
	case List:
		return List{r.class(s.Class), r.selector(s.Sel)}
	case Declare:
		s.Name = r.variable(s.Name)
		return s
	case Try:
		for i, c := range s.Catches {
			s.Catches[i].Class, s.Catches[i].Name = r.class(c.Class), r.variable(c.Name)
		}
		return s
	case ForIn:
		s.Name = r.variable(s.Name)
		return s
	default:
		return s
	}
}

func (r Renaming) expr(expr Expr) Expr {
	switch e := expr.(type) {
	case ClassRef:
		return ClassRef(r.class(string(e)))
	case SelectorRef:
		return SelectorRef(renamed(r.Selector, string(e)))
	case FunctionRef:
		return FunctionRef(renamed(r.Function, string(e)))
	case Var:
		return Var(r.variable(string(e)))
	case Message:
		e.Sel, e.Direct = renamed(r.Selector, e.Sel), r.class(e.Direct)
		return e
	case Member:
		e.Class, e.Name = r.class(e.Class), renamed(r.Ivar, e.Name)
		return e
	case Block:
		e.Params = r.params(e.Params)
		return e
	default:
		return e
	}
}
